"""The steward against random legal play. docs/stewards.md gives the method and the figures."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import OrderFailed
from fiefdom.core.game import Game
from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import AnyRules
from fiefdom.lab.random_play import legal_orders


class Showing(NamedTuple):
    """One seat's score at the end, with the orders that it gave and those that came to nothing."""

    score: int
    orders: int
    failed: int


class Bout(NamedTuple):
    steward: Showing
    opponent: Showing

    @property
    def is_won(self) -> bool:
        return self.steward.score > self.opponent.score


@dataclass(frozen=True)
class Trial:
    """The opponent tries each of `kinds` once a turn, in the step that `files_in` counts from 1.

    A steward answers its questions, since random answers would give its land away undefended.
    """

    rules: AnyRules
    turns: int
    kinds: Collection[type[Order]]
    files_in: int = 1
    afresh: bool = False
    """As in `legal_orders`."""

    def bouts(self, worlds: int, temperament: str | None = None) -> Iterator[Bout]:
        """Two in each world, so that the steward has either seat."""
        for seed in range(1, worlds + 1):
            for place in (0, 1):
                yield self._bout(seed, place, temperament)

    def _bout(self, seed: int, place: int, temperament: str | None) -> Bout:
        game, chance = Game.new(self.rules, seats=2, seed=seed), Random(f"{seed}/{place}")
        steward, opponent = (list(game.seats)[at] for at in (place, 1 - place))
        stewards = {steward: temperament, REFEREE: None}
        for _ in range(self.turns):
            turn, step = game.turn, 1
            while game.turn == turn:
                if step == self.files_in:
                    kinds = chance.sample(list(self.kinds), len(self.kinds))
                    post = legal_orders(game, opponent, kinds, chance, afresh=self.afresh)
                    game.file(opponent, "\n".join(post))
                game.resolve(stewards=stewards)
                if game.waiting:
                    game.resolve(stewards=stewards | {opponent: None})
                step += 1
        return Bout(showing(game, steward), showing(game, opponent))


def showing(game: Game, seat: str) -> Showing:
    given = sum(
        sum(filed.seat == seat for filed in step.orders)
        - sum(filed.seat == seat for filed in step.deferred)
        for step in game.history
    )
    failed = sum(isinstance(event, OrderFailed) for event in game.events(seat))
    return Showing(game.rules.scores(game.state, game.tables)[seat], given, failed)
