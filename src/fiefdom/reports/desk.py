"""The referee's working papers: a receipt for a post, and whose move it is."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Self

from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Document, Heading, Listing, Paragraph, Table
from fiefdom.core.game import Game
from fiefdom.core.orders.markup import Why
from fiefdom.core.orders.post import Complaint, Receipt
from fiefdom.core.text import Text, Value, say
from fiefdom.core.wording import Wording
from fiefdom.reports.asking import asked, quoting_in
from fiefdom.reports.compose import chronicle, secret_notice

_DROPPED: dict[Why, Text] = {
    "quoted": say("quoted"),
    "struck out": say("struck out"),
    "footer": say("footer"),
}


def receipt_for(game: Game, receipt: Receipt) -> Document:
    who = game.seats.get(receipt.seat) or say("the referee")
    title = say("Orders of {who} for step {n}", who=who, n=game.next_step)
    return Document(title, list(_receipt(receipt)))


def _receipt(receipt: Receipt) -> Iterator[Block]:
    if receipt.accepted:
        yield Heading(say("Filed") if receipt.filed else say("Understood, but not filed"))
        rows: list[list[Value]] = [[a.line, a.text, [*a.remarks]] for a in receipt.accepted]
        columns = [say("Line"), say("Order"), say("Notes")]
        noted = 3 if any(accepted.remarks for accepted in receipt.accepted) else 2
        yield Table(columns[:noted], [row[:noted] for row in rows])
    elif receipt.problems:
        yield Paragraph(say("Nothing is filed, and any earlier orders stand."))
    else:
        yield Paragraph(say("The post holds no orders."))
    yield from _complaints(say("Refused"), receipt.problems)
    yield from _complaints(say("Warnings"), receipt.warnings)
    if receipt.replaced:
        yield Heading(say("Withdrawn, as this post replaces the last"))
        yield Listing(receipt.replaced)
    unread: list[tuple[int, Text, str]] = [(n, say("prose"), text) for n, text in receipt.ignored]
    unread += [(number, _DROPPED[why], text) for number, text, why in receipt.dropped]
    if unread:
        yield Heading(say("Ignored or dropped"))
        unread.sort(key=lambda row: row[0])
        yield Table(
            [say("Line"), say("Why"), say("Text")], [(n, w, _brief(t)) for n, w, t in unread]
        )


def _complaints(heading: Text, complaints: list[Complaint]) -> Iterator[Block]:
    if complaints:
        yield Heading(heading)
    for line, text, message in complaints:
        if message.values.get("text") == text:  # it quotes the line itself
            yield Paragraph(say("Line {n}: {why}", n=line, why=message))
        else:
            quoted = _brief(text)
            yield Paragraph(say("Line {n}, “{text}”: {why}", n=line, text=quoted, why=message))


def _brief(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:119]}…"


def status_of(game: Game, name: str, word: Wording) -> Document:
    title = say("{game}: {turn}", game=name, turn=game.rules.turn_name(game.turn))
    return Document(title, list(_status(game, word)))


class Bookmark(NamedTuple):
    """How far the referee has read: the step in hand, and so many of its events."""

    step: int
    events: int

    @classmethod
    def at(cls, game: Game) -> Self:
        return (
            cls(game.head.step, len(game.head.events)) if game.waiting else cls(game.next_step, 0)
        )


def progress(game: Game, since: Bookmark, word: Wording) -> Document:
    """What has happened since the referee last looked, and what the game now waits for."""
    head = game.head
    title = say("{turn}, step {n}", turn=game.rules.turn_name(head.first_turn), n=head.step)
    events = [event for r in game.history if r.step >= since.step for event in r.events]
    ending: list[Block] = [Heading(say("Step {n} is done", n=head.step))]
    ending += map(Paragraph, game.rules.notices(game.view(REFEREE), game.tables))
    if game.waiting:
        ending = list(_open_questions(game, word))
    news = quoting_in(game, events[since.events :], REFEREE, word)
    return Document(title, [*chronicle(news, REFEREE), *ending])


def _open_questions(game: Game, word: Wording) -> Iterator[Block]:
    yield Heading(say("Step {n} waits for an answer", n=game.head.step))
    for question in game.questions:
        yield from asked(game, question, word)
    if game.head.typed:
        faces = ",".join(map(str, game.head.typed))
        yield Paragraph(say("Typed dice that wait for their rolls: {faces}", faces=faces))


def _status(game: Game, word: Wording) -> Iterator[Block]:
    filed = Counter(filed.seat for filed in game.pending)
    asked_of = Counter(question.seat for question in game.questions)
    seats: dict[str, Value] = {**game.seats, REFEREE: ""}
    yield Table(
        [say("Seat"), say("Name"), say("Orders for step {n}", n=game.next_step), say("Questions")],
        [[id, name, filed[id] or "", asked_of[id] or ""] for id, name in seats.items()],
    )
    yield from map(Paragraph, game.rules.notices(game.view(REFEREE), game.tables))
    if game.waiting:
        yield from _open_questions(game, word)
    else:
        yield Paragraph(say("No question is open. Step {n} can be resolved.", n=game.next_step))
        yield Paragraph(secret_notice(game.secrets[-1]))
        if game.secrets[-1].seeded:
            yield Paragraph(say("This game was started from a seed, which foretells every roll."))
