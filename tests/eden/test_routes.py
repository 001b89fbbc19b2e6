"""Finding the way."""

from functools import cache
from random import Random

import pytest

from fiefdom.rules.eden import land, secrecy
from fiefdom.rules.eden.marching import routes
from fiefdom.rules.eden.marching.pace import Pace
from tests.eden.table import Table

EVERYWHERE = [f"{x:02}{y:02}" for x in range(1, 13) for y in range(1, 13)]


def plains(more=""):
    return Table(f"""
        realms = [{{name = "Avalon", capital = "0303", explored = {EVERYWHERE}}},
                  {{name = "Bree", capital = "1111"}}]
        {more}
    """)


def way(table, goal, via=()):
    seen = secrecy.view(table.state, table.game.tables, "avalon")
    return routes.Atlas(seen, table.game.tables).journey(seen.troops.of("avalon")[:1], goal, via)


def test_of_two_ways_in_one_week_the_cheaper_is_taken():
    """E-R-36: round through its own provinces at 12, not straight through 0304 at 48."""
    own = ", ".join(f'{{hex = "{hex}", owner = "Avalon"}}' for hex in ("0403", "0404", "0305"))
    trip = way(plains(f"centres = [{own}]"), "0305")
    assert (trip.route, trip.weeks, trip.cost) == (("0303", "0403", "0404", "0305"), 1, 12)


def test_a_route_keeps_out_of_foreign_provinces_unless_told():
    """E-MAR-03."""
    table = plains('centres = [{hex = "0304", owner = "Bree"}]')
    assert "0304" not in way(table, "0305").route
    assert way(table, "0305", ["0304"]).route == ("0303", "0304", "0305")


def test_there_and_back_again():
    """E-MAR-03."""
    table = plains()
    table.play("avalon", "move Scouts 1 to 0303 via 0308")
    (trail,) = table.state.courts["avalon"].trails
    assert " ".join(hex[2:] for hex in trail.hexes) == "03 04 05 06 07 08 07 06 05 04 03"


def test_a_route_owes_nothing_to_secrets():
    """E-R-59."""
    table = plains('units = [{owner = "Bree", hex = "0305"}]')
    table.edit({"enchantments.0306": [{"spell": "forest_of_thorns", "caster": "bree", "ends": 13}]})
    order = "move Scouts 1 to 0308"
    assert table.remarks("avalon", order) == plains().remarks("avalon", order)


@pytest.mark.parametrize("seed", range(3))
def test_no_way_is_quicker(seed):
    """E-R-35: against trying every week's every march, on a random map."""
    chance = Random(seed)
    rows = ["".join(chance.choices("PPHFSM~", k=7)) for _ in range(7)]
    rows[0] = "P" + rows[0][1:]
    dry = [f"{x:02}{y:02}" for y in range(1, 8) for x in range(1, 8) if rows[y - 1][x - 1] != "~"]
    table = Table(
        'map = """\n' + "\n".join(rows) + f'"""\nroads = {chance.sample(dry, 8)}\n'
        f'realms = [{{name = "Avalon", capital = "0101", explored = {chance.sample(dry, 20)}}}]'
    )
    state = table.state
    pace = Pace(state, table.game.tables, state.troops.of("avalon")[:1])

    @cache
    def within_a_week(start):
        paths = [(start,)]
        for path in paths:
            further = ((*path, hex) for hex in land.around(state, path[-1]) if hex not in path)
            paths += [p for p in further if p[-1] in dry and len(pace.leg(p)) == len(path)]
        return {path[-1] for path in paths}

    weeks = {"0101": 0}
    for hex in (reached := ["0101"]):
        for new in within_a_week(hex) - weeks.keys():
            weeks[new] = weeks[hex] + 1
            reached.append(new)
    assert {hex: trip.weeks for hex in dry if (trip := way(table, hex))} == weeks


def test_waypoints_that_follow_each_other_are_all_visited():
    """E-R-107."""
    table = plains()
    table.play("avalon", "move Scouts 1 to 0303 via 0304, 0404 and 0403")
    (trail,) = table.state.courts["avalon"].trails
    assert list(trail.hexes) == ["0303", "0304", "0404", "0403", "0303"]


def test_waypoints_that_are_left_over_are_visited_next_week():
    """E-R-107, E-MAR-05: 42 MP are seven hexes of Plains, so week 1 ends at the goal, too soon."""
    table = plains()
    table.play("avalon", "move Scouts 1 to 0310 via 0304 and 0312")
    (trail,) = table.state.courts["avalon"].trails
    assert " ".join(hex[2:] for hex in trail.hexes) == "03 04 05 06 07 08 09 10 11 12 11 10"
    assert "where the march ends" in table.told("avalon")


def test_a_forecast_allows_for_woods_that_all_can_see():
    """E-R-117, E-R-172: a week to enter, 3 for the 2.5 of 1d4, and a week to go on."""
    table = plains()
    woods = {"spell": "impenetrable_woods", "caster": "avalon", "ends": 13}
    table.edit({"enchantments.0304": [woods]})
    assert way(table, "0305", ["0304"]).weeks == 1 + 3 + 1
    assert way(table, "0304").weeks == 1
    assert "0304" not in way(table, "0305").route


def test_weeks_in_the_woods_cost_nothing():
    """E-R-36, E-R-117: two weeks of travel at 48."""
    table = plains()
    woods = {"spell": "impenetrable_woods", "caster": "avalon", "ends": 13}
    table.edit({"enchantments.0304": [woods]})
    assert way(table, "0305", ["0304"]).cost == 2 * 48


def test_fliers_find_their_way_over_a_strait_however_long_the_search():
    """E-R-37."""
    drawn = f"{'P' * 14}~PP\n" * 16
    known = [f"{x:02}{y:02}" for x in range(1, 15) for y in range(1, 17)]
    table = Table(f"""
        map = '''\n{drawn}'''
        realms = [{{name = "Avalon", capital = "0708", explored = {known}}}]
        units = [{{owner = "Avalon", hex = "0708", type = "aerial"}}]
    """)
    assert way(table, "1716").route[-1] == "1716"
