"""The four attack phases."""

import pytest

from tests.borgherre.battlefield import Battle, melee


def test_attacks_are_simultaneous_and_the_attacker_names_and_rolls_first():
    """B-BAT-11, B-BAT-12, B-BAT-30, B-R-68, B-R-74: 3 - 2 destroys on a 9, both ways."""
    battle = melee("militia", "militia")
    battle.astrid("melee", "attack with Militia 1 against Militia 1")
    named = "The attacker has named Astrid's Militia 1 against Bjørn's Militia 1."
    assert named in battle.prompt("bjørn", "melee")
    battle.bjorn("melee", "attack with Militia 1 against Militia 1")
    assert (
        battle.prompt("referee", "dice") == "Roll d9: Astrid's Militia 1 fights Bjørn's Militia 1."
    )
    battle.roll(9, 9)
    assert (battle.end.ending, battle.end.winner) == ("both_beaten", "defender")
    assert battle.hits() == {}


def test_a_unit_attacks_just_one_enemy():
    """B-BAT-12."""
    battle = melee("militia", "levy levy", meeting="Levy 1, Levy 2")
    twice = "attack with Militia 1 against Levy 1 and Militia 1 against Levy 2"
    assert "named twice. Name it once. (B-BAT-12)" in battle.refusal("astrid", "melee", twice)


@pytest.mark.parametrize(("option", "diagonal"), [("", False), ("diagonal_fire = true", True)])
def test_stationary_fire_reaches_one_area(option, diagonal):
    """B-BAT-13, B-R-59."""
    battle = Battle("militia militia militia", "archers", option=option)
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move Militia 1 to c2 and Militia 2 to b2")
    allowed = battle.refusal("bjørn", "stationary", "shoot with Archers 1 at Militia 3")
    assert "Choose among" in allowed
    assert "Militia 1" in allowed
    assert ("Militia 2" in allowed) == diagonal


def test_a_unit_that_moved_shoots_last():
    """B-BAT-13, B-BAT-19, B-R-71: hit in 2A, the archers shoot with 2 in 2D."""
    battle = Battle("archers", "archers")
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move all to c2")
    battle.bjorn("stationary", "shoot with all at Archers 1", 3)
    battle.astrid("mobile", "shoot with all at Archers 1", 1)
    assert battle.attacks() == [("2A", "D1", "A1", 4 - 2, "hit"), ("2D", "A1", "D1", 2 - 2, "miss")]


def test_stationary_fire_into_a_melee_strikes_a_friend_of_the_opponents_choice():
    """B-BAT-14, B-R-67: at 4 - 2 a 1 misses, and at 4 - 4 the 4 is no fall-back."""
    battle = Battle("militia", "infantry elite_infantry archers")
    battle.deploy("all to c1", "Infantry 1, Elite Infantry 2 to c3, Archers 3 to d3")
    battle.astrid("move", "move all to c3")
    battle.bjorn("meet", "meet with Infantry 1, Elite Infantry 2")
    battle.bjorn("stationary", "shoot with Archers 3 at Militia 1")
    battle.astrid("stray", "pick Elite Infantry 2", 1, 4)
    assert battle.attacks() == [("2A", "D3", "A1", 2, "miss"), ("2A", "D3", "D2", 0, "miss")]


def test_stationary_fire_in_ones_own_area_is_safe():
    """B-BAT-14."""
    battle = melee("militia", "infantry archers", meeting="Infantry 1")
    battle.bjorn("stationary", "shoot with Archers 2 at Militia 1", 1)
    battle.end_round()
    assert battle.attacks() == [("2A", "D2", "A1", 2, "miss")]


def test_mobile_fire_into_a_melee_strikes_the_friend_too():
    """B-BAT-19, B-R-67."""
    battle = Battle("militia archers", "infantry")
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move Militia 1 to c3 and Archers 2 to c2")
    battle.astrid("mobile", "shoot with Archers 2 at Infantry 1", 1, 3)
    assert battle.attacks() == [("2D", "A2", "D1", 4 - 3, "miss"), ("2D", "A2", "A1", 4 - 2, "hit")]
    assert battle.hits()["A1"] == 1


@pytest.mark.parametrize(("option", "extra"), [("", False), ("last_shot_extra = true", True)])
def test_the_last_shot_takes_the_place_of_melee(option, extra):
    """B-BAT-15, B-BAT-17, B-R-66."""
    battle = melee("militia", "archers", option=option)
    battle.bjorn("stationary", "shoot with Archers 1 at Militia 1", 1)
    battle.end_round()
    assert (("bjørn", "battle-melee") in battle.asked_of) == extra
    battle.asked_of.clear()
    battle.until("bjørn", "melee")
    assert "battle-stationary" not in battle.asked


def test_a_charge_needs_a_move_and_leaves_the_charger_locked():
    """B-BAT-16, B-BAT-17."""
    battle = melee("knights", "elite_infantry")
    battle.astrid("charge", "charge with all against Elite Infantry 1", 1)
    battle.end_round()
    assert ("astrid", "battle-melee") not in battle.asked_of
    assert battle.having("locked") == "A1 D1"
    battle.astrid("melee", "attack with all against Elite Infantry 1", 1)
    assert [attack[::3] for attack in battle.attacks()] == [("2B", 6 - 4), ("2C", 4 - 4)]
    assert battle.asked.count("battle-charge") == 1


def test_an_unlocked_unit_that_joins_the_melee_is_locked():
    """B-BAT-18."""
    battle = melee("militia", "infantry pikemen", meeting="Infantry 1")
    battle.bjorn("melee", "attack with Pikemen 2 against Militia 1", 1)
    assert battle.having("locked") == "A1 D1 D2"


@pytest.mark.parametrize(
    ("face", "result"),
    list(enumerate(["miss"] * 2 + ["fall_back"] + ["hit"] * 4 + ["rout", "destroyed"], 1)),
)
def test_each_face_at_plus_one(face, result):
    """B-BAT-20, B-R-68."""
    battle = melee("knights", "infantry")
    battle.astrid("melee", "attack with all against Infantry 1", face)
    if result == "rout":
        battle.roll(1)
    assert battle.attacks() == [("2C", "A1", "D1", 4 - 3, result)]


@pytest.mark.parametrize(
    ("kind", "option", "survives"),
    [
        ("scouts", "", 0),
        ("infantry", "", 1),
        ("levy", "", 2),
        ("scouts", "even_tracks = true", 1),
        ("levy", "even_tracks = true", 1),
    ],
)
def test_hits_add_up_until_the_track_ends(kind, option, survives):
    """B-R-46, B-R-71: a 5 hits at every difference from 0 up."""
    for blows in filter(None, (survives, survives + 1)):
        battle = melee("militia " * blows, kind, option=option)
        battle.astrid("melee", f"attack with all against {kind} 1", *[5] * blows)
        assert battle.hits().get("D1") == (blows if blows == survives else None)


@pytest.mark.parametrize(
    ("option", "result"), [("", "fall_back"), ('missile_fall_back = "miss"', "miss")]
)
def test_a_defending_shooter_falls_back_on_its_own_roll(option, result):
    """B-R-70: at 4 - 3, on a 3."""
    battle = Battle("infantry", "archers", option=option)
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move all to c2")
    battle.bjorn("stationary", "shoot with all at Infantry 1", 3)
    battle.end_round()
    assert battle.attacks() == [("2A", "D1", "A1", 1, result)]
    assert (battle.places()["D1"] != "c3") == (result == "fall_back")


def test_a_blessing_adds_one_at_every_step():
    """B-R-46: knights with one hit charge with 4, and 5 when blessed."""
    battle = melee(
        "knights", "infantry", edits={"units.astrid-1.blessed": True, "units.astrid-1.hits": 1}
    )
    battle.astrid("charge", "charge with all against Infantry 1", 1)
    assert battle.attacks() == [("2B", "A1", "D1", 4 + 1 - 3, "miss")]
    assert "5-3 = +2 (blessed)" in battle.told()


def test_undead_neither_rout_nor_fall_back():
    """B-R-87: 3 - 3 routs on a 9, and 3 - 2 falls back on a 3."""
    battle = melee("militia", "undead")
    battle.astrid("melee", "attack with all against Undead 1")
    battle.bjorn("melee", "attack with all against Militia 1", 9, 3)
    battle.end_round()
    assert [attack[3:] for attack in battle.attacks()] == [(0, "firm_hit"), (1, "firm_miss")]
    assert (battle.places()["D1"], battle.hits()["D1"]) == ("c3", 1)


def test_a_stray_shot_threatens_only_friends_locked_in_the_targets_area():
    """B-BAT-14, B-R-67: the Elite Infantry stands idle in c3, so there is no choice to make."""
    battle = Battle("militia", "infantry elite_infantry archers")
    battle.deploy("all to c1", "Infantry 1, Elite Infantry 2 to c3, Archers 3 to d3")
    battle.astrid("move", "move all to c3")
    battle.bjorn("meet", "meet with Infantry 1")
    battle.bjorn("stationary", "shoot with Archers 3 at Militia 1", 1, 1)
    battle.end_round()
    assert ("astrid", "battle-stray") not in battle.asked_of
    assert [attack[2] for attack in battle.attacks()] == ["A1", "D1"]
