"""Holding, plundering and occupying a province, and losing it again."""

import pytest

from tests.borgherre.war_table import WAR, WarTable, land, troops

MARCH = WAR + "march all to Mark\n"
FAR = land("Far", "Torvald", "Mark")
THIRD = land("Third", "Sigrid", "Mark")
WON = "winner attacker"


def conquered(grip, units=3, *others, dice=None, **more):
    table = WarTable(troops("Astrid", "infantry", "Home", units), *others, **more)
    table.month({"astrid": MARCH + f"{grip} Mark"}, dice=dice)
    return table


def next_income(table):
    """The provinces that pay each regent in the next phase 2."""
    table.until(3)
    return {id: set(secrets.taxed) for id, secrets in table.state.realms.items() if secrets.taxed}


def test_the_conqueror_is_asked_and_holds_by_default():
    """B-WAR-12, B-R-57"""
    table = WarTable(troops("Astrid", "infantry", "Home"))
    (question,) = table.month({"astrid": MARCH})
    assert (question.seat, question.options) == ("astrid", ("hold", "plunder", "occupy"))
    assert (table.holder(), table.province("mark").ruler) == (("astrid", "hold"), "torvald")
    assert table.month() == []


def test_a_held_province_yields_nothing_but_to_third_parties():
    """B-WAR-13, B-R-57"""
    guild = {"province": "Mark", "kind": "guild", "owner": "Sigrid", "level": 2}
    table = conquered("hold", mark={"law": 2, "temple": 2}, more={"holdings": [guild]})
    table.until(2)
    assert [table.purse(id)[1] for id in ("astrid", "torvald")] == [20 + 4, 20]
    table.step(dice=[1, 3])
    assert [table.purse(id)[0] for id in ("astrid", "torvald", "sigrid")] == [19 + 2, 20, 20 + 3]


@pytest.mark.parametrize(("units", "die", "gb"), [(1, 3, 3), (3, 4, 4 + 1), (6, 6, 6 + 1)])
def test_plunder_is_heavy_tax_at_a_level_for_each_unit(units, die, gb):
    """B-WAR-14: d3, d4+1 and, since the province has only level 4, d6+1."""
    table = conquered("plunder", units, dice=[die])
    assert [event.gb for event in table.happened("Plundered")] == [gb]
    assert table.purse("astrid")[0] == 20 - (2 if units == 6 else 1) + gb
    assert table.province("mark").level == 3


def test_plunder_comes_once_a_turn_stops_at_0_and_is_not_undone():
    """B-R-58"""
    table = conquered("plunder", home={"law": 4}, mark={"level": 2, "law": 2})
    table.until(5)
    assert (table.province("mark").level, table.holding("mark", "law", "torvald").level) == (1, 1)
    table.until(5)
    table.until(5)
    table.month({"astrid": WAR + "march all to Home"})
    assert (table.holder(), table.province("mark").level) == (None, 0)


def test_no_plunder_in_a_turn_of_occupation_tax():
    """B-R-58"""
    table = conquered("occupy", 4)
    table.until(5)
    table.month({"astrid": "plunder Mark"})
    assert (table.holder(), table.province("mark").level) == (("astrid", "plunder"), 4)
    table.until(5)
    table.step()
    assert table.province("mark").level == 3


def test_besiegers_neither_plunder_nor_occupy_until_more_come():
    """B-R-55, B-R-106"""
    table = WarTable(troops("Astrid", "infantry", "Home", 3), mark={"castle": 1})
    assert table.month({"astrid": WAR + "march 2 infantry to Mark"}) == []
    table.month({"astrid": MARCH}, conquests=["occupy"])
    assert (table.mp(), table.holder()) == ([1], ("astrid", "occupy"))
    table.month({"astrid": WAR + "march 1 infantry to Home"})
    assert table.holder() == ("astrid", "hold")


def test_an_occupier_taxes_and_pays_upkeep_but_gains_no_rp():
    """B-WAR-15: wages of 4 and 1 for the occupation; two provinces cost no realm upkeep."""
    table = conquered("occupy", 4, regents={"Astrid": {"level": 12}})
    table.until(2)
    assert [table.purse(id)[1] for id in ("astrid", "torvald")] == [20 + 4, 20]
    table.step(dice=[1, 3])
    assert [table.purse(id)[0] for id in ("astrid", "torvald")] == [19 + 2 + 4, 20]
    table.step()
    assert table.purse("astrid")[0] == 25 - 4 - 1
    table.month({"astrid": "muster 1 militia in Mark"})


@pytest.mark.parametrize(
    ("grip", "units", "loyalty"),
    [("occupy", 1, "weak"), ("occupy", 2, "average"), ("hold", 1, "average")],
)
def test_occupation_costs_a_grade_which_units_as_law_can_cancel(grip, units, loyalty):
    """B-LOY-08, B-LOY-11, B-R-27, B-R-106: two units are half the law at level 4."""
    table = conquered(grip, units)
    table.until(1)
    assert table.province("mark").loyalty == loyalty


@pytest.mark.parametrize(("units", "loyalty"), [(2, "weak"), (4, "average")])
def test_the_grade_for_occupation_recurs_beside_the_tax(units, loyalty):
    """B-LOY-08, B-LOY-11: heavy tax and occupation are -2; half the law undoes one, all two."""
    table = conquered("occupy", units)
    table.until(1)
    table.post("astrid", "tax Mark heavy")
    table.until(1)
    assert table.province("mark").loyalty == loyalty


@pytest.mark.parametrize(("martial_law", "loyalty"), [(False, "weak"), (True, "average")])
def test_troops_at_home_are_no_law(martial_law, loyalty):
    """B-R-27: moderate tax is -1 with under half the law."""
    table = WarTable(troops("Astrid", "infantry", "Home", 2), phase=1, martial_law=martial_law)
    table.until(1)
    assert table.province("home").loyalty == loyalty


def test_the_ruler_liberates_a_province():
    """B-WAR-04, B-WAR-13: his own province is hostile while another holds it."""
    table = conquered("occupy", 3, troops("Torvald", "knights", "Far"), lands=[FAR])
    table.month({"torvald": "declare war on Astrid\nmarch all to Mark"}, battles=[WON])
    assert (table.mp(), table.holder(), table.where("astrid")) == ([2], None, ["home"] * 3)
    assert next_income(table) == {"astrid": {"home"}, "torvald": {"mark", "far"}}


@pytest.mark.parametrize("allied", [True, False])
def test_another_regent_liberates_it_for_its_ruler(allied):
    """B-WAR-13, B-R-57"""
    more = {"alliances": [{"regents": ["Torvald", "Sigrid"]}] * allied}
    table = conquered("hold", 1, troops("Sigrid", "knights", "Third"), lands=[THIRD], more=more)
    table.month({"sigrid": "declare war on Astrid\nmarch all to Mark"}, battles=[WON])
    assert (table.holder(), table.where("sigrid")) == (None, ["mark"])


def test_a_third_regent_takes_a_conquered_province_with_its_castle_still_down():
    """B-WAR-09, B-WAR-12"""
    table = conquered(
        "hold",
        2,
        troops("Sigrid", "knights", "Third"),
        mark={"castle": 1},
        lands=[THIRD],
        more={"wars": [{"attacker": "Sigrid", "defender": "Torvald"}]},
    )
    table.until(5)
    table.month({"sigrid": "declare war on Astrid\nmarch all to Mark"}, battles=[WON])
    assert (table.holder(), table.castle()) == (("sigrid", "hold"), (0, None))


def test_the_referee_can_pass_the_title():
    """B-R-57, B-R-105"""
    table = WarTable(troops("Astrid", "infantry", "Home", 3), mark={"castle": 1, "law": 2})
    table.month({"astrid": MARCH + "occupy Mark"}, annexations=["yes"])
    assert (table.province("mark").ruler, table.holder()) == ("astrid", None)
    assert (table.castle(), table.holding("mark", "law", "torvald").level) == ((1, None), 2)


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_peace_ends_the_siege_and_sends_the_troops_home(answer):
    """B-R-50, B-R-103"""
    table = conquered("hold", 3, mark={"castle": 2})
    table.until(5)
    gb = table.purse("astrid")[0]
    table.month({"torvald": "propose peace to Astrid"}, dice=[20], proposals=[answer])
    after = table.castle(), table.holder(), set(table.where("astrid")), len(table.state.wars)
    if answer == "accept":
        assert after == ((2, None), None, {"home"}, 0)
    else:
        assert after == ((1, "astrid"), ("astrid", "hold"), {"mark"}, 1)
    assert table.purse("astrid")[0] == gb


def test_peace_in_the_month_of_the_declaration_leaves_no_war_moves():
    """B-R-103"""
    table = WarTable(troops("Astrid", "infantry", "Home"))
    posts = {"astrid": WAR, "torvald": "propose peace to Astrid"}
    asked = table.month(posts, dice=[20], proposals=["accept"])
    assert [question.topic for question in asked] == ["proposals"]


@pytest.mark.parametrize(("grip", "dc"), [("occupy", 11), ("hold", 14)])
def test_occupying_units_are_law_for_agitation(grip, dc):
    """B-WAR-15, B-LOY-11, B-ACT-15: level 4 is one above the law of three occupiers."""
    table = conquered(grip)
    table.month({"astrid": "agitate up in Mark"})
    assert [rolled.dc for rolled in table.happened("ActionRolled")] == [dc]


def test_an_occupier_raises_no_castle():
    """B-R-112"""
    conquered("occupy").month({"astrid": "fortify Mark"}, failing=["B-R-112"])


def test_an_occupier_cannot_muster_once_his_last_unit_has_left():
    """B-WAR-13, B-R-57"""
    table = WarTable(troops("Astrid", "infantry", "Home"))
    table.month({"astrid": WAR + "march all to Mark\noccupy Mark"})
    table.until(4)
    table.month({"astrid": "move all to Home\nmuster infantry in Mark"}, failing=["B-R-35"])
    assert (table.where("astrid"), table.holder()) == (["home"], None)


def test_a_beaten_attacker_falls_back_on_the_conquest_that_he_has_just_left():
    """B-BAT-31, B-R-57"""
    units = troops("Astrid", "infantry", "Home"), troops("Torvald", "pikemen", "Far")
    table = WarTable(*units, lands=[land("Far", "Torvald", "Mark")])
    table.month({"astrid": WAR + "march all to Far"}, battles=["winner defender"])
    assert (table.where("astrid"), table.holder()) == (["mark"], ("astrid", "hold"))
