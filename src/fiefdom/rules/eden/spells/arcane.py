"""The wizards' spells (E-SPELL-03 to 11). Druids share two of them."""

from collections.abc import Sequence
from fractions import Fraction

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.army import limits
from fiefdom.rules.eden.council import Season, own_centre, place
from fiefdom.rules.eden.phrases import Place, Quantity, Race, TerrainId, Troops
from fiefdom.rules.eden.spells.casting import (
    Cast,
    at_guild,
    casting,
    from_guild,
    region,
    troops_present,
    with_troops,
)
from fiefdom.rules.eden.spells.records import Watch
from fiefdom.rules.eden.spells.rite import Rite
from fiefdom.rules.eden.state import Influence, Unit
from fiefdom.rules.eden.terms import Emotion, title


class CastBorderWatch(Cast, frozen=True):
    """Wizards, level 1. For the season, watch one joined province of yours for each level of the
    guild. When so many unhidden strangers of the kind named are seen in them in one week,
    you are told as it ends and may give new martial orders."""

    phrasings = from_guild(
        "border watch [over|on {provinces}]",
        "border watch [over|on {provinces}] for|against {count} [{race}] unit(s)",
        "border watch [over|on {provinces}] for|against {count} {race}",
        "border watch [over|on {provinces}] for|against {count} {monsters:monster(s)|creature(s)}",
    )
    rule = "E-SPELL-03"
    example = "cast border watch over 0506 and 0507 for 2 orc units"
    spell = "border_watch"

    provinces: tuple[Place, ...] = ()
    count: Quantity = 1
    race: Race | None = None
    monsters: bool = False

    @property
    def is_secret(self) -> bool:
        return not self.quote

    def targets(self, rite: Rite) -> Sequence[str]:
        return region(rite, self.provinces)

    def prepare(self, rite: Rite) -> Rite:
        rite.require_region(self.targets(rite), own=True)
        return rite

    def carry_out(self, season: Season, realm: str) -> None:
        super().carry_out(season, realm)
        if self.count > 1:
            season.remark(say("it waits for {n} whole units, not soldiers", n=self.count))

    def take_effect(self, rite: Rite) -> None:
        for laid in rite.enchant(self.targets(rite)):
            laid.watch = Watch(self.count, self.race, self.monsters)


class CastImpenetrableWoods(Cast, frozen=True):
    """Wizards or druids, level 2. For the season, any stack that enters the guild's Forest
    province needs 1d4 weeks to get through. It yields nothing at the next collection."""

    phrasings = at_guild("impenetrable woods|forest")
    rule = "E-SPELL-04"
    example = "cast impenetrable woods at 0506"
    spell = "impenetrable_woods"

    def prepare(self, rite: Rite) -> Rite:
        rite.require_woodland()
        return rite

    def take_effect(self, rite: Rite) -> None:
        rite.enchant()
        rite.state.works[rite.hex].influences.append(Influence(rite.name, factor=Fraction(0)))


class CastWallOfBreezes(Cast, frozen=True):
    """Wizards or druids, level 3. For a week for each level of the guild, Artillery can neither
    shoot nor breach in its province, and the defenders have Missile +2."""

    phrasings = at_guild("wall of breezes")
    rule = "E-SPELL-05"
    example = "cast wall of breezes at 0506 in week 4"
    spell = "wall_of_breezes"


class CastInstillEmotions(Cast, frozen=True):
    """Wizards, level 4. One unit in the guild's province for each of its levels has, until its
    first battle or the season ends: courage (Morale +4), hope (attacks +1, Morale +2), loyalty
    (Command +4) or rage (Melee +2, Defense -1)."""

    phrasings = from_guild(
        "instill|instil {emotion} on|in {troops}",
        "instill|instil emotion(s) [of] {emotion} on|in {troops}",
    )
    rule = "E-SPELL-06"
    example = "cast instill courage on First Cohort"
    spell = "instill_emotions"

    emotion: Emotion
    troops: Troops

    def targets(self, rite: Rite) -> Sequence[str]:
        return [unit.id for unit in rite.units]

    def prepare(self, rite: Rite) -> Rite:
        return with_troops(rite, self.troops)

    def take_effect(self, rite: Rite) -> None:
        units = troops_present(rite)
        for unit in units:
            unit.emotion = self.emotion
        filled = troops.described(units)
        rite.tell(say("fills {units} with {emotion}.", emotion=self.emotion, units=filled))


class CastTeleportUnits(Cast, frozen=True):
    """Wizards, level 5. One unit in the guild's province for each of its levels jumps up to as
    many hexes, to any land. A formation jumps whole, and trainees not at all."""

    phrasings = (
        *from_guild("teleport [units] on {troops} to {destination}"),
        "teleport {troops} [from {guild}] to {destination} [in week {week}]",
    )
    rule = "E-SPELL-07"
    example = "cast teleport on First Cohort to 0709"
    spell = "teleport_units"

    troops: Troops
    destination: Place

    def targets(self, rite: Rite) -> Sequence[str]:
        return [unit.id for unit in rite.units]

    def prepare(self, rite: Rite) -> Rite:
        rite = with_troops(rite, self.troops)
        rite.require_reach(self.destination, rite.caster.level)
        if self.destination == rite.hex:
            raise Refusal(say("That is where they would jump from."), self.rule)
        _require_free_to_go(rite, rite.units, self.destination)
        return rite

    def take_effect(self, rite: Rite) -> None:
        units = troops_present(rite)
        _require_free_to_go(rite, units, self.destination)
        for unit in units:
            troops.relocate(rite.state, unit, self.destination)
            unit.hidden = False
        there = place(rite.season, self.destination)
        rite.tell(say("takes {units} to {place}.", units=troops.described(units), place=there))


def _require_free_to_go(rite: Rite, units: Sequence[Unit], destination: Hex) -> None:
    if garrisons := sum(unit.design.subtype == "garrison" for unit in units):
        limits.require_posting(rite.state, rite.tables, rite.realm, destination, garrisons)
    going = {unit.id for unit in units}
    for unit in units:
        if unit.training_as:
            raise Refusal(say("{unit} is training, and cannot move.", unit=unit.name), "E-REG-30")
        comrades = troops.members(rite.state, rite.realm, unit.formation) if unit.formation else []
        if any(comrade.id not in going for comrade in comrades):
            raise Refusal(say("{unit} moves only with its formation.", unit=unit.name), "E-MAR-03")


class CastAlterTerrain(Cast, frozen=True):
    """Wizards, level 6. The guild's province takes another terrain for the season, up to and
    including the next collection. Once a year for each province."""

    phrasings = (
        *at_guild("alter terrain to|into {terrain}"),
        *casting("alter terrain at|on|in {guild} to|into {terrain}"),
    )
    rule = "E-SPELL-08"
    example = "cast alter terrain at 0506 to mountain"
    spell = "alter_terrain"

    terrain: TerrainId

    def targets(self, rite: Rite) -> Sequence[str]:
        return []  # the yearly limit is stricter

    def prepare(self, rite: Rite) -> Rite:
        if self.terrain not in rite.tables.terrains:
            raise Refusal(say("{id} is no longer in the game.", id=self.terrain))
        if self.terrain == land.terrain(rite.state, rite.hex):
            same = say("{place} is {now} already.", place=rite.place, now=title(self.terrain))
            raise Refusal(same, self.rule)
        return rite

    def take_effect(self, rite: Rite) -> None:
        laid = rite.change_terrain(rite.hex, self.terrain, seasons=1)
        rite.show(rite.hex)
        now, until = title(self.terrain), rite.until(laid.ends)
        rite.tell(say("turns {place} to {now} {until}.", place=rite.place, now=now, until=until))


class CastBurningCircle(Cast, frozen=True):
    """Wizards, level 7. For a week for each level of the guild, a wall of fire rings its centre.
    Enemies who cross it suffer a potent attack, but the centre counts as besieged."""

    phrasings = at_guild("burning circle")
    rule = "E-SPELL-09"
    example = "cast burning circle at 0506 in week 3"
    spell = "burning_circle"


class CastHideProvince(Cast, frozen=True):
    """Wizards, level 8. For the season, an enemy stack must roll 20 on d20 plus its best Command
    to find the guild's province. If it fails, it ends its move in a neighbouring one."""

    phrasings = at_guild("hide province")
    rule = "E-SPELL-10"
    example = "cast hide province at 0506"
    spell = "hide_province"


class CastPortal(Cast, frozen=True):
    """Wizards, level 9. Join the guild's province for good to another of yours within 9 hexes.
    Crossing costs no MP, and the Portal counts as a road. If one end falls, enemies can use it
    for the week that it takes to close."""

    phrasings = (
        *from_guild("portal to {destination}"),
        *casting("portal from|at {guild} to {destination}"),
    )
    rule = "E-SPELL-11"
    example = "cast portal from 0506 to 1109"
    spell = "portal"

    destination: Place

    def targets(self, rite: Rite) -> Sequence[str]:
        return ["-".join(sorted((rite.hex, self.destination)))]

    def prepare(self, rite: Rite) -> Rite:
        own_centre(rite.season, rite.realm, self.destination, "E-R-52")
        rite.require_reach(self.destination, rite.tables.spells.portal_reach)
        if self.destination == rite.hex:
            raise Refusal(say("Name another of your provinces for its far end."), self.rule)
        portals = land.spells_on(rite.state, rite.hex, self.spell)
        if any(each.leads_to == self.destination and each.ends is None for each in portals):
            raise Refusal(say("A Portal joins them already."), "E-R-51")
        return rite

    def take_effect(self, rite: Rite) -> None:
        own_centre(rite.season, rite.realm, self.destination, "E-R-15")
        near, far = rite.enchant([rite.hex, self.destination])
        near.leads_to, far.leads_to = self.destination, rite.hex
