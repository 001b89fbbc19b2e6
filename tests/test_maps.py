"""Charts, their drawing, and the command."""

import struct
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from msgspec import structs

from fiefdom import Game
from fiefdom.core.chart import Area, Chart, Faction, Force, Ground, Journey, Link
from fiefdom.core.wording import Wording
from fiefdom.reports import maps
from fiefdom.reports.maps.grid.tokens import COLOURS
from fiefdom.reports.maps.shapes import heart, is_inside, sides
from fiefdom.reports.maps.survey import Survey
from tests.shell import data, refusal, run

SVG = "{http://www.w3.org/2000/svg}"
GRASS = Ground("grass")
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


def chart_of(game, seat=None):
    return game.rules.chart(game.view(seat), game.tables)


def lettering(chart, *wording):
    return [
        text.text for text in ElementTree.fromstring(maps.svg(chart, *wording)).iter(f"{SVG}text")
    ]


def network(size, borders):
    near = {str(n): [] for n in range(size)}
    for one, other in borders:
        near[str(one)].append(str(other))
        near[str(other)].append(str(one))
    return Chart("Net", areas=[Area(id, f"Area {id}", GRASS, (), near[id]) for id in near])


@pytest.fixture
def sample():
    return Game.new("borgherre", seed=1)


def test_a_map_names_every_province_and_explains_its_signs(sample):
    shown = lettering(chart_of(sample, "referee"))
    assert {land.name for land in sample.state.provinces.values()} <= set(shown)
    assert {"Torvald", "swamp", "river", "bridge", "roads", "trade route", "ley line"} <= set(shown)
    assert not {"conquered", "castle under siege", "in rebellion"} & set(shown)


def test_conquest_siege_and_rebellion_show(sample):
    changes = {
        "provinces.elgskog.conquest": {"by": "torvald"},
        "provinces.brufoss.castle": {"level": 1, "full": 2, "besieger": "torvald"},
        "provinces.gråskjær.loyalty": "rebellious",
    }
    sample.edit(changes, reason="war")
    shown = set(lettering(chart_of(sample)))
    assert {"conquered", "castle under siege", "1/2", "in rebellion"} <= shown


def test_a_map_shows_only_what_its_seat_may_know(sample):
    """B-R-100. Sølve and Sunniva are allies."""

    def seen(seat):
        chart = chart_of(sample, seat)
        lines = {link.faction for link in chart.links if link.kind == "channel"}
        return {force.faction for area in chart.areas for force in area.forces}, lines

    assert seen(None) == (set(), set())
    assert seen("sølve") == ({"sølve", "sunniva"}, set())
    assert seen("ragnfrid") == ({"ragnfrid"}, {"ragnfrid"})
    assert seen("referee") == ({*sample.state.regents, "outlaws"}, {"ragnfrid", "sunniva"})
    before = maps.svg(chart_of(sample, "sølve"))
    sample.edit({"units.torvald-1.province": "ravnås", "ley_lines": []}, reason="unseen")
    assert maps.svg(chart_of(sample, "sølve")) == before


def test_the_legend_is_in_the_readers_language(sample, tmp_path):
    (catalogue := tmp_path / "nb.po").write_text('msgid "river"\nmsgstr "elv"\n')
    assert "elv" in lettering(chart_of(sample), Wording("nb", [catalogue]))


def test_owners_differ_in_letters_as_well_as_colour():
    factions = [Faction(str(n), "Åse") for n in range(15)]
    areas = [Area(f.id, "Land", GRASS, owner=f.id) for f in factions]
    shown = lettering(Chart("Many", "Lands", factions=factions, areas=areas))
    assert len({text for text in shown if text.startswith("Å") and text != "Åse"}) == 15


@pytest.mark.parametrize("name", ["[b]@everyone<script>", '"/><a x="&amp;', "{x} ]]> <!--"])
def test_names_stay_text(name):
    area = Area(name, name, Ground(name), SQUARE, owner=name, forces=[Force(name, 1, [name])])
    chart = Chart(name, name, [Faction(name, name)], [area])
    assert lettering(chart).count(name) >= 4
    tags = {element.tag for element in ElementTree.fromstring(maps.svg(chart)).iter()}
    assert not tags & {f"{SVG}script", f"{SVG}a"}


def test_characters_that_xml_forbids_are_left_out():
    assert "a b c" in lettering(Chart("a\x00b\uffffc"))


def test_a_png_has_its_lettering():
    def drawn(name):
        return maps.png(Chart("", areas=[Area("a", name, GRASS, SQUARE)]))

    pictures = [drawn(letter) for letter in "æøå"]
    assert len(set(pictures)) == 3
    assert pictures[0].startswith(b"\x89PNG")
    assert struct.unpack(">I", pictures[0][16:20])[0] > 1000


@pytest.mark.parametrize(
    "chart",
    [
        network(1, []),
        network(2, [(0, 1)]),
        network(9, []),
        network(30, [(n, n + 1) for n in range(29)]),
        network(12, [(n, (n + 1) % 12) for n in range(12)]),
        network(8, combinations(range(8), 2)),
        network(150, [(0, n) for n in range(1, 150)]),
        network(200, [(n // 2, n) for n in range(1, 200)]),
    ],
    ids=["one", "two", "islands", "chain", "ring", "clique", "star", "tree"],
)
def test_a_neighbour_list_is_drawn_with_no_centres_crowded(chart):
    survey = Survey(chart)
    for (ax, ay), (bx, by) in combinations(survey.hearts.values(), 2):
        assert abs(ax - bx) > 140 or abs(ay - by) > 115
    assert len(survey.ties) == sum(len(area.neighbours) for area in chart.areas) / 2
    assert maps.svg(chart) == maps.svg(chart)


def test_provinces_without_outlines_join_those_that_have_them(sample):
    chart = chart_of(sample, "referee")
    areas = [structs.replace(a, outline=()) if n % 2 else a for n, a in enumerate(chart.areas)]
    assert {area.name for area in areas} <= set(lettering(structs.replace(chart, areas=areas)))


def test_odd_outlines_are_drawn():
    flat = Area("flat", "Flat", GRASS, [(0, 0), (1, 1), (2, 2)], ["far"])
    far = Area("far", "Far", GRASS, [(x + 1e9, y) for x, y in SQUARE], ["flat"])
    near = Area("near", "Near", GRASS, SQUARE)
    links = [Link("river", "near", "far"), Link("bridge", "near", "far"), Link("route", "flat")]
    assert {"Flat", "Far", "Near"} <= set(lettering(Chart("", "", (), [flat, far, near], links)))


def test_a_label_stays_inside_a_crooked_province():
    horseshoe = [(0, 0), (3, 0), (3, 7), (7, 7), (7, 0), (10, 0), (10, 10), (0, 10)]
    assert is_inside(heart(horseshoe), sides(horseshoe))


def test_the_command_writes_by_the_suffix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new isle --rules borgherre --seats 1 --size 2 --seed 1")
    assert data("map isle -o kart.SVG") == {
        "file": "kart.SVG",
        "format": "svg",
        "seat": None,
        "turn": 1,
    }
    assert "The land as all know it" in (tmp_path / "kart.SVG").read_text("utf-8")
    assert "kart.png" in run("map isle Referee -o kart.png").stdout
    assert (tmp_path / "kart.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_refuses_what_it_cannot_draw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new isle --rules borgherre")
    run("new court --rules crown")
    assert "crown has no map" in refusal("map court -o a.svg")
    assert ".svg, .png or .txt" in refusal("map isle -o a.jpg")
    assert 'Did you mean "torvald"?' in refusal("map isle torvlad -o a.svg")
    assert "language" in refusal("map isle -o a.svg --lang xx")
    assert "No such file" in refusal("map isle -o nowhere/a.svg")
    assert not list(tmp_path.glob("a.*"))
    run("map isle", status=2)


# Hex maps

WAR = '''
map = """
~~~~~~
~PPFH~
~PSDM~
"""
rivers = [402, 302, 202, 102]
roads = [202, 302]
highways = [403, 503]
realms = [{name = "Avalon", capital = 202}, {name = "Brill", capital = 503}]
centres = [{hex = 202, name = "Solarus", port = true, forts = ["keep"]}]
ships = [{owner = "Avalon", hex = 102}]
'''


@pytest.fixture
def war():
    return Game.new("eden", seed=1, setup=WAR)


def test_a_hex_map_labels_every_hex_and_explains_what_it_shows(war):
    """E-REALM-29."""
    later = {"siege": "under siege", "clash": "battle", "march": "the season's march"}
    shown = set(lettering(chart_of(war, "avalon")))
    assert {*war.state.land, "Solarus", "Large Town", "Marsh", "Ocean", "A 4"} <= shown
    assert {"capital", "port", "fortification", "river", "road", "highway", "ships"} <= shown
    assert not shown & set(later.values())
    changes = {
        "sieges.0202": {"besiegers": ["brill"]},
        "battlefields": ["0202"],
        "courts.avalon.trails": [{"hexes": ["0402", "0302", "0202"]}],
    }
    war.edit(changes, reason="war")
    assert set(later.values()) <= set(lettering(chart_of(war, "avalon")))


def test_a_hex_map_keeps_a_rivals_secrets(war):
    """E-R-59."""
    before = [maps.svg(chart_of(war, seat)) for seat in ("avalon", None)]
    changes = {
        "units.brill-scouts-1.hex": "0202",
        "units.brill-scouts-1.hidden": True,
        "units.brill-infantry-1.hex": "0402",
        "courts.brill.explored.0303": 1,
        "courts.brill.trails": [{"hexes": ["0503", "0402"]}],
    }
    war.edit(changes, reason="unseen")
    assert [maps.svg(chart_of(war, seat)) for seat in ("avalon", None)] == before


@pytest.mark.parametrize("rules", ["borgherre", "eden"])
def test_a_web_page_can_embed_a_map_and_point_at_its_areas(rules):
    chart = chart_of(Game.new(rules, seed=1), "referee")
    page = ElementTree.fromstring(maps.svg(chart))
    elements = list(page.iter())
    ids = [element.get("data-area") for element in elements if element.get("data-area")]
    (land,) = (group for group in page if group.find("*/*[@data-area]") is not None)
    assert ids == [area.id for area in chart.areas] == [hit.get("data-area") for hit in land[-1]]
    assert page.get("viewBox")
    assert not any("style" in each.attrib or each.tag == f"{SVG}style" for each in elements)


@pytest.mark.parametrize("grid", ["even_columns", "odd_rows"])
def test_odd_hex_maps_are_drawn(grid):
    areas = [Area("0101", "", Ground("ice", "ice")), Area("0102", "", GRASS)]
    links = [Link("river", "0101", "0102"), Link("river", "0102", "0101"), Link("road", "0101")]
    ways = [Journey("a", ["0101"]), Journey("a", ["0101", "0101", "0102"], by_sea=True)]
    chart = Chart("", "", [Faction("a", "A")], areas, links, grid=grid, journeys=ways)
    assert maps.png(chart).startswith(b"\x89PNG")


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def cielab(colour, sight):
    def through(matrix, vector):
        return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]

    linear = [(byte / 255) ** 2.2 for byte in bytes.fromhex(colour[1:])]
    x, y, z = (part ** (1 / 3) for part in through(TO_XYZ, through(sight, linear)))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHTS)
def test_realm_colours_stay_apart_for_colour_blind_readers(sight):
    seen = [cielab(colour, SIGHTS[sight]) for colour in COLOURS]
    assert min(dist(one, other) for one, other in combinations(seen, 2)) > 20
