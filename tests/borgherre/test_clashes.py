"""Who fights whom on the map, and where the beaten go."""

import pytest

from fiefdom.core.wording import ENGLISH
from tests.borgherre.war_table import WAR, WarTable, land, troops

FOOT = troops("Astrid", "infantry", "Home")
GUARD = troops("Torvald", "archers", "Mark")
FAR = land("Far", "Torvald", "Mark")
INVADE = {"astrid": WAR + "march all to Mark"}
WON, LOST = "winner attacker", "winner defender"


def allied(*pairs):
    return {"alliances": [{"regents": pair.split()} for pair in pairs]}


def test_the_battle_comes_after_both_have_moved():
    """B-WAR-02: a defender who marches off is not caught."""
    table = WarTable(FOOT, GUARD, lands=[FAR])
    table.month(INVADE, torvald=["march all to Far"])
    assert (table.battles(), table.holder()) == ([], ("astrid", "hold"))


def test_a_beaten_attacker_goes_back_for_nothing():
    """B-BAT-31, B-R-77"""
    table = WarTable(FOOT, GUARD, lands=[land("Other", "Astrid", "Mark")])
    asked = table.month(INVADE, battles=[LOST])
    assert (table.where("astrid"), table.where("torvald")) == (["home"], ["mark"])
    assert (table.mp(), table.holder()) == ([2], None)
    assert "Astrid retreats from Mark to Home with Infantry 1" in table.told("astrid")
    assert "retreats" not in [question.topic for question in asked]


@pytest.mark.parametrize("refuge", [True, False])
def test_an_attacker_whose_way_back_is_hostile_retreats_as_a_defender(refuge):
    """B-R-77"""
    lands = [FAR, land("Other", "Astrid" if refuge else "Sigrid", "Far")]
    table = WarTable(FOOT | {"kind": "cavalry"}, GUARD | {"province": "Far"}, lands=lands)
    table.month({"astrid": WAR + "march all to Far"}, battles=[LOST])
    assert table.where("astrid") == (["other"] if refuge else [])


def test_a_beaten_defender_picks_an_own_or_allied_neighbour():
    """B-BAT-32"""
    lands = [
        FAR,
        land("Ally", "Sigrid", "Mark"),
        land("Wild", None, "Mark"),
        land("Peak", "Torvald", "Mark", terrain="impassable_mountains"),
    ]
    table = WarTable(FOOT, GUARD, lands=lands, more=allied("Torvald Sigrid"))
    asked = table.month(INVADE, battles=[WON], retreats=["Ally"])
    assert [set(q.options) for q in asked if q.topic == "retreats"] == [{"Far", "Ally"}]
    assert (table.where("torvald"), table.purse("torvald")[0]) == (["ally"], 20)


def test_a_beaten_defender_with_nowhere_to_go_is_destroyed():
    """B-BAT-32"""
    table = WarTable(FOOT, GUARD, lands=[land("Neutral", "Sigrid", "Mark")])
    table.month(INVADE, battles=[WON])
    assert table.units("torvald") == []
    assert "With nowhere to go" in table.told()


@pytest.mark.parametrize(("caster", "after"), [("Torvald", ["far"]), ("Sigrid", [])])
def test_no_retreat_goes_through_anothers_fog(caster, after):
    """B-R-84, B-R-110"""
    source = {"province": "Far", "kind": "source", "owner": caster, "level": 5}
    regents = {caster: {"rituals": ["warding"]}}
    table = WarTable(FOOT, GUARD, lands=[FAR], regents=regents, more={"holdings": [source]})
    table.month(INVADE | {caster.lower(): "cast warding on Far check 20"}, battles=[WON])
    assert table.where("torvald") == after


def test_after_a_stalemate_both_stay_until_one_attacks():
    """B-BAT-34, B-R-51"""
    table = WarTable(FOOT, GUARD, lands=[FAR])
    table.month(INVADE, battles=["stalemate"])
    assert (table.where("astrid"), table.where("torvald")) == (["mark"], ["mark"])
    assert table.holder() is None
    table.month({"torvald": "attack in Mark"}, failing=["B-R-50"])
    weeks = ["carry on", "attack again in Mark"]
    table.month({"astrid": WAR}, torvald=weeks, battles=["stalemate"])
    assert table.battles() == [("Mark", "Torvald", "Astrid")]


def test_marching_into_a_standoff_reopens_it():
    """B-BAT-34, B-R-108"""
    table = WarTable(FOOT, GUARD, GUARD | {"province": "Far"}, lands=[FAR])
    weeks = ["carry on", "march all from Far to Mark"]
    table.month(INVADE, torvald=weeks, battles=["stalemate", WON])
    assert table.battles() == [("Mark", "Astrid", "Torvald"), ("Mark", "Torvald", "Astrid")]
    assert (table.where("astrid"), table.province("mark").standoff) == (["home"], False)


def test_a_standoff_ends_when_one_side_leaves():
    """B-BAT-34"""
    table = WarTable(FOOT, GUARD, lands=[FAR])
    table.month(INVADE, torvald=["carry on", "march all to Far"], battles=["stalemate"])
    assert (table.province("mark").standoff, table.holder()) == (False, ("astrid", "hold"))


@pytest.mark.parametrize(("guards", "attacker"), [(1, "Astrid"), (0, "Torvald")])
def test_the_side_that_entered_last_attacks(guards, attacker):
    """B-R-51, B-R-108: reinforcements do not make the defender an attacker."""
    table = WarTable(FOOT, GUARD | {"count": guards}, GUARD | {"province": "Far"}, lands=[FAR])
    table.month(INVADE, torvald=["march all from Far to Mark"], battles=["stalemate"])
    assert table.battles()[0][1] == attacker


def test_a_river_and_a_fortified_holding_reach_the_battlefield():
    """B-ACT-20, B-R-60"""
    walls = {"province": "Mark", "kind": "law", "owner": "Torvald", "level": 3, "fortified": True}
    table = WarTable(FOOT, GUARD, mark={"rivers": ["Home"]}, more={"holdings": [walls]})
    asked = table.month(
        INVADE, battles=["stalemate", "stalemate"], torvald=["carry on", "attack in Mark"]
    )
    first, second = (ENGLISH(q.prompt) for q in asked if q.topic == "battle-result")
    assert ("river" in first, "river" in second) == (True, False)
    assert [battle.fort for battle in table.happened("BattleJoined")] == [3, 0]


@pytest.mark.parametrize(("healing", "hits"), [("one_a_turn", 1), ("after_battle", 0)])
def test_hits_outlast_the_battle(healing, hits):
    """B-R-47"""
    table = WarTable(FOOT, GUARD, healing=healing)
    table.month(INVADE, battles=[WON + "; hit Astrid's Infantry 1"])
    assert table.state.units["astrid-1"].hits == hits


def test_an_ally_comes_on_filed_orders_and_pools_his_units():
    """B-R-51, B-R-104"""
    lands = [land("Ally", "Sigrid", "Mark")]
    helper = troops("Sigrid", "pikemen", "Ally")
    table = WarTable(FOOT, GUARD, helper, lands=lands, more=allied("Torvald Sigrid"))
    asked = table.month(INVADE | {"sigrid": "march all to Mark"}, battles=[WON])
    (battle,) = table.happened("BattleJoined")
    assert (battle.defender, len(battle.defenders)) == ("Torvald", 2)
    assert table.where("torvald") == table.where("sigrid") == ["ally"]
    assert "sigrid" not in [question.seat for question in asked]


@pytest.mark.parametrize("torn", [False, True])
def test_an_ally_defends_alone_unless_she_is_the_invaders_too(torn):
    """B-R-107"""
    treaties = allied("Torvald Sigrid", *["Astrid Sigrid"] * torn)
    table = WarTable(FOOT, troops("Sigrid", "pikemen", "Mark"), more=treaties)
    table.month(INVADE, battles=[] if torn else [LOST])
    assert table.holder() == (("astrid", "hold") if torn else None)


def test_an_ally_needs_her_own_declaration_to_invade():
    """B-ACT-25, B-R-107"""
    table = WarTable(FOOT, troops("Sigrid", "pikemen", "Home"), GUARD, more=allied("Astrid Sigrid"))
    table.month({"astrid": WAR, "sigrid": "march all to Mark"}, failing=["B-ACT-25"])
    table.month(INVADE | {"sigrid": WAR + "march all to Mark"}, battles=[LOST])
    assert len(table.happened("BattleJoined")[0].attackers) == 2
    assert table.where("astrid") == table.where("sigrid") == ["home"]


def _three_sides():
    lands = [FAR, land("Third", "Sigrid", "Mark")]
    table = WarTable(FOOT, GUARD, troops("Sigrid", "pikemen", "Third"), lands=lands)
    table.post("sigrid", WAR + "march all to Mark")
    return table


def test_three_sides_fight_in_pairs_by_arrival():
    """B-R-51"""
    table = _three_sides()
    table.month(INVADE, battles=["stalemate", LOST])
    assert table.battles() == [("Mark", "Astrid", "Torvald"), ("Mark", "Sigrid", "Torvald")]
    assert (table.where("astrid"), table.where("sigrid")) == (["mark"], ["third"])


def test_the_referee_can_pick_who_fight_first():
    """B-R-51"""
    table = _three_sides()
    table.month(INVADE, sides=["Sigrid - Torvald"], battles=[WON])
    assert table.battles() == [("Mark", "Sigrid", "Torvald")]


@pytest.mark.parametrize(("call", "loyalty"), [("yes", "strong"), ("no", "average")])
def test_a_major_victory_raises_loyalty_everywhere(call, loyalty):
    """B-LOY-07, B-R-28"""
    table = WarTable(FOOT, GUARD, lands=[land("Other", "Astrid", "Home")])
    table.month(INVADE, battles=[WON], victories=[call])
    table.until(1)
    assert [table.province(id).loyalty for id in ("home", "other")] == [loyalty] * 2
    assert table.province("mark").loyalty == "average"


def test_one_major_victory_a_turn():
    """B-R-28"""
    table = WarTable(FOOT, GUARD, home={"loyalty": "weak"}, lands=[FAR])
    asked = table.month({"astrid": WAR + "march all to Far"}, battles=[WON, WON], victories=["yes"])
    assert [question.topic for question in asked].count("victories") == 1
    table.until(1)
    assert table.province("home").loyalty == "average"


def test_looters_are_fought_without_a_war_and_vanish_when_beaten():
    """B-R-21"""
    table = WarTable(FOOT, troops(None, "merc_warriors", "Home", 2))
    table.month()
    table.month({"astrid": "attack the looters in Home"}, battles=[WON])
    assert (table.units("outlaws"), table.state.wars, table.mp()) == ([], [], [])
    assert "scatters for good" in table.told()


def test_looters_can_be_attacked_in_a_war_move_by_troops_sent_there():
    """B-R-21"""
    lands = [land("Other", "Astrid", "Home")]
    table = WarTable(FOOT, troops(None, "merc_warriors", "Other"), lands=lands)
    weeks = ["carry on", "march all to Other; attack in Other"]
    table.month({"astrid": WAR}, astrid=weeks, battles=[LOST])
    assert (table.where("astrid"), table.where("outlaws")) == (["home"], ["other"])


def test_a_war_on_the_outlaws_opens_land_without_a_ruler():
    """B-R-103"""
    table = WarTable(FOOT, troops(None, "militia", "Wild"), lands=[land("Wild", None, "Home")])
    table.month({"astrid": "march all to Wild"}, failing=["B-ACT-25"])
    post = "declare war on the outlaws\nmarch all to Wild\noccupy Wild"
    table.month({"astrid": post}, battles=[WON], annexations=["yes"])
    assert (table.mp(), table.province("wild").ruler) == ([2], "astrid")


def test_a_non_player_regent_is_not_asked_for_moves_and_the_referee_picks_his_retreat():
    """B-R-102"""
    lands = [FAR, land("Other", "Torvald", "Mark")]
    table = WarTable(FOOT, GUARD, lands=lands, regents={"Torvald": {"npc": True, "gb": 0}})
    asked = table.month(INVADE, battles=[WON], retreats=["Other"])
    assert {q.seat for q in asked if q.topic in ("moves", "retreats")} == {"referee"}
    assert table.where("torvald") == ["other"]
