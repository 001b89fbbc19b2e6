"""Worldographer's .wxx files. What is GM-only, or lies on a hidden layer, is left out."""

from collections.abc import Iterator
from typing import Annotated
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct

from fiefdom.core import limits
from fiefdom.core.geography import Geography
from fiefdom.core.hexes import Layout, Position
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import plural, say
from fiefdom.exchange.maps import wording
from fiefdom.exchange.maps.sketch import Cell, Sketch
from fiefdom.exchange.maps.unpacking import damaged, typed

_VEILED = "GM only"
_HEX, _PITCH = 300, 225
"""A hex's breadth in the file's units, and the distance between staggered lines."""
_Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class _Point(Struct):
    x: _Coordinate
    y: _Coordinate


class _Size(Struct, rename="camel"):
    tiles_wide: int
    tiles_high: int


class _Numbering(Struct, rename="camel"):
    number_first_col: int = 0
    number_first_row: int = 0
    number_order: str = "COL_ROW"


def read(root: Element) -> Geography:
    if root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
        raise Refusal(say("That Worldographer map has squares. Only hexes can be read."))
    return _Reading(root).sketch.geography()


class _Reading:
    def __init__(self, root: Element) -> None:
        self._root, self._secrets = root, 0
        grid = root.find("gridandnumbering")
        numbering = typed({} if grid is None else grid.attrib, _Numbering)
        self._first = numbering.number_first_col, numbering.number_first_row
        self._by_columns = root.get("hexOrientation") == "COLUMNS"
        # The second line is the first to be pushed aside, whatever its number.
        layouts: tuple[Layout, Layout] = (
            ("odd_columns", "even_columns") if self._by_columns else ("odd_rows", "even_rows")
        )
        self.sketch = Sketch("Worldographer", layouts[self._first[not self._by_columns] % 2])
        hidden = (layer for layer in root.iter("maplayer") if layer.get("isVisible") == "false")
        self._hidden_layers = {layer.get("name", "") for layer in hidden}
        self._paint()
        self._place_features()
        self._trace_shapes()
        if numbering.number_order != "COL_ROW":
            self.sketch.remarks.append(say("Labels give the column first, unlike this map's."))
        if root.find("extraTerrain/*/terrainAndLocation") is not None:
            self.sketch.remarks.append(say("Terrain on extra layers is not read."))
        if self._secrets:
            left = plural(
                "{n} thing that is GM-only or hidden is left out.",
                "{n} things that are GM-only or hidden are left out.",
                self._secrets,
            )
            self.sketch.remarks.append(left)

    def _paint(self) -> None:
        if (tiles := self._root.find("tiles")) is None:
            raise damaged(say("it has no tiles"))
        size = typed(tiles.attrib, _Size)
        limits.PROVINCES.check(size.tiles_wide * size.tiles_high)
        pairs = self._root.findtext("terrainmap", "").strip().split("\t")
        names = dict(zip(pairs[1::2], map(wording.clean, pairs[::2]), strict=False))
        columns = [(each.text or "").strip().splitlines() for each in tiles.findall("tilerow")]
        if len(columns) != size.tiles_wide or {*map(len, columns)} - {size.tiles_high}:
            raise damaged(say("its tiles do not fill its size"))
        for column, lines in enumerate(columns, self._first[0]):
            for row, line in enumerate(lines, self._first[1]):
                fields = line.split()
                if len(fields) < 4:
                    raise damaged(say("a tile's line is cut short"))
                is_secret = fields[3] in ("1", "true")
                self._secrets += is_secret
                word = _VEILED if is_secret else names.get(fields[0], fields[0])
                self.sketch.paint((column, row), [word])

    def _is_public(self, thing: Element) -> bool:
        is_secret = thing.get("isGMOnly") == "true" or thing.get("mapLayer") in self._hidden_layers
        self._secrets += is_secret
        return not is_secret

    def _at(self, element: Element) -> Position:
        point = typed(element.attrib, _Point)
        wide, high = (_PITCH, _HEX) if self._by_columns else (_HEX, _PITCH)
        column, row = self._first
        x, y = point.x - _HEX / 2, point.y - _HEX / 2
        return self.sketch.under(column + x / wide, row + y / high)

    def _placed(self, path: str) -> Iterator[tuple[Element, Cell]]:
        for thing in filter(self._is_public, self._root.findall(path)):
            location = thing.find("location")
            cell = None if location is None else self.sketch.cells.get(self._at(location))
            if cell and _VEILED not in cell.words:
                yield thing, cell

    def _place_features(self) -> None:
        for feature, cell in self._placed("features/feature"):
            cell.features.append(feature.get("type", ""))
            for label in filter(self._is_public, feature.findall("label")):
                cell.name = cell.name or "".join(label.itertext()).strip()
        for label, cell in self._placed("labels/label"):
            cell.name = cell.name or "".join(label.itertext()).strip()

    def _trace_shapes(self) -> None:
        untagged = 0
        for shape in filter(self._is_public, self._root.findall("shapes/shape")):
            if not (way := wording.way(shape.get("tags", ""), shape.get("mapLayer", ""))):
                untagged += 1
                continue
            strokes: list[list[Position]] = [[]]
            for point in shape.findall("p"):
                if point.get("type") == "m":
                    strokes.append([])
                strokes[-1].append(self._at(point))
            for stroke in strokes:
                self.sketch.trace(way, stroke)
        if untagged:
            left = plural(
                "{n} shape is left out. Tag a line “river” or “road” to bring it in.",
                "{n} shapes are left out. Tag a line “river” or “road” to bring it in.",
                untagged,
            )
            self.sketch.remarks.append(left)
