"""The words after `then` in a martial order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fiefdom.core.orders.fields import Choice, Kind, Language, Several
from fiefdom.core.orders.names import name_key
from fiefdom.core.orders.tokens import Span

_SIEGE = {name_key(words) for words in ("besiege", "lay siege")}


class _Sequel(Choice):
    def read(self, span: Span, language: Language) -> str:
        return "siege" if name_key(span.text) in _SIEGE else super().read(span, language)


_ANY = _Sequel(("fortify", "stay", "siege", "assault", "sally", "plunder", "raze"))


@dataclass(frozen=True)
class Sequels(Several):
    """Tasks parted by "then", as well as by commas or "and"."""

    item: Kind = _ANY

    @staticmethod
    def _pieces(span: Span, conjunctions: set[str]) -> Iterator[Span]:
        return Several._pieces(span, conjunctions | {"then"})

    def write(self, value: tuple[Any, ...], language: Language) -> str:
        return " then ".join(self.item.write(task, language) for task in value)
