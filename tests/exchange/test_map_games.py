"""Games that begin on the referee's own map."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec import structs

from fiefdom import Game, Refusal, read_map
from fiefdom.core.registry import find_rules
from fiefdom.core.terrain import not_understood, propose
from fiefdom.exchange.maps import textmapper
from tests.shell import data, refusal, run

EXAMPLES = Path(__file__).parents[2] / "examples" / "maps"
VALE, ISLES = (read_map((EXAMPLES / name).read_bytes()) for name in ("vale.txt", "isles.csv"))
RULES = ["borgherre", "crown", "eden"]


def grid(columns, rows, word=lambda x, y: "plain"):
    hexes = ((x, y) for x in range(columns) for y in range(rows))
    return read_map("".join(f"{x:02}{y:02} {word(x, y)}\n" for x, y in hexes).encode())


def new(rules, map=VALE, **asked):
    return Game.new(rules, map=map, seed=1, **asked)


@pytest.mark.parametrize(
    ("word", "eden", "borgherre"),
    [
        ("Flat_Forest_Deciduous", "forest", "forest"),
        ("Classic/WaterKelpForest", "water", "water"),
        ("forest-hill", "hill", "hills"),
        ("moutains", "mountain", "low_mountains"),
        ("High-Mountains", "mountain", "high_mountains"),
        ("Glacier", "desert", "glacier"),
        ("coast", "aquatic", "plains"),
        ("fountain", "nothing", "nothing"),
    ],
)
def test_the_proposal_suits_the_rule_set(word, eden, borgherre):
    for name, expected in (("eden", eden), ("borgherre", borgherre)):
        rules = find_rules(name)
        terrains = rules.terrains_in(rules.tables_with({}))
        assert propose(grid(1, 1, lambda *_: word), terrains) == {word: expected}


def test_only_words_that_mean_nothing_at_all_are_listed():
    geography = grid(1, 1, lambda *_: "dark-green village river trees obelisk")
    assert not_understood(geography, propose(geography, {"wood": "trees"})) == ["obelisk"]


def test_the_referee_corrects_the_proposal():
    land = new("eden", terrain={"Downs": "HILL", "sand": "ocean"}).state.land
    assert (land["0402"].terrain, land["0503"].terrain) == ("hill", "ocean")
    with pytest.raises(Refusal, match='Did you mean "downs"'):
        new("eden", terrain={"dawns": "hill"})
    with pytest.raises(Refusal, match='Did you mean "marsh"'):
        new("eden", terrain={"downs": "marsch"})


def test_eden_takes_states_settlements_ways_and_names():
    game = new("eden")
    state = game.state
    assert set(game.seats.values()) == {"Upper Vale", "Saltmarch"}
    assert {hex: (c.name, c.owner) for hex, c in state.centres.items()} == {
        "0202": ("Highford", "upper-vale"),
        "0404": ("Seagate", "saltmarch"),
        "0303": ("Millbrook", "free-towns"),
    }
    assert (state.centres["0404"].port, state.forts["0404"][0].kind) == (True, "keep")
    assert (state.land["0101"].flows_to, state.land["0403"].road) == ("0201", 1)
    assert "0502" in state.courts["saltmarch"].explored
    assert game.rules.names(game.view()).find("hex", "0102 Wyrm's Hole") == ["0102"]


def test_eden_refuses_provinces():
    with pytest.raises(Refusal, match="played on hexes"):
        new("eden", ISLES)


def test_borgherre_takes_states_borders_and_rivers():
    provinces = new("borgherre", ISLES).state.provinces
    assert {id: p.ruler for id, p in provinces.items()} == {
        "northhold": "norland",
        "greywood": "norland",
        "midmoor": None,
        "southby": "sudria",
        "fens": "sudria",
    }
    assert set(provinces["midmoor"].neighbours) == {"northhold", "greywood", "southby"}
    assert (provinces["midmoor"].rivers, provinces["midmoor"].terrain) == (["greywood"], "tundra")


def test_in_borgherre_water_makes_a_coast_and_a_hex_answers_to_its_label():
    game = new("borgherre")
    provinces, names = game.state.provinces, game.rules.names(game.view())
    assert (len(provinces), provinces["0503"].coastal, provinces["0302"].coastal) == (
        22,
        True,
        False,
    )
    for name in ("0404", "404", "Seagate"):
        assert names.find("province", name) == ["0404-seagate"]
    assert len({*provinces["0302"].outline.split()} & {*provinces["0402"].outline.split()}) == 2


def test_seats_with_no_state_get_equal_shares():
    provinces = new("borgherre", grid(6, 6), seats=3).state.provinces.values()
    held = Counter((p.ruler, p.level) for p in provinces if p.ruler)
    shares = {
        ruler: sorted((level, n) for (r, level), n in held.items() if r == ruler)
        for ruler, _ in held
    }
    assert len(shares) == 3
    assert len(set(map(tuple, shares.values()))) == 1


def test_crown_makes_a_kingdom_of_one_state_and_powers_of_the_rest():
    state = new("crown", ISLES, seats=2).state
    assert (state.kingdoms["norland"].king, state.kingdoms["norland"].capital) == (
        "heath",
        "northhold",
    )
    assert (state.players["sudria"].is_power, state.sites["southby-quay"].owner) == (True, "sudria")
    assert [*state.provinces["greywood"].parcels, *state.provinces["fens"].parcels] == [
        "heath",
        "sudria",
    ]


def test_crown_keeps_apart_what_the_file_calls_by_one_name():
    table = b"Province,Neighbours,Realm,Town\nHeath,Ash,Mark,Heath\nAsh,,Ash,Ash\nKing,Ash,Mark,\n"
    provinces = new("crown", read_map(table)).state.provinces
    assert [p.name for p in provinces.values()] == ["Heath Province", "Ash", "King Province"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seats", [1, 4])
def test_seats_and_units_are_as_asked_whatever_the_states(rules, seats):
    game = new(rules, seats=seats, units=2)
    owned = Counter(unit.owner for unit in game.state.units.values())
    assert [owned[seat] for seat in game.seats] == [2] * seats


def test_more_regents_than_free_land_halve_the_largest_realm():
    rulers = Counter(p.ruler for p in new("borgherre", ISLES, seats=4).state.provinces.values())
    assert list(rulers.values()) == [1] * 5


def test_a_set_up_files_realms_take_their_places():
    setup = '[[realms]]\nname = "Elves"\nrace = "elf"\n[[realms]]\nname = "upper vale"\n'
    realms = new("eden", setup=setup + '[[realms]]\nname = "Orcs"\ncapital = 104').state.realms
    assert [realms[id].capital for id in ("elves", "upper-vale", "orcs")] == [
        "0404",
        "0202",
        "0104",
    ]

    setup = '[[regents]]\nname = "Ada"\nlocation = "0202"\n[[regents]]\nname = "Saltmarch"\n'
    setup += '[[provinces]]\nname = "0104"\nlevel = 7\nruler = "Ada"'
    state = new("borgherre", setup=setup).state
    own = [(id, p.level, p.terrain) for id, p in state.provinces.items() if p.ruler == "ada"]
    assert (own, state.regents["upper-vale"].is_npc) == ([("0104", 7, "forest")], True)

    state = new("crown", setup='[[kingdoms]]\nname = "Saltmarch"').state
    assert state.kingdoms["saltmarch"].capital == "0404-seagate"


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "geography",
    [
        VALE,
        grid(5, 3, lambda *_: ""),
        grid(5, 5, lambda x, y: "sea" if x % 2 or y % 2 else "hill"),
        grid(3, 3, lambda *_: "town"),
        grid(2, 2, lambda x, y: f'plain realm="{"AB"[x]}"'),
    ],
    ids=["states", "blank", "islets", "all towns", "short names"],
)
def test_stewards_play_on_it(rules, geography):
    game = new(rules, geography, seats=2)
    game.play(2)
    assert (game.turn, game.rules.faults(game.state, game.tables)) == (3, [])


@pytest.mark.parametrize(
    ("rules", "asked", "told"),
    [
        ("crown", {"map": grid(2, 2, lambda *_: "sea")}, "all water"),
        ("borgherre", {"map": grid(1, 2), "seats": 3}, "room for 2"),
        ("eden", {"map": grid(1, 2), "seats": 3}, "too little land"),
        ("eden", {"size": 99}, "Give no size"),
        ("eden", {"setup": 'map = "PP"'}, "a map of its own"),
        ("crown", {"map": None, "terrain": {"a": "b"}}, "none is given"),
    ],
)
def test_what_cannot_be_played_is_refused(rules, asked, told):
    with pytest.raises(Refusal, match=told):
        new(rules, **asked)


@pytest.mark.parametrize("layout", ["even_columns", "odd_columns", "even_rows", "odd_rows"])
def test_text_mapper_reads_back_the_same_hexes(layout):
    def seen(chart):
        return {area.id: (area.ground, area.name, area.owner) for area in chart.areas}

    def chart(geography):
        game = new("eden", geography)
        return game.rules.chart(game.view(), game.tables)

    drawn = chart(structs.replace(VALE, layout=layout))
    drawn = structs.replace(drawn, links=drawn.links if layout == "even_columns" else ())
    again = chart(read_map(textmapper.write(drawn).encode()))
    assert (again.grid, seen(again)) == (layout, seen(drawn))
    assert set(again.links) == set(drawn.links)


def test_the_commands(tmp_path):
    vale, out = (EXAMPLES / "vale.txt").as_posix(), (tmp_path / "out.txt").as_posix()
    read = data(f"inspect-map '{vale}' --rules eden --terrain downs=hill")
    # Four borders in each of five columns, and nine between each two.
    assert (read["provinces"], read["borders"]) == (25, 5 * 4 + 4 * 9)
    assert (read["terrain"]["sea"], read["proposal"]["downs"]) == (3, "hill")
    assert "not understood: downs" in run(f"new g --rules eden --map '{vale}'").stderr
    run(f"map g saltmarch -o '{out}'")
    assert data(f"inspect-map '{out}'")["borders"] == read["borders"]
    run(f"new b --rules borgherre --map '{vale}'")
    assert "played on provinces" in refusal(f"map b -o '{out}'")


def test_the_command_line_finds_a_tileset_only_by_a_relative_path(tmp_path):
    (tileset := tmp_path / "set.tsx").write_text('<tileset><tile id="0" type="bog"/></tileset>')
    (file := tmp_path / "maps" / "m.tmx").parent.mkdir()

    def terrain(source, flags=""):
        file.write_text(
            f'<map orientation="hexagonal" tilewidth="9" tileheight="9">'
            f'<tileset source="{source}"/>'
            '<layer width="1" height="1"><data encoding="csv">1</data></layer></map>'
        )
        return data(f"inspect-map '{file.as_posix()}' {flags}")["terrain"]

    assert terrain("../set.tsx") == {"bog": 1}
    assert terrain(tileset) == terrain(tileset.as_uri()) == {"1": 1}
    assert terrain("moved/set.tsx", f"--tileset '{tileset.as_posix()}'") == {"bog": 1}
