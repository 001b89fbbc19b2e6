"""How well the stewards play: against random legal play, and by the orders that they waste."""

from statistics import mean

from benchmarks.measuring import Row
from fiefdom import Game
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import TEMPERAMENTS
from fiefdom.lab.trial import Trial, showing
from fiefdom.rules.borgherre import council
from fiefdom.rules.borgherre.state import FREE_ACTIONS
from fiefdom.rules.eden import deeds

WORLDS = 100
TURNS = {"borgherre": 6, "eden": 10}
WASTE_TURNS, WASTE_GAMES = 12, 3

# The opponent is spared the orders that only give something up, and those that are only words.
FOLLIES = {
    *("Disband", "Dismantle", "ScrapShips", "DissolveFormation", "DissolveFleet", "Sacrifice"),
    *("Give", "Grant", "Borrow", "ProposeCession", "PassMonth", "SeverTies", "BankIncome"),
    *("Decree", "Intrigue", "ProposeTrade", "Attempt", "Perform"),
}
RULING = {"RuleUp", "CreateHolding", "CreateRoute", "Agitate", "Contest", "Fortify", "Spy"}


def trial_of(name):
    rules = find_rules(name)
    doings = council.TIMED if name == "borgherre" else deeds.Action
    kinds = [
        kind
        for kind in rules.orders
        if issubclass(kind, doings) and not kind.for_referee and kind.__name__ not in FOLLIES
    ]
    if name == "eden":
        return Trial(rules, TURNS[name], kinds)
    # Few invented actions are legal, so it takes more tries at ruling to fill three months.
    ruling = [kind for kind in kinds if kind.__name__ in RULING]
    return Trial(rules, TURNS[name], kinds + ruling * 2, files_in=FREE_ACTIONS, afresh=True)


def against_random_play():
    for name, turns in TURNS.items():
        bouts = list(trial_of(name).bouts(WORLDS))
        won = sum(bout.is_won for bout in bouts)
        ours, theirs = zip(*bouts, strict=True)
        pace = mean(each.orders - each.failed for each in theirs) / turns
        yield Row(
            f"The `{name}` steward ahead of random play after {turns} turns",
            f"{won} of {len(bouts)} games. Mean score {mean(each.score for each in ours):,.1f} "
            f"to {mean(each.score for each in theirs):,.1f}, "
            f"against {pace:.1f} orders carried out a turn",
            "90%",
            won >= 0.9 * len(bouts),
        )
        yield _waste(f"The `{name}` steward's failed orders in those games", ours)


def wasted_orders():
    for name in ("crown", *TURNS):
        for temperament in (None, *TEMPERAMENTS):
            showings = []
            for seed in range(1, WASTE_GAMES + 1):
                game = Game.new(name, seed=seed)
                game.play(WASTE_TURNS, temperament=temperament)
                showings += [showing(game, seat) for seat in game.seats]
            yield _waste(f"Failed orders of `{name}`'s {temperament or 'usual steward'}", showings)


def _waste(work, showings):
    failed, orders = sum(each.failed for each in showings), sum(each.orders for each in showings)
    return Row(
        work, f"{failed} of {orders:,}, or {failed / orders:.2%}", "1%", failed < orders / 100
    )
