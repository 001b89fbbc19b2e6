"""Features on the field."""

import pytest

from tests.borgherre.battlefield import Battle


def held(attackers, defenders, features, **setting):
    battle = Battle(attackers, defenders, **setting)
    battle.bjorn("features", f"place {features}")
    battle.deploy("all to c1", "all to c3")
    return battle


@pytest.mark.parametrize(
    ("terrain", "feature"),
    [
        ("forest", "woods"),
        ("hills", "hill"),
        ("low_mountains", "cliff"),
        ("high_mountains", "cliff"),
        ("swamp", "bog"),
        ("tundra", "bog"),
    ],
)
def test_the_terrain_gives_its_feature(terrain, feature):
    """B-BAT-03."""
    battle = Battle("infantry", "infantry", terrain=terrain)
    assert f"Where do you place: {feature}?" in battle.prompt("bjørn", "features")


@pytest.mark.parametrize(
    "setting",
    [{"terrain": "desert"}, {"terrain": "hills", "fort": 2, "option": "battle_terrain = false"}],
)
def test_a_field_without_features(setting):
    """B-BAT-03, B-R-60."""
    assert Battle("infantry", "infantry", **setting).question.topic == "battle-deploy"


def test_the_defender_places_one_of_each_in_his_two_rows():
    """B-R-60, B-R-62."""
    battle = Battle("infantry", "infantry", terrain="forest", fort=2, river=True)
    river = "river at a2 closing south"
    for answer, reason in {
        "fort at c3": "once: fort, woods and river",
        f"fort at c2, woods at b3, {river}": "home row",
        f"fort at c3, woods at c3, {river}": "an area of its own",
        f"fort at c3, woods at c1, {river}": "row 2 or row 3",
        "fort at c3, woods at b3, river at a2": "closes one side",
    }.items():
        assert reason in battle.refusal("bjørn", "features", f"place {answer}")
    battle.bjorn("features", f"place fort at c3, woods at b3, {river}")
    assert all(caption in battle.told() for caption in ("c3 fort", "b3 woods", "a2 river"))


@pytest.mark.parametrize(("level", "defence"), [(2, 3 + 1), (5, 5)])
def test_a_fort_raises_defence_and_stops_riders(level, defence):
    """B-R-61."""
    battle = held("militia knights", "infantry", "fort at c3", fort=level)
    assert "c3" not in battle.reach("astrid", "Knights 2")
    battle.astrid("move", "move Militia 1 to c3")
    battle.astrid("melee", "attack with all against Infantry 1", 1)
    assert battle.attacks()[0][3] == 3 - defence


def test_a_garrison_takes_the_hit_but_not_the_rout_or_fall_back():
    """B-R-61: 3 - 3 routs on a 9, and 3 - 2 falls back on a 3."""
    battle = held("militia", "militia", "fort at c3", fort=1)
    battle.astrid("move", "move all to c3")
    battle.astrid("melee", "attack with all against Militia 1")
    battle.bjorn("melee", "attack with all against Militia 1", 9, 3)
    battle.end_round()
    assert (battle.places()["D1"], battle.hits()["D1"], battle.having("routed")) == ("c3", 1, "")


@pytest.mark.parametrize(
    ("features", "setting"),
    [("fort at c3", {"fort": 5}), ("cliff at c3 closing west", {"terrain": "low_mountains"})],
)
def test_artillery_ignores_defensive_terrain(features, setting):
    """B-UNIT-01, B-R-49: 5 - 3 routs on an 8."""
    battle = held("artillery", "infantry", features, **setting)
    battle.astrid("move", "move all to c2")
    battle.astrid("mobile", "shoot with all at Infantry 1", 8, 1)
    assert battle.attacks() == [("2D", "A1", "D1", 5 - 3, "rout")]


def test_a_river_closes_one_side_both_ways():
    """B-R-62."""
    battle = held("knights", "infantry", "river at c2 closing north", river=True)
    assert "c3" not in battle.reach("astrid", "Knights 1")
    assert battle.reach("bjørn", "Infantry 1") == "b3 d3 camp"


def test_a_cliff_serves_those_who_hold_it():
    """B-R-62: no charge and no shot, and +1 to the holder's defence and melee."""
    battle = held(
        "knights archers", "infantry", "cliff at c3 closing west", terrain="low_mountains"
    )
    battle.astrid("move", "move Knights 1 to c3 and Archers 2 to c2")
    battle.astrid("melee", "attack with all against Infantry 1")
    battle.bjorn("melee", "attack with all against Knights 1", 1, 1)
    battle.end_round()
    assert [attack[3] for attack in battle.attacks()] == [4 - (3 + 1), 3 + 1 - 4]
    assert not {"battle-charge", "battle-mobile"} & set(battle.asked)


@pytest.mark.parametrize(
    ("terrain", "feature", "melee", "missile"),
    [("hills", "hill", 1, 1), ("forest", "woods", 0, 1), ("swamp", "bog", 0, 0)],
)
def test_hill_woods_and_bog(terrain, feature, melee, missile):
    """B-R-63."""
    battle = held("knights archers", "infantry", f"{feature} at c3", terrain=terrain)
    battle.astrid("move", "move Knights 1 to c3 and Archers 2 to c2")
    battle.astrid("melee", "attack with all against Infantry 1", 1)
    battle.astrid("mobile", "shoot with all at Infantry 1", 1, 1)
    assert [attack[3] for attack in battle.attacks()[:2]] == [4 - 3 - melee, 4 - 3 - missile]
    assert "battle-charge" not in battle.asked


@pytest.mark.parametrize(("terrain", "feature"), [("forest", "woods"), ("swamp", "bog")])
def test_woods_and_bog_stop_all_but_scouts(terrain, feature):
    """B-R-63, B-R-49, B-UNIT-14."""
    battle = held("cavalry scouts", "infantry", f"{feature} at c2", terrain=terrain)
    assert "c2" in battle.reach("astrid", "Cavalry 1")
    assert "c3" not in battle.reach("astrid", "Cavalry 1")
    assert "c3" in battle.reach("astrid", "Scouts 2")


@pytest.mark.parametrize(("edge", "cut_off"), [("east", "d2"), ("west", "b2"), ("north", "c3")])
def test_a_river_closes_the_side_that_the_defender_names(edge, cut_off):
    """B-R-62: no other way leads there in a move of 2."""
    battle = Battle("militia", "militia", river=True)
    battle.bjorn("features", f"place river at c2 closing {edge}")
    battle.deploy("all to c1", "all to a3")
    battle.astrid("move", "move all to c2")
    battle.end_round()
    reach = battle.reach("astrid", "Militia 1").split()
    assert {"b2", "c1", "c3", "d2"} - set(reach) == {cut_off}
