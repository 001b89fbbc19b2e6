"""Tiled's files as data. Its XML is first put into the shape of its JSON."""

import base64
import sys
import zlib
from array import array
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element

import zstandard
from msgspec import Meta, Struct, field

from fiefdom.core.text import say
from fiefdom.exchange.maps.unpacking import damaged

Pixels = Annotated[float, Meta(ge=-1e9, le=1e9)]
Natural = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]

_LAYERS = ("layer", "objectgroup", "group")
_DEEPEST = 50


class Property(Struct):
    name: str
    value: Any = ""


class Described(Struct, kw_only=True):
    """Tiled 1.9 calls the type a class. Files before 1.2 have their properties in a table."""

    name: str = ""
    type: str = ""
    class_: str = field(name="class", default="")
    properties: list[Property] | dict[str, Any] = []

    def told(self, *keys: str) -> str:
        """The first of these properties that it has."""
        given = self.properties
        pairs = given.items() if isinstance(given, dict) else ((p.name, p.value) for p in given)
        values = {name.casefold(): value for name, value in pairs if isinstance(value, str)}
        return next(filter(None, map(values.get, keys)), "")


class Tile(Described):
    id: int = 0
    image: str = ""
    terrain: list[int] = []
    """In old files, the tileset's terrain at each corner, or -1."""


class Tileset(Struct):
    firstgid: int = 1
    source: str = ""
    tiles: list[Tile] | dict[int, Tile] = []
    tileproperties: dict[int, dict[str, Any]] = {}
    terrains: list[Described] = []

    def words(self) -> dict[int, str]:
        """What each tile is called, by its number within the set."""
        tiles = self.tiles if isinstance(self.tiles, dict) else {t.id: t for t in self.tiles}
        words = {id: self._word(tile) for id, tile in tiles.items()}
        for id, properties in self.tileproperties.items():
            words[id] = self._word(Tile(properties=properties)) or words.get(id, "")
        return words

    def _word(self, tile: Tile) -> str:
        corners = [self.terrains[n].name for n in tile.terrain[:4] if 0 <= n < len(self.terrains)]
        return (
            tile.told("terrain", "biome")
            or tile.type
            or tile.class_
            or tile.told("type", "class", "kind", "name")
            or max(corners, key=corners.count, default="")
            or PureWindowsPath(tile.image).stem
        )


class Vertex(Struct):
    x: Pixels
    y: Pixels


class Object(Described):
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: int = 0
    visible: bool = True
    polygon: list[Vertex] = []
    polyline: list[Vertex] = []


class Chunk(Struct):
    x: int = 0
    y: int = 0
    width: Natural = 0
    height: Natural = 0
    data: list[int] | str = []


class Layer(Described):
    visible: bool = True
    width: Natural = 0
    height: Natural = 0
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    data: list[int] | str = []
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list["Layer"] = []

    def pieces(self) -> list[Chunk]:
        whole = Chunk(0, 0, self.width, self.height, self.data)
        return [whole] if self.chunks is None else self.chunks

    def ids(self, chunk: Chunk) -> "array[int]":
        """Row by row, with the bits that flip a tile still set."""
        ids, cells = array("I"), chunk.width * chunk.height
        try:
            if isinstance(chunk.data, list):
                ids.extend(chunk.data)
            elif self.encoding == "csv":
                ids.extend(map(int, filter(str.strip, chunk.data.split(",", cells))))
            else:
                ids.frombytes(self._unpacked(base64.b64decode(chunk.data), 4 * cells + 4))
                if sys.byteorder == "big":
                    ids.byteswap()
        except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
            raise damaged(error) from None
        if len(ids) != cells:
            raise damaged(say("its tiles do not fill its size"))
        return ids

    def _unpacked(self, packed: bytes, most: int) -> bytes:
        if self.compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        if self.compression:
            zlib_or_gzip = zlib.MAX_WBITS | 32
            return zlib.decompressobj(zlib_or_gzip).decompress(packed, most)
        return packed


class Map(Struct):
    orientation: str
    tilewidth: Positive
    tileheight: Positive
    hexsidelength: Annotated[int, Meta(ge=0, le=10**9)] = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def as_json(element: Element, depth: int = 0) -> dict[str, Any]:
    """Of a map or a tileset, or of any part of one."""
    if depth > _DEEPEST:
        raise damaged(say("its layers are nested too deep"))
    data: dict[str, Any] = dict(element.attrib)
    for key, path in (
        ("tilesets", "tileset"),
        ("tiles", "tile"),
        ("objects", "object"),
        ("terrains", "terraintypes/terrain"),
        ("properties", "properties/property"),
    ):
        data[key] = [as_json(child, depth + 1) for child in element.findall(path)]
    data["layers"] = [as_json(child, depth + 1) for child in element if child.tag in _LAYERS]
    data["terrain"] = [corner or -1 for corner in element.get("terrain", "").split(",")]
    if element.tag == "layer":
        data["type"] = "tilelayer"
    for child in element:
        if child.tag == "image":
            data["image"] = child.get("source", "")
        elif child.tag in ("polygon", "polyline"):
            points = (point.partition(",") for point in child.get("points", "").split())
            data[child.tag] = [{"x": x, "y": y} for x, _, y in points]
        elif child.tag == "data":
            chunks = [each.attrib | _tiles(each, child) for each in child.findall("chunk")]
            data |= child.attrib | _tiles(child, child) | {"chunks": chunks or None}
    return data


def _tiles(holder: Element, data: Element) -> dict[str, Any]:
    if "encoding" in data.attrib:
        return {"data": (holder.text or "").strip()}
    return {"data": [tile.get("gid", 0) for tile in holder.findall("tile")]}
