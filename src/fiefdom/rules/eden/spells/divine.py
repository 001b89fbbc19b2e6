"""The churches' spells (E-SPELL-12 to 19). Druids share Stormlord."""

from collections.abc import Sequence

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.council import only, place
from fiefdom.rules.eden.fortune import blessings, threats
from fiefdom.rules.eden.marching import resting
from fiefdom.rules.eden.phrases import Place, Troops
from fiefdom.rules.eden.spells.casting import (
    Cast,
    at_guild,
    from_guild,
    region,
    troops_present,
    with_troops,
)
from fiefdom.rules.eden.spells.records import Energy
from fiefdom.rules.eden.spells.rite import Rite
from fiefdom.rules.eden.state import Influence
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import RealmRoll, title


class WeatherTurned(Event):
    place: str
    change: str
    says = say("Stormlord's weather makes production {change} in {place} at the next collection.")


class CastBenignAura(Cast, frozen=True):
    """Church, level 1. For a week for each level of the church, friends in its province or
    passing through heal fully and have Morale +1. Enemies there have Command -1."""

    phrasings = at_guild("benign aura")
    rule = "E-SPELL-12"
    example = "cast benign aura at 0506"
    spell = "benign_aura"

    def take_effect(self, rite: Rite) -> None:
        rite.enchant()
        resting.bless(rite.season, rite.hex)


class CastRealmAugury(Cast, frozen=True):
    """Church, level 2. One die is rolled now and shown to you. It stands for your realm's next
    roll of that kind: event, spy, disrupt trade, infiltrate guild, threat or sacrifice."""

    phrasings = from_guild("realm augury for|on {roll} [roll]", "augury for|on {roll} [roll]")
    rule = "E-SPELL-13"
    example = "cast realm augury for event"
    spell = "realm_augury"

    roll: RealmRoll

    @property
    def is_secret(self) -> bool:
        return not self.quote

    def targets(self, rite: Rite) -> Sequence[str]:
        return [self.roll]

    def prepare(self, rite: Rite) -> Rite:
        if self.roll in rite.state.courts[rite.realm].foreseen:
            raise Refusal(say("That roll is foretold already, and must come true."), "E-SUP-22")
        return rite

    def take_effect(self, rite: Rite) -> None:
        self.prepare(rite)
        season, kind = rite.season, self.roll.replace("_", " ")
        die, subject = _die_for(self.roll, rite.tables), f"augury/{self.roll}"
        roll = season.roll(die, rite.realm, subject, say("the augury"), to=only(season, rite.realm))
        rite.state.courts[rite.realm].foreseen[self.roll] = roll.total
        foretold = say(
            "shows that your next {kind} roll will be {face}{meaning}.",
            kind=kind,
            face=roll.total,
            meaning=_meaning(self.roll, roll.total, rite.tables),
        )
        rite.tell(foretold, roll)


def _die_for(kind: RealmRoll, tables: Tables) -> str:
    dice: dict[RealmRoll, str] = {
        "event": tables.fortune.event_die,
        "threat": tables.fortune.threat_die,
        "sacrifice": blessings.SACRIFICE_DIE,
    }
    return dice.get(kind, tables.spells.espionage_die)


def _meaning(kind: RealmRoll, face: int, tables: Tables) -> Text | str:
    match kind:
        case "event":
            what = title(tables.fortune.event_on(face) or "nothing").lower()
        case "threat":
            what = threats.described(tables.fortune.threat_on(face))
        case "sacrifice":
            offerings = -(-face // tables.fortune.chance)
            return say(", so {rp} RP will win a blessing", rp=offerings * tables.fortune.offering)
        case _:
            return ""
    return say(", which brings {what}", what=what)


class CastBountyOfHeaven(Cast, frozen=True):
    """Church, level 3. The church's besieged centre is fed for the rest of the season, with
    Morale -1 once its own supplies have run out. Once a year for each centre."""

    phrasings = at_guild("bounty of heaven")
    rule = "E-SPELL-14"
    example = "cast bounty of heaven at 0506"
    spell = "bounty_of_heaven"

    def prepare(self, rite: Rite) -> Rite:
        if rite.week == 1:
            self._require_siege(rite)
        return rite

    def take_effect(self, rite: Rite) -> None:
        self._require_siege(rite)
        rite.enchant()

    def _require_siege(self, rite: Rite) -> None:
        if rite.hex not in rite.state.sieges:
            raise Refusal(say("{place} is not besieged.", place=rite.place), self.rule)


class CastDivineArmy(Cast, frozen=True):
    """Church, level 4. A unit of Lesser Outsiders joins you for good, outside the unit cap."""

    phrasings = at_guild("divine army")
    rule = "E-SPELL-15"
    example = "cast divine army at 0506"
    spell = "divine_army"

    def targets(self, rite: Rite) -> Sequence[str]:
        return []

    def take_effect(self, rite: Rite) -> None:
        rite.summon(rite.tables.spells.divine_army)


class CastHallowedProvince(Cast, frozen=True):
    """Church, level 5. For a week for each level of the church, friends in its province have
    Morale +1, and units of opposed alignment -1 on all checks. Undead have -2 under positive
    energy and +2 under negative. Once a year for each province."""

    phrasings = at_guild("hallowed|hallow province [with {energy} energy]")
    rule = "E-SPELL-16"
    example = "cast hallowed province at 0506 with negative energy"
    spell = "hallowed_province"

    energy: Energy = "positive"

    def take_effect(self, rite: Rite) -> None:
        (laid,) = rite.enchant()
        laid.energy = self.energy


class CastDivineGuidance(Cast, frozen=True):
    """Church, level 6. One unit in the church's province for each of its levels has double MP
    while it heads straight for the destination, until it arrives or the season ends. Give the
    order to move as well."""

    phrasings = from_guild(
        "divine guidance on {troops} to|toward|towards {destination}",
        "guidance on {troops} to|toward|towards {destination}",
    )
    rule = "E-SPELL-17"
    example = "cast divine guidance on First Cohort to 1209"
    spell = "divine_guidance"

    troops: Troops
    destination: Place

    def targets(self, rite: Rite) -> Sequence[str]:
        return [unit.id for unit in rite.units]

    def prepare(self, rite: Rite) -> Rite:
        rite.require_reach(self.destination, len(rite.state.land))
        if self.destination == rite.hex:
            raise Refusal(say("That is where they would set out from."), self.rule)
        return with_troops(rite, self.troops)

    def take_effect(self, rite: Rite) -> None:
        units = troops_present(rite)
        for unit in units:
            unit.guided_to = self.destination
        goal = place(rite.season, self.destination)
        rite.tell(say("speeds {units} to {goal}.", units=troops.described(units), goal=goal))


class CastStormlord(Cast, frozen=True):
    """Church or druids, level 7. Command the weather in one province for each level of the guild:
    its own, and anyone's that join up with it. Production at the next collection is +10% in fair
    weather and -10% in foul. The guild's province has fair weather unless you say otherwise."""

    phrasings = from_guild(
        "stormlord [with fair weather over|on|in {fair}] [with foul weather over|on|in {foul}]",
        "stormlord with fair weather over|on|in {fair} and foul weather over|on|in {foul}",
        "stormlord with foul weather over|on|in {foul} and fair weather over|on|in {fair}",
        "stormlord over|on {fair}",
    )
    rule = "E-SPELL-18"
    example = "cast stormlord with fair weather over 0506 and foul weather over 0507, 0508"
    spell = "stormlord"

    fair: tuple[Place, ...] = ()
    foul: tuple[Place, ...] = ()

    def targets(self, rite: Rite) -> Sequence[Hex]:
        return region(rite, (rite.hex, *self.fair, *self.foul))

    def prepare(self, rite: Rite) -> Rite:
        if both := sorted({*self.fair} & {*self.foul}):
            mixed = say("{places} cannot have both kinds of weather.", places=rite.places(both))
            raise Refusal(mixed, "E-SUP-22")
        rite.require_region(self.targets(rite), own=False)
        return rite

    def take_effect(self, rite: Rite) -> None:
        season, state = rite.season, rite.state
        for hex in (hex for hex in self.targets(rite) if hex in state.centres):
            percent = rite.tables.spells.stormlord * (-1 if hex in self.foul else 1)
            if (weather := Influence(rite.name, percent)) not in state.works[hex].influences:
                state.works[hex].influences.append(weather)
            rite.show(hex)
            to = only(season, *sorted({rite.realm, state.centres[hex].owner}))
            season.record(self.rule, WeatherTurned(place(season, hex), f"{percent:+}%"), to=to)


class CastShieldProvince(Cast, frozen=True):
    """Church, level 8. For the season the church's province is Blessed and its fortifications
    have 25% more wounds. Friends there have Morale +4, Command +2 and Will +2, and enemies
    Command -2 and Morale -2."""

    phrasings = at_guild("shield province")
    rule = "E-SPELL-19"
    example = "cast shield province at 0506"
    spell = "shield_province"

    def take_effect(self, rite: Rite) -> None:
        (laid,) = rite.enchant()
        laid.blessing = blessings.blessing_for(rite.state, rite.tables, rite.realm)
        if laid.blessing == "production":
            blessings.bless_harvest(rite.season, rite.hex)
