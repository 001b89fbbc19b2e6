"""Each format, from small files written as its documentation describes."""

import base64
import gzip
import json
import struct
import zlib
from itertools import combinations
from math import dist

import pytest
import zstandard

from fiefdom import Refusal, read_map
from fiefdom.core import limits
from fiefdom.core.geography import Settlement
from fiefdom.core.wording import ENGLISH


def regions(content):
    return {
        r.id: r for r in read_map(content.encode() if isinstance(content, str) else content).regions
    }


def borders(content):
    return {frozenset((r.id, other)) for r in regions(content).values() for other in r.neighbours}


def remarks(geography):
    return " ".join(map(ENGLISH, geography.remarks))


# Text Mapper

SQUARE = "".join(f"{x:02}{y:02} plain\n" for x in range(1, 8) for y in range(1, 8))


def test_text_mappers_even_columns_are_the_lower():
    touching = {"0405", "0406", "0505", "0507", "0605", "0606"}
    assert set(regions(SQUARE)["0506"].neighbours) == touching


def test_text_mappers_words_labels_and_tags():
    text = "0101 dark-green trees village “Ås” 20\r\n"
    text += '0102 hill "a note" rotate(9) name="Tor" realm="Mark"\r\n'
    found = regions(text.encode("cp1252"))
    assert found["0101"].words == ("dark-green", "trees", "village")
    assert found["0101"].settlement == Settlement("Ås")
    assert (found["0102"].words, found["0102"].name, found["0102"].state) == (
        ("hill",),
        "Tor",
        "Mark",
    )


def test_a_path_fills_its_gaps_and_may_leave_the_map():
    found = regions(SQUARE + '0200-0203 river "Ouse"\n0501-0503 trail\n0101-0701 border\n')
    assert {id: r.flows_to for id, r in found.items() if r.has_river} == {
        "0201": "0202",
        "0202": "0203",
        "0203": None,
    }
    assert [id for id, r in found.items() if r.has_road] == ["0501", "0502", "0503"]
    assert found["0202"].across_river == ("0302", "0303")


def test_negative_hexes_move_by_tens_and_keep_their_borders():
    text = "-01-01 hill\n00-01 sea\n0000 sand\n01.00 plain\n-01-01-00-01 road"
    assert borders(text) == {
        frozenset(p.split()) for p in ("0909 1009", "1009 1010", "1009 1110", "1010 1110")
    }
    assert regions(text)["1009"].has_road
    assert "10 is added to every column and 10 to every row" in remarks(read_map(text.encode()))


def test_what_text_mapper_holds_besides_is_listed_and_never_kept(tmp_path):
    (other := tmp_path / "other.txt").write_text("0909 hill")
    text = f"<script/>\n0101 plain\n010101 cave\ninclude {other}\n0101-0102 cliff\nwhat is this\n"
    geography = read_map(text.encode())
    assert geography.words == {"plain": 1}
    assert all(
        said in remarks(geography) for said in ("level 00", "never followed", "cliff", "what is")
    )
    assert "script" not in repr(geography)


# Tiled

TILESET = """<tileset name="t"><tile id="0" type="grass"/><tile id="1" class="forest"/>
<tile id="2"><properties><property name="Terrain" value="sea"/></properties></tile>
<tile id="3"><image source="art/big hill.png"/></tile></tileset>"""


def tmx(data, *, axis="x", index="odd", size=(2, 2), more="", tilesets=None):
    tilesets = tilesets or TILESET.replace('name="t"', 'firstgid="1"')
    return f"""<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
<map orientation="hexagonal" tilewidth="60" tileheight="60" hexsidelength="30"
 staggeraxis="{axis}" staggerindex="{index}">{tilesets}
<layer name="ground" width="{size[0]}" height="{size[1]}">{data}</layer>{more}</map>"""


def packed(ids, compression="", squeeze=bytes):
    text = base64.b64encode(squeeze(struct.pack(f"<{len(ids)}I", *ids))).decode()
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


IDS = [1, 0xF000_0002, 0, 3]


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n1,4026531842,\n0,3\n</data>',
        '<data><tile gid="1"/><tile gid="4026531842"/><tile/><tile gid="3"/></data>',
        packed(IDS),
        packed(IDS, "zlib", zlib.compress),
        packed(IDS, "gzip", gzip.compress),
        packed(IDS, "zstd", zstandard.compress),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding_of_a_tiled_layer(data):
    words = {id: region.words for id, region in regions(tmx(data)).items()}
    assert words == {"0101": ("grass",), "0201": ("forest",), "0202": ("sea",)}


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize(("origin", "added"), [(0, 1), (-3, 11)])
def test_tiled_hexes_border_those_that_they_are_drawn_beside(axis, index, origin, added):
    def middle(column, row):
        line, along = (column, row) if axis == "x" else (row, column)
        return 0.866 * line, along + (line % 2 == (index == "odd")) / 2

    span = range(origin, origin + 4)
    drawn = {f"{x + added:02}{y + added:02}": middle(x, y) for x in span for y in span}
    chunk = f'<chunk x="{origin}" y="{origin}" width="4" height="4">{",".join("1" * 16)}</chunk>'
    file = tmx(f'<data encoding="csv">{chunk}</data>', axis=axis, index=index)
    pairs = combinations(drawn, 2)
    assert borders(file) == {frozenset((a, b)) for a, b in pairs if dist(drawn[a], drawn[b]) < 1.1}


def test_tilesets_come_only_from_the_files_given():
    named = '<tileset firstgid="1" source="gone.tsx"/><tileset firstgid="5" source="../a/Set.tsx"/>'
    file = tmx(packed([4, 5, 8, 9]), tilesets=named).encode()
    geography = read_map({"set.tsx": TILESET.encode(), "art.png": b"\x89PNG", "m.tmx": file})
    assert geography.words == {"4": 1, "grass": 1, "big hill": 1, "9": 1}
    assert "“gone.tsx” is missing" in remarks(geography)


def test_tiled_objects_and_upper_layers_unless_hidden():
    more = f"""<layer name="Roads" width="2" height="2">{packed([0, 0, 4, 0])}</layer>
<group offsetx="45"><objectgroup><object name="Ford" type="town" x="30" y="115">
<properties><property name="realm" value="Mark"/></properties></object>
<object name="Secret" x="30" y="60" visible="0"/>
<object class="river" x="-15" y="30"><polyline points="0,0 45,30"/></object></objectgroup></group>
<group visible="0"><objectgroup><object name="Secret" x="30" y="30"/></objectgroup></group>"""
    found = regions(tmx(packed([1] * 4), more=more))
    assert (found["0202"].settlement, found["0202"].state) == (Settlement("Ford", "town"), "Mark")
    assert (found["0101"].flows_to, found["0102"].has_road) == ("0201", True)
    assert "Secret" not in repr(found)


def test_old_tiled_json():
    tileset = {
        "firstgid": 1,
        "terrains": [{"name": "sand"}],
        "tiles": {"0": {"terrain": [0, 0, 0, -1]}},
        "tileproperties": {"1": {"terrain": "bog"}},
    }
    layer = {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}
    file = {"orientation": "hexagonal", "tilewidth": 9, "tileheight": 9}
    content = json.dumps(file | {"tilesets": [tileset], "layers": [layer]}).encode()
    assert read_map(content).words == {"sand": 1, "bog": 1}


# Worldographer


def wxx(orientation="COLUMNS", first=0, more=""):
    columns = ["7\t0\t0\t0\t0\tZ\n2\t0\t0\t0\t0\tZ", "7\t0\t0\t0\t0\tZ\n3\t0\t0\t1\t0\tZ"]
    text = f"""\ufeff<?xml version='1.1' encoding='utf-16'?><map hexOrientation="{orientation}">
<gridandnumbering numberFirstCol="{first}" numberFirstRow="{first}"/>
<terrainmap>Blank\t7\tClassic/Water Sea\t2\tSecret Lava\t3</terrainmap>
<maplayer name="Plots" isVisible="false"/><tiles tilesWide="2" tilesHigh="2">
{"".join(f"<tilerow>{column}</tilerow>" for column in columns)}</tiles>{more}</map>"""
    return gzip.compress(text.encode("utf-16-be"))


@pytest.mark.parametrize(
    ("orientation", "first", "apart"),
    [
        ("COLUMNS", 0, {"0000", "0101"}),
        ("COLUMNS", 1, {"0101", "0202"}),
        ("ROWS", 1, {"0101", "0202"}),
    ],
)
def test_worldographer_keeps_its_own_numbers(orientation, first, apart):
    file = wxx(orientation, first)
    assert set(map(frozenset, combinations(regions(file), 2))) - borders(file) == {frozenset(apart)}
    assert regions(file)[f"{first:02}{first + 1:02}"].words == ("Classic/Water Sea",)


def test_worldographer_shows_nothing_that_is_gm_only():
    def feature(x, y, name, own="", label=""):
        place = f'<location x="{x}" y="{y}"/>'
        text = f"<label {label}>{place}{name}</label>"
        return f'<feature type="Settlement City" {own}>{place}{text}</feature>'

    features = (
        feature(375, 300, "Rome"),
        feature(150, 150, "Secret", own='isGMOnly="true"'),
        feature(150, 150, "Secret", own='mapLayer="Plots"'),
        feature(150, 450, "Secret", label='isGMOnly="true"'),
        feature(375, 600, "Secret"),
    )
    line = '<p type="m" x="150" y="150"/><p x="375" y="300"/>'
    shapes = f'<shape tags="river">{line}</shape><shape tags="road" isGMOnly="true">{line}</shape>'
    file = wxx(more=f"<features>{''.join(features)}</features><shapes>{shapes}</shapes>")
    found = regions(file)
    assert {id: r.settlement.name for id, r in found.items() if r.settlement} == {
        "0001": "",
        "0100": "Rome",
    }
    assert (found["0000"].flows_to, found["0000"].has_road) == ("0100", False)
    assert "Secret" not in repr(read_map(file))


# Azgaar: a row of five square cells, of which the first is sea and the last in no province.

HEIGHTS, PROVINCES = (5, 20, 22, 80, 30), (0, 1, 1, 2, 0)
PACK = {
    "cells": [
        {
            "i": i,
            "c": [n for n in (i - 1, i + 1) if 0 <= n < 5],
            "v": [2 * i, 2 * i + 2, 2 * i + 3, 2 * i + 1],
            "h": HEIGHTS[i],
            "biome": int(i > 0),
            "province": PROVINCES[i],
            "state": int(PROVINCES[i] > 0),
        }
        for i in range(5)
    ],
    "vertices": [{"i": i, "p": [i // 2, i % 2]} for i in range(12)],
    "provinces": [0, {"i": 1, "name": "Ash"}, {"i": 2, "name": "Ash"}, {"i": 3, "removed": True}],
    "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Mark"}],
    "burgs": [
        {},
        {"i": 1, "cell": 1, "name": "Seat", "population": 6, "capital": 1, "port": 1},
        {"i": 2, "cell": 2, "name": "Big", "population": 50},
        {"i": 3, "cell": 3, "name": "Gone", "removed": True},
    ],
    "routes": [
        {"group": "roads", "points": [[3, 0, 3]]},
        {"group": "searoutes", "points": [[1, 0, 1]]},
    ],
}
BIOMES = [{"i": 0, "name": "Marine"}, {"i": 1, "name": "Moor"}]


@pytest.mark.parametrize(
    "export",
    [
        {"info": {}, "pack": PACK, "biomesData": {"name": ["Marine", "Moor"]}},
        {"info": {}, "pack": PACK | {"biomes": BIOMES}},
        {"info": {}, "cells": PACK | {"biomes": BIOMES}},
    ],
    ids=["old", "new", "PackCells"],
)
def test_azgaars_provinces_are_made_of_its_cells(export):
    geography = read_map(json.dumps(export).encode())
    shore, inland = geography.regions
    assert (geography.words, geography.borders) == ({"Moor": 4}, 1)
    assert (shore.id, shore.neighbours, shore.state) == ("Ash", ("Ash 2",), "Mark")
    assert (shore.settlement, inland.settlement) == (
        Settlement("Seat", "town", True, has_port=True),
        None,
    )
    assert [(r.is_coastal, r.has_road) for r in (shore, inland)] == [(True, False), (False, True)]
    assert inland.words == ("Moor", "mountains")
    assert (len(shore.outline), len({*shore.outline} & {*inland.outline})) == (6, 2)
    assert "1 of 4 cells" in remarks(geography)


def test_azgaars_geojson_in_feet():
    features = [
        {
            "geometry": {"coordinates": [[[i, 0], [i + 1, 0], [i + 1, 1], [i, 1], [i, 0]]]},
            "properties": {
                "id": i,
                "neighbors": cell["c"],
                "type": "island" if i else "ocean",
                "height": round((cell["h"] - 18) ** 2 * 3.281) if i else -9,
                "biome": 9,
                "province": cell["province"],
            },
        }
        for i, cell in enumerate(PACK["cells"])
    ]
    found = regions(json.dumps({"type": "FeatureCollection", "features": features}))
    assert {id: (r.words, r.neighbours) for id, r in found.items()} == {
        "Province 1": (("Taiga",), ("Province 2",)),
        "Province 2": (("Taiga", "mountains"), ("Province 1",)),
    }


# Tables


@pytest.mark.parametrize(
    "table",
    [
        'Province,Neighbours\nÅs,"Bø, Old Cove"\nBø,\nOld Cove,\n',
        "\ufeffMy world;;\r\n;;\r\nNABOER;Provins;Notat\r\n"
        "bø, old cove;Ås;x\r\n;;\r\n;Bø\r\nÅs;Old Cove\r\n",
        "name\tBorders with\nÅs\tBø\nÅs\tOld Cove\nBø\nOld Cove\n",
        "name,neighbors\nÅs,Bø,Old Cove\nBø\nOld Cove\n",
        "id,name,neighbours\n01,Ås,2 3\n02,Bø,1\n03,Old Cove,\n23,Far,\n",
    ],
)
def test_a_table_as_spreadsheets_save_it(table):
    assert borders(table) == {frozenset(("Ås", "Bø")), frozenset(("Ås", "Old Cove"))}


def test_a_tables_other_columns():
    header = "Province;Neighbours;Rivers;Terrain;Realm;Town;Size;Capital;Castle;Coast;Road\n"
    found = regions(header + "A;;B;Hills;Mark;Rome;City;ja;x;TRUE;yes\nB;;;;MARK;;;;no;;\n")
    assert found["A"].settlement == Settlement("Rome", "city", is_capital=True, has_castle=True)
    assert (found["A"].words, found["A"].is_coastal, found["A"].has_road) == (
        ("Hills",),
        True,
        True,
    )
    assert (found["B"].across_river, found["B"].state, found["B"].settlement) == (
        ("A",),
        "Mark",
        None,
    )


# What cannot work


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("", "no map that Fiefdom can read"),
        ("1.97.05|File can be loaded in azgaar|2024|1\r\n<svg/>", "under JSON choose Full"),
        ('{"info": {}, "pack": {"provinces": [0]}}', "under JSON choose Full"),
        ('{"type": "FeatureCollection", "features": []}', "under JSON choose Full"),
        (json.dumps({"pack": PACK | {"provinces": [0]}}), "no provinces"),
        ('{"pack": ' + "[" * 100_000, "damaged"),
        (b"\x89PNG\r\n", "a picture"),
        (wxx()[:-30], "damaged"),
        (wxx("SQUARE"), "has squares"),
        (TILESET, "must come with its .tmx"),
        (tmx(packed(IDS)).replace("hexagonal", "staggered"), "must be Hexagonal"),
        (tmx(packed([1, 1, 1])), "do not fill"),
        (tmx(packed([1] * 10_000, "zstd", zstandard.compress)), "do not fill"),
        (tmx(packed(IDS, "zlib")), "damaged"),
        (tmx(packed([0] * 4)), "no hexes"),
        (tmx(packed(IDS), size=(10**9, 10**9)), "limit of 100,000 provinces"),
        (tmx(packed(IDS), more="<group>" * 99 + "</group>" * 99), "nested too deep"),
        ('<!DOCTYPE map [<!ENTITY a "aa">]><map orientation="&a;"/>', "XML entities"),
        ("01.01 hill\n99999.01 hill", "9,999 columns"),
        ("0101 hill\n01.01-999999999.01 road", "limit of 500,000"),
        ("Province,Neighbours\nAshby,Brook\nBrook,Ashbi", 'Row 3, column neighbours.*mean "Ashby"'),
        ("Province,Neighbours\nAshby,Ashby", "cannot border itself"),
        ("Province,Neighbours,Coast\nAshby,,maybe", "Row 2, column coast"),
        ("Province,Neighbours,Terrain\nA,B,C,hill\nB\nC", "Row 2 has more cells"),
        ("Province,Neighbours,Terrain\nA,,hill\nA,,bog", "Row 2 says otherwise"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_work_is_refused_with_the_cause(content, told):
    with pytest.raises(Refusal, match=told):
        regions(content)


@pytest.mark.parametrize(
    ("limit", "told"),
    [
        (limits.UNPACKED_BYTES, "256 MB"),
        (limits.UPLOAD_BYTES, "64 MB"),
        (limits.PROVINCES, "100,000"),
    ],
)
def test_the_limits_hold(limit, told, monkeypatch):
    monkeypatch.setattr(limit, "most", 40)
    with pytest.raises(Refusal, match=told):
        read_map(gzip.compress(SQUARE.encode()))
