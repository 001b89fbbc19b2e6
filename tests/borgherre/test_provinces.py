"""Holdings and their limits, realm strength, and trade routes."""

import pytest

from fiefdom.core.refusal import Refusal
from tests.borgherre.estate import at_the_edge, estate, held, warnings

ROADS = {"roads": True}
PORT = {"roads": True, "coastal": True, "guild": 0}
LAND_ROUTE = {"owner": "Astrid", "origin": "Nordmark", "end": "Åsland", "partner": "Sigrid"}
SEA_ROUTE = {"owner": "Astrid", "origin": "Nordmark"}


@pytest.mark.parametrize("kind", ["law", "temple", "guild"])
def test_a_holding_stops_at_its_provinces_level(kind):
    """B-PROV-04"""
    table = estate(5, utvik={kind: 1})
    table.play("astrid", f"rule {kind} in Utvik", dice=[10])
    assert table.holding("utvik", kind, "astrid").level == 2
    assert "B-PROV-04" in table.refusal("astrid", f"rule {kind} in Utvik")


def test_a_source_stops_at_ten_less_the_level():
    """B-PROV-05: 8 in a province of level 2."""
    table = estate(5, utvik={"source": 7})
    table.play("astrid", "rule source in Utvik", dice=[10])
    assert table.holding("utvik", "source", "astrid").level == 8
    assert "B-PROV-05" in table.refusal("astrid", "rule source in Utvik")


def test_rivals_share_the_levels_of_a_province():
    """B-PROV-06, B-R-10: each guild 2 is half of level 4, so there is no more to have."""
    table = estate(5, aasland={"guild": 2}, holdings=[held("guild", 2, "Åsland")])
    assert "are taken" in table.refusal("astrid", "rule guild in Åsland")
    assert "B-R-10" in table.refusal("astrid", "create guild in Åsland")


def test_the_largest_and_newest_holding_gives_way():
    """B-R-11: at level 3 the sources have 7 levels between them, not 8."""
    table = estate(5, utvik={"source": 4}, holdings=[held("source", 4, "Utvik", "Sigrid")])
    table.play("astrid", "rule Utvik", dice=[10])
    assert [holding.level for holding in table.state.holdings["utvik"]] == [4, 3]
    assert "shrinks to level 3" in table.told("sigrid")
    assert "shrinks" not in table.told("astrid")


def test_a_levy_lowers_only_what_a_holding_counts_as():
    """B-R-11: strength is (4 + 4) + 2 while the levy is out."""
    table = estate(4, nordmark={"law": 5})
    table.play("astrid", "muster levy in Nordmark")
    table.until(1)
    assert "realm strength of 10." in table.told("astrid")
    assert table.holding("nordmark", "law", "astrid").level == 5


@pytest.mark.parametrize(
    ("main", "strength"),
    [
        (["law"], 7 + 3 + 1),
        (["guild"], 7 + 2 + 4),
        (["source"], 7),
        (["law", "temple"], 7 + 2),
        (["law", "guild"], 7 + 5),
    ],
)
def test_realm_strength(main, strength):
    """B-PROV-07, B-PROV-08, B-R-04, B-R-12: halves are added up before they are rounded down."""
    table = estate(
        astrid={"main": main, "level": 30, "rp": 0},
        nordmark={"law": 3, "guild": 2, "temple": 1},
        utvik={"law": 1},
        holdings=[held("guild", 4, "Åsland")],
    )
    table.step()
    assert table.purse("astrid")[1] == strength


def test_lieutenants_are_only_recorded():
    """B-PROV-09"""
    table = estate(5)
    table.play("astrid", 'appoint lieutenant "Gunnar" in Utvik')
    assert [(each.name, each.province) for each in table.state.realms["astrid"].lieutenants] == [
        ("Gunnar", "utvik")
    ]
    assert table.purse("astrid") == (50, 50)
    table.play("astrid", "dismiss lieutenant gunnar")
    assert "no lieutenant called" in table.refusal("astrid", "dismiss lieutenant Gunnar")


def trade(table):
    """What Astrid's routes bring in phase 2."""
    table.step()
    collected = table.state.realms["astrid"].collected
    return table.purse("astrid")[0] - 50 - sum(collected.values())


def traders(phase=2, near=1, far=3, routes=(LAND_ROUTE,), **more):
    near, far = ROADS | {"guild": near}, ROADS | {"guild": far}
    return estate(phase, nordmark=near, aasland=far, routes=list(routes), **more)


@pytest.mark.parametrize(("near", "far", "gb"), [(1, 3, 2), (2, 3, 2), (5, 3, 4), (0, 1, 0)])
def test_a_land_route_pays_its_owner_half_its_two_guilds(near, far, gb):
    """B-PROV-10, B-INC-05, B-R-04, B-R-16"""
    table = traders(2, near, far)
    assert trade(table) == gb
    assert table.purse("sigrid")[0] == 50 + table.state.realms["sigrid"].collected["åsland"]


@pytest.mark.parametrize(
    "change",
    [
        {"provinces.åsland.loyalty": "rebellious"},
        {"provinces.åsland.roads": False},
        {"holdings.nordmark.0.contested_by": "sigrid"},
    ],
)
def test_a_route_stops_while_a_condition_lapses(change):
    """B-R-16"""
    table = traders()
    table.edit(change)
    assert trade(table) == 0
    assert "Trade from Nordmark to Åsland: stopped." in table.told("astrid")


@pytest.mark.parametrize(("level", "gb"), [(4, 2), (5, 2), (9, 4)])
def test_a_sea_route_pays_half_the_provinces_level(level, gb):
    """B-PROV-11"""
    assert trade(estate(2, nordmark=PORT | {"level": level}, routes=[SEA_ROUTE])) == gb


@pytest.mark.parametrize(
    ("lack", "why"),
    [
        ({"level": 3}, "level 4 or more"),
        ({"coastal": False}, "a coastal province"),
        ({"roads": False}, "needs roads"),
        ({"guild": None}, "needs a guild"),
    ],
)
def test_what_a_sea_route_needs(lack, why):
    """B-PROV-11, B-R-17"""
    table = estate(5, nordmark=PORT | lack)
    assert why in warnings(table, "create sea route from Nordmark")[0]
    assert table.failure("astrid", "create sea route from Nordmark") == "B-ACT-29"
    assert table.purse("astrid") == (50, 50)


def test_a_sea_route_without_roads():
    """B-R-17"""
    table = estate(5, nordmark=PORT | {"roads": False}, sea_needs_roads=False)
    table.play("astrid", "create sea route from Nordmark", dice=[10])
    assert len(table.state.routes) == 1


@pytest.mark.parametrize(("level", "slots"), list(enumerate([0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3])))
def test_how_many_routes_a_province_bears(level, slots):
    """B-PROV-12, B-R-05, B-R-16"""
    marts = [f"Mart {letter}" for letter in "ABCD"]
    table = estate(
        5,
        nordmark=PORT | {"level": level},
        more=[PORT | {"name": mart, "level": 1, "ruler": "Astrid"} for mart in marts],
        max_province_level=10,
    )
    for mart in marts[:slots]:
        table.play("astrid", f"create route from Nordmark to {mart}", dice=[10])
    table.edit({"phase": 5})
    assert table.failure("astrid", "create route from Nordmark to Mart D") == "B-ACT-29"
    assert len(table.state.routes) == slots


@pytest.mark.parametrize(("slots", "is_free"), [("both_ends", False), ("origin", True)])
def test_the_slot_at_the_far_end(slots, is_free):
    """B-R-16: Utvik has one slot."""
    inward = {"owner": "Astrid", "origin": "Nordmark", "end": "Utvik"}
    table = traders(5, routes=[inward], utvik=ROADS | {"guild": 1}, route_slots=slots)
    assert (warnings(table, "create route from Utvik to Åsland") == []) == is_free


def test_creating_a_route():
    """B-ACT-29, B-R-16: the DC is 10 less the guild at the origin, and a pair has one route."""
    order = "create trade route from Nordmark to Åsland"
    failed, done = at_the_edge(lambda: traders(5, 4, 1, routes=[]), order, 6)
    assert (failed.state.routes, failed.purse("astrid")) == ([], (49, 49))
    assert [(route.owner, route.partner) for route in done.state.routes] == [("astrid", "sigrid")]
    assert "B-R-16" in done.refusal("sigrid", "create route from Åsland to Nordmark")
    assert "Utvik needs roads" in warnings(done, "create route from Nordmark to Utvik")[0]


def test_a_set_up_cannot_break_the_limits():
    """B-PROV-04, B-PROV-05"""
    for too_high in ({"temple": 3}, {"source": 9}):
        with pytest.raises(Refusal):
            estate(utvik=too_high)
