"""One game, from its seed to what became of each seat."""

from fractions import Fraction
from typing import NamedTuple

from fiefdom.core.audience import REFEREE
from fiefdom.core.files import as_text
from fiefdom.core.game import Game
from fiefdom.core.refusal import Refusal
from fiefdom.lab.simulation.plan import Plan
from fiefdom.lab.simulation.results import ARMS, SEAT, Failure


class Career(NamedTuple):
    """`scores` are at the plan's checkpoints. Seats that tie for the best share the `win`."""

    traits: dict[str, str]
    scores: list[int]
    survived: bool
    win: Fraction


class Played(NamedTuple):
    """`careers` has a list for each house, in order of seats. A failure leaves none."""

    orders: int
    careers: list[list[Career]]
    failure: Failure | None = None


def play(plan: Plan, number: int) -> Played:
    orders, careers = 0, []
    for arm, house in zip(ARMS, plan.houses, strict=False):
        game = None
        try:
            game = plan.game(number, house)
            resolved, theirs = _play_out(plan, game)
        except Exception as error:
            if isinstance(error, Refusal) and game is None and number == 1:
                raise  # no such game can be made, so the fault is in what was asked
            failure = Failure(plan.seed_of(number), arm, game.turn if game else None, repr(error))
            return Played(orders, [], failure)
        orders += resolved
        careers.append(theirs)
    return Played(orders, careers)


def _play_out(plan: Plan, game: Game) -> tuple[int, list[Career]]:
    rules, opening, first = game.rules, game.state, game.turn
    orders, noted = 0, []
    for turns in plan.checkpoints:
        while game.turn < first + turns:
            orders += _step(game, plan.temperament)
        noted.append(rules.scores(game.state, game.tables))

    seats, listed = rules.seats(opening), as_text(plan.setup or "")
    survivors = [id for id in seats if id in game.seats and rules.study.survives(game.state, id)]
    best = max((noted[-1][id] for id in survivors), default=0)
    winners = [id for id in survivors if noted[-1][id] == best]

    def career(place: int, id: str) -> Career:
        traits = {key: trait.of(opening, id) for key, trait in rules.study.traits.items()}
        # Invented names differ from game to game, but those of a set-up file do not.
        traits[SEAT] = seats[id] if seats[id] in listed else str(place)
        win = Fraction(id in winners, len(winners) or 1)
        return Career(traits, [scores.get(id, 0) for scores in noted], id in survivors, win)

    return orders, [career(place, id) for place, id in enumerate(seats, 1)]


def _step(game: Game, temperament: str | None) -> int:
    """As `Game.play` takes it, but forgetting the past. Gives the number of orders resolved."""
    game.resolve(defaults=True, stewards=dict.fromkeys([*game.seats, REFEREE], temperament))
    del game.history[:-1]
    game.filings.clear()
    return len(game.head.orders) - len(game.head.deferred)
