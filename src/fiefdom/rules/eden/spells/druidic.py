"""The spells that only druids know (E-SPELL-21, 24 to 26). Their two greatest are in `ruin`."""

from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.council import Season, notes, place
from fiefdom.rules.eden.deeds import Action, Phase, afterwards
from fiefdom.rules.eden.phrases import Place, WeekNumber
from fiefdom.rules.eden.spells import lasting
from fiefdom.rules.eden.spells.casting import Cast, Grimoire, at_guild, from_guild, region
from fiefdom.rules.eden.spells.rite import Rite


class CastMist(Cast, frozen=True):
    """Druids, level 1. For the season, mist fills one joined province of yours for each level of
    the circle. Each costs non-allies 2 more MP, and they fight there at Melee -1 and Missile -4."""

    known_as = "Cast mist-filled realm"
    phrasings = from_guild(
        "mist-filled realm [over|on {provinces}]",
        "mist filled realm [over|on {provinces}]",
        "mist [over|on {provinces}]",
    )
    rule = "E-SPELL-21"
    example = "cast mist-filled realm over 0506 and 0507"
    spell = "mist_filled_realm"

    provinces: tuple[Place, ...] = ()

    def targets(self, rite: Rite) -> Sequence[Hex]:
        return region(rite, self.provinces)

    def prepare(self, rite: Rite) -> Rite:
        rite.require_region(self.targets(rite), own=True)
        return rite

    def take_effect(self, rite: Rite) -> None:
        rite.enchant(self.targets(rite))


class DispelMist(Action, frozen=True):
    """End your own Mist-Filled Realm as a week begins, everywhere or in the provinces named. It is
    free, and goes after the spell in your post."""

    phrasings = ("dispel mist [over|on|in|at {provinces}] [in week {week}]",)
    rule = "E-R-53"
    example = "dispel mist in week 6"
    phase = Phase.SPELLS

    provinces: tuple[Place, ...] = ()
    week: WeekNumber = 1

    def carry_out(self, season: Season, realm: str) -> None:
        misty = {
            hex
            for rite, targets in notes(season, Grimoire).booked[realm]
            if rite.spell == CastMist.spell and rite.week <= self.week
            for hex in targets
        }
        if not misty:
            raise Refusal(say("You have no mist by then. Only its caster can end it."), self.rule)
        for hex in self.provinces:
            if hex not in misty:
                clear = say("No mist of yours lies on {place} by then.", place=place(season, hex))
                raise Refusal(clear, self.rule)
        hexes = sorted({*self.provinces} or misty)
        afterwards(season, lambda: _lift(season, realm, hexes), week=self.week)


def _lift(season: Season, realm: str, hexes: list[Hex]) -> None:
    mists = ((hex, e) for hex in hexes for e in land.spells_on(season.state, hex, CastMist.spell))
    lasting.end(season, [(hex, mist) for hex, mist in mists if mist.caster == realm], "E-R-53")


class CastNaturalArmy(Cast, frozen=True):
    """Druids, level 4. A unit of Dire Beasts joins you for good, outside the unit cap."""

    phrasings = at_guild("natural army")
    rule = "E-SPELL-24"
    example = "cast natural army at 0506"
    spell = "natural_army"

    def targets(self, rite: Rite) -> Sequence[str]:
        return []

    def take_effect(self, rite: Rite) -> None:
        rite.summon(rite.tables.spells.natural_army)


class CastForestOfThorns(Cast, frozen=True):
    """Druids, level 5. For the season, the circle's province costs triple MP, and each non-allied
    unit that enters it suffers a moderate attack. Formations fight badly there."""

    phrasings = at_guild("forest of thorns")
    rule = "E-SPELL-25"
    example = "cast forest of thorns at 0506"
    spell = "forest_of_thorns"


class CastArmyOfTrees(Cast, frozen=True):
    """Druids in a Forest, level 6. A unit of Treants for each level of the circle joins you for
    good, at half upkeep and outside the unit cap. Once a year."""

    phrasings = at_guild("army of trees")
    rule = "E-SPELL-26"
    example = "cast army of trees at 0506"
    spell = "army_of_trees"

    def prepare(self, rite: Rite) -> Rite:
        rite.require_woodland()
        return rite

    def take_effect(self, rite: Rite) -> None:
        rite.summon(rite.tables.spells.army_of_trees, rite.caster.level)
