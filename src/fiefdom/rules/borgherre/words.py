"""The game's own terms, as they stand in sentences and tables."""

from functools import lru_cache

from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.borgherre.state import (
    OUTLAWS,
    REBELS,
    Grip,
    HoldingKind,
    Loyalty,
    Rate,
    State,
    Unit,
)

HOLDINGS: dict[HoldingKind, Text] = {
    "law": say("law"),
    "temple": say("temple"),
    "guild": say("guild"),
    "source": say("source"),
}
RATES: dict[Rate, Text] = {
    "none": say("no tax"),
    "light": say("light tax"),
    "moderate": say("moderate tax"),
    "heavy": say("heavy tax"),
}
RATE_WORDS: dict[Rate, Text] = {
    "none": say("none"),
    "light": say("light"),
    "moderate": say("moderate"),
    "heavy": say("heavy"),
}
LOYALTIES: dict[Loyalty, Text] = {
    "strong": say("strong"),
    "average": say("average"),
    "weak": say("weak"),
    "rebellious": say("rebellious"),
}
GRIPS: dict[Grip, Text] = {
    "hold": say("held"),
    "plunder": say("plundered"),
    "occupy": say("occupied"),
}
PHASES = {
    1: say("Regent points"),
    2: say("Tax, dues and trade"),
    3: say("Upkeep"),
    4: say("Free actions"),
    5: say("The first month"),
    6: say("The second month"),
    7: say("The third month"),
    8: say("Loyalty"),
}
_TERRAINS = {
    "plains": say("plains"),
    "forest": say("forest"),
    "hills": say("hills"),
    "desert": say("desert"),
    "low_mountains": say("low mountains"),
    "swamp": say("swamp"),
    "tundra": say("tundra"),
    "high_mountains": say("high mountains"),
    "glacier": say("glacier"),
    "impassable_mountains": say("impassable mountains"),
}
_UNIT_KINDS = {
    "artillery": say("Artillery"),
    "archers": say("Archers"),
    "infantry": say("Infantry"),
    "elite_infantry": say("Elite Infantry"),
    "cavalry": say("Cavalry"),
    "militia": say("Militia"),
    "pikemen": say("Pikemen"),
    "merc_archers": say("Mercenary Archers"),
    "merc_infantry": say("Mercenary Infantry"),
    "merc_cavalry": say("Mercenary Cavalry"),
    "merc_warriors": say("Mercenary Warriors"),
    "merc_pikemen": say("Mercenary Pikemen"),
    "knights": say("Knights"),
    "scouts": say("Scouts"),
    "levy": say("Levy"),
    "undead": say("Undead"),
    "goblin_warriors": say("Goblin Warriors"),
    "gnoll_bandits": say("Gnoll Bandits"),
    "goblin_riders": say("Goblin Riders"),
    "hobgoblin_warriors": say("Hobgoblin Warriors"),
    "gnoll_infantry": say("Gnoll Infantry"),
    "giants": say("Giants"),
}


def terrain_name(terrain: str) -> Words:
    return _TERRAINS.get(terrain) or terrain.replace("_", " ")


def kind_name(kind: str) -> Words:
    return _UNIT_KINDS.get(kind) or kind.replace("_", " ").title()


def unit_name(unit: Unit) -> Words:
    return unit.name or _numbered(unit.kind, unit.number)


@lru_cache(maxsize=4096)
def _numbered(kind: str, number: int) -> Text:
    return say("{kind} {n}", kind=kind_name(kind), n=str(number))


def owner_name(state: State, owner: str) -> Words:
    """A regent, or one of the two sides that have none."""
    if owner in state.regents:
        return state.regents[owner].name
    return {REBELS: say("the rebels"), OUTLAWS: say("the outlaws")}.get(owner) or say("The referee")


def units(n: int) -> Text:
    return plural("{n} unit", "{n} units", n)


def grades(n: int) -> Text:
    return plural("{n} grade", "{n} grades", n)


def hits(n: int) -> Text:
    return plural("{n} hit", "{n} hits", n)
