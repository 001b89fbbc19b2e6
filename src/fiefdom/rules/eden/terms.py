"""The game's fixed words. Those that house rules can add to, such as races, are table keys."""

from functools import lru_cache
from typing import Final, Literal, get_args

from fiefdom.core.text import Text, say

Civilisation = Literal["nomadic", "barbaric", "cultured", "civilized"]
Government = Literal["despot", "warlord", "noble", "neutral", "none"]
Alignment = Literal["good", "neutral", "evil"]
FixedSize = Literal[
    "thorpe",
    "hamlet",
    "village",
    "small_town",
    "large_town",
    "small_city",
    "large_city",
    "metropolis",
]
CampSize = Literal["small_camp", "medium_camp", "large_camp"]
Size = Literal[FixedSize, CampSize]
GuildKind = Literal["church", "wizards", "druids", "criminals"]
Training = Literal["irregular", "regular", "elite"]
UnitType = Literal["infantry", "cavalry", "aerial", "aerial_cavalry"]
FormationKind = Literal["cohort", "company", "legion"]
Material = Literal["wood", "earth", "stone"]
Blessing = Literal["melee", "morale", "production"]
Emotion = Literal["courage", "hope", "loyalty", "rage"]
RealmRoll = Literal["event", "spy", "disrupt_trade", "infiltrate_guild", "threat", "sacrifice"]
"""The rolls that an augury can foresee."""
Review = Literal["battles", "spies", "threats", "scouts", "unpaid_upkeep", "news"]
"""What the referee can ask to see before it stands."""

FIXED_SIZES: Final[tuple[Size, ...]] = get_args(FixedSize)
CAMP_SIZES: Final[tuple[Size, ...]] = get_args(CampSize)
TRAININGS: Final[tuple[Training, ...]] = get_args(Training)

BUILDINGS: Final = ("asset", "utility", "fortification")
"""The registers of what house rules can add to the things that are built."""

OCEAN: Final = "ocean"
WILD: Final = "wild"
"""The owner of threats."""

WEEKS: Final = 13
SPRING, SUMMER, FALL, WINTER = range(4)
_SEASONS = (
    say("Spring of year {year}"),
    say("Summer of year {year}"),
    say("Fall of year {year}"),
    say("Winter of year {year}"),
)
YEAR: Final = len(_SEASONS)


def season_of(turn: int) -> int:
    return (turn - 1) % YEAR


def turn_name(turn: int) -> Text:
    return Text(_SEASONS[season_of(turn)].say, {"year": str((turn - 1) // YEAR + 1)})


@lru_cache(maxsize=1024)
def title(key: str) -> str:
    """A table's key as the reports write it: `large_town` is "Large Town"."""
    return key.replace("_", " ").title()
