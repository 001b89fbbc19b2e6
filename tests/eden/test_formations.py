"""Formations at the edge of their strength, and the ways of naming troops (E-R-29)."""

import pytest

from tests.eden.battlefield import Battlefield, axes, spears
from tests.eden.seaboard import seaboard, season
from tests.verdicts import assert_told, assert_verdict, copied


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


def test_refills_of_one_season_share_the_room():
    """E-REG-23, E-R-98"""
    table = copied(seaboard())
    table.edit(host(1, 2))
    first = "reform Host with Spears 3\n"
    assert_verdict(table, "avalon", f"{first}reform Host with Spears 4", "accepted")
    assert_verdict(table, "avalon", f"{first}reform Host with Spears 4 to 5", "refused room for 1")
    assert_verdict(table, "avalon", f"{first}reform Host with Spears 3", "refused already")
    table.edit({f"units.avalon-spears-{n}.hex": "0403" for n in (1, 2)})
    post = "form cohort from Spears 3 to 6\nreform Host with Spears 7"
    assert_verdict(table, "avalon", post, "accepted")


def test_a_formation_is_named_in_turn_and_holds_still_for_its_week():
    """E-REG-05, E-REG-06"""
    table = season("form cohort from Spears 1 to 4\nmove First Cohort to Lea")
    told = {"First Cohort, of Avalon, stands ready at 0303 Avalon Town with 4 units": "avalon"}
    assert_told(table, told | {"to join First Cohort in week 1": "avalon"})
    assert [e.scene.values["n"] for e in table.game.head.events if e.rule == "E-MAR-03"] == [2]


def test_a_forming_that_fails_frees_the_units_and_returns_the_fee():
    """E-R-98"""
    table = season("form cohort from Spears 4 to 7 in week 3")
    assert (members(table), table.state.courts["avalon"].formations) == ([], {})
    assert table.change("avalon", "E-REG-06") == 100


@pytest.mark.parametrize(("ready", "melee"), [(0, 4), (1, 3)])
def test_a_formation_has_no_bonus_in_the_week_in_which_it_forms(ready, melee):
    """E-REG-06, E-SUP-27: a Regular's 3, and 1 for a cohort."""
    field = Battlefield(spears(count=4), axes())
    field.form("avalon", "cohort")
    field.edit({"courts.avalon.formations.host.ready": ready})
    field.fight()
    assert field.scores()[0] == melee


def test_only_members_take_up_a_formations_orders():
    """E-R-108"""
    table = season("move Host to Lea\nmove Guards 1 to 0304", edits=host(1, 2, 3))
    assert [table.places("avalon")[f"Spears {n}"] for n in (1, 3, 4)] == ["0403", "0403", "0303"]
