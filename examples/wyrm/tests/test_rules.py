"""Typed dice fix each outcome: the wyrm's d6 first, then any fight's 2d6."""

import pytest

from fiefdom import Game, Refusal, report


def valley(house="", **posts):
    game = Game.new("wyrm", seats=2, seed=1, house=house)
    for seat, post in posts.items():
        assert game.file(seat, post).problems == []
    return game


@pytest.mark.parametrize(("mood", "wakes"), [(3, False), (4, True)])
def test_w3_offerings_must_meet_the_die_and_the_pairs_of_flocks(mood, wakes):
    game = valley(ashdale="offer 2", birkdale="offer 3")
    game.resolve(dice=[mood])
    assert (game.waiting, game.state.hoard) == (wakes, 10 + 2 + 3)


def test_w4_bait_turns_the_wyrm_on_a_better_giver():
    game = valley(ashdale="offer 1\nbait Birkdale with 2 gold", birkdale="offer 2\nbuy 1 flock")
    game.resolve(dice=[6])
    assert [question.seat for question in game.questions] == ["birkdale"]
    game.answer("wyrm", "hide")
    assert game.state.dales["birkdale"].flocks == 2 + 1 - 2
    assert "for bait" not in report(game, "birkdale")


@pytest.mark.parametrize(
    ("luck", "gold", "flocks", "hoard"),
    [([4, 5], 8 - 6 + 11 + 2 + 2, 2, 0), ([4, 4], 8 - 6 + 2, 0, 11)],
)
def test_w5_a_fight_wins_the_hoard_or_costs_double(luck, gold, flocks, hoard):
    game = valley(ashdale="hire 2 knights", birkdale="offer 1")
    game.resolve(dice=[1])
    game.answer("wyrm", "fight", dice=luck)
    dale = game.state.dales["ashdale"]
    assert (dale.gold, dale.flocks, dale.knights, game.state.hoard) == (gold, flocks, 0, hoard)


@pytest.mark.parametrize(("rival", "winner"), [("", "Ashdale"), ("buy 1 flock", "")])
def test_w7_the_goal_must_be_reached_alone(rival, winner):
    game = valley("goal = 3", ashdale="buy 1 flock\noffer 3", birkdale=f"offer 3\n{rival}")
    game.resolve(dice=[1])
    assert game.state.winner == winner


def test_an_order_beyond_the_purse_is_refused_when_it_is_filed():
    receipt = valley().check("ashdale", "buy 1 flock\noffer 4")
    assert (receipt.orders, [p.line for p in receipt.problems]) == (["buy 1 flock"], [2])


def test_an_order_against_a_dale_that_is_gone_costs_nothing():
    game = Game.new("wyrm", seed=1)
    game.file("ashdale", "offer 8")
    game.file("birkdale", "bait Coldwell with 1 gold")
    game.edit({"dales.coldwell": ""}, reason="The player has left.")
    game.resolve(dice=[1])
    assert game.state.dales["birkdale"].gold == 8 + 2 + 2


@pytest.mark.parametrize("seats", [1, 7])
def test_the_valley_holds_two_to_six(seats):
    with pytest.raises(Refusal, match="2 to 6 dales"):
        Game.new("wyrm", seats=seats)
