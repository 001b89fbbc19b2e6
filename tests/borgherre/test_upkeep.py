"""Phase 3. Astrid's two bare provinces cost nothing, so each test shows its own bills."""

import pytest

from tests.borgherre.estate import estate, held, unit

LINE = {"owner": "Astrid", "source": "Utvik", "end": "Nordmark"}


def paid(gb, orders="", rp=50, **more):
    table = estate(3, astrid={"gb": gb, "rp": rp}, **more)
    table.play("astrid", orders)
    return table


def test_an_unpaid_unit_deserts():
    """B-UPK-01, B-R-20: the oldest are paid first, and RP are not touched unasked."""
    table = paid(3, units=[unit("knights"), unit("cavalry"), unit("infantry")])
    assert [kind for kind, _ in table.units("astrid")] == ["knights", "infantry"]
    assert table.purse("astrid") == (0, 50)
    assert "Cavalry 2 go unpaid, and desert" in table.told("astrid")


@pytest.mark.parametrize(
    ("rp", "left", "units"), [(12, (0, 0), 2), (11, (0, 7), 1), (3, (1, 3), 0)]
)
def test_four_rp_stand_in_for_each_missing_gb(rp, left, units):
    """B-UPK-01, B-R-20: two wages of 2 GB, and 1 GB to pay with."""
    table = paid(1, "pay wages with rp", rp, units=[unit("merc_cavalry"), unit("knights")])
    assert (table.purse("astrid"), len(table.units("astrid"))) == (left, units)


def test_rp_can_be_taken_off_wages_again():
    """B-R-20"""
    table = paid(0, "pay wages with rp\npay wages in gold only", units=[unit("archers")])
    assert (table.purse("astrid"), table.units("astrid")) == ((0, 50), [])


@pytest.mark.parametrize(("answer", "outlaws"), [("loot", 1), ("leave", 0)])
def test_unpaid_mercenaries_loot_unless_the_referee_says_otherwise(answer, outlaws):
    """B-UPK-02, B-R-21, B-R-100"""
    table = estate(3, astrid={"gb": 1}, units=[unit("merc_archers")])
    table.game.resolve()
    assert table.asked() == {("referee", "looters"): "loot"}
    table.game.answer("looters", answer)
    assert table.units("astrid") == []
    assert table.units("outlaws") == [("merc_archers", "nordmark")] * outlaws
    assert "Mercenary" not in table.told("sigrid")


def forts(gb, orders=""):
    walls = [held("source", 3, fortified=3)]
    return paid(gb, orders, nordmark={"castle": 4}, utvik={"castle": 1}, holdings=walls)


@pytest.mark.parametrize(
    ("gb", "castles", "walls"), [(3, [4, 1], 3), (2, [4, 1], 2), (1, [4], 2), (0, [3], 2)]
)
def test_each_fortification_costs_one_bar_or_a_level(gb, castles, walls):
    """B-UPK-03, B-UPK-04, B-R-19: neither castles nor sources add to the count."""
    table = forts(gb)
    assert [land.castle.level for land in table.state.provinces.values() if land.castle] == castles
    assert table.holding("nordmark", "source", "astrid").fortified == walls
    assert (table.purse("astrid")[0], table.state.realms["astrid"].arrears) == (0, 0)
    assert "source" not in table.told("sigrid").replace("guild source Tax", "")


@pytest.mark.parametrize(("gb", "left", "loyalty"), [(5, 2, "average"), (1, 0, "rebellious")])
def test_an_occupation_costs_a_bar_and_counts_as_a_province(gb, left, loyalty):
    """B-UPK-03, B-UPK-04, B-R-19, B-R-20: a wage, the occupation, and three provinces."""
    war = {"attacker": "Astrid", "defender": "Sigrid"}
    table = estate(3, astrid={"gb": gb}, wars=[war], units=[unit("infantry", "Åsland")])
    table.edit({"provinces.åsland.conquest": {"by": "astrid", "grip": "occupy"}})
    table.step()
    assert (table.purse("astrid")[0], table.province("åsland").loyalty) == (left, loyalty)
    assert "unpaid" not in table.told("sigrid")


@pytest.mark.parametrize(("holdings", "gb"), [(0, 0), (1, 1), (4, 1), (5, 2)])
def test_the_realm_costs_by_number_and_not_by_level(holdings, gb):
    """B-UPK-05, B-R-19: holdings of level 0 count, at home and abroad."""
    sites = [
        (kind, where) for kind in ("law", "guild") for where in ("Åsland", "Utvik", "Nordmark")
    ]
    owned = [held(kind, 0, where) for kind, where in sites[:holdings]]
    assert paid(9, holdings=[*owned, held("source", 5)]).purse("astrid")[0] == 9 - gb


def test_unpaid_realm_upkeep_is_carried_over():
    """B-R-20"""
    table = paid(0, nordmark={"law": 1})
    assert "The unpaid 1 GB will be added" in table.told("astrid")
    table.edit({"phase": 3, "realms.astrid.gb": 5})
    table.step()
    assert (table.purse("astrid")[0], table.state.realms["astrid"].arrears) == (3, 0)


@pytest.mark.parametrize(
    ("orders", "kept", "castle"),
    [
        ("", ["merc_warriors"], 1),
        ("pay units first", ["infantry"], 1),
        ("pay fortifications first", [], 2),
    ],
)
def test_the_regent_says_what_is_paid_first(orders, kept, castle):
    """B-R-20"""
    table = paid(1, orders, nordmark={"castle": 2}, units=[unit("infantry"), unit("merc_warriors")])
    assert [kind for kind, _ in table.units("astrid")] == kept
    assert table.province("nordmark").castle.level == castle


@pytest.mark.parametrize(("rp", "left", "lines"), [(5, 3, 2), (1, 0, 1), (0, 0, 0)])
def test_a_ley_line_costs_a_point_or_is_lost(rp, left, lines):
    """B-UPK-06, B-R-44"""
    table = paid(0, rp=rp, utvik={"source": 1}, ley_lines=[LINE, LINE | {"end": "Åsland"}])
    assert (table.purse("astrid")[1], len(table.state.ley_lines)) == (left, lines)


def test_a_ley_line_goes_with_its_source():
    """B-R-44"""
    table = estate(4, utvik={"source": 1}, ley_lines=[LINE])
    table.play("astrid", "disband source in Utvik")
    table.until(4)
    assert table.state.ley_lines == []


@pytest.mark.parametrize(("healing", "hits"), [("one_a_turn", [1, 2]), ("none", [2, 2])])
def test_a_paid_unit_in_friendly_land_sheds_one_hit(healing, hits):
    """B-R-47"""
    units = [unit("knights", hits=2), unit("knights", "Åsland", hits=2)]
    table = paid(9, units=units, healing=healing)
    assert [each.hits for each in table.state.units.values()] == hits


def test_deserting_levies_count_as_disbanded():
    """B-R-106, B-R-29"""
    table = estate(4)
    table.play("astrid", "muster levy in Nordmark")
    table.edit({"phase": 3, "realms.astrid.gb": 0})
    table.step()
    assert (table.province("nordmark").level, table.province("nordmark").levies) == (5, [])
