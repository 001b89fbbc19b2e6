"""The words after `then` in a martial order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Choice, Kind, Language, Phrase, Several
from fiefdom.core.orders.names import name_key
from fiefdom.core.orders.tokens import Span
from fiefdom.rules.eden.marching.records import TaskKind
from fiefdom.rules.eden.phrases import Place

_TASKS = ("fortify", "stay", "siege", "assault", "sally", "plunder", "raze")
_ALSO = {"besiege": "siege", "laysiege": "siege", "attack": "assault", "storm": "assault"}
_GOING = ("move", "march", "go", "return")


class _Task(Choice):
    def read(self, span: Span, language: Language) -> str:
        return _ALSO.get(name_key(span.text)) or super().read(span, language)


class OnArrival(Clause, frozen=True):
    phrasings = ("{task} [it|there]",)
    task: Annotated[TaskKind, _Task(_TASKS)]


class Onward(Clause, frozen=True):
    phrasings = (f"{'|'.join(_GOING)} [on|back] to {{hex}}", "[on|back] [to] {hex}")
    hex: Place


class _Sequel(Phrase):
    def read(self, span: Span, language: Language) -> Clause:
        """The first word decides, so that a slip is explained as what it was meant to be."""
        first = span.tokens[0]
        is_march = first.kind == "number" or first.word in (*_GOING, "on", "back", "to")
        return language.read_clause(span, [Onward if is_march else OnArrival])


_ANY = _Sequel((OnArrival, Onward))


@dataclass(frozen=True)
class Sequels(Several):
    """Parted by "then", as well as by commas or "and"."""

    item: Kind = _ANY

    def fits(self, span: Span) -> bool:
        """An "and" more often goes on with a list of units or hexes."""
        is_plain = span.tokens[0].word in (*_TASKS, *_ALSO, *_GOING, "lay")
        return is_plain or span.all_tokens[span.start - 1].word == "then"

    @staticmethod
    def _pieces(span: Span, conjunctions: set[str]) -> Iterator[Span]:
        return Several._pieces(span, conjunctions | {"then"})

    def write(self, value: tuple[Any, ...], language: Language) -> str:
        return " then ".join(self.item.write(task, language) for task in value)
