"""The one object that rule code is handed: it rolls, asks and records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from greenlet import getcurrent, greenlet
from msgspec import structs

from fiefdom.core import codec
from fiefdom.core.audience import EVERYONE, REFEREE, Audience
from fiefdom.core.board import Board
from fiefdom.core.dice import Lots, Roll, Secret, TypedDice, dice
from fiefdom.core.events import Event, OrderFailed
from fiefdom.core.journal import Filed
from fiefdom.core.orders.answers import read_answer
from fiefdom.core.orders.declaration import Order, tag_of
from fiefdom.core.orders.fields import whole_number
from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key
from fiefdom.core.orders.phrasing import named_in
from fiefdom.core.questions import Ask, Form, Question
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sums import Working
from fiefdom.core.text import Text, say
from fiefdom.core.wording import ENGLISH, Wording

if TYPE_CHECKING:
    from fiefdom.core.ruleset import RuleSet

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

ROLL_FOR_ME = "roll"


class Undecided(Exception):
    """A rehearsal has come to a roll or a question, and can see no further."""


@dataclass
class Open:
    """A question that holds up a branch. `read` refuses an answer that does not fit."""

    question: Question
    read: Callable[[str], object]
    standing: bool
    board: Callable[[], Board] | None
    answer: str | None = None
    readings: dict[int, Any] = field(default_factory=dict)
    """What `read` made of the answer, by the number of events then. It holds until the next."""


class Step(Generic[S, T]):
    """Without a `secret` it is a rehearsal, which ends at the first roll or question."""

    def __init__(
        self,
        rules: RuleSet[S, T, Any],
        state: S,
        tables: T,
        *,
        number: int = 0,
        orders: Sequence[Filed[Order]] = (),
        secret: Secret | None = None,
        counts: Mapping[str, int] | None = None,
    ) -> None:
        self.rules = rules
        self.state = state
        self.tables = tables
        self.number = number
        self.orders = orders
        self.secret = secret
        self.counts = Counter(counts)
        self.typed = TypedDice()
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        self.remarks: list[Text] = []
        self.deferred: list[Filed[Order]] = []
        """Orders that were filed ahead, and stay pending for a later step."""
        self.memo: dict[object, Any] = {}
        """For the rules' own use. It lasts one step or one rehearsal, and is never stored."""
        self.bystanders: frozenset[str] = frozenset()
        """In a forecast, those whose accounts and fortunes need not be played."""
        self.open: dict[str, Open] = {}
        self._asked: Counter[str] = Counter()
        self._scene: Text | None = None
        self._retake = 0

    # Recording

    def record(self, rule: str, event: Event, *workings: Working, to: Audience = EVERYONE) -> None:
        event.rule = rule
        event.turn = self.rules.turn(self.state)
        event.scene = self._scene
        event.workings = workings
        event.audience = to
        self.events.append(event)

    @property
    def is_rehearsal(self) -> bool:
        return self.secret is None

    def remark(self, text: Text) -> None:
        """Says something on the receipt, beside the order that is being checked."""
        self.remarks.append(text)

    @contextmanager
    def scene(self, title: Text | None) -> Iterator[None]:
        """Reports gather the events inside under `title`, which all who see one will see."""
        outer, self._scene = self._scene, title
        try:
            yield
        finally:
            self._scene = outer

    @contextmanager
    def following(self, filed: Filed[Any]) -> Iterator[None]:
        """Carries out an order. A refusal inside ends that order alone, and tells its seat."""
        outer, self._retake = self._retake, filed.retake
        try:
            yield
        except Refusal as refusal:
            seat = self.rules.seats(self.state).get(filed.seat, filed.seat.capitalize())
            failure = OrderFailed(seat, filed.text, refusal.reason)
            self.record(refusal.rule or filed.order.rule, failure, to=(filed.seat,))
        finally:
            self._retake = outer

    # Rolling

    def roll(
        self, expression: str, actor: str, subject: str, label: Text, *, to: Audience = EVERYONE
    ) -> Roll:
        """The same turn, actor and subject give the same faces, whatever else is rolled."""
        return self._roll(expression, actor, subject, label, to, by_hand=self.typed.in_use)

    def lots(self, actor: str, subject: str, label: Text, *, to: Audience = EVERYONE) -> Lots:
        """For any number of draws. They are never typed in: no table has dice for a shuffle."""
        return Lots(self._roll(Lots.DICE, actor, subject, label, to, by_hand=False))

    def _roll(
        self, expression: str, actor: str, subject: str, label: Text, to: Audience, *, by_hand: bool
    ) -> Roll:
        if self.secret is None:
            raise Undecided
        purpose = f"{self.rules.turn(self.state)}/{actor}/{subject}"
        self.counts[purpose] += 1
        key = f"{purpose}/{self.counts[purpose]}" + (f"r{self._retake}" if self._retake else "")
        wanted = dice(expression)
        typed = self._typed_faces(expression, label) if by_hand else None
        faces = typed or self.secret.faces(key, wanted)
        roll = Roll(key, label, expression, faces, sum(faces) + wanted.bonus, bool(typed), to)
        self.rolls.append(roll)
        return roll

    def _typed_faces(self, expression: str, label: Text) -> tuple[int, ...] | None:
        while not (faces := self.typed.take(expression, label)):
            wanted = dice(expression)
            sides = [str(n + 1) for n in range(wanted.sides) if wanted.number == 1]
            prompt = say("Roll {dice}: {label}.", dice=expression, label=label)
            ask = Ask(REFEREE, "dice", "", prompt, {"dice": expression})
            self._ask(ask, "dice", [*sides, ROLL_FOR_ME], ROLL_FOR_ME, str)
            if not self.typed.waiting:
                return None
        return faces

    # Asking

    def choose(self, ask: Ask, options: Mapping[str, R], default: str) -> R:
        def read(answer: str) -> R:
            if answer in options:
                return options[answer]
            for option, value in options.items():
                if name_key(answer) in self.rules.grammar.spellings(option):
                    return value
            raise Refusal(unknown(say("option"), answer, options))

        return self._ask(ask, "choice", list(options), default, read)

    def number_from(
        self, ask: Ask, least: int, most: int, usual: Sequence[int], default: int
    ) -> int:
        def read(answer: str) -> int:
            return whole_number(tidy(answer).casefold(), least, most)

        return self._ask(ask, "number", list(map(str, usual)), str(default), read)

    def instruct(
        self,
        ask: Ask,
        accepts: Sequence[type[Order]],
        options: Sequence[Order],
        vet: Callable[[list[Any]], R],
    ) -> R:
        """Takes order text, which `vet` turns into a result or refuses. It must change nothing.

        The first option is the default.
        """
        if self.is_rehearsal:
            raise Undecided
        has_names = any(map(named_in, options))
        write = self.scribe(ask.seat).write if has_names else self.rules.grammar.write_nameless
        offered = {write(option): option for option in options}

        def read(answer: str) -> R:
            if answer in offered:
                return vet([offered[answer]])
            return vet(read_answer(answer, accepts, self, ask.seat))

        return self._ask(ask, "orders", list(offered), next(iter(offered)), read, accepts)

    def _ask(
        self,
        ask: Ask,
        form: Form,
        options: Sequence[str],
        default: str,
        read: Callable[[str], R],
        accepts: Sequence[type[Order]] = (),
    ) -> R:
        if self.is_rehearsal:
            raise Undecided
        while True:
            name = f"{self.number}.{ask.topic}.{ask.seat}"
            self._asked[name] += 1
            id = name if self._asked[name] == 1 else f"{name}.{self._asked[name]}"
            kinds = tuple(map(tag_of, accepts))
            asked = ask.seat, ask.topic, ask.rule, ask.prompt
            question = Question(id, *asked, form, tuple(options), default, kinds, ask.facts or {})
            self.open[id] = waiting = Open(question, read, ask.standing, ask.board)
            self._wait()
            assert waiting.answer is not None
            if len(self.events) in waiting.readings:
                reading: R = waiting.readings[len(self.events)]
                return reading
            try:
                return read(waiting.answer)
            except Refusal:
                # It fitted when given, so an edit has since made it impossible: ask again.
                if waiting.answer == default:
                    raise

    def posed(self) -> list[Question]:
        """The open questions as they are put to people, each with its board."""
        return [
            structs.replace(asked.question, board=asked.board and asked.board())
            for asked in self.open.values()
            if asked.answer is None
        ]

    def together(self, branches: Sequence[Callable[[], R]]) -> list[R]:
        """Runs branches that do not depend on each other, and puts their questions in one batch."""
        if self.is_rehearsal or len(branches) < 2:
            return [branch() for branch in branches]
        results: dict[greenlet, R] = {}
        started = [greenlet(branch) for branch in branches]
        context = self._scene, self._retake
        try:
            while True:
                for branch in started:
                    if branch not in results:
                        self._scene, self._retake = context
                        result = branch.switch()
                        if branch.dead:
                            results[branch] = result
                self._scene, self._retake = context
                if len(results) == len(started):
                    return [results[branch] for branch in started]
                self._wait()
        finally:
            for branch in started:
                branch.throw()

    def _wait(self) -> None:
        """Hands control back until every open question has its answer."""
        context = self._scene, self._retake
        parent = getcurrent().parent
        assert parent is not None, "a step asks questions only inside a Run"
        parent.switch()
        self._scene, self._retake = context

    # Looking ahead

    def scribe(self, seat: str, word: Wording = ENGLISH) -> Scribe:
        return self.rules.scribe(self.rules.view(self.state, self.tables, seat), word)

    def in_play(self, realms: Iterable[str]) -> list[str]:
        """All of them, except in a forecast."""
        return [realm for realm in realms if realm not in self.bystanders]

    def rehearsal(self) -> Step[S, T]:
        """A copy in which to try something out."""
        return Step(self.rules, codec.copy(self.state), self.tables)

    def rehearse(self, seat: str, order: Order) -> list[Text]:
        """Takes an order as far as is certain, and gives the rules' remarks on it."""
        if order.for_referee != (seat == REFEREE):
            raise Refusal(order.wrong_seat(), order.rule)
        self.remarks = []
        with suppress(Undecided):
            self.rules.rehearse(self, seat, order)
        return self.remarks
