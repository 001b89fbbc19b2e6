import pytest

from fiefdom import Game
from fiefdom.lab.demo import demo_game


def happenings(game):
    return {type(event).__name__ for event in game.events()}


def test_the_demo_has_wars_a_coup_a_new_kingdom_and_its_end():
    wanted = {"BattleFought", "LandTaken", "Crowned", "KingdomFounded", "Annexed"}
    assert wanted <= happenings(demo_game(Game.new("crown").rules))


@pytest.mark.parametrize("seed", range(5))
def test_stewards_make_war_and_coups_whatever_the_seed(seed):
    game = Game.new("crown", seed=seed)
    game.play(12)
    assert {"BattleFought", "CoupFought"} <= happenings(game)


def test_a_steward_leaves_a_seat_that_has_filed_alone():
    game = Game.new("crown", seed=1)
    game.file("heath", 'proclaim "I rule myself"')
    game.play(1)
    assert [filed.text for filed in game.history[1].orders if filed.seat == "heath"] == [
        'proclaim "I rule myself"'
    ]
