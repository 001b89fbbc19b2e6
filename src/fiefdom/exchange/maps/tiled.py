"""Tiled's hexagonal maps. The first visible tile layer is the ground."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import compress, islice
from math import cos, radians, sin
from statistics import fmean
from typing import Any
from xml.etree.ElementTree import Element

from msgspec import structs

from fiefdom.core import limits
from fiefdom.core.geography import Geography
from fiefdom.core.hexes import Layout, Position
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange.maps import tmx, wording
from fiefdom.exchange.maps.sketch import Sketch
from fiefdom.exchange.maps.unpacking import opened, typed

_CELLS = limits.Limit(16_000_000, say("100,000 provinces, in layers of 16,000,000 cells in all"))
_TILES = limits.Limit(1_000_000, say("100,000 provinces, with 1,000,000 tiles on all layers"))
_TILESETS = limits.Limit(200, say("200 tilesets"))
_UNFLIPPED = 0x0FFF_FFFF
# Tiled counts from 0 and labels from 1, so its odd lines are the even ones here.
_LAYOUTS: dict[tuple[str, str], Layout] = {
    ("x", "odd"): "even_columns",
    ("x", "even"): "odd_columns",
    ("y", "odd"): "even_rows",
    ("y", "even"): "odd_rows",
}


def read(document: Element | dict[str, Any], fetch: Callable[[str], bytes | None]) -> Geography:
    drawn = typed(tmx.as_json(document) if isinstance(document, Element) else document, tmx.Map)
    if drawn.orientation != "hexagonal":
        other = say(
            "That Tiled map is {orientation}. Under Map > Map Properties, its orientation must be "
            "Hexagonal (Staggered).",
            orientation=drawn.orientation[:20],
        )
        raise Refusal(other)
    return _Reading(drawn, fetch).sketch.geography()


class _Reading:
    def __init__(self, drawn: tmx.Map, fetch: Callable[[str], bytes | None]) -> None:
        self._map, self._tiles_read, self._hides = drawn, 0, False
        self.sketch = Sketch("Tiled", _LAYOUTS[drawn.staggeraxis, drawn.staggerindex])
        layers = list(self._visible(drawn.layers))
        tiled = [each for each in layers if each.type == "tilelayer" and (each.data or each.chunks)]
        sized = (each for each in layers if each.type == "tilelayer")
        _CELLS.check(sum(part.width * part.height for each in sized for part in each.pieces()))
        _TILESETS.check(len(drawn.tilesets))
        if not tiled:
            raise Refusal(say("That Tiled map has no visible layer with tiles on it."))
        self._words = {each.firstgid: self._names_in(each, fetch) for each in drawn.tilesets}
        self._firsts = sorted(self._words)
        self._word = cache(self._word_for)

        ground = list(islice(self._tiles(tiled[0]), limits.PROVINCES.most + 1))
        limits.PROVINCES.check(len(ground))
        for at, word in ground:
            self.sketch.paint(at, [word])
        for layer in tiled[1:]:
            self._overlay(layer)
        for layer in layers:
            for thing in layer.objects:
                self._hides |= not thing.visible
                if thing.visible:
                    self._place(thing, layer)
        if tiled[1:]:
            above = say(
                "The ground is the layer “{first}”. Only rivers, roads and settlements are taken "
                "from the others: {some}.",
                first=wording.clean(tiled[0].name),
                some=wording.some(layer.name for layer in tiled[1:]),
            )
            self.sketch.remarks.append(above)
        if self._hides:
            self.sketch.remarks.append(say("Hidden layers and objects are left out."))

    def _visible(
        self, layers: Iterable[tmx.Layer], x: float = 0, y: float = 0
    ) -> Iterator[tmx.Layer]:
        """With each group opened, and its offset handed down."""
        for layer in layers:
            self._hides |= not layer.visible
            if layer.visible:
                moved = structs.replace(layer, offsetx=x + layer.offsetx, offsety=y + layer.offsety)
                yield moved
                yield from self._visible(layer.layers, moved.offsetx, moved.offsety)

    def _names_in(
        self, tileset: tmx.Tileset, fetch: Callable[[str], bytes | None]
    ) -> dict[int, str]:
        if not tileset.source:
            return tileset.words()
        try:
            document = opened(fetch(tileset.source) or b"")
            if not isinstance(document, str):
                data = tmx.as_json(document) if isinstance(document, Element) else document
                return typed(data, tmx.Tileset).words()
        except Refusal:
            pass  # The map can do without, and what is wrong with another file is not to be told.
        missing = say(
            "The tileset “{name}” is missing or cannot be read, so its tiles go by their numbers.",
            name=tileset.source[:200],
        )
        self.sketch.remarks.append(missing)
        return {}

    def _word_for(self, gid: int) -> str:
        gid &= _UNFLIPPED
        if not (nth := bisect_right(self._firsts, gid)):
            return str(gid)
        first = self._firsts[nth - 1]
        return wording.clean(self._words[first].get(gid - first)) or str(gid)

    def _tiles(self, layer: tmx.Layer) -> Iterator[tuple[Position, str]]:
        for chunk in layer.pieces():
            ids = layer.ids(chunk)
            for n in compress(range(len(ids)), ids):
                self._tiles_read += 1
                _TILES.check(self._tiles_read)
                if ids[n] & _UNFLIPPED:
                    row, column = divmod(n, chunk.width)
                    yield (chunk.x + column + 1, chunk.y + row + 1), self._word(ids[n])

    def _overlay(self, layer: tmx.Layer) -> None:
        way = wording.way(layer.name)
        for at, word in self._tiles(layer):
            if (cell := self.sketch.cells.get(at)) and (way or wording.is_mark(word)):
                cell.features.append(word if wording.is_mark(word) else layer.name)

    def _place(self, thing: tmx.Object, layer: tmx.Layer) -> None:
        turn = radians(thing.rotation)

        def under(x: float, y: float) -> Position:
            across, down = x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)
            return self._under(layer.offsetx + thing.x + across, layer.offsety + thing.y + down)

        kind = thing.type or thing.class_ or (self._word(thing.gid) if thing.gid else "")
        if thing.polyline and (way := wording.way(kind or thing.name) or wording.way(layer.name)):
            self.sketch.trace(way, [under(point.x, point.y) for point in thing.polyline])
            return
        if points := thing.polygon or thing.polyline:
            at = under(fmean(point.x for point in points), fmean(point.y for point in points))
        else:  # A tile stands on its place, and any other object hangs from it.
            at = under(thing.width / 2, -thing.height / 2 if thing.gid else thing.height / 2)
        if cell := self.sketch.cells.get(at):
            cell.name = cell.name or thing.name
            cell.state = cell.state or thing.told(*wording.STATE_WORDS)
            cell.features += [kind] if kind else []

    def _under(self, x: float, y: float) -> Position:
        wide, high, side = self._map.tilewidth, self._map.tileheight, self._map.hexsidelength
        by_columns = self._map.staggeraxis == "x"
        across, down = ((wide + side) / 2, high) if by_columns else (wide, (high + side) / 2)
        return self.sketch.under(1 + (x - wide / 2) / across, 1 + (y - high / 2) / down)
