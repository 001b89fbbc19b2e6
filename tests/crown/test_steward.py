import pytest

from fiefdom import Game
from fiefdom.lab.demo import demo_game
from fiefdom.lab.trial import showing
from tests.crown.table import Table, units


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


@pytest.mark.parametrize("temperament", [None, "builder", "warlord"])
def test_stewards_waste_under_one_order_in_a_hundred(temperament):
    showings = []
    for seed in (11, 12, 13):
        game = Game.new("crown", seed=seed)
        game.play(12, temperament=temperament)
        showings += [showing(game, seat) for seat in game.seats]
    assert 100 * sum(each.failed for each in showings) < sum(each.orders for each in showings)


def test_of_several_stewards_who_could_take_one_prize_one_marches():
    nobles = ("Ochita", "Maren", "Corvin")
    armies = units(*((noble, "Heartland", 3) for noble in nobles))
    table, marchers = Table(armies, ochita="noble", maren="noble", corvin="noble"), set()
    for year in range(1, 13):
        table.edit({"year": year})
        posts = {seat: table.game.suggest(seat) for seat in table.game.seats}
        (marcher,) = (seat for seat, post in posts.items() if "attack Northmarch" in post)
        marchers.add(marcher)
    assert len(marchers) > 1


@pytest.mark.parametrize(("share", "arms"), [("25%", True), ("100%", False)])
def test_a_caretaker_raises_no_troops_on_tax_that_the_king_takes(share, arms):
    table = Table(ochita="noble")
    table.play("heath", f"grant 5 parcels in Heartland to Ochita\ndemand {share} from Ochita")
    post = table.game.suggest("ochita", temperament="caretaker")
    assert ("guard" in post or "recruit" in post) == arms
