"""A game's past: one revision for each thing that changed its position."""

from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE_ONLY, Audience, Viewer
from fiefdom.core.dice import Roll
from fiefdom.core.events import Event, Overruled, RulesChanged
from fiefdom.core.journal import Answer, AnyEntry, Filed, O
from fiefdom.core.questions import Question

S = TypeVar("S")
E = TypeVar("E", bound=Event)

Kind = Literal["start", "step", "pause", "edit"]


class Revision(Struct, Generic[S, O, E], frozen=True, kw_only=True, dict=True):
    """What went in, what happened, and a snapshot to carry on from.

    A pause holds the position in the middle of a step. It resumes from the revision before it,
    and gives way to the next pause or the finished step.
    """

    kind: Kind
    step: int
    first_turn: int
    turn: int
    state: S
    tables: dict[str, Any]
    counts: dict[str, int]
    commitment: str
    orders: list[Filed[O]] = []
    deferred: list[Filed[O]] = []
    journal: list[AnyEntry] = []
    rolls: list[Roll] = []
    events: list[E] = []
    questions: list[Question] = []
    typed: list[int] = []

    @cached_property
    def answers(self) -> dict[Viewer, list[Answer]]:
        """By seat."""
        answers: dict[Viewer, list[Answer]] = {}
        for entry in self.journal:
            if isinstance(entry, Answer):
                answers.setdefault(entry.seat, []).append(entry)
        return answers


AnyRevision = Revision[Any, Any, Any]


class Undo(Struct, frozen=True):
    kind: Kind
    step: int
    turn: int
    is_reform: bool = False
    told: Audience = REFEREE_ONLY
    """Of an edit: who had heard of it, and so must hear that it is gone."""

    @classmethod
    def of(cls, taken: AnyRevision) -> Self:
        if taken.kind == "edit":
            for event in taken.events:
                if isinstance(event, Overruled | RulesChanged):
                    is_reform = isinstance(event, RulesChanged)
                    return cls(taken.kind, taken.step, taken.first_turn, is_reform, event.audience)
        return cls(taken.kind, taken.step, taken.first_turn)


def same_facts(one: object, other: object) -> bool:
    """Whether two records agree in all but their wording, which any release may improve."""
    return bool(_facts(codec.plain(one)) == _facts(codec.plain(other)))


def _facts(data: Any) -> Any:
    if isinstance(data, list):
        return [_facts(item) for item in data]
    if isinstance(data, dict):
        is_text = isinstance(data.get("say"), str)
        return None if is_text else {key: _facts(value) for key, value in data.items()}
    return data
