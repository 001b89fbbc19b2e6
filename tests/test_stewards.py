"""Temperaments, the caretaker's promises in every rule set, and the trial against random play."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from fiefdom import Game, Refusal
from fiefdom.core.audience import REFEREE
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import TEMPERAMENTS, Steward
from fiefdom.lab.random_play import play_a_step_at_random
from fiefdom.lab.trial import Bout, Showing, Trial, showing
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.crown import realm
from fiefdom.rules.eden.economy import outlook

RULES = ("crown", "borgherre", "eden")
# Each game's seed, and the turns of random play before the caretakers come.
HANDOVERS = [(0, 0), (3, 2), (10, 4)]
HOSTILE = {
    *("Attack", "Capture", "Raid", "Fight", "StageCoup", "DeclareIndependence", "Outlaw"),
    *("DeclareWar", "Assault", "Contest", "DemandTribute", "Spy", "DisruptTrade"),
    *("AssaultCentre", "BesiegeCentre", "PlunderCentre", "RaidByLand", "RaidBySea"),
}


def kind(thing):
    return type(thing).__name__


def hostile_orders(game, since=0):
    given = (f for step in game.history[since:] for f in step.orders if f.seat != REFEREE)
    orders = (filed.order for filed in given)
    # In borgherre "attack" only hunts outlaws, and a caretaker gives it only in its own land.
    harmless = {"Attack"} if game.rules.name == "borgherre" else set()
    return [order for order in orders if kind(order) in HOSTILE - harmless]


def is_solvent(game, seat):
    """Its expected income meets its upkeep."""
    state, tables = game.state, game.tables
    if game.rules.name == "crown":
        return realm.revenue(state, tables, seat).total >= realm.upkeep(state, tables, seat).total
    if game.rules.name == "eden":
        return bool(state.realms[seat].capital) and outlook.expected(state, tables, seat).net >= 0
    survey = Survey(game.view(seat), tables)
    return min(survey.income, survey.purse.gb) >= survey.bills + survey.wages


def unpaid(event, seat, name):
    match kind(event):
        case "Unpaid" | "UpkeepUnpaid":
            return seat in (event.audience or ())
        case "DebtPaid":
            return event.debtor == name and event.short
        case "TroopsUnpaid":
            return event.player == name
    return False


@cache
def left_to_caretakers(rules, seed, turns):
    """The game, the first of their steps, and the seats that were solvent then."""
    game, chance = Game.new(rules, seed=seed, seats=3), Random(seed)
    while game.turn <= turns or game.head.deferred:
        most = 6 if game.turn <= turns else 0
        play_a_step_at_random(game, chance, with_stewards=bool(most) and seed % 2 == 0, most=most)
    since = len(game.history)
    solvent = {seat: name for seat, name in game.seats.items() if is_solvent(game, seat)}
    game.play(6, temperament="caretaker")
    return game, since, solvent


@pytest.mark.parametrize("handover", HANDOVERS)
@pytest.mark.parametrize("rules", RULES)
def test_a_caretaker_starts_no_fight(rules, handover):
    game, since, _ = left_to_caretakers(rules, *handover)
    assert any(filed.seat != REFEREE for step in game.history[since:] for filed in step.orders)
    assert hostile_orders(game, since) == []
    happened = {kind(event) for step in game.history[since:] for event in step.events}
    assert not happened & {"WarDeclared", "CoupDeclared"}


@pytest.mark.parametrize("handover", HANDOVERS)
@pytest.mark.parametrize("rules", RULES)
def test_a_caretaker_pays_a_solvent_realms_bills(rules, handover):
    game, since, solvent = left_to_caretakers(rules, *handover)
    events = [event for step in game.history[since:] for event in step.events]
    assert solvent
    assert [e for e in events for seat, name in solvent.items() if unpaid(e, seat, name)] == []


@pytest.mark.parametrize("rules", ["crown", "borgherre"])
def test_a_warlord_does_start_fights(rules):
    game = Game.new(rules, seed=0, seats=3)
    game.play(4, temperament="warlord")
    assert hostile_orders(game)


def test_each_seat_can_have_its_own_temperament():
    game = Game.new("crown", seed=1)
    tempers = dict(zip(game.seats, TEMPERAMENTS[::-1], strict=False))
    posts = {seat: game.suggest(seat, temperament=each) for seat, each in tempers.items()}
    assert posts != {seat: game.suggest(seat) for seat in tempers}
    game.resolve(defaults=True, stewards=tempers)
    for seat, post in posts.items():
        assert [filed.text for filed in game.head.orders if filed.seat == seat] == post.splitlines()


def test_a_rule_set_without_temperaments_plays_as_usual():
    crown = find_rules("crown")
    game = Game.new(replace(crown, steward=Steward(orders=crown.steward.orders)), seed=1)
    king = next(iter(game.seats))
    assert game.suggest(king, temperament=" Caretaker") == game.suggest(king) != ""


def test_an_unknown_temperament_is_refused_and_changes_nothing():
    game = Game.new("crown", seed=1)
    with pytest.raises(Refusal, match="warlord"):
        game.play(1, temperament="warlrd")
    assert (len(game.history), game.pending) == (1, [])


def test_a_trial_gives_the_steward_each_seat_of_a_world():
    """With no turn played, each has the score that its seat began with."""
    rules = find_rules("eden")
    game = Game.new(rules, seats=2, seed=1)
    first, second = (Showing(n, 0, 0) for n in rules.scores(game.state, game.tables).values())
    assert list(Trial(rules, 0, []).bouts(1)) == [Bout(first, second), Bout(second, first)]
    assert not Bout(first, first).is_won


def test_a_trials_opponent_gives_the_orders_that_it_is_allowed():
    rules = find_rules("borgherre")
    decree = [each for each in rules.orders if each.__name__ == "Decree"]
    assert [bout.opponent[1:] for bout in Trial(rules, 1, decree, 4).bouts(1)] == [(1, 0)] * 2


def test_an_order_that_comes_to_nothing_is_counted():
    game = Game.new("crown", seed=1)
    king, subject = list(game.seats)[:2]
    game.file(king, f"give 1 ducat to {subject}")
    game.edit({f"treasuries.{king}.ducats": 0}, reason="Thieves")
    game.resolve(defaults=True)
    assert showing(game, king)[1:] == (1, 1)
