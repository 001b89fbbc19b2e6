"""Where troops are raised, which roads they take, and where they count."""

from fractions import Fraction

import pytest

from fiefdom.core.registry import find_rules
from tests.crown.table import Table, units
from tests.verdicts import assert_verdict, fault, news, refused_answer


def test_troops_are_raised_on_ones_own_land_away_from_home():
    """C-R-33"""
    table = Table()
    assert_verdict(table, "heath", "raise a guard in Northmarch", "warned C-R-33")
    table.edit({"provinces.northmarch.parcels.heath": 1})
    table.play("heath", "raise a guard in Northmarch\nrecruit 1 regiment in Northmarch")
    assert table.state.units["heaths-guard"].province == "northmarch"
    assert [muster.province for muster in table.state.musters] == ["northmarch"]


def test_no_road_is_suggested_through_a_distant_province():
    """C-R-14"""
    table = Table()
    table.play("referee", "add province Beyond beside Farland")
    assert "Move to Northmarch first" in table.refusal("heath", "move to Farland")
    assert "first" not in table.refusal("heath", "move to Beyond")


def test_marking_a_province_near_frees_only_the_troops_there():
    """C-ARMY-11"""
    table = Table(units(("Maren", "Northmarch", 1), ("Ochita", "Heartland", 1)))
    table.play("referee", "mark Northmarch distant")
    table.post("maren", "move to Farland")
    table.play("ochita", "move to Northmarch")
    table.play("referee", "mark Farland near")
    assert [u.owner for u in table.state.units.values() if u.far_afield] == ["ochita"]


def test_distant_troops_cannot_be_named_for_a_coup():
    """C-R-15"""
    table = Table(units(("Ochita", "Heartland", 4), ("Maren", "Farland", 1)), ochita="noble")
    table.edit({"units.ochitas-1st-regiment.owner": "maren"})
    table.begin("ochita", "coup")
    assert "C-R-15" in refused_answer(table, "maren", "support Ochita with Maren's 1st Regiment")


def test_an_independent_must_name_the_king_to_depose():
    """C-R-45"""
    table = Table(units(("Ochita", "Heartland", 3)), ochita="independent")
    table.edit({"players.ochita.kingdom": None})
    assert_verdict(table, "ochita", "coup", "refused Name the king")
    assert_verdict(table, "ochita", "depose Heath", "accepted")


def test_a_power_is_asked_about_a_coup_only_if_tied_to_a_party():
    """C-R-24"""
    table = Table(units(("Ochita", "Heartland", 3), ("Trolls", "Heartland", 1)), ochita="noble")
    table.post("referee", "command Trolls to ally with Ochita")
    table.play("ochita", "ally with Trolls")
    assert_verdict(table, "ochita", "ally with Trolls", "warned your word already")
    table.begin("ochita", "coup")
    assert "referee" in table.asked()


def test_modifiers_add_up_by_cause_and_end_at_nought():
    """C-BAT-05"""
    table = Table()
    causes = [(-1, "cold"), (2, "walls"), (-3, "cold"), (1, "fog"), (0, "fog")]
    table.play("referee", "\n".join(f'set modifier {n} in Farland for "{c}"' for n, c in causes))
    modifiers = table.state.provinces["farland"].modifiers
    assert [(m.amount, m.cause) for m in modifiers] == [(2, "walls"), (-3, "cold")]


def test_a_force_is_awarded_where_the_referee_says():
    """C-R-03"""
    table = Table()
    table.play("referee", 'award force "Giants" strength 2 to Maren in Farland')
    assert table.state.units["giants"].province == "farland"


def test_a_failed_storming_takes_and_loots_nothing():
    """C-BAT-02: 1 + 1 against 6 + 3."""
    table = Table(units(("Maren", "Heartland", 1)), maren="independent")
    table.play("maren", "capture Kingsbury", [1, 6])
    town = table.state.sites["kingsbury"]
    assert (town.owner, town.revenue) == ("heath", 3)


def test_counted_regiments_are_different_ones_and_never_the_guard():
    """C-R-14"""
    table = Table(units(("Maren", "Heartland", 1, "guard"), ("Maren", "Heartland", 3)))
    table.play("maren", "move 1 regiment and 2 regiments to Northmarch")
    gone = [u.kind for u in table.state.units.values() if u.province == "northmarch"]
    assert gone == ["regiment"] * 3


def test_a_pledge_may_name_a_group_of_troops():
    """C-R-16"""
    armies = ("Maren", "Heartland", 1), ("Ochita", "Heartland", 2)
    table = Table(units(*armies), maren="independent")
    table.play("ochita", "support Maren with 1 regiment")
    table.play("maren", "attack Heartland", [6, 1])
    assert "8 against 4" in news(table)


def test_too_few_disbanded_is_no_answer_and_free_troops_stay():
    """C-ARMY-09, C-R-19"""
    table = Table(units(("Maren", "Heartland", 3)))
    table.play("referee", 'award force "Ghosts" strength 1 upkeep 0 to Maren')
    table.edit({"treasuries.maren.ducats": 1})
    table.begin("referee", "pass the year")
    table.game.answer("referee", "no effects")
    assert "C-ARMY-09" in refused_answer(table, "maren", "disband 1 regiment")
    table.finish()
    assert (len(table.units("maren")), table.units("maren")[-1]) == (2, "Ghosts")


def test_the_referee_may_have_a_policy_but_a_stranger_may_not():
    """C-R-24"""
    table = Table()
    assert fault(table, {"policies.referee": {}}) == ""
    assert "nobody" in fault(table, {"policies.nobody": {}})


@pytest.mark.parametrize(
    ("asked", "wins", "ties"),
    [
        ({"attacker": 3, "defender": 3}, 15, 6),
        ({"attacker": 3, "defender": 3, "attacker_bonus": 2}, 26, 4),
        ({"attacker": 3, "defender": 3, "defender_bonus": 1}, 10, 5),
        ({"attacker": 1, "defender": 1, "defender_bonus": 5}, 0, 1),
        ({"attacker": 1, "defender": 0}, 36, 0),
    ],
)
def test_the_odds_and_tolls_of_a_battle(asked, wins, ties):
    """C-BAT-04, C-BAT-07: of 36 throws. The loser pays 2 and the rest 1, if they have so much."""
    rules, typed = find_rules("crown"), {key: str(value) for key, value in asked.items()}
    figures = rules.calculators["forecast"](typed, rules.tables_with({})).figures
    lost = 36 + (36 - wins - ties) * (asked["attacker"] > 1) if asked["defender"] else 0
    slain = 36 + wins * (asked["defender"] > 1) if asked["defender"] else 0
    found = [figures[key] for key in ("win", "tie", "attacker_losses", "defender_losses")]
    assert found == [Fraction(n, 36) for n in (wins, ties, lost, slain)]
