"""Set-up files, and what must hold of a position."""

import re

import pytest

from fiefdom import Game
from fiefdom.core.refusal import Refusal
from fiefdom.rules.borgherre.state import Castle, Holding, LeyLine, Route, Treaty, War
from tests.borgherre.table import Table
from tests.generated import ROOT

REGENTS = 'regents = [{name = "Astrid"}, {name = "Bjørn Jernside"}]\n'
LAND = """
provinces = [
    {name = "Nordmark", level = 5, ruler = "Astrid", law = 3, castle = 1, rivers = ["Utvik"]},
    {name = "Utvik", level = 1, ruler = "Bjørn Jernside"},
    {name = "Ødeland", level = 0},
]
"""
PROJECT = '"owner": "astrid", "province": "nordmark", "price": 4'


def new(setup, **how):
    return Game.new("borgherre", seed=1, setup=setup, **how)


def refusal(setup, **how):
    with pytest.raises(Refusal) as refused:
        new(setup, **how)
    return str(refused.value)


def one_province(keys):
    return f'{REGENTS}provinces = [{{name = "Nordmark", {keys}}}, {{name = "Utvik", level = 1}}]'


def test_what_the_file_leaves_out_has_its_default_and_nothing_is_invented():
    """B-R-06: loyalty is average and tax moderate, which at level 5 is d6+1."""
    table = Table(REGENTS + LAND, phase=2)
    state = table.state
    assert state.order == ["astrid", "bjørn-jernside"]
    assert [own.location for own in state.realms.values()] == ["nordmark", "utvik"]
    assert (state.holdings, state.units) == ({"nordmark": [Holding("law", "astrid", 3)]}, {})
    assert table.province("nordmark").loyalty == "average"
    table.step(dice=[6, 1])
    assert table.purse("astrid") == (7, 0)


def test_the_scenario_supplies_everything():
    """B-R-06."""
    state = new("""
        turn = 9
        regents = [
            {name = "Astrid", level = 12, main = ["Guild", "law"], gb = 1, rp = 2, gp = 3},
            {name = "Bjørn", arcana = 4, religion = 5, rituals = ["Bless Land"], npc = true},
            {name = "Cille", location = "utvik", lieutenants = ["Orm"]},
        ]
        holdings = [
            {province = "Utvik", kind = "guild", owner = "bjørn", level = 1, fortified = true},
        ]
        units = [
            {kind = "Elite Infantry", owner = "Astrid", count = 2, hits = 2, garrison = true},
            {kind = "militia", province = "Utvik", name = "Wolves"},
            {kind = "scouts", owner = "Astrid", province = "Utvik"},
        ]
        routes = [
            {owner = "Astrid", origin = "Nordmark"},
            {owner = "Astrid", origin = "Nordmark", end = "Utvik", partner = "Bjørn"},
        ]
        ley_lines = [{owner = "Astrid", source = "Nordmark", end = "Utvik"}]
        alliances = [{regents = ["Astrid", "Cille"]}]
        wars = [
            {attacker = "Bjørn", defender = "Astrid"},
            {attacker = "Cille", defender = "outlaws"},
        ]
        [[provinces]]
        name = "Nordmark"
        level = 5
        ruler = "Astrid"
        castle = 2
        tax = "heavy"
        source = 0
        bridges = {Utvik = "stone bridge"}
        [[provinces]]
        name = "Utvik"
        level = 1
        terrain = "Low Mountains"
        rivers = ["Nordmark"]
    """).state
    astrid, bjørn, cille = state.realms.values()
    north, out = state.provinces.values()
    assert (state.turn, state.regents["astrid"].main) == (9, ["guild", "law"])
    assert (astrid.gb, astrid.rp, astrid.gp, astrid.tax) == (1, 2, 3, {"nordmark": "heavy"})
    assert (bjørn.arcana, bjørn.religion, bjørn.rituals) == (4, 5, ["bless_land"])
    assert (bjørn.ritual_casting, astrid.ritual_casting) == (True, False)
    assert (bjørn.location, cille.location, cille.lieutenants[0].name) == ("utvik", "utvik", "Orm")
    assert (north.castle, out.terrain) == (Castle(2, 2), "low_mountains")
    assert north.neighbours == north.rivers == ["utvik"]
    assert out.bridges == {"nordmark": "stone_bridge"}
    assert state.holdings == {
        "nordmark": [Holding("source", "astrid", 0)],
        "utvik": [Holding("guild", "bjørn", 1, fortified=1)],
    }
    assert {id: (u.kind, u.province, u.hits, u.garrison) for id, u in state.units.items()} == {
        "astrid-1": ("elite_infantry", "nordmark", 2, True),
        "astrid-2": ("elite_infantry", "nordmark", 2, True),
        "outlaws-1": ("militia", "utvik", 0, False),
        "astrid-3": ("scouts", "utvik", 0, False),
    }
    assert state.routes == [
        Route("astrid", "nordmark"),
        Route("astrid", "nordmark", "utvik", "bjørn"),
    ]
    assert state.ley_lines == [LeyLine("astrid", "nordmark", "utvik")]
    assert state.treaties == [Treaty("alliance", ("astrid", "cille"))]
    assert state.wars == [War("bjørn", "astrid"), War("cille", "outlaws")]


def test_the_manuals_example_is_a_game():
    page = (ROOT / "docs" / "borgherre-worlds.md").read_text("utf-8")
    assert list(new(re.findall(r"(?s)```toml\n(.*?)```", page)[0]).seats) == ["astrid"]


def test_a_province_is_of_level_0_to_9():
    """B-PROV-03, and B-R-05 for the option."""
    for level in (0, 9):
        assert new(one_province(f"level = {level}")).state.provinces["nordmark"].level == level
    assert "at most 9. (B-PROV-03)" in refusal(one_province("level = 10"))
    assert "provinces.0.level" in refusal(one_province("level = -1"))
    assert new(one_province("level = 10"), house="options.max_province_level = 10")


@pytest.mark.parametrize(
    ("kind", "limit", "rule"),
    [("law", 3, "04"), ("temple", 3, "04"), ("guild", 3, "04"), ("source", 7, "05")],
)
def test_holdings_share_their_provinces_room(kind, limit, rule):
    """B-PROV-04, B-PROV-05 and B-R-10, at level 3."""

    def shared(own):
        rival = f'{{province = "Nordmark", kind = "{kind}", owner = "Bjørn Jernside", level = 1}}'
        ruled = one_province(f'level = 3, ruler = "Astrid", {kind} = {own}')
        return f"{ruled}\nholdings = [{rival}]"

    assert new(shared(limit - 1))
    assert f"has room for {limit}. (B-PROV-{rule})" in refusal(shared(limit))


@pytest.mark.parametrize(
    ("setup", "told"),
    [
        (one_province('level = 1, ruler = "Astird"'), 'Did you mean "Astrid"?'),
        (one_province('level = 1, borders = ["Utvig"]'), 'Did you mean "Utvik"?'),
        (one_province('level = 1, terrain = "forrest"'), 'Did you mean "forest"?'),
        (one_province("level = 1, castel = 1"), 'Did you mean "castle"?'),
        (one_province("castle = 1"), "`level` is missing"),
        (one_province("level = 1, guild = 1"), "has no ruler, so it cannot have “guild”"),
        (one_province('level = 1, borders = ["Nordmark"]'), "cannot border itself"),
        (one_province('level = 1, bridges = {Utvik = "stone_bridge"}'), "needs a river"),
        (one_province('level = 1, outline = "0,0 1,1"'), "three points or more"),
        (one_province('level = 1, outline = "0,0 1,1 nan,2"'), "three points or more"),
        (LAND, "at least one regent"),
        ("# nothing yet", "is empty"),
        (REGENTS + LAND.replace("Ødeland", "nord mark"), "is listed twice"),
        ('regents = [{name = "!"}]', "at least one letter"),
        ('regents = [{name = "A", main = ["law", "law"]}]', "B-PROV-07"),
        ('regents = [{name = "A", rituals = ["alchemie"]}]', 'Did you mean "alchemy"?'),
        *(
            (f'regents = [{{name = "{name}"}}]', "The game itself uses the name")
            for name in ("Referee", "public", "The Rebels", "OUTLAWS")
        ),
    ],
)
def test_a_slip_in_the_file_is_named(setup, told):
    assert told in refusal(setup)


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ('units = [{kind = "knigts", owner = "Astrid"}]', 'Did you mean "knights"?'),
        ('units = [{kind = "militia"}]', "need a province"),
        ('units = [{kind = "infantry", owner = "Astrid", hits = 2}]', "at most 1. (B-R-46)"),
        ('units = [{kind = "levy", owner = "Astrid", count = 2, garrison = true}]', "B-ACT-20"),
        ('holdings = [{province = "Nordmark", kind = "law", owner = "Astrid"}]', "B-R-10"),
        ('routes = [{owner = "Astrid", origin = "Utvik", end = "Utvik"}]', "on both sides"),
        ('routes = [{owner = "Astrid", origin = "Utvik", partner = "Astrid"}]', "no partner"),
        (
            'alliances = [{regents = ["Astrid", "Bjørn Jernside"]}]\n'
            'wars = [{attacker = "Bjørn Jernside", defender = "Astrid"}]',
            "allies and at war",
        ),
    ],
)
def test_what_the_rules_forbid_is_refused(more, told):
    assert told in refusal(REGENTS + LAND + more)


def test_options_must_agree_with_the_file():
    armed = REGENTS + LAND + 'units = [{kind = "scouts", owner = "Astrid"}]'
    assert "Leave out --seats" in refusal(armed, seats=3)
    assert "Leave out --size" in refusal(armed, size=4)
    assert "Leave out --units" in refusal(armed, units=2)
    assert list(new(armed, seats=2, size=3, units=1).state.units) == [
        "astrid-1",
        "bjørn-jernside-1",
    ]


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("provinces.utvik.ruler", "nobody", '"nobody", which does not exist'),
        ("realms.astrid.location", "nowhere", '"nowhere", which does not exist'),
        ("units.astrid-1.owner", "nobody", '"nobody", which does not exist'),
        ("units.astrid-1.kind", "dragons", "no kind of unit"),
        ("provinces.utvik.terrain", "lava", "no terrain"),
        ("provinces.utvik.neighbours", "[]", "both list their border"),
        ("provinces.utvik.rivers", "[]", "both list their river"),
        ("provinces.utvik.rivers", '["nordmark", "nordmark"]', "twice"),
        ("provinces.utvik.bridges", '{"nordmark": "stone_bridge"}', "the same bridge"),
        ("provinces.utvik.name", "NORDMARK", "in use twice"),
        ("provinces.nordmark.level", "2", "B-PROV-04"),
        ("provinces.nordmark.castle.level", "2", "above its full level"),
        ("provinces.nordmark.conquest", '{"by": "astrid"}', "by its own ruler"),
        ("order", '["astrid"]', "each regent once"),
        ("realms.astrid", "", "no entry under realms"),
        ("projects", f'[{{{PROJECT}, "work": "roads", "pace": "fast"}}]', "is a roll"),
        ("projects", f'[{{{PROJECT}, "work": "roads", "pace": "d6", "paid": 5}}]', "its price"),
        ("projects", f'[{{{PROJECT}, "work": "walls", "pace": "d6"}}]', "no kind of holding"),
    ],
)
def test_an_edit_cannot_break_the_position(path, value, told):
    table = Table(REGENTS + LAND + 'units = [{kind = "scouts", owner = "Astrid"}]')
    with pytest.raises(Refusal, match=re.escape(told)):
        table.edit({path: value})


def test_the_referee_changes_the_scenario_between_turns():
    """B-R-06, with B-INC-01: strength 5 + 3 gives RP up to the regent's new level."""
    table = Table(REGENTS + LAND)
    table.edit({"regents.astrid.level": 7})
    table.step()
    assert table.purse("astrid") == (0, 7)
