"""A map as data. Rule sets fill it from a view; `fiefdom.reports.maps` draws it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from fiefdom.core.hexes import Layout
from fiefdom.core.text import Value, Words

Point = tuple[float, float]
"""In any unit, with y growing southward."""

Look = Literal[
    "plain", "trees", "hills", "crags", "peaks", "summits", "marsh", "heath", "ice", "sand", "water"
]
LinkKind = Literal["river", "bridge", "road", "highway", "route", "channel"]
GridSign = Literal["capital", "port", "ruin", "explored", "ships", "march", "voyage", "clash"]
AreaSign = Literal["rank", "stronghold", "siege", "seized", "force", "unrest"]
Sign = LinkKind | GridSign | AreaSign | Literal["plan"]


class Faction(Struct, frozen=True):
    """Whoever can hold land or troops. Colours go by the order of a chart's factions."""

    id: str
    name: Words
    is_wild: bool = False


class Ground(Struct, frozen=True):
    name: Words
    look: Look = "plain"
    is_sea: bool = False


class Stronghold(Struct, frozen=True):
    """`full` is what `strength` was before a siege wore it down."""

    strength: int
    full: int
    is_besieged: bool = False


class Force(Struct, frozen=True):
    faction: str
    size: int
    members: Sequence[Words] = ()
    is_afloat: bool = False


class Settlement(Struct, frozen=True):
    """`kind` is what the game calls one of this `size`, which runs from 1 to 8."""

    name: Words
    kind: Words
    size: int
    is_camp: bool = False
    is_capital: bool = False
    has_port: bool = False
    is_besieged: bool = False


class Thing(Struct, frozen=True):
    """A unit, a ship or a body of them. Orders name it in `register`, if the seat commands it."""

    id: str
    name: Words
    faction: str
    register: str = ""
    notes: Sequence[Words] = ()


class Fact(Struct, frozen=True):
    label: Words
    value: Value


class Area(Struct, frozen=True):
    """A province or a hex. Areas that touch should give their common border the same points.

    One with no outline is placed by its neighbours. `rank` is the figure at its centre.
    The fields from `settlement` on are drawn only on a grid. `facts` and `things` are not drawn,
    but told to whoever looks closer.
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
    settlement: Settlement | None = None
    explored_by: str | None = None
    has_ruin: bool = False
    has_clash: bool = False
    facts: Sequence[Fact] = ()
    things: Sequence[Thing] = ()


class Link(Struct, frozen=True):
    """Each runs from one area to the other, but a river between provinces runs on their border.

    With no `end`, a road stays inside its area and a route goes out to sea. A channel is a tie
    that is not on the ground, such as one of magic or of supply.
    """

    kind: LinkKind
    start: str
    end: str | None = None
    faction: str | None = None


class Journey(Struct, frozen=True):
    """The way that some force has lately come or, if it `is_planned`, is to go."""

    faction: str
    areas: Sequence[str]
    by_sea: bool = False
    is_planned: bool = False


class Chart(Struct, frozen=True):
    """`terms` is what the game calls each sign. The legend lists those that the map shows.

    On a `grid`, each area is the hex that has its id as a label, and needs no outline.
    """

    title: Words
    subtitle: Words = ""
    factions: Sequence[Faction] = ()
    areas: Sequence[Area] = ()
    links: Sequence[Link] = ()
    terms: Mapping[Sign, Words] = {}
    grid: Layout | None = None
    journeys: Sequence[Journey] = ()
