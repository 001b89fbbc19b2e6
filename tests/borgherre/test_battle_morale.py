"""Falling back, routs, flight, pursuit and surrender."""

import pytest

from tests.borgherre.battlefield import Battle, melee


def test_falling_back_is_never_forward_nor_among_enemies():
    """B-BAT-21, B-R-72."""
    battle = Battle("militia militia", "infantry")
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move Militia 1 to b2 and Militia 2 to c2")
    battle.bjorn("move", "move all to c2")
    battle.bjorn("melee", "attack with all against Militia 2", 1)
    refusal = battle.refusal("bjørn", "fall-back", "fall back Infantry 1 to c1")
    assert "open to it: d2 and c3. (B-BAT-21)" in refusal
    battle.bjorn("fall-back", "fall back Infantry 1 to d2")
    assert battle.places()["D1"] == "d2"
    assert battle.having("locked") == ""


@pytest.mark.parametrize(("option", "area"), [("", "camp"), ("fall_back_to_camp = false", None)])
def test_a_unit_that_is_hemmed_in_is_destroyed(option, area):
    """B-BAT-22, B-R-72: 3 - 3 falls back on a 4."""
    battle = Battle("cavalry cavalry", "infantry infantry", option=option)
    battle.deploy("all to a1", "Infantry 1 to a3, Infantry 2 to e3")
    battle.astrid("move", "move Cavalry 1 to a3 and Cavalry 2 to b3")
    battle.bjorn("melee", "attack with Infantry 1 against Cavalry 1", 4)
    battle.end_round()
    assert battle.places().get("D1") == area


@pytest.mark.parametrize(("option", "may"), [("", True), ("free_disengage = false", False)])
def test_any_unit_may_choose_to_fall_back(option, may):
    """B-R-65."""
    battle = melee("militia", "infantry", option=option)
    battle.end_round()
    assert ("battle-fall-back" in battle.asked) == may


def routed_in_c2(kind, face):
    """Knights charge the unit in c2, and `face` routs it."""
    battle, unit = Battle("knights", f"{kind} infantry"), f"{kind.replace('_', ' ')} 1"
    battle.deploy("all to c1", f"{unit} to c3, Infantry 2 to e3")
    battle.bjorn("move", f"move {unit} to c2")
    battle.astrid("move", "move Knights 1 to c2")
    battle.astrid("charge", f"charge with Knights 1 against {unit}", face)
    return battle


@pytest.mark.parametrize(
    ("kind", "routs_on", "passes"),
    [("elite_infantry", 8, 3), ("infantry", 7, 2), ("levy", 7, 1)],
)
def test_morale_passes_by_its_grade(kind, routs_on, passes):
    """B-BAT-24, B-BAT-25, B-R-68."""
    for face in range(passes, min(passes + 1, 3) + 1):
        battle = routed_in_c2(kind, routs_on)
        battle.roll(face)
        assert battle.having("routed") == ("" if face == passes else "D1")


def test_a_routed_unit_runs_at_its_own_move_and_stays_in_camp_until_it_rallies():
    """B-BAT-23, B-BAT-24, B-R-73."""
    battle = routed_in_c2("infantry", 7)
    battle.roll(3)
    assert (battle.places()["D1"], battle.having("locked")) == ("c3", "")
    for area, face in (("b2", 3), ("c2", 2)):
        battle.astrid("move", f"move Knights 1 to {area}")
        assert "Able: Infantry 2." in battle.prompt("bjørn", "move")
        battle.roll(face)
        assert battle.places()["D1"] == "camp"
    assert "Able: Infantry 1 and Infantry 2." in battle.prompt("bjørn", "move")


def test_a_rout_goes_round_the_enemy_by_the_lower_column():
    """B-R-73."""
    battle = Battle("knights cavalry", "infantry infantry")
    battle.deploy("all to c1", "Infantry 1 to c3, Infantry 2 to e3")
    battle.astrid("move", "move Cavalry 2 to b3")
    battle.bjorn("move", "move Infantry 1 to c2")
    battle.astrid("move", "move Knights 1 to c2 and Cavalry 2 to c3")
    battle.astrid("charge", "charge with Knights 1 against Infantry 1", 7, 3)
    assert battle.places()["D1"] == "b2"


def test_a_routed_unit_with_no_way_to_camp_is_destroyed():
    """B-BAT-23: 4 + 1 - 2 routs on a 6."""
    battle = Battle("militia infantry", "elite_infantry militia militia")
    battle.deploy("Militia 1 to a1, Infantry 2 to e1", "all to a3")
    battle.astrid("move", "move Militia 1 to a3")
    battle.bjorn("meet", "meet with Elite Infantry 1")
    battle.bjorn("move", "move Militia 2 to a2 and Militia 3 to b3")
    battle.bjorn("melee", "attack with Elite Infantry 1 against Militia 1", 6)
    battle.end_round()
    assert [entry[:2] for entry in battle.entries("cut_off")] == [("3A", "A1")]
    assert "A1" not in battle.hits()


def flight(attackers, defenders, on_field, option=""):
    battle = Battle(attackers, defenders, option=option)
    battle.deploy("all to a1", f"{on_field} to e3")
    battle.astrid("move", "move all to b1")
    battle.bjorn("flight", "flee")
    return battle


def test_a_fleeing_side_keeps_only_its_camp():
    """B-BAT-26, B-BAT-28, B-BAT-30, B-R-74: the attacker is asked first."""
    battle = flight("infantry", "infantry archers", "Infantry 1")
    assert [seat for seat, topic in battle.asked_of if topic == "battle-flight"] == [
        "astrid",
        "bjørn",
    ]
    assert (battle.end.ending, battle.end.winner) == ("flight", "attacker")
    assert set(battle.hits()) == {"A1", "D2"}


@pytest.mark.parametrize(("option", "riders"), [("", True), ("pursuit_foot_only = true", False)])
def test_four_riders_against_two_destroy_two(option, riders):
    """B-BAT-29, B-R-75."""
    defenders = "levy cavalry cavalry infantry infantry infantry"
    battle = flight("cavalry " * 4, defenders, "Levy 1", option)
    three = "pick Infantry 4, Infantry 5, Infantry 6"
    assert "at most 2 units" in battle.refusal("astrid", "pursuit", three)
    assert ("Cavalry 2" in battle.prompt("astrid", "pursuit")) == riders
    battle.astrid("pursuit", "pick Infantry 4 and Infantry 5")
    assert [unit for unit in battle.hits() if unit[0] == "D"] == ["D2", "D3", "D6"]


def test_when_both_are_in_camp_the_defender_holds_and_nobody_pursues():
    """B-BAT-27, B-R-74."""
    battle = Battle("infantry", "knights")
    battle.deploy("all to a1", "all to a3")
    battle.astrid("move", "move all to camp")
    battle.bjorn("move", "move all to camp")
    assert (battle.end.ending, battle.end.winner) == ("both_beaten", "defender")
    assert set(battle.hits()) == {"A1", "D1"}


def offered():
    battle = Battle("knights", "infantry archers")
    battle.deploy("all to a1", "all to e3")
    battle.astrid("move", "move all to b1")
    assert "at most the 20 GB" in battle.refusal("bjørn", "flight", "surrender paying 21 gb")
    battle.bjorn("flight", "surrender paying 3 gb yielding Archers 2")
    return battle


def test_accepted_terms_move_gold_and_units_and_spare_the_rest():
    """B-BAT-26, B-R-76."""
    battle = offered()
    realms = battle.game.state.realms
    before = realms["astrid"].gb, realms["bjørn"].gb
    battle.astrid("terms", "accept")
    state = battle.game.state
    assert (state.realms["astrid"].gb, state.realms["bjørn"].gb) == (before[0] + 3, before[1] - 3)
    assert {id: unit.kind for id, unit in state.units.items()} == {
        "astrid-1": "knights",
        "astrid-2": "archers",
        "bjørn-1": "infantry",
    }
    assert (battle.end.ending, battle.end.winner) == ("surrender", "attacker")


def test_unanswered_terms_are_flight():
    """B-R-76."""
    battle = offered()
    battle.astrid("terms", battle.question.default)
    assert battle.end.ending == "flight"
    assert set(battle.hits()) == {"A1"}
    assert "offered by Bjørn are refused" in battle.told()
