"""Orders chosen and resolved in a CPU second, beside the `diplomacy` package."""

from itertools import count
from random import Random
from time import process_time

from benchmarks.measuring import Row
from fiefdom import Game, rule_sets

TURNS = 12
PHASES = 100
SECONDS = 4


def steward_game(rules, seed):
    game = Game.new(rules, seed=seed)
    began = process_time()
    game.play(TURNS)
    seconds = process_time() - began
    return sum(len(step.orders) - len(step.deferred) for step in game.history), seconds


def diplomacy_game(seed):
    import diplomacy

    game, chance, orders = diplomacy.Game(), Random(seed), 0
    began = process_time()
    for _ in range(PHASES):
        if game.is_game_done:
            break
        legal = game.get_all_possible_orders()
        for power, places in game.get_orderable_locations().items():
            chosen = [chance.choice(legal[place]) for place in places if legal[place]]
            game.set_orders(power, chosen)
            orders += len(chosen)
        game.process()
    return orders, process_time() - began


def beside_diplomacy():
    for rules in rule_sets():
        # They take turns, so that a busy moment on the machine slows both.
        ours, theirs, seeds = [], [], count(1)
        while _seconds(ours) < SECONDS:
            ours.append(steward_game(rules, next(seeds)))
            while _seconds(theirs) < _seconds(ours) / 2:
                theirs.append(diplomacy_game(len(theirs)))
        ratio = _rate(ours) / _rate(theirs)
        yield Row(
            f"Steward games of `{rules}`: orders in a CPU second",
            f"{_rate(ours):,.0f}, or {ratio:.2f}x `diplomacy`'s {_rate(theirs):,.0f}",
            "1x, and toward 5x",
            ratio >= 1,
        )


def _seconds(games):
    return sum(seconds for _, seconds in games)


def _rate(games):
    return sum(orders for orders, _ in games) / _seconds(games)
