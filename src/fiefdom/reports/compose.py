"""A seat's report, the public chronicle and the referee's report: one shape, three viewers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, takewhile
from operator import attrgetter
from typing import Any

from fiefdom.core.audience import REFEREE, Viewer, admits
from fiefdom.core.dice import Secret
from fiefdom.core.document import Block, Document, Heading, Listing, Paragraph
from fiefdom.core.events import Event
from fiefdom.core.game import Game
from fiefdom.core.history import AnyRevision
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.core.wording import ENGLISH, Wording
from fiefdom.reports.annals import Annals, passages, under_headings
from fiefdom.reports.asking import answer_in, asked, quoting_in
from fiefdom.reports.formats import file_ending, render


def report(
    game: Game,
    seat: Viewer = None,
    *,
    turn: int | None = None,
    latest: bool = False,
    sheet: bool = False,
    newspaper: bool = False,
    format: str = "text",
    lang: str = "en",
) -> str:
    """By default it runs from the start of the turn in which the last step began."""
    viewer = None if seat in (None, "public") else game.seat(seat or "")
    word = game.rules.wording(lang)
    if newspaper and (sheet or latest):
        raise Refusal(say("The newspaper is printed by itself."))
    if latest and (sheet or turn is not None):
        raise Refusal(say("The latest step's news has no sheet, and belongs to no other turn."))
    if latest:
        return render(_bulletin(game, viewer, word), format, word)
    whole = account(game, viewer, turn, word)
    if newspaper:
        if edition := whole.newspaper():
            return render(edition, format, word)
        raise Refusal(say("No newspaper has gone to press."))
    return render(whole.own_sheet() if sheet else whole.document(), format, word)


def every_report(
    game: Game,
    *,
    turn: int | None = None,
    latest: bool = False,
    sheet: bool = False,
    format: str = "text",
    lang: str = "en",
) -> Iterator[tuple[str, str]]:
    """The file name and text of each report, and of the newspaper if they are whole."""
    ending, word = file_ending(format), game.rules.wording(lang)
    for seat in (*game.seats, "public", REFEREE):
        text = report(game, seat, turn=turn, latest=latest, sheet=sheet, format=format, lang=lang)
        yield f"{seat}.{ending}", text
    if not (latest or sheet) and (edition := account(game, None, turn, word).newspaper()):
        yield f"the-newspaper.{ending}", render(edition, format, word)


def account(game: Game, viewer: Viewer, turn: int | None, word: Wording) -> "Report":
    if turn is None:
        return _since(game, viewer, min(last_step(game).first_turn, game.turn), word)
    return _of_turn(game, viewer, turn, word)


def story(game: Game, word: Wording = ENGLISH) -> Document:
    """The public chronicle of the whole game."""
    return _since(game, None, game.history[0].turn, word).document()


def _of_turn(game: Game, viewer: Viewer, turn: int, word: Wording) -> "Report":
    covered = [each for each in game.history if each.first_turn <= turn <= each.turn]
    if not covered:
        reason = say("The game has no turn {turn}. It is in turn {now}.", turn=turn, now=game.turn)
        raise Refusal(reason)
    return Report(game, viewer, range(turn, turn + 1), covered, word)


def _since(game: Game, viewer: Viewer, turn: int, word: Wording) -> "Report":
    covered = [revision for revision in game.history if revision.turn >= turn]
    return Report(game, viewer, range(turn, max(r.turn for r in covered) + 1), covered, word)


def _bulletin(game: Game, viewer: Viewer, word: Wording) -> Document:
    """The last step alone, to post as the game goes along."""
    step = last_step(game)
    title = say("{turn}, step {n}", turn=game.rules.turn_name(step.first_turn), n=step.step)
    events = [event for r in game.history if r.step == step.step for event in r.events]
    questions = [question for question in game.questions if admits((question.seat,), viewer)]
    blocks = [*chronicle(quoting_in(game, events, viewer, word), viewer)] or [
        Paragraph(say("There is nothing to tell yet."))
    ]
    blocks += [Heading(say("Waiting for an answer"))] if questions else []
    return Document(title, [*blocks, *(b for q in questions for b in asked(game, q, word))])


def last_step(game: Game) -> AnyRevision:
    return next((r for r in reversed(game.history) if r.kind != "edit"), game.history[0])


def chronicle(events: Iterable[Event], viewer: Viewer) -> list[Block]:
    seen = [event.as_told_to(viewer) for event in events if admits(event.audience, viewer)]
    return under_headings(passages(seen))


@dataclass
class Report:
    game: Game
    viewer: Viewer
    turns: range
    covered: list[AnyRevision]
    word: Wording

    @property
    def position(self) -> AnyRevision:
        return self.covered[-1]

    def document(self) -> Document:
        rules, (view, tables) = self.game.rules, self.view_and_tables()
        is_current = self.position is self.game.head
        blocks = [
            *self._undone(),
            *(self._to_do(rules.notices(view, tables)) if is_current else ()),
        ]
        blocks += [*self._chronicle(), *self._defaults_taken(), *rules.sheet(view, tables)]
        if is_current and self.viewer:
            scribe = rules.scribe(view, self.word)
            blocks += self._orders([scribe.write(order) for order in rules.template(view, tables)])
        return Document(self._title(), [*blocks, *self.dice()])

    def own_sheet(self) -> Document:
        """The first part of the sheet alone, which for a player is his own realm."""
        first, *rest = self.game.rules.sheet(*self.view_and_tables())
        own = takewhile(lambda block: not (isinstance(block, Heading) and block.level == 1), rest)
        return Document(self.game.rules.turn_name(self.position.turn), [first, *own])

    def newspaper(self) -> Document | None:
        """The latest edition by the end of the report. It is the same for every reader."""
        rules, tables = self.game.rules, self.game.rules.tables_with(self.position.tables)
        public = rules.view(self.position.state, tables, None)
        return rules.newspaper(public, tables) if rules.newspaper else None

    def news(self) -> list[Block]:
        """What happened, without the sheet or what is to be done."""
        return [*self._undone(), *self._chronicle(), *self._defaults_taken()]

    def view_and_tables(self) -> tuple[Any, Any]:
        rules, is_current = self.game.rules, self.position is self.game.head
        tables = self.game.tables if is_current else rules.tables_with(self.position.tables)
        return rules.view(self.position.state, tables, self.viewer), tables

    def _title(self) -> Text:
        turn = self.game.rules.turn_name(self.turns[0])
        if len(self.turns) > 2:
            last = self.game.rules.turn_name(self.turns[-1])
            turn = say("{first} to {last}", first=turn, last=last)
        if self.viewer is None:
            return say("The chronicle: {turn}", turn=turn)
        if self.viewer == REFEREE:
            return say("The referee's report: {turn}", turn=turn)
        return say("Report for {name}: {turn}", name=self.game.seats[self.viewer], turn=turn)

    def _undone(self) -> Iterator[Block]:
        undos = [undo for undo in self.game.undone if undo.turn in self.turns]
        edits = [u for u in undos if u.kind == "edit" and admits(u.told, self.viewer)]
        if any(undo.is_reform for undo in edits):
            yield Paragraph(
                say("The referee took back a change of house rules. See the rules for what holds.")
            )
        if not all(undo.is_reform for undo in edits):
            yield Paragraph(say("The referee took back a change to the position."))
        for step in dict.fromkeys(undo.step for undo in undos if undo.kind != "edit"):
            notice = say("The referee took back step {n}. Disregard earlier reports of it.", n=step)
            yield Paragraph(notice)

    def _to_do(self, notices: list[Text]) -> Iterator[Block]:
        questions = [q for q in self.game.questions if admits((q.seat,), self.viewer)]
        if questions or notices:
            yield Heading(say("Waiting for an answer") if questions else say("For your attention"))
        yield from map(Paragraph, notices)
        for question in questions:
            yield from asked(self.game, question, self.word)

    def _chronicle(self) -> Iterator[Block]:
        shares = (Annals.of(revision).told_to(self.viewer) for revision in self.covered)
        news = passages(quoting_in(self.game, chain.from_iterable(shares), self.viewer, self.word))
        told = False
        for turn, of_turn in groupby(news, attrgetter("turn")):
            if turn in self.turns and (blocks := under_headings(of_turn)):
                told = True
                yield Heading(say("{turn}: what happened", turn=self.game.rules.turn_name(turn)))
                yield from blocks
        if not told:
            yield Paragraph(say("There is nothing to tell yet."))
        if self.position.kind == "pause":
            yield Paragraph(say("The story stops here, while an answer is awaited."))

    def _defaults_taken(self) -> Iterator[Block]:
        taken = [
            say(
                "{prompt} Taken as: {answer}.",
                prompt=entry.prompt,
                answer=answer_in(self.game, entry.seat, entry.text, self.word),
            )
            for revision in self.covered
            for entry in revision.answers.get(self.viewer, ())
            if entry.prompt
        ]
        if taken:
            yield Heading(say("Decided for you by default"))
            yield from map(Paragraph, taken)

    def _orders(self, template: list[str]) -> Iterator[Block]:
        yield Heading(say("Orders"))
        pending = [filed for filed in self.game.pending if admits((filed.seat,), self.viewer)]
        if pending:
            yield Paragraph(say("Filed for step {n}:", n=self.game.next_step))
            lines = [(f.seat, answer_in(self.game, f.seat, f.text, self.word)) for f in pending]
            yield Listing([f"{s}: {text}" if self.viewer == REFEREE else text for s, text in lines])
        is_referee = self.viewer == REFEREE
        own = (each for each in self.game.rules.orders if each.for_referee == is_referee)
        if offered := template or [declared.example for declared in own]:
            advice = say("Copy the lines you want into your post, and change what you like:")
            yield from (Paragraph(advice), Listing(offered))
        elif not pending:
            yield Paragraph(say("No orders have been filed."))

    def dice(self) -> Iterator[Block]:
        yield Heading(say("The dice"))
        for secret in self.game.secrets:
            yield Paragraph(secret_notice(secret))
        if self.game.secrets[0].seeded:
            yield Paragraph(say("This game was started from a seed, which foretells every roll."))


def secret_notice(secret: Secret) -> Text:
    if not secret.revealed:
        return say("Rolls come from a secret whose SHA-256 hash is {hash}", hash=secret.commitment)
    return say(
        "The secret with the hash {hash} is revealed: {secret}",
        hash=secret.commitment,
        secret=secret.value,
    )
