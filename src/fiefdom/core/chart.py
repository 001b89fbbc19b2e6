"""A map as data. Rule sets fill it from a view; `fiefdom.reports.maps` draws it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from fiefdom.core.text import Words

Point = tuple[float, float]
"""In any unit, with y growing southward."""

Look = Literal[
    "plain", "trees", "hills", "crags", "peaks", "summits", "marsh", "heath", "ice", "sand", "water"
]
LinkKind = Literal["river", "bridge", "road", "route", "channel"]
Sign = LinkKind | Literal["rank", "stronghold", "siege", "seized", "force", "unrest"]


class Faction(Struct, frozen=True):
    """Whoever can hold land or troops. Colours go by the order of a chart's factions."""

    id: str
    name: Words
    is_wild: bool = False


class Ground(Struct, frozen=True):
    name: Words
    look: Look = "plain"


class Stronghold(Struct, frozen=True):
    """`full` is what `strength` was before a siege wore it down."""

    strength: int
    full: int
    is_besieged: bool = False


class Force(Struct, frozen=True):
    faction: str
    size: int
    members: Sequence[Words] = ()


class Area(Struct, frozen=True):
    """A province or a hex. Areas that touch should give their common border the same points.

    One with no outline is placed by its neighbours. `rank` is the figure at its centre.
    """

    id: str
    name: Words
    ground: Ground
    outline: Sequence[Point] = ()
    neighbours: Sequence[str] = ()
    owner: str | None = None
    seized_by: str | None = None
    rank: int | None = None
    stronghold: Stronghold | None = None
    has_unrest: bool = False
    forces: Sequence[Force] = ()


class Link(Struct, frozen=True):
    """A river runs between its two areas, and the other kinds from one to the other.

    With no `end`, a road stays inside its area and a route goes out to sea. A channel is a tie
    that is not on the ground, such as one of magic or of supply.
    """

    kind: LinkKind
    start: str
    end: str | None = None
    faction: str | None = None


class Chart(Struct, frozen=True):
    """`terms` is what the game calls each sign. The legend lists those that the map shows."""

    title: Words
    subtitle: Words = ""
    factions: Sequence[Faction] = ()
    areas: Sequence[Area] = ()
    links: Sequence[Link] = ()
    terms: Mapping[Sign, Words] = {}
