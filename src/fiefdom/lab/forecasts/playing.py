"""One run: the real resolver plays a seat's orders to the end of the turn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from fiefdom.core.audience import REFEREE
from fiefdom.core.dice import Secret
from fiefdom.core.events import Event, OrderFailed
from fiefdom.core.foresight import Clash, Played, Trial, custom_trial
from fiefdom.core.journal import Begin, Filed
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.run import Run, by_default
from fiefdom.core.step import Step
from fiefdom.core.text import Text, say


class Fate(NamedTuple):
    """An order with no `obstacle` was carried out."""

    obstacle: Text | None
    trial: Trial | None = None


class Upshot(NamedTuple):
    """All that is kept of a run."""

    balances: dict[str, int]
    fates: list[Fate]
    risks: set[str]
    clashes: list[Clash]


class _Watched(Step[Any, Any]):
    """Notes which events each order led to, by its identity: two orders can be alike."""

    doings: defaultdict[int, list[Event]]

    @contextmanager
    def following(self, filed: Filed[Any]) -> Iterator[None]:
        first = len(self.events)
        with super().following(filed):
            yield
        self.doings[id(filed)] += self.events[first:]


class Draft:
    """A seat's orders on a state assumed from its view. It is handed nothing else of the game."""

    def __init__(
        self, rules: AnyRules, tables: Any, view: Any, seat: str, orders: Sequence[Filed[Any]]
    ) -> None:
        self.rules, self.tables, self.seat, self.orders = rules, tables, seat, orders
        self.state = rules.assume(view)
        self.stage = rules.foresight.stage(self.state, tables, seat)
        self.accounts = {
            key.format(seat=seat): name for key, name in rules.foresight.accounts.items()
        }

    def balances(self, state: Any) -> dict[str, int]:
        all = self.rules.balances(state)
        return {account: all[account] for account in self.accounts if account in all}

    def play(self, dice: Secret) -> Upshot:
        rules, foresight = self.rules, self.rules.foresight
        state = foresight.copy(self.state)
        doings, events = defaultdict[int, list[Event]](list), list[Event]()
        closing = [Filed(REFEREE, rules.closing_order, "")] if rules.closing_order else []
        orders, counts = [*self.orders, *closing], dict[str, int]()
        for number in range(1, rules.steps_in_a_turn + 1):
            step = _Watched(
                rules, state, self.tables, number=number, orders=orders, secret=dice, counts=counts
            )
            step.doings, step.bystanders = doings, self.stage.bystanders
            with Run(step) as run:
                run.feed(Begin())
                run.settle(by_default)
            events += step.events
            state, orders, counts = step.state, step.deferred, step.counts
            if rules.turn(state) != rules.turn(self.state):
                break
        name = rules.seats(self.state)[self.seat]
        played = Played(self.seat, name, self.tables, self.state, state, events)
        left_over = set(map(id, orders))
        return Upshot(
            self.balances(state),
            [
                Fate(say("It waits for a later turn."))
                if id(filed) in left_over
                else self._fate(played, filed, doings[id(filed)])
                for filed in self.orders
            ],
            {key for key, risk in foresight.risks.items() if risk.befalls(played)},
            list(foresight.battles(played)),
        )

    def _fate(self, played: Played[Any, Any], filed: Filed[Any], events: list[Event]) -> Fate:
        for event in events:
            if isinstance(event, OrderFailed) and event.order == filed.text:
                return Fate(event.reason)
        judge = self.rules.foresight.judge
        return Fate(None, custom_trial(events) or judge(played, filed.order, events))
