"""A referee's own map, whatever file it came from. A rule set begins a game on it."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from msgspec import Struct

from fiefdom.core.chart import Point
from fiefdom.core.hexes import Layout
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import Text, say

Size = Literal["village", "town", "city"]
SIZES: tuple[Size, ...] = get_args(Size)


class Settlement(Struct, frozen=True):
    name: str = ""
    size: Size = "village"
    is_capital: bool = False
    has_castle: bool = False
    has_port: bool = False


class Region(Struct, frozen=True):
    """A hex, whose id is its label, or a province, whose id is its name.

    `words` are the file's own for its ground. `terrain` is the rule set's, once that is settled,
    and None for water.
    """

    id: str
    words: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()
    terrain: str | None = None
    name: str = ""
    outline: tuple[Point, ...] = ()
    is_coastal: bool = False
    has_river: bool = False
    flows_to: str | None = None
    across_river: tuple[str, ...] = ()
    """The neighbours on the far bank, for rules whose rivers run along borders."""
    has_road: bool = False
    settlement: Settlement | None = None
    state: str | None = None
    """The name of the country that it belongs to."""

    @property
    def title(self) -> str:
        """Its name as a province. A hex's begins with its label: 0506 The Island."""
        return self.id if self.name in ("", self.id) else f"{self.id} {self.name}"

    @property
    def standing(self) -> tuple[bool, int]:
        """Its claim to be a capital."""
        town = self.settlement
        return (town.is_capital, SIZES.index(town.size)) if town else (False, -1)


class Geography(Struct, frozen=True):
    """With no `layout` it is a map of provinces. It holds nothing that players may not see.

    `words` counts the file's own terrain words, of which a hex may have several. `marks` are those
    that were read as a settlement, a river, a road or a mere colour. `remarks` tell the referee
    what was left out or changed.
    """

    format: str
    regions: tuple[Region, ...]
    layout: Layout | None = None
    words: dict[str, int] = {}
    marks: frozenset[str] = frozenset()
    remarks: tuple[Text, ...] = ()

    @property
    def borders(self) -> int:
        return sum(len(region.neighbours) for region in self.regions) // 2

    def land(self) -> dict[str, Region]:
        return {region.id: region for region in self.regions if region.terrain}


def states(regions: Iterable[Region]) -> dict[str, list[Region]]:
    """Each country's regions, its capital first. The largest country comes first."""
    found: dict[str, list[Region]] = {}
    for region in sorted(regions, key=lambda region: region.standing, reverse=True):
        if region.state:
            found.setdefault(region.state, []).append(region)
    return dict(sorted(found.items(), key=lambda state: -len(state[1])))


def deal(claimants: list[str], countries: Iterable[str]) -> dict[str, str]:
    """Who gets which country: each claimant its namesake, or else the next that is free."""
    free = {name_key(country): country for country in countries}
    dealt = {name: free.pop(name_key(name)) for name in claimants if name_key(name) in free}
    rest = [name for name in claimants if name not in dealt]
    return dealt | dict(zip(rest, free.values(), strict=False))


def nearest(starts: Iterable[str], land: Mapping[str, Region]) -> dict[str, str]:
    """Each region within reach over `land`, nearest first, and the start that it is nearest to."""
    found = {start: start for start in starts}
    frontier = list(found)
    for id in frontier:
        for other in land[id].neighbours:
            if other in land and other not in found:
                found[other] = found[id]
                frontier.append(other)
    return found


def find_region(land: Mapping[str, Region], name: str) -> Region:
    """As a set-up file names it."""
    if name in land:
        return land[name]
    for region in land.values():
        if name_key(name) in map(name_key, (region.id, region.name, region.title)):
            return region
    raise Refusal(unknown(say("province on the map"), name, (r.title for r in land.values())))


def short_titles(title: str) -> tuple[str, ...]:
    """0506 The Island also answers to 0506, to 506 and to The Island."""
    if not (parts := re.fullmatch(r"(0?([0-9]{3,7}))(?: (.+))?", title)):
        return ()
    return tuple(part for part in dict.fromkeys(parts.groups()) if part and part != title)
