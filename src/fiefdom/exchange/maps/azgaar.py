"""Azgaar's Fantasy Map Generator: its Full and PackCells JSON, and its cells as GeoJSON."""

import re
from math import sqrt
from typing import Annotated, Any

from msgspec import Meta, Struct

from fiefdom.core import limits
from fiefdom.core.geography import Geography, Settlement, Size
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange.maps import wording
from fiefdom.exchange.maps.mosaic import Mosaic, Piece
from fiefdom.exchange.maps.unpacking import damaged, typed

HOW_TO_EXPORT = say("Open the map in Azgaar, choose Export, and under JSON choose Full.")

# The generator's own, by number, for exports that do not name them.
_BIOMES = (
    "Marine,Hot desert,Cold desert,Savanna,Grassland,Tropical seasonal forest,"
    "Temperate deciduous forest,Tropical rainforest,Temperate rainforest,Taiga,Tundra,Glacier,"
    "Wetland"
)
_SHORE = 20
"""The height at which land begins."""
_TOWN, _CITY = 5, 20
"""In thousands of people."""
_Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class _Cell(Struct):
    i: int
    c: list[int]
    h: _Coordinate
    v: list[int] = []
    f: int = 0
    r: int = 0
    road: int = 0
    biome: int = 0
    state: int = 0
    province: int = 0


class _Vertex(Struct):
    i: int
    p: tuple[_Coordinate, _Coordinate]


class _Entry(Struct):
    """A biome, feature, state, province or burg."""

    i: int = 0
    name: str | None = None
    type: str | None = None
    removed: bool = False
    cell: int = -1
    population: float = 0
    capital: Any = 0
    port: Any = 0
    citadel: Any = 0


class _Route(Struct):
    group: str = ""
    points: list[list[_Coordinate]] = []


_Entries = list[_Entry | int | None]
"""Some begin with a placeholder."""


class _Pack(Struct):
    cells: list[_Cell]
    vertices: list[_Vertex] = []
    biomes: _Entries = []
    features: _Entries = []
    states: _Entries = []
    provinces: _Entries = []
    burgs: _Entries = []
    routes: list[_Route] = []


class _Biomes(Struct):
    name: list[str]


class _Properties(Struct):
    id: int
    neighbors: list[int]
    type: str
    height: _Coordinate = 0
    biome: int = 0
    state: int = 0
    province: int = 0


class _Polygon(Struct):
    coordinates: Annotated[list[list[tuple[_Coordinate, _Coordinate]]], Meta(min_length=1)]


class _Feature(Struct):
    properties: _Properties
    geometry: _Polygon


def is_save(text: str) -> bool:
    return bool(re.match(r"\d+\.\d[\w.]*\|[^|\r\n]*\|", text))


def is_export(document: dict[str, Any]) -> bool:
    has_parts = "info" in document and bool(
        document.keys() & {"pack", "cells", "grid", "gridCells"}
    )
    return has_parts or "pack" in document or document.get("type") == "FeatureCollection"


def read(document: dict[str, Any]) -> Geography:
    match document:
        case {"features": [{"properties": {"neighbors": _, "province": _}}, *_] as features}:
            mosaic = _from_polygons(typed(features, list[_Feature]))
        case {"pack": {"cells": [{"province": _}, *_]} as pack} | {
            "cells": {"cells": [{"province": _}, *_]} as pack
        }:
            biomes = typed(document.get("biomesData", {"name": _BIOMES.split(",")}), _Biomes)
            mosaic = _from_pack(typed(pack, _Pack), biomes.name)
        case _:
            raise Refusal(
                say(
                    "That export lacks the cells from which borders are worked out. {how}",
                    how=HOW_TO_EXPORT,
                )
            )
    if not mosaic.provinces:
        raise Refusal(
            say(
                "That map has no provinces. Regenerate them under Tools in Azgaar. {how}",
                how=HOW_TO_EXPORT,
            )
        )
    return mosaic.geography()


def _living(entries: _Entries) -> dict[int, _Entry]:
    return {e.i: e for e in entries if isinstance(e, _Entry) and e.i and not e.removed}


def _names(entries: _Entries, kind: str) -> dict[int, str]:
    return {i: wording.clean(e.name) or f"{kind} {i}" for i, e in _living(entries).items()}


def _from_pack(pack: _Pack, biome_names: list[str]) -> Mosaic:
    limits.PROVINCES.check_distinct(cell.province for cell in pack.cells if cell.province)
    biomes = dict(enumerate(biome_names)) | _names(pack.biomes, "Biome")
    states, provinces = _names(pack.states, "State"), _names(pack.provinces, "Province")
    corners = {vertex.i: vertex.p for vertex in pack.vertices}
    lakes = {i for i, feature in _living(pack.features).items() if feature.type == "lake"}
    by_land = (route for route in pack.routes if route.group != "searoutes")
    roads = {int(point[2]) for route in by_land for point in route.points if len(point) > 2}
    burgs = sorted(_living(pack.burgs).values(), key=lambda burg: burg.population)
    towns = {burg.cell: burg for burg in burgs}
    if any(corners and v not in corners for cell in pack.cells for v in cell.v):
        raise damaged(say("a cell has a corner that is not listed"))
    pieces = {
        cell.i: Piece(
            neighbours=cell.c,
            corners=[corners[v] for v in cell.v] if corners else [],
            is_land=cell.h >= _SHORE,
            is_sea=cell.h < _SHORE and cell.f not in lakes,
            height=cell.h,
            biome=biomes.get(cell.biome, str(cell.biome)),
            province=cell.province,
            state=states.get(cell.state),
            river=cell.r,
            has_road=bool(cell.road) or cell.i in roads,
            settlement=_settlement(towns[cell.i]) if cell.i in towns else None,
            people=towns[cell.i].population if cell.i in towns else 0,
        )
        for cell in pack.cells
    }
    remark = say("Each province keeps its chief burg. Notes, markers and armies are left out.")
    return Mosaic("Azgaar", pieces, provinces, remark)


def _settlement(burg: _Entry) -> Settlement:
    people = burg.population
    size: Size = "city" if people >= _CITY else "town" if people >= _TOWN else "village"
    traits = map(bool, (burg.capital, burg.citadel, burg.port))
    return Settlement(wording.clean(burg.name), size, *traits)


def _from_polygons(features: list[_Feature]) -> Mosaic:
    limits.PROVINCES.check_distinct(filter(None, (each.properties.province for each in features)))
    biomes = dict(enumerate(_BIOMES.split(",")))
    land = {
        each.properties.id for each in features if each.properties.type not in ("ocean", "lake")
    }
    lowest = min((f.properties.height for f in features if f.properties.height > 0), default=1)
    pieces = {
        cell.id: Piece(
            neighbours=cell.neighbors,
            corners=[(x, -y) for x, y in feature.geometry.coordinates[0][:-1]],
            is_land=cell.id in land,
            is_sea=cell.type == "ocean",
            # The file has (height - 18) squared, unless the exponent was changed, in any unit.
            height=18 + 2 * sqrt(max(cell.height, 0) / lowest),
            biome=biomes.get(cell.biome, str(cell.biome)),
            province=cell.province,
            state=f"State {cell.state}" if cell.state else None,
        )
        for feature in features
        for cell in [feature.properties]
    }
    provinces = {n: f"Province {n}" for n in sorted({p.province for p in pieces.values()}) if n}
    remark = say("GeoJSON has no names, burgs, rivers or roads. {how}", how=HOW_TO_EXPORT)
    return Mosaic("Azgaar GeoJSON", pieces, provinces, remark)
