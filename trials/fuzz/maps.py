"""Each map format, and then a game on whatever was read."""

import base64
import gzip
import struct
import zlib
from xml.etree import ElementTree

from fiefdom import Game, read_map
from fiefdom.exchange.maps import textmapper, tmx
from fiefdom.reports.maps import svg
from trials.fuzz import spoiling
from trials.fuzz.games import ROOT, RULES, prove

_SIDE = 6
_GROUND = ["plain", "forest", "hill", "plain", "plain", "sea", "mountain"]
_KINDS = [n % len(_GROUND) for n in range(_SIDE**2)]


def _example(name):
    return (ROOT / "examples/maps" / name).read_text("utf-8")


def _text_mapper(chance):
    return spoiling.in_words(_example("vale.txt"), chance)


def _table(chance):
    return spoiling.in_cells(_example("isles.csv"), chance)


def _tmx():
    tiles = "".join(f'<tile id="{n}" type="{word}"/>' for n, word in enumerate(_GROUND))
    ids, size = [kind + 1 for kind in _KINDS], f'width="{_SIDE}" height="{_SIDE}"'
    packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(ids)}I", *ids))).decode()
    return f"""<map orientation="hexagonal" tilewidth="60" tileheight="60" hexsidelength="30"
staggeraxis="x" staggerindex="odd"><tileset firstgid="1">{tiles}</tileset>
<tileset firstgid="50" source="gone.tsx"/><layer name="Ground" {size}><data encoding="csv">
<chunk x="0" y="0" {size}>{",".join(map(str, ids))}</chunk></data></layer>
<layer name="Notes" {size}><data encoding="base64" compression="zlib">{packed}</data></layer>
<group offsetx="45"><objectgroup><object name="Ford" type="town" x="30" y="115" rotation="0">
<properties><property name="realm" value="Mark"/></properties></object>
<object class="river" x="-15" y="30"><polyline points="0,0 45,30 90,90"/></object>
</objectgroup></group></map>"""


def _tiled_xml(chance):
    return spoiling.in_xml(_tmx(), chance)


def _tiled_json(chance):
    valid = tmx.as_json(ElementTree.fromstring(_tmx()))
    return spoiling.as_json(spoiling.in_data(_with_numbers(valid), chance))


def _with_numbers(data):
    if isinstance(data, dict):
        return {key: _with_numbers(value) for key, value in data.items() if value}
    if isinstance(data, list):
        return list(map(_with_numbers, data))
    return int(data) if isinstance(data, str) and data.lstrip("-").isdigit() else data


def _worldographer(chance):
    lines = [f"{kind}\t0\t0\t0\t0\tZ\n" for kind in _KINDS]
    columns = (f"<tilerow>{''.join(lines[n::_SIDE])}</tilerow>" for n in range(_SIDE))
    terrains = "\t".join(f"{word}\t{n}" for n, word in enumerate(_GROUND))
    place = '<location x="375" y="300"/>'
    valid = f"""<map hexOrientation="COLUMNS">
<gridandnumbering numberFirstCol="1" numberFirstRow="1"/><terrainmap>{terrains}</terrainmap>
<maplayer name="Plots" isVisible="false"/>
<tiles tilesWide="{_SIDE}" tilesHigh="{_SIDE}">{"".join(columns)}</tiles>
<features><feature type="Settlement City">{place}<label>{place}Rome</label></feature></features>
<shapes><shape tags="river"><p type="m" x="150" y="150"/><p x="375" y="900"/></shape></shapes>
</map>"""
    return spoiling.in_xml(valid, chance)


def _cells():
    """A row of squares, of which the first is sea."""
    return [
        {
            "i": n,
            "c": [other for other in (n - 1, n + 1) if 0 <= other < _SIDE],
            "v": [2 * n, 2 * n + 2, 2 * n + 3, 2 * n + 1],
            "h": 12.5 * (n + 1),
            "biome": n,
            "province": n,
            "state": (n + 2) // 3,
            "r": n % 2,
        }
        for n in range(_SIDE)
    ]


def _azgaar(chance):
    pack = {
        "cells": _cells(),
        "vertices": [{"i": n, "p": [n // 2, n % 2]} for n in range(2 * _SIDE + 2)],
        "provinces": [0, *({"i": n, "name": f"Shire {n}"} for n in range(1, _SIDE))],
        "states": [{"i": n, "name": f"Mark {n}"} for n in range(3)],
        "burgs": [{}, {"i": 1, "cell": 1, "name": "Seat", "population": 6.5, "capital": 1}],
        "routes": [{"group": "roads", "points": [[3, 0, 3]]}],
    }
    return spoiling.as_json(spoiling.in_data({"info": {}, "pack": pack}, chance))


def _geojson(chance):
    features = [
        {
            "geometry": {"coordinates": [[[n, 0], [n + 1, 0], [n + 1, 1], [n, 1], [n, 0]]]},
            "properties": {"id": n, "neighbors": cell["c"], "type": "island" if n else "ocean"}
            | {"height": cell["h"], "biome": n, "province": n, "state": cell["state"]},
        }
        for n, cell in enumerate(_cells())
    ]
    valid = {"type": "FeatureCollection", "features": features}
    return spoiling.as_json(spoiling.in_data(valid, chance))


FORMATS = {
    "Text Mapper": _text_mapper,
    "CSV": _table,
    "Tiled XML": _tiled_xml,
    "Tiled JSON": _tiled_json,
    "Worldographer": _worldographer,
    "Azgaar": _azgaar,
    "GeoJSON": _geojson,
}


def some_map(format, chance):
    content = spoiling.as_file(FORMATS[format](chance), chance)
    if chance.random() < 0.1:
        packed = gzip.compress(content, mtime=0)
        return chance.choice([packed, spoiling.in_bytes(packed, chance)])
    return content


def maps(format, case):
    chance = case.chance
    geography = read_map(case.given(some_map(format, chance)))
    case.is_accepted = True
    if chance.random() < 0.7:  # games are slow, and most of these maps are much alike
        return
    game = Game.new(case.given(chance.choice(RULES)), seed=1, seats=2, map=geography)
    with case.accepted():
        prove(game, chance)
        if chart := game.rules.chart and game.rules.chart(game.view("referee"), game.tables):
            ElementTree.fromstring(svg(chart))
            if chart.grid:
                textmapper.write(chart).encode()
