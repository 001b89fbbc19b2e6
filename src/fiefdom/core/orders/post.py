"""Checks a pasted post line by line, by rehearsing each order with the rules themselves."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from fiefdom.core import limits
from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.orders.markup import Dropped, Line, read_post
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.core.wording import Wording

if TYPE_CHECKING:
    from fiefdom.core.step import Step

# How SMF and phpBB head a quote on the rendered page.
_RENDERED_QUOTE = re.compile(r"^Quote from:|^.{1,60} wrote:(?:\W*$|\W+\w{3} \w{3} \d)")
_SHORT_LINE = 10
_NO_VERB = say("Ignored as prose. An order begins with its verb.")
_AND_THEN = re.compile(r",? (?:and )?then |\. ", re.IGNORECASE)


class Accepted(NamedTuple):
    line: int
    order: Order
    text: str
    remarks: list[Text]


class Complaint(NamedTuple):
    line: int
    text: str
    message: Text


@dataclass
class Receipt:
    """What became of each line of a post."""

    seat: str
    accepted: list[Accepted] = field(default_factory=list)
    problems: list[Complaint] = field(default_factory=list)
    warnings: list[Complaint] = field(default_factory=list)
    ignored: list[Line] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    filed: bool = False
    replaced: list[str] = field(default_factory=list)

    @property
    def orders(self) -> list[str]:
        """The accepted orders as canonical text."""
        return [accepted.text for accepted in self.accepted]


def check_post(
    text: str, rehearsal: Step[Any, Any], seat: str, ahead: Sequence[Order], word: Wording
) -> Receipt:
    """`ahead` are the seat's orders that will be carried out before those in this post."""
    for order in ahead:
        with suppress(Refusal):
            rehearsal.rehearse(seat, order)
    unsettled = any(order.unsettling for order in ahead)
    post, grammar = read_post(text), rehearsal.rules.grammar
    _refuse_too_many(post.lines, grammar)
    receipt = Receipt(seat, dropped=post.dropped)
    scribe = rehearsal.scribe(seat, word)

    def in_force() -> Scribe:
        return scribe

    for line in _order_lines(post.lines, grammar, in_force):
        if not grammar.starts_like_an_order(line.text) or line.text.startswith("Quote from:"):
            _pass_over(line, scribe, receipt)
            continue
        try:
            order = scribe.read(line.text)
        except Refusal as refusal:
            # "Mark my words" starts like an order only to the referee.
            if seat == REFEREE or grammar.starts_like_a_players_order(line.text):
                receipt.problems.append(Complaint(*line, refusal.message))
            else:
                receipt.ignored.append(line)
            continue
        accepted = Accepted(line.number, order, scribe.write(order), [])
        try:
            accepted.remarks.extend(rehearsal.rehearse(seat, order))
        except Refusal as refusal:
            if (refusal.sure and not unsettled) or order.for_referee != (seat == REFEREE):
                receipt.problems.append(Complaint(*line, refusal.message))
                continue
            warning = say("This may fail. {why}", why=refusal.message)
            receipt.warnings.append(Complaint(*line, warning))
            accepted.remarks.extend(rehearsal.remarks)
        receipt.accepted.append(accepted)
        unsettled |= order.unsettling
        if not order.keeps_names:
            scribe = rehearsal.scribe(seat, word)
    if post.unclosed:
        runaway = say("This is never closed, so the rest of the post was dropped.")
        receipt.problems.append(Complaint(*post.unclosed, runaway))
    return receipt


def _refuse_too_many(lines: list[Line], grammar: Grammar) -> None:
    """Orders are counted before any is read, which takes far longer."""
    count = 0
    for text in filter(grammar.starts_like_an_order, (line.text for line in lines)):
        for sentence in grammar.split(text):
            limits.ORDERS.check(count := count + len(_links(sentence, grammar)))


def _order_lines(
    lines: list[Line], grammar: Grammar, scribe: Callable[[], Scribe]
) -> Iterator[Line]:
    """`scribe` gives the one in force, which knows the names that earlier lines have made."""
    for line in lines:
        if not grammar.starts_like_an_order(line.text):
            yield line
            continue
        for sentence in grammar.split(line.text):
            yield from (Line(line.number, text) for text in _chained(sentence, scribe()))


def _chained(text: str, scribe: Scribe) -> list[str]:
    """A line such as "move north, then attack" is two orders, unless it reads as one."""
    if len(pieces := _links(text, scribe.grammar)) > 1:
        try:
            scribe.read(text)
        except Refusal:
            return pieces
    return [text]


def _links(text: str, grammar: Grammar) -> list[str]:
    pieces = _AND_THEN.split(text, limits.ORDERS.most)
    return pieces if all(map(grammar.starts_like_an_order, pieces)) else [text]


def _pass_over(line: Line, scribe: Scribe, receipt: Receipt) -> None:
    """Prose is ignored, but never in silence where it looks meant as an order."""
    if correction := scribe.correction(line.text):
        receipt.problems.append(Complaint(*line, correction))
        return
    receipt.ignored.append(line)
    if _RENDERED_QUOTE.search(line.text):
        doubt = say(
            "A quote seems to follow, but its end cannot be seen in copied text. "
            "Any orders in it were read as this seat's own."
        )
        receipt.warnings.append(Complaint(*line, doubt))
    unlabelled = line.text.partition(": ")[2]
    for rest in (unlabelled, *(line.text.split(" ", skipped)[-1] for skipped in (1, 2, 3))):
        if scribe.grammar.starts_like_an_order(rest):
            if hint := _hint(rest, scribe):
                receipt.warnings.append(Complaint(*line, hint))
            return
    if _names_by_number(line.text, scribe):
        receipt.warnings.append(Complaint(*line, _NO_VERB))


def _names_by_number(text: str, scribe: Scribe) -> bool:
    """Whether a short line names such a thing as 0506 or Infantry 1, as role-play seldom does."""
    words, names = text.split(maxsplit=_SHORT_LINE), scribe.names
    runs = (*words, *map(" ".join, pairwise(words))) if len(words) <= _SHORT_LINE else ()
    numbered = (run for run in runs if re.search(r"...[0-9]\W?$", run))
    return any(names.find(kind, run) for run in numbered for kind in names.kinds)


def _hint(text: str, scribe: Scribe) -> Text | None:
    """For the end of a line of prose. Role-play seldom has both an order's verb and figures."""
    try:
        order = scribe.write(scribe.read(text))
    except Refusal:
        has_figures = any(map(str.isdigit, text))
        return _NO_VERB if has_figures else None
    return say("Ignored as prose. To make it an order, write: {order}", order=order)
