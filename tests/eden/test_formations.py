"""Formations at the edge of their strength, and the ways of naming troops (E-R-29)."""

import pytest

from tests.eden.seaboard import seaboard, season
from tests.verdicts import assert_verdict, copied


def host(*numbers, **formation):
    edits = {f"units.avalon-spears-{n}.formation": "host" for n in numbers}
    return edits | {"courts.avalon.formations.host": {"kind": "cohort", "name": "Host"} | formation}


def members(table):
    return [unit.name for unit in table.state.troops.of("avalon") if unit.formation]


@pytest.mark.parametrize(
    ("edits", "post", "expected"),
    [
        (host(1), "reform Host with Spears 2", "refused below half strength"),
        (host(1, 2), "reform Host with Spears 3 to 4", "accepted"),
        (host(1, 2), "reform Host with Spears 7", "refused E-REG-06"),
        (host(1, 2, battles=5), "name Host as Host", "accepted"),
        (host(1, 2, battles=5), 'name Host as "Guards 1"', "refused is taken"),
        (host(1, 2, battles=5, is_named=True), "name Host as Lions", "refused honours already"),
    ],
)
def test_what_a_formation_must_be_to_be_refilled_or_named(edits, post, expected):
    """E-REG-21, E-REG-23"""
    table = copied(seaboard())
    table.edit(edits)
    assert_verdict(table, "avalon", post, expected)


def test_recruits_join_after_their_week_and_drop_their_own_orders():
    """E-REG-23, E-REG-06"""
    table = season(
        "reform Host with Spears 3 in week 2\nmove Spears 3 to Lea from week 5", edits=host(1, 2)
    )
    assert members(table) == ["Spears 1", "Spears 2", "Spears 3"]
    assert (table.places("avalon")["Spears 3"], table.change("avalon", "E-REG-23")) == ("0303", -25)


def test_a_refill_that_fails_is_refunded_and_leaves_the_formation_whole():
    """E-REG-06"""
    table = season("reform Host with Spears 7 in week 2", edits=host(1, 2))
    assert (members(table), table.change("avalon", "E-REG-06")) == (["Spears 1", "Spears 2"], 25)


def test_a_formation_dissolved_in_a_later_week_marches_as_one_until_then():
    table = season("move Host to Lea\ndissolve Host in week 2", edits=host(1, 2))
    assert (members(table), table.places("avalon")["Spears 2"]) == ([], "0403")
    weeks = [e.scene.values.get("n") for e in table.game.head.events if e.rule == "E-R-29"]
    assert weeks == [2]


@pytest.mark.parametrize(
    ("named", "gone"),
    [
        ("Spears 4 to 2", {2, 3, 4}),
        ("all Spears in Lea", {7}),
        ("Spears", {3, 4, 5, 6, 7}),
        ("Spears 3 and 2 Spears in 0303", {3, 4, 5}),
    ],
)
def test_troops_are_named_by_run_kind_or_count(named, gone):
    """E-MAR-01. A formation's members answer to its name and their own, not to their kind."""
    table = season(f"disband {named}", edits=host(1, 2))
    assert {n for n in range(1, 8) if not table.unit("avalon", f"Spears {n}")} == gone
