import pytest

from fiefdom.rules.crown import realm
from tests.crown.table import Table, units


def test_one_guard_a_year_the_first_free_and_all_with_upkeep():
    """C-ARMY-02, C-ARMY-03, C-R-06: the king keeps a guard as a noble does."""
    table = Table()
    table.play("heath", "raise guard")
    assert (table.strength("heath"), table.ducats("heath")) == (4, 12)
    assert table.failure("heath", "raise guard") == "C-ARMY-02"
    table.pass_year()
    assert table.ducats("heath") == 12 + 15 - 4
    table.play("heath", 'raise guard named "The Grey Cloaks"')
    assert (table.strength("heath"), table.ducats("heath")) == (5, 22)


def fallen_guard(house=""):
    """Ochita's only guard, raised last year, attacks a troll and is lost: 1 + 1 against 6 + 1."""
    table = Table(units(("Trolls", "Northmarch", 1)), house, ochita="noble")
    table.edit({"treasuries.ochita.ducats": 5})
    table.play("ochita", "raise guard")
    table.pass_year()
    table.play("ochita", "move my guard to Northmarch\nattack Northmarch", dice=[1, 6])
    assert (table.strength("ochita"), table.ducats("ochita")) == (0, 4)
    return table


def test_a_slain_guard_is_not_replaced_until_the_year_passes_and_then_not_free():
    """C-ARMY-04, C-R-08, C-R-07"""
    table = fallen_guard()
    assert table.failure("ochita", "raise guard") == "C-ARMY-04"
    table.pass_year()
    table.play("ochita", "raise guard")
    assert (table.strength("ochita"), table.ducats("ochita")) == (1, 3)


def test_a_table_can_make_the_replacement_free():
    """C-R-07"""
    table = fallen_guard('armies.free_guard = "whenever_none"')
    table.pass_year()
    table.play("ochita", "raise guard")
    assert table.ducats("ochita") == 4
    table.pass_year()
    table.play("ochita", "raise guard")
    assert table.ducats("ochita") == 4 - 1 - 1


def test_two_parcels_yield_a_regiment_and_the_odd_one_is_not_carried_over():
    """C-ARMY-05, C-ARMY-06"""
    table = Table(ochita="noble")
    table.play("heath", "grant 3 parcels in Heartland and 5 ducats to Ochita")
    assert table.failure("ochita", "recruit 2 regiments") == "C-ARMY-05"
    table.play("ochita", "recruit a regiment")
    assert table.ducats("ochita") == 4
    assert table.failure("ochita", "recruit a regiment") == "C-ARMY-05"
    table.pass_year()
    assert table.failure("ochita", "recruit 2 regiments") == "C-ARMY-05"


def test_recruits_arrive_after_upkeep_and_a_kings_join_the_royal_army():
    """C-R-05, C-R-28, C-YEAR-03: 12 - 5 for recruits + 15 tax - upkeep for only the old 3."""
    table = Table()
    table.play("heath", "recruit 5 regiments\nraise guard")
    assert table.strength("heath") == 4
    table.pass_year()
    assert (table.strength("heath"), table.ducats("heath")) == (9, 12 - 5 + 15 - 4)
    table.play("heath", "move the Royal Army to Northmarch")
    at_home = [unit.name for unit in table.state.units.values() if unit.province == "heartland"]
    assert at_home == ["Heath's Guard"]


def test_upkeep_is_a_ducat_a_point_for_units_still_alive():
    """C-ARMY-08: a regiment dies, so 2 regiments and giants of strength 4 are paid."""
    table = Table()
    table.play("referee", 'award force "Giants" strength 4 to Heath\ndestroy 1st Royal Regiment')
    table.pass_year()
    assert table.ducats("heath") == 12 + 15 - 6


def short_of_money():
    table = Table(units(("Ochita", "Heartland", 2), ("Ochita", "Heartland", 1, "guard")))
    table.edit({"treasuries.ochita.ducats": 2})
    table.post("referee", "waive calls on events")
    table.begin("referee", "pass the year")
    return table


def test_unpaid_units_disband_newest_first_and_the_guard_last():
    """C-ARMY-09, C-R-19"""
    table = short_of_money()
    assert table.asked() == {"ochita": "disband Ochita's 2nd Regiment"}
    table.finish()
    assert table.units("ochita") == ["Ochita's 1st Regiment", "Ochita's Guard"]
    assert table.ducats("ochita") == 0


def test_the_owner_may_choose_who_disbands():
    """C-R-19"""
    table = short_of_money()
    table.game.answer("upkeep", "my guard")
    assert table.units("ochita") == ["Ochita's 1st Regiment", "Ochita's 2nd Regiment"]


def test_a_unit_fights_only_where_it_stands():
    """C-ARMY-10"""
    table = Table()
    assert "C-ARMY-10" in table.refusal("heath", "attack Northmarch with 1st Royal Regiment")


def test_a_move_is_immediate_but_only_to_a_neighbour():
    """C-R-14"""
    table = Table()
    assert "Move to Northmarch first" in table.refusal("heath", "move the Royal Army to Farland")
    table.play("heath", "move all troops to Northmarch\nmove all troops to Farland")
    assert {unit.province for unit in table.state.units.values()} == {"farland"}


def test_troops_in_a_distant_province_stay_until_the_year_passes_and_defend_nothing():
    """C-R-14, C-ARMY-11"""
    table = Table(units(("Ochita", "Heartland", 1)), ochita="independent")
    table.play("heath", "move all troops to Northmarch\nmove all troops to Farland")
    assert table.failure("heath", "move all troops to Northmarch") == "C-ARMY-11"
    table.play("ochita", "attack Heartland", dice=[2])
    assert "Nobody stands in the way of Ochita" in table.told()
    table.pass_year()
    table.play("heath", "move all troops to Northmarch")


def test_the_referee_marks_what_is_distant_and_a_table_can_ignore_distance():
    """C-R-14"""
    table = Table()
    table.post("heath", "move all troops to Northmarch")
    table.play("referee", "mark Northmarch distant")
    assert table.failure("heath", "move all troops to Heartland") == "C-ARMY-11"
    free = Table(house='[armies]\nmovement = "anywhere"\ndistance_holds_troops = false')
    free.play("heath", "move all troops to Farland\nmove all troops to Heartland")
    assert {unit.province for unit in free.state.units.values()} == {"heartland"}


def test_troops_are_raised_at_home_or_on_ones_own_land_and_can_be_sent_away():
    """C-R-33"""
    table = Table()
    assert table.failure("heath", "raise guard in Farland") == "C-R-33"
    table.play("heath", "disband 2nd Royal Regiment")
    assert (table.strength("heath"), table.ducats("heath")) == (2, 12)


@pytest.mark.parametrize(
    "order", ["move 1st Royal Regiment to Northmarch", "give 1st Royal Regiment to Maren"]
)
def test_nobody_orders_another_seats_units(order):
    assert "obeys Heath, not you" in Table().refusal("ochita", order)


@pytest.mark.parametrize(("granted", "left"), [(2, 1), (4, 2), (5, 2), (8, 2)])
def test_land_that_changes_hands_gives_no_second_levy(granted, left):
    """C-ARMY-05, C-R-40: three regiments use 6 of 10 parcels, so 4 are good for two more."""
    table = Table(ochita="noble")
    table.play("heath", f"recruit 3 regiments\ngrant {granted} parcels in Heartland to Ochita")
    assert realm.recruits_left(table.state, table.game.tables, "ochita") == left
    assert realm.recruits_left(table.state, table.game.tables, "heath") == 2 - left
    table.pass_year()
    assert realm.recruits_left(table.state, table.game.tables, "ochita") == granted // 2


def test_nor_does_conquered_land():
    """C-R-40"""
    table = Table(units(("Ochita", "Heartland", 1)), ochita="independent")
    table.edit({"treasuries.ochita.ducats": 5})
    table.play("heath", "recruit 5 regiments\nmove the Royal Army to Northmarch")
    table.play("ochita", "attack Heartland", [6])
    assert table.failure("ochita", "recruit 1 regiment") == "C-ARMY-05"


def test_no_unit_disbands_that_the_treasury_can_still_pay():
    """C-ARMY-09, C-R-19: 2 ducats cannot keep the knights, but do keep the newer scouts."""
    table = Table()
    forces = "award force Knights strength 3 to Maren\naward force Scouts to Maren"
    table.play("referee", f"{forces}\naward 2 ducats to Maren\npass the year")
    assert (table.units("maren"), table.ducats("maren")) == (["Scouts"], 2 - 1)
