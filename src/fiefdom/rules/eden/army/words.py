"""The fields of a design. Several stand side by side, so each knows how few words it can take."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated, get_args

from fiefdom.core.orders.fields import Choice, Language, Misreading, Name
from fiefdom.core.orders.grammar import JOINING_WORDS
from fiefdom.core.orders.tokens import Span
from fiefdom.core.text import say
from fiefdom.rules.eden.terms import TRAININGS, Training, UnitType

_BETWEEN_TYPES = re.compile(r"\s*(?:, and |,| and |&|\+)\s*", re.IGNORECASE)
_PLACE = re.compile(r" (?:at|in) .*", re.IGNORECASE)


def _is_one_term(span: Span) -> bool:
    """Without this, a long design could be cut up in more ways than the parser tries."""
    return not any(token.word in JOINING_WORDS.split() for token in span.tokens)


@dataclass(frozen=True)
class _ShortName(Name):
    longest: int = 1

    def fits(self, span: Span) -> bool:
        return super().fits(span) and _is_one_term(span)


@dataclass(frozen=True)
class _ShortChoice(Choice):
    longest: int = 1

    def fits(self, span: Span) -> bool:
        return _is_one_term(span)


@dataclass(frozen=True)
class _OneType(Name):
    longest = 24

    def read(self, span: Span, language: Language) -> str:
        """A list of types is told how to write it."""
        first, *others = _BETWEEN_TYPES.split(span.text)
        find = partial(language.names.find, self.kind)
        if others and not find(span.text) and find(_PLACE.sub("", first)):
            advice = say(
                "Muster one type to a line, as in: muster {other}. All your musters of a season "
                "are still one action.",
                other=others[0],
            )
            raise Misreading(lambda: (advice, 100))
        return super().read(span, language)


UnitKind = Annotated[str, _OneType("design")]
Level = Annotated[Training, _ShortChoice(TRAININGS)]
Arm = Annotated[UnitType, _ShortChoice(get_args(UnitType), longest=2)]
People = Annotated[str, _ShortName("race")]
Subtype = Annotated[str, _ShortName("subtype", longest=2)]
Prey = Annotated[str, _ShortName("prey")]
Ground = Annotated[str, _ShortName("terrain", longest=2)]
Equipment = Annotated[str, Name("equipment")]
Feat = Annotated[str, Name("feat")]
