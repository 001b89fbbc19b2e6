"""Runs one step as far as its journal takes it.

Rule code is plain top-to-bottom Python. It runs in a greenlet, and hands control back here
whenever it is waiting on questions. Answers, typed dice and edits therefore all arrive at a
moment that feeding in the same journal reproduces exactly.
"""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from greenlet import greenlet

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.edits import overrule
from fiefdom.core.events import Amended, DiceSetAside
from fiefdom.core.journal import Amend, Answer, AnyEntry, Begin, Edit, Typed
from fiefdom.core.questions import Question
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import ROLL_FOR_ME, Step
from fiefdom.core.text import say

S = TypeVar("S")

Delegate = Callable[[Question], Answer | None]
"""Answers in a seat's place, or leaves the question open."""


def by_default(question: Question) -> Answer:
    return Answer(question.id, question.seat, question.default, "default", question.prompt)


class Run(Generic[S]):
    def __init__(self, step: Step[S, Any]) -> None:
        self.step = step
        self.journal: list[AnyEntry] = []
        self._rules = greenlet(self._resolve)
        self._begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._rules.throw()

    @property
    def done(self) -> bool:
        return self._rules.dead

    @property
    def questions(self) -> list[Question]:
        return [asked.question for asked in self.step.open.values() if asked.answer is None]

    def feed(self, entry: AnyEntry) -> None:
        """A refused entry changes nothing."""
        match entry:
            case Begin():
                self._begun = True
            case Typed(faces):
                self._type(faces)
            case Answer(question, text=text):
                self._answer(question, text)
            case Edit():
                overrule(self.step, entry)
            case Amend():
                self.step.record("", Amended())
        self.journal.append(entry)
        # From the last, as a batch is mostly answered from the first.
        is_asking = any(asked.answer is None for asked in reversed(self.step.open.values()))
        if self._begun and not self.done and not is_asking:
            self.step.open.clear()
            self._rules.switch()

    def replay(self, journal: list[AnyEntry]) -> None:
        """Entries that no longer fit, because the rules were since corrected, are passed over."""
        for entry in journal:
            try:
                self.feed(entry)
            except Refusal:
                continue

    def settle(self, delegate: Delegate) -> None:
        """Lets standing orders and then `delegate` answer, until neither has more to say."""
        answered = True
        while answered:
            answered = False
            for question in self.questions:
                answer = (
                    Answer(question.id, question.seat, question.default, "standing order")
                    if self.step.open[question.id].standing
                    else delegate(question)
                )
                if answer:
                    answered = True
                    try:
                        self.feed(answer)
                    except Refusal:
                        self.feed(by_default(question))

    def _resolve(self) -> None:
        step = self.step
        step.rules.resolve(step)
        step.typed.close()
        for reason in step.typed.set_aside:
            step.record("", DiceSetAside(reason), to=REFEREE_ONLY)

    def _type(self, faces: tuple[int, ...]) -> None:
        self.step.typed.add(faces)
        for asked in self.step.open.values():
            if faces and asked.question.form == "dice":
                asked.answer = ROLL_FOR_ME

    def _answer(self, question: str, text: str) -> None:
        asked = self.step.open.get(question)
        if asked is None or asked.answer is not None:
            raise Refusal(say("The question {id} is not open.", id=question))
        asked.readings = {len(self.step.events): asked.read(text)}
        asked.answer = text
