"""Deployment, movement and locking, commanded on both sides."""

from tests.borgherre.battlefield import Battle


def test_worked_example_e5():
    """E5, B-BAT-04, B-BAT-15, B-BAT-16, B-BAT-27, B-BAT-29, B-R-68, B-R-71."""
    battle = Battle("knights", "archers infantry")
    battle.deploy("Knights 1 to c1", "Archers 1 to c3")
    battle.astrid("move", "move Knights 1 to c3")
    battle.bjorn("stationary", "shoot with Archers 1 at Knights 1", 5)
    battle.astrid("charge", "charge with Knights 1 against Archers 1", 8, 3)
    assert "may destroy 1 of the fleeing units" in battle.prompt("astrid", "pursuit")
    battle.astrid("pursuit", "pick Infantry 2")
    assert battle.attacks() == [
        ("2A", "D1", "A1", 4 + 1 - 4, "hit"),
        ("2B", "A1", "D1", 4 - 2, "rout"),
    ]
    assert battle.entries("run", "morale") == [("3A", "D1", "camp"), ("3C", "D1", "runs_on")]
    assert (battle.end.ending, battle.end.winner) == ("flight", "attacker")
    assert battle.hits() == {"A1": 1, "D1": 1}
    assert "Ridden down in the pursuit: Infantry 2." in battle.told()


def test_the_defender_deploys_first_in_his_home_row():
    """B-BAT-01, B-BAT-02, B-R-59."""
    battle = Battle("infantry", "archers infantry")
    assert (battle.question.seat, battle.question.topic) == ("bjørn", "battle-deploy")
    assert "a3, b3, c3, d3 and e3. (B-R-59)" in battle.refusal("bjørn", "deploy", "Archers 1 to c2")
    assert "at least one unit" in battle.refusal("bjørn", "deploy", "all to camp")
    battle.bjorn("deploy", "Archers 1 to e3")
    assert "▼Archers 1" in battle.told("astrid")
    assert "a1, b1, c1, d1 and e1" in battle.refusal("astrid", "deploy", "Infantry 1 to a3")
    battle.astrid("deploy", "all to a1")
    assert battle.places() == {"A1": "a1", "D1": "e3", "D2": "camp"}


def test_units_move_their_value_in_orthogonal_steps():
    """B-BAT-05, B-BAT-09, B-BAT-10, B-R-59: a camp touches its home row, and is no short cut."""
    battle = Battle("infantry cavalry archers", "infantry")
    battle.deploy("Infantry 1, Cavalry 2 to a1", "Infantry 1 to e3")
    assert battle.reach("astrid", "Infantry 1") == "b1 a2 camp"
    assert battle.reach("astrid", "Cavalry 2") == "b1 c1 d1 a2 b2 c2 a3 b3 camp"
    assert battle.reach("astrid", "Archers 3") == "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2"
    battle.astrid("move", "move Infantry 1 to a2, Cavalry 2 to camp and Archers 3 to d1")
    assert "open to it: c1 and e1" in battle.refusal(
        "astrid", "fall-back", "fall back Archers 3 to camp"
    )
    assert battle.places() == {"A1": "a2", "A2": "camp", "A3": "d1", "D1": "e3"}


def test_no_shot_goes_into_a_camp_or_out_of_one():
    """B-BAT-09, B-R-59."""
    battle = Battle("scouts", "archers infantry")
    battle.deploy("Scouts 1 to a1", "Infantry 2 to e3")
    battle.astrid("move", "move Scouts 1 to a3")
    battle.end_round()
    assert not {"battle-stationary", "battle-mobile"} & set(battle.asked)


def test_the_holder_picks_who_is_locked():
    """B-BAT-06, B-BAT-07, B-R-64."""
    battle = Battle("militia militia", "infantry pikemen archers")
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move all to c3")
    assert "At least 2 units must meet" in battle.refusal("bjørn", "meet", "meet with Infantry 1")
    battle.bjorn("meet", "meet with Infantry 1 and Pikemen 2")
    assert "cannot be chosen" in battle.refusal("bjørn", "move", "move Infantry 1 to b3")
    assert battle.having("locked") == "A1 A2 D1 D2"
    screened = battle.refusal("astrid", "melee", "attack with Militia 1 against Archers 3")
    assert "Choose among Bjørn's Infantry 1 and Bjørn's Pikemen 2" in screened


def test_no_more_are_locked_than_are_there_and_a_lock_ends_with_the_opponent():
    """B-R-64, B-BAT-07."""
    battle = Battle("militia militia", "levy infantry")
    battle.deploy("all to c1", "Levy 1 to c3, Infantry 2 to a3")
    battle.astrid("move", "move all to c3")
    battle.until("astrid", "melee")
    assert battle.having("locked") == "A1 A2 D1"
    battle.astrid("melee", "attack with Militia 1 against Levy 1", 9)
    battle.end_round()
    assert battle.having("locked") == ""


def test_entering_an_enemy_area_ends_the_move():
    """B-R-64."""
    battle = Battle("knights", "infantry")
    battle.deploy("all to c1", "all to c3")
    battle.bjorn("move", "move all to c2")
    assert battle.reach("astrid", "Knights 1") == "a1 b1 d1 e1 b2 c2 d2 camp"


def test_riders_may_evade_foot():
    """B-BAT-08, B-R-65."""
    battle = Battle("militia", "cavalry")
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move all to c3")
    battle.bjorn("meet", "evade with Cavalry 1")
    battle.bjorn("fall-back", "fall back Cavalry 1 to d3")
    assert not {"battle-melee", "battle-stationary"} & set(battle.asked)
    assert battle.places() == {"A1": "c3", "D1": "d3"}
    assert battle.having("locked") == ""


def test_riders_must_meet_riders():
    """B-BAT-08."""
    battle = Battle("militia knights", "cavalry")
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move all to c3")
    battle.until("astrid", "charge")
    assert "battle-meet" not in battle.asked
    assert battle.having("locked") == "A1 A2 D1"


def standstill(face):
    battle = Battle("infantry infantry", "infantry infantry")
    battle.deploy("Infantry 1 to a1, Infantry 2 to e1", "Infantry 1 to a3, Infantry 2 to e3")
    battle.roll(face)
    return battle


def test_an_even_stalemate_roll_lets_the_attacker_force_a_move():
    """B-BAT-33, B-R-78."""
    battle = standstill(8)
    assert battle.question.options == ("a3", "e3", "hand over")
    battle.astrid("area", "e3")
    assert "at least one" in battle.refusal("bjørn", "give-way", "move Infantry 2 to e3")
    battle.bjorn("give-way", "move Infantry 2 to e2")
    battle.end_round()
    assert battle.places()["D2"] == "e2"


def test_an_odd_stalemate_roll_lets_the_defender_force_a_move():
    """B-BAT-33."""
    battle = standstill(7)
    battle.bjorn("area", "a1")
    battle.astrid("give-way", "move Infantry 1 to camp")
    assert battle.places()["A1"] == "camp"


def test_nine_and_ten_end_the_battle_with_both_armies_in_place():
    """B-BAT-34, B-R-78."""
    for face in (9, 10):
        battle = standstill(face)
        assert (battle.end.ending, battle.end.winner) == ("stalemate", None)
        assert [unit.province for unit in battle.game.state.units.values()] == ["utvik"] * 4


def test_night_ends_a_battle_that_nothing_else_does():
    """B-R-78."""
    battle = Battle("infantry", "infantry", house="battle.most_rounds = 2")
    battle.deploy("all to a1", "all to e3")
    battle.astrid("move", "move all to b1")
    battle.astrid("move", "move all to a1")
    battle.bjorn("flight", "fight on")
    assert (battle.end.ending, battle.end.winner) == ("nightfall", None)
