"""How a seat's treasury came to stand as it does: each payment that the seat has seen."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fiefdom.core.audience import admits
from fiefdom.core.document import Block, Heading, Paragraph
from fiefdom.core.events import Event
from fiefdom.core.game import Game
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, say


class Statement(NamedTuple):
    title: Text
    blocks: list[Block]


def statements(game: Game, seat: str, view: Any) -> Iterator[Statement]:
    """One for each account that has moved since the first revision that the game holds."""
    rules, (first, *since) = game.rules, game.history
    seen = [e.seen_by(seat) for r in since for e in r.events if admits(e.audience, seat)]
    opening = {}
    if since and seat in rules.seats(first.state):
        opening = _accounts(rules, rules.view(first.state, game.tables, seat), seat)
    for account, closing in _accounts(rules, view, seat).items() if since else ():
        payments = [
            (event, sum)
            for event in seen
            for sum in event.workings
            if isinstance(sum, Sum) and sum.account == account and sum.change
        ]
        before = opening.get(account, 0)
        if payments or before != closing:
            coin = account.partition(".")[2].upper()
            title = say("How the treasury went from {before} to {now}", before=before, now=closing)
            if coin:  # not every coin is kept in a treasury
                title = say(
                    "How your {coin} went from {before} to {now}",
                    coin=coin,
                    before=before,
                    now=closing,
                )
            yield Statement(title, list(_lines(rules, payments, closing - before)))


def _accounts(rules: AnyRules, view: Any, seat: str) -> dict[str, int]:
    """A seat's account has its id or, where there are several coins, "id.coin"."""
    balances = rules.balances(rules.assume(view))
    return {name: held for name, held in balances.items() if name.partition(".")[0] == seat}


def _lines(rules: AnyRules, payments: list[tuple[Event, Sum]], change: int) -> Iterator[Block]:
    turn = None
    for event, sum in payments:
        if event.turn != turn:
            yield Heading(rules.turn_name(turn := event.turn), 2)
        yield Paragraph(_entry(sum.change, event.tell()), event.rule, [sum])
        change -= sum.change
    if change:
        yield Paragraph(_entry(change, say("Changes whose workings you cannot see.")))


def _entry(change: int, what: Text) -> Text:
    signed = say("+{n}", n=change) if change > 0 else change
    return say("{amount} · {what}", amount=signed, what=what)
