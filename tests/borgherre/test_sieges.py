"""Garrisons, sieges, sallies and assaults."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH
from tests.borgherre.war_table import WAR, WarTable, land, troops

INVADE = {"astrid": WAR + "march all to Mark"}
GUNS = troops("Astrid", "artillery", "Home")
WON, LOST = "winner attacker", "winner defender"


def before_castle(besiegers, garrison, *others, level=2, **more):
    return WarTable(
        troops("Astrid", "infantry", "Home", besiegers),
        troops("Torvald", "archers", "Mark", garrison, garrison=True),
        *others,
        mark={"castle": level},
        lands=[land("Far", "Torvald", "Mark")],
        regents={"Astrid": {"gb": 90}},
        **more,
    )


def test_a_castle_houses_one_unit_a_level():
    """B-ACT-20"""
    table = WarTable(troops("Astrid", "infantry", "Home", 3), home={"castle": 2})
    assert "room for 2 more" in table.refusal("astrid", "garrison all")
    table.month({"astrid": "garrison Home with 2 infantry"})
    assert [unit.garrison for unit in table.state.units.values()] == [True, True, False]
    assert "room for 0 more" in table.refusal("astrid", "garrison Infantry 3")


@pytest.mark.parametrize(("garrison", "needed"), [(0, 3), (1, 3), (2, 4)])
def test_a_siege_needs_the_level_and_the_garrison(garrison, needed):
    """B-WAR-06, B-WAR-07, B-WAR-12, B-R-54: the garrison does not fight unless it chooses to."""
    for units, besieger in ((needed - 1, None), (needed, "astrid")):
        table = before_castle(units, garrison)
        table.month(INVADE)
        assert table.castle() == (2, besieger)
        assert table.holder() == (besieger and ("astrid", "hold"))


def test_a_defender_can_shelter_from_an_invader_but_not_from_a_siege():
    """B-R-54, B-R-109"""
    table = before_castle(3, 0, troops("Torvald", "pikemen", "Mark"))
    table.month(INVADE, torvald=["garrison all"])
    assert (table.battles(), table.castle()) == ([], (2, "astrid"))
    table.month({"torvald": "declare war on Astrid\nmarch all to Far"}, failing=["B-R-54"])


def test_a_siege_takes_a_level_each_turn_and_at_0_is_over():
    """B-WAR-08, B-WAR-09, B-R-55, B-R-56"""
    table = before_castle(3, 0)
    table.month(INVADE)
    table.until(8)
    assert table.castle() == (2, "astrid")
    table.step()
    assert table.castle() == (1, "astrid")
    table.until(1)
    assert table.castle() == (0, None)
    table.until(5)
    table.month({"astrid": WAR + "march 2 infantry to Far"})
    assert (table.castle(), table.where("astrid")) == ((0, None), ["far", "far", "mark"])
    table.month({"astrid": WAR + "march all from Mark to Home"})
    assert (table.castle(), table.holder()) == ((2, None), None)


@pytest.mark.parametrize(("marching", "beyond"), [("2 infantry", 2), ("3 infantry", 0), ("all", 0)])
def test_only_units_that_a_siege_can_spare_march_on_into_hostile_land(marching, beyond):
    """B-WAR-05, B-R-55: castle 2 and a garrison of 1 tie down three of the five."""
    table = before_castle(5, 1)
    table.month(INVADE)
    table.month({"astrid": f"{WAR}march {marching} to Far"})
    assert (table.where("astrid").count("far"), table.castle()) == (beyond, (2, "astrid"))
    assert ("the siege can spare" in table.told("astrid")) == (not beyond)


def test_besiegers_can_always_march_home():
    """B-WAR-05, B-WAR-10"""
    table = before_castle(3, 1)
    table.month(INVADE)
    table.month({"astrid": WAR + "march all to Home"})
    assert (table.where("astrid"), table.castle()) == (["home"] * 3, (2, None))


def test_thinning_the_besiegers_restores_the_castle():
    """B-WAR-07, B-WAR-10: the need goes by the original level."""
    table = before_castle(3, 0)
    table.month(INVADE)
    table.until(4)
    assert table.castle() == (1, "astrid")
    table.month({"astrid": "move 1 infantry to Home"})
    assert (table.castle(), table.holder()) == ((2, None), None)


def test_the_garrison_of_a_fallen_castle_takes_the_field_and_defends():
    """B-R-56, B-R-108"""
    table = before_castle(2, 1, level=1)
    table.month(INVADE)
    table.until(5)
    assert (table.castle(), table.state.units["torvald-1"].garrison) == ((0, None), False)
    table.month({"astrid": WAR}, battles=[LOST])
    assert table.battles() == [("Mark", "Astrid", "Torvald")]
    assert (table.castle(), table.holder()) == ((1, None), None)


def test_the_option_that_only_a_fallen_castle_is_neutralised():
    """B-R-55"""
    table = before_castle(2, 0, level=1, siege_neutralises="at_zero")
    table.month(INVADE)
    assert (table.castle(), table.holder()) == ((1, "astrid"), None)
    table.until(6)
    assert (table.castle(), table.holder()) == ((0, None), ("astrid", "hold"))


def test_a_castle_that_fell_is_regained_even_if_the_province_was_never_taken():
    """B-WAR-09, B-R-109"""
    table = before_castle(2, 0, level=1, siege_neutralises="at_zero")
    table.month(INVADE)
    table.until(4)
    table.month({"astrid": "disband all"})
    assert table.castle() == (1, None)


def test_allies_besiege_together():
    """B-WAR-07, B-R-51"""
    allies = {"alliances": [{"regents": ["Astrid", "Sigrid"]}]}
    table = before_castle(2, 0, troops("Sigrid", "pikemen", "Home"), more=allies)
    table.month(INVADE | {"sigrid": WAR + "march all to Mark"})
    assert table.castle() == (2, "astrid")


def test_relief_with_a_sally_lifts_the_siege():
    """B-WAR-10, B-WAR-13, B-R-54"""
    table = before_castle(3, 1, troops("Torvald", "knights", "Far"))
    table.month(INVADE)
    table.until(5)
    relief = "declare war on Astrid\nsally from Mark\nmarch Knights 2 to Mark"
    table.month({"torvald": relief}, battles=[WON])
    (battle,) = table.happened("BattleJoined")
    assert (battle.attacker, len(battle.attackers), table.mp()) == ("Torvald", 2, [2])
    assert (table.castle(), table.holder(), table.where("astrid")) == (
        (2, None),
        None,
        ["home"] * 3,
    )


def test_a_beaten_sally_goes_back_into_the_castle():
    """B-BAT-31, B-R-109"""
    table = before_castle(3, 1)
    table.month(INVADE, torvald=["carry on", "sally"], battles=[LOST])
    assert table.battles() == [("Mark", "Torvald", "Astrid")]
    assert (table.state.units["torvald-1"].garrison, table.castle()) == (True, (2, "astrid"))


def test_a_garrison_that_meets_an_invader_at_once_defends():
    """B-R-54, B-R-109"""
    table = before_castle(3, 1)
    table.month(INVADE, torvald=["sally with all"], battles=[WON])
    assert (table.battles(), table.where("torvald")) == ([("Mark", "Astrid", "Torvald")], ["far"])


def test_an_assault_needs_artillery_on_the_spot():
    """B-WAR-11"""
    assert "needs artillery" in before_castle(3, 1).refusal("astrid", WAR + "assault Mark")
    table = before_castle(3, 1, GUNS)
    table.month({"astrid": WAR + "march 3 infantry to Mark\nassault Mark"})
    assert table.battles() == []


def test_a_won_assault_takes_the_castle():
    """B-WAR-11, B-R-56: it needs no siege."""
    table = before_castle(0, 2, GUNS)
    table.month({"astrid": INVADE["astrid"] + "\nassault Mark"}, battles=[WON])
    assert table.happened("BattleJoined")[0].fort == 2
    assert (table.castle(), table.holder()) == ((0, None), ("astrid", "hold"))
    assert table.where("torvald") == ["far", "far"]


def test_the_field_army_is_fought_before_the_assault():
    """B-WAR-02, B-R-54"""
    table = before_castle(0, 1, GUNS, troops("Torvald", "pikemen", "Mark"))
    table.month({"astrid": INVADE["astrid"] + "\nassault Mark"}, battles=[WON, LOST])
    assert [battle.fort for battle in table.happened("BattleJoined")] == [0, 2]
    assert (table.where("astrid"), table.where("torvald")) == (["home"], ["mark", "far"])


def test_an_empty_castle_has_fresh_infantry_for_each_assault():
    """B-WAR-06, B-R-54"""
    table = before_castle(0, 0, GUNS)
    weeks = ["march all to Mark; assault Mark", "storm the castle of Mark"]
    table.month({"astrid": WAR}, astrid=weeks, battles=["stalemate", LOST])
    assert [len(battle.defenders) for battle in table.happened("BattleJoined")] == [1, 1]
    assert "defending: Infantry" in table.told()
    assert (table.units("torvald"), table.castle()) == ([], (2, None))


def test_the_infantry_of_an_empty_castle_cannot_be_handed_over():
    """B-R-54, B-R-109"""
    table = before_castle(0, 0, GUNS)
    table.edit({"miniatures": False, "realms.torvald.policy.commands": True})
    table.begin("astrid", INVADE["astrid"] + "\nassault Mark")
    while not any("surrender" in tag.lower() for tag in table.game.questions[0].accepts):
        table.game.answer(table.game.questions[0].id, table.game.questions[0].default)
    with pytest.raises(Refusal) as refused:
        table.game.answer("torvald", "surrender yielding Infantry 1")
    assert refused.value.rule == "B-R-76"


def test_a_former_ally_is_turned_out_of_the_castle():
    """B-R-107"""
    guest = troops("Astrid", "pikemen", "Mark", garrison=True)
    table = before_castle(0, 0, guest, more={"alliances": [{"regents": ["Astrid", "Torvald"]}]})
    table.month({"astrid": "end alliance with Torvald"}, dice=[20])
    table.month({"astrid": WAR})
    assert not table.state.units["astrid-1"].garrison


@pytest.mark.parametrize(("level", "besieger"), [(2, "astrid"), (1, None)])
def test_an_unpaid_castle_loses_a_level_under_siege_too(level, besieger):
    """B-UPK-04, B-R-56: of 3 levels the siege has left `level`, and at 0 it is over."""
    table = before_castle(4, 0, level=3)
    table.month(INVADE)
    table.edit({"provinces.mark.castle.level": level, "realms.torvald.gb": 0, "phase": 3})
    table.step()
    assert (table.castle(), table.province("mark").castle.full) == ((level - 1, besieger), 2)


def worn_siege(*others, **more):
    """Turn 2 has come to its free actions, and three besiegers have castle 2 down to 1."""
    table = before_castle(3, 0, *others, **more)
    table.month({"astrid": WAR + "march 3 infantry to Mark"})
    table.until(4)
    assert table.castle() == (1, "astrid")
    return table


def test_a_siege_thinned_by_a_ritual_is_not_saved_by_the_same_months_march():
    """B-WAR-10: two are too few, so the castle is at 2 again when the pikemen come."""
    table = worn_siege(troops("Astrid", "pikemen", "Home"))
    table.edit(
        {
            "realms.torvald.rituals": ["mass_destruction"],
            "realms.torvald.location": "mark",
            "holdings.mark": [{"kind": "source", "owner": "torvald", "level": 5}],
        }
    )
    table.step()
    blast = "cast mass destruction on 1 unit of Astrid check 15"
    table.month({"astrid": WAR + "march 1 pikemen to Mark", "torvald": blast}, dice=[3])
    assert table.castle() == (2, "astrid")


def test_besiegers_are_relieved_in_one_order_but_not_in_two():
    """B-WAR-10, B-R-57: after the first of two orders the province is hostile again."""
    pikemen, out = troops("Astrid", "pikemen", "Home"), "move 1 infantry to Home"
    table = worn_siege(pikemen)
    table.month({"astrid": f"{out} also 1 pikemen to Mark"})
    assert table.castle() == (1, "astrid")
    table = worn_siege(pikemen)
    assert "B-ACT-14" in table.refusal("astrid", f"{out}\nmove 1 pikemen to Mark")


def test_besiegers_march_on_in_the_week_that_others_take_their_place():
    """B-WAR-05, B-WAR-10, B-R-55"""
    table = worn_siege(troops("Astrid", "pikemen", "Home", 3))
    table.step()
    table.month({"astrid": WAR + "march 3 infantry to Far\nmarch 3 pikemen to Mark"})
    assert (table.where("astrid"), table.castle()) == (["far"] * 3 + ["mark"] * 3, (1, "astrid"))


def test_a_garrison_is_free_in_the_week_that_the_besiegers_leave():
    """B-WAR-02, B-WAR-10: the attacker moves first, and Mark is then no hostile land."""
    table = before_castle(3, 1, troops("Torvald", "pikemen", "Far"))
    table.month(INVADE)
    answer = "march 1 archers to Far; march 1 pikemen to Mark"
    table.month({"astrid": WAR + "march all to Home"}, torvald=[answer])
    assert (table.weeks(), table.mp()) == ([(1, "Home"), (1, "Far"), (1, "Mark")], [3, 1, 1])


def test_the_receipt_says_when_a_siege_cannot_spare_a_march():
    """B-R-55"""
    table = worn_siege()
    for goal, is_held_back in (("Far", True), ("Home", False)):
        _, march = table.remarks("astrid", f"{WAR}march all to {goal}")
        assert ("the siege cannot spare" in march) == is_held_back


@pytest.mark.parametrize(("is_enemy", "castle"), [(True, (1, "astrid")), (False, (2, None))])
def test_handing_a_besieged_province_to_another_enemy_does_not_mend_its_castle(is_enemy, castle):
    """B-WAR-08, B-WAR-10, B-R-105"""
    wars = [{"attacker": "Astrid", "defender": "Sigrid"}] * is_enemy
    table = worn_siege(more={"wars": wars})
    table.step()
    table.month({"torvald": "offer Mark to Sigrid"}, dice=[20], proposals=["accept"])
    assert (table.province("mark").ruler, table.castle()) == ("sigrid", castle)
    assert table.holder() == (("astrid", "hold") if is_enemy else None)


def test_work_on_a_castle_stands_still_under_siege():
    """B-R-112: also where the siege gives no control of the province."""
    table = before_castle(3, 0, siege_neutralises="at_zero")
    table.month(INVADE | {"torvald": "fortify Mark"}, dice=[20, 6])
    table.until(5)
    assert [project.paid for project in table.state.projects] == [6]


def test_an_assault_straight_from_the_far_bank_is_fought_at_the_river():
    """B-BAT-03, B-R-60"""
    table = WarTable(GUNS, mark={"castle": 1, "rivers": ["Home"]})
    asked = table.month({"astrid": INVADE["astrid"] + "\nassault Mark"}, battles=[LOST])
    (prompt,) = (ENGLISH(q.prompt) for q in asked if q.topic == "battle-result")
    assert "river" in prompt


@pytest.mark.parametrize(("wars", "castle"), [("", (4, None)), ("Sigrid", (3, "astrid"))])
def test_a_siege_outlasts_a_change_of_ruler_only_at_war_with_the_new_one(wars, castle):
    """B-R-105"""
    more = {"wars": [{"attacker": "Astrid", "defender": wars}]} if wars else None
    table = before_castle(8, 1, level=4, more=more)
    table.month(INVADE)
    table.edit({"provinces.mark.castle.level": 3})
    assert table.castle() == (3, "astrid")
    table.edit({"phase": 1})
    table.play("referee", "cede Mark to Sigrid")
    assert table.castle() == castle
