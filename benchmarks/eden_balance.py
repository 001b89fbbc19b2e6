"""Measures what `eden`'s supplied tables were meant to give. docs/balance.md has the targets.

Run it with `.venv/bin/python benchmarks/eden_balance.py`. It prints the same figures every time.
"""

from collections import defaultdict
from fractions import Fraction
from random import Random

from fiefdom import Game
from fiefdom.core.registry import find_rules
from fiefdom.lab.simulation.tally import Tally
from fiefdom.rules.eden import land
from fiefdom.rules.eden.battle.dice import ThrowawayDice
from fiefdom.rules.eden.battle.forecaster import Battle, meeting_of
from fiefdom.rules.eden.battle.lineup import draw_up
from fiefdom.rules.eden.economy import outlook
from fiefdom.rules.eden.terms import FIXED_SIZES

RULES = find_rules("eden")
TABLES = RULES.tables_with({})
PRICES = RULES.study.armoury.prices(TABLES)

GAMES, BATTLES = 20, 1000
SEASONS = (0, 8, 16, 24)
BUDGET = 4000

LONE_REALM = """
[[realms]]
name = "Alone"
race = "human"
government = "neutral"
civilisation = "{civilisation}"
"""


def told(estimate, form):
    return f"{estimate.mean:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def peaceful_growth(civilisation):
    """Income less upkeep, for a builder with no neighbours. Humans have V = 7 on plains."""
    nets, setup = defaultdict(Tally), LONE_REALM.format(civilisation=civilisation)
    for number in range(GAMES):
        game = Game.new(RULES, setup=setup, size=200, seed=f"balance-{number}")
        for season in SEASONS:
            game.play(season + 1 - game.turn, temperament="builder")
            nets[season].add([outlook.expected(game.state, TABLES, "alone").net])
    return [told(net.average(), ",.0f") for net in nets.values()]


def profits_on_the_poorest_land():
    """V = 1, before the government takes its share."""
    for size in FIXED_SIZES:
        income = TABLES.economy.base_income * land.multiplier(size, TABLES)
        yield size, int(income - TABLES.sizes[size].upkeep)


def mixed_army(budget, kinds, chance):
    army = []
    while affordable := [kind for kind in kinds if PRICES[kind] <= budget]:
        army.append(chance.choice(affordable))
        budget -= PRICES[army[-1]]
    return tuple(army)


def fight(battle, chance):
    state, meeting = meeting_of(battle, TABLES)
    return draw_up(state, TABLES, meeting).fight(TABLES, ThrowawayDice(chance))


def richer_army(factor, kinds):
    """It attacks and defends by turns. A battle that runs out of rounds counts as a draw."""
    score, rounds, limit, chance = Tally(), Tally(), Tally(), Random(str(factor))
    for number in range(BATTLES):
        rich, poor = mixed_army(BUDGET * factor, kinds, chance), mixed_army(BUDGET, kinds, chance)
        side = "attacker" if number % 2 else "defender"
        outcome = fight(Battle(rich, poor) if number % 2 else Battle(poor, rich), chance)
        is_drawn = outcome.is_out_of_time or not outcome.holders
        score.add([Fraction(1, 2) if is_drawn else side in outcome.holders])
        rounds.add([len(outcome.rounds)])
        limit.add([outcome.is_out_of_time])
    return told(score.share(), ".1%"), told(rounds.average(), ".1f"), told(limit.share(), ".1%")


def six_hold_off_nine(kind):
    held, chance = Tally(), Random(kind)
    for _ in range(BATTLES):
        outcome = fight(Battle((f"9 {kind}",), (f"6 {kind}",), fort="keep"), chance)
        held.add(["defender" in outcome.holders])
    return told(held.share(), ".0%")


def main():
    print(f"Net RP a season after {SEASONS} seasons, in {GAMES} games each")
    for civilisation in ("cultured", "nomadic", "barbaric"):
        print(" ", civilisation, *peaceful_growth(civilisation), sep=" | ")
    print("Profit at V = 1:", dict(profits_on_the_poorest_land()))
    print(f"The richer army's score, rounds, and share at the round limit, in {BATTLES} battles")
    for factor in (1, 1.25, 1.5, 2):
        print(" ", factor, *richer_army(factor, PRICES), sep=" | ")
    armoured = [kind for kind in PRICES if "medium armour" in kind or "heavy armour" in kind]
    print(" ", "1, in medium or heavy armour", *richer_army(1, armoured), sep=" | ")
    print(f"Six in a keep (+4) hold off nine, in {BATTLES} battles")
    for kind in (
        "regular infantry",
        "regular infantry with light armour and shield",
        "regular archers",
        "elite infantry with heavy armour and shield",
    ):
        print(" ", kind, six_hold_off_nine(kind), sep=" | ")


if __name__ == "__main__":
    main()
