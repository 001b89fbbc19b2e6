"""The fields of a design. Several stand side by side, so each knows how few words it can take."""

from dataclasses import dataclass
from typing import Annotated, get_args

from fiefdom.core.orders.fields import Choice, Name
from fiefdom.core.orders.grammar import JOINING_WORDS
from fiefdom.core.orders.tokens import Span
from fiefdom.rules.eden.terms import TRAININGS, Training, UnitType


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


Level = Annotated[Training, _ShortChoice(TRAININGS)]
Arm = Annotated[UnitType, _ShortChoice(get_args(UnitType), longest=2)]
People = Annotated[str, _ShortName("race")]
Subtype = Annotated[str, _ShortName("subtype", longest=2)]
Prey = Annotated[str, _ShortName("prey")]
Ground = Annotated[str, _ShortName("terrain", longest=2)]
Equipment = Annotated[str, Name("equipment")]
Feat = Annotated[str, Name("feat")]
