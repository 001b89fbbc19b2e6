"""A referee's own map, whatever file it came from. A rule set begins a game on it."""

from typing import Literal

from msgspec import Struct

from fiefdom.core.chart import Point
from fiefdom.core.hexes import Layout
from fiefdom.core.text import Text


class Settlement(Struct, frozen=True):
    name: str = ""
    size: Literal["village", "town", "city", "castle"] = "village"
    is_capital: bool = False
    has_port: bool = False


class Region(Struct, frozen=True):
    """A hex, whose id is its label, or a province. `ground` is the file's own word for its terrain.

    `terrain` is the rule set's word for it, once the referee has settled that, and None for water.
    """

    id: str
    ground: str
    neighbours: tuple[str, ...] = ()
    terrain: str | None = None
    name: str = ""
    outline: tuple[Point, ...] = ()
    is_coastal: bool = False
    has_river: bool = False
    flows_to: str | None = None
    has_road: bool = False
    settlement: Settlement | None = None
    state: str | None = None
    """The name of the country that it belongs to."""


class Geography(Struct, frozen=True):
    """With no `layout` it is a map of provinces. It holds nothing that players may not see.

    `words` counts the file's own terrain words, of which a hex may have several. `remarks` tell
    the referee what was not understood, left out or changed.
    """

    regions: tuple[Region, ...]
    layout: Layout | None = None
    words: dict[str, int] = {}
    remarks: tuple[Text, ...] = ()

    @property
    def borders(self) -> int:
        return sum(len(region.neighbours) for region in self.regions) // 2
