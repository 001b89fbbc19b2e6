"""The events that everybody hears of (E-R-61). The newspaper is written from these alone.

Realms and places are held by the names that they had at the time.
"""

from typing import Literal

from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, say


class Quoted(Event):
    """It never tells which action it came with, since that may be secret."""

    realm: str
    words: str
    says = say("The regent of {realm} says: “{words}”")


class QuietSeason(Event):
    says = say("Nobody filed orders. The season runs on upkeep and standing orders alone.")


# Between realms


class WarDeclared(Event):
    realm: str
    foe: str
    says = say("{realm} declares war on {foe}.")


class PeaceMade(Event):
    realms: list[Words]
    seasons: int
    says = say("{realms} make peace.")


class AllianceForged(Event):
    realms: list[Words]
    says = say("{realms} forge an alliance.")


class AllianceBroken(Event):
    realm: str
    ally: str
    says = say("{realm} breaks its alliance with {ally}.")


class TreatySigned(Event):
    realms: list[Words]
    says = say("{realms} sign a trade treaty.")


class TreatyEnded(Event):
    realm: str
    partner: str
    says = say("{realm} ends its trade treaty with {partner}.")


class SpiesExposed(Event):
    sender: str
    victim: str
    place: str
    mission: str
    says = say("{victim} catches agents of {sender} in {place}. Their mission was {mission}.")


# War


Scale = Literal["skirmish", "battle", "great battle"]


def scale_of(fighters: int, battle_from: int, great_battle_from: int) -> Scale:
    if fighters < battle_from:
        return "skirmish"
    return "battle" if fighters < great_battle_from else "great battle"


class BattleFought(Event):
    """No numbers of units are told, only a rough `scale`. With no winners, all withdrew."""

    place: str
    terrain: str
    week: int
    kind: Literal["field", "assault", "sally", "sea"]
    scale: Scale
    rounds: int
    winners: list[Words]
    losers: list[Words]
    defenders: list[Words]

    def tell(self) -> Text:
        if self.winners:
            return self.filling(say("A {scale} at {place}: victory for {winners} over {losers}."))
        return self.filling(say("A {scale} at {place} between {losers} decides nothing."))


class SiegeLaid(Event):
    besiegers: list[Words]
    place: str
    owner: str
    says = say("{place}, of {owner}, is besieged by {besiegers}.")


class SiegeLifted(Event):
    place: str
    owner: str
    weeks: int
    says = say("The siege of {place} is lifted.")


class GatesOpened(Event):
    place: str
    owner: str
    besiegers: list[Words]
    says = say("Starving and undefended, {place} opens its gates to {besiegers}.")


class Plundered(Event):
    realm: str
    place: str
    owner: str
    says = say("{realm} plunders {place}, of {owner}.")


class Razed(Event):
    realm: str
    place: str
    owner: str
    size: str
    says = say("{realm} razes {place}, a {size} of {owner}.")


class Conquered(Event):
    realm: str
    place: str
    owner: str
    size: str
    was_capital: bool
    says = say("{place}, a {size}, passes from {owner} to {realm}.")


class FormationNamed(Event):
    realm: str
    kind: str
    name: str
    says = say("{realm} honours a veteran {kind} with the name {name}.")


# Land and people


class RealmFounded(Event):
    realm: str
    race: str
    civilisation: str
    government: str
    capital: str
    says = say("The {civilisation} {race} realm of {realm} is founded, with its seat at {capital}.")


class TiesSevered(Event):
    realm: str
    place: str
    new_realm: str
    says = say("{realm} severs its ties with {place}, which is now the realm of {new_realm}.")


class CapitalMoved(Event):
    realm: str
    place: str
    says = say("The seat of {realm} passes to {place}.")


class RealmFell(Event):
    realm: str
    says = say("{realm} has no land left, and is no more.")


class CentreFounded(Event):
    realm: str
    place: str
    size: str
    terrain: str
    says = say("{realm} founds {place}, a {size}.")


class CentreGrew(Event):
    realm: str
    place: str
    size: str
    says = say("{place}, of {realm}, grows into a {size}.")


class CentreShrank(Event):
    """Its cause is not told, since that may be an empty treasury. With no `size`, it is gone."""

    realm: str
    place: str
    size: str
    loses_port: bool = False

    def tell(self) -> Text:
        if self.loses_port:
            closed = say("{place}, of {realm}, dwindles to a {size}, and loses its port.")
            return self.filling(closed)
        if self.size:
            return self.filling(say("{place}, of {realm}, dwindles to a {size}."))
        return self.filling(say("{place}, of {realm}, is abandoned."))


class CampsMoved(Event):
    realm: str
    places: list[Words]
    says = say("{realm} strikes its tents, and pitches them again at {places}.")


class Built(Event):
    """What any traveller can see: a road, a highway, a port, a garrison or a fortification."""

    realm: str
    place: str
    what: str
    says = say("{realm} finishes a {what} at {place}.")


Happening = Literal[
    "plague",
    "threat",
    "bandits",
    "fire",
    "foul_weather",
    "desertion",
    "volunteers",
    "fair_weather",
    "rich_find",
    "settlers",
    "windfall",
    "blessing",
]
_HAPPENINGS: dict[Happening, Text] = {
    "plague": say("Plague breaks out in {place}, of {realm}."),
    "threat": say("Something comes out of the wilds against {place}, of {realm}."),
    "bandits": say("Bandits infest the roads of {place}, of {realm}."),
    "fire": say("Fire sweeps through {place}, of {realm}."),
    "foul_weather": say("Foul weather lies over {realm}."),
    "desertion": say("Soldiers of {realm} slip away from their colours."),
    "volunteers": say("Volunteers flock to the colours of {realm}."),
    "fair_weather": say("Fair weather smiles on {realm}."),
    "rich_find": say("A rich find is made at {place}, of {realm}."),
    "settlers": say("Settlers stream into {place}, of {realm}."),
    "windfall": say("A windfall comes to {realm}."),
    "blessing": say("The gods bless {realm}."),
}


class Befell(Event):
    """A random event (E-SUP-14). What it does to units, works or the treasury is told apart."""

    realm: str
    happening: Happening
    place: str = ""

    def tell(self) -> Text:
        return self.filling(_HAPPENINGS[self.happening])


class Portent(Event):
    """A spell that nobody could miss. Its caster is not told."""

    spell: str
    place: str
    owner: str = ""
    says = say("Great magic is seen at {place}: {spell}.")
