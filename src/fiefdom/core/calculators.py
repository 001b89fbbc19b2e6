"""Small questions put to the rules outside a game: odds, prices, upkeep."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, inspect

from fiefdom.core import limits
from fiefdom.core.dice import dice
from fiefdom.core.document import Block
from fiefdom.core.files import shaped
from fiefdom.core.orders.fields import whole_number
from fiefdom.core.text import Text, say

if TYPE_CHECKING:
    from icepool import Die

T = TypeVar("T")
R = TypeVar("R")


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """A subclass declares one calculator's keys."""


class Reckoning(NamedTuple):
    figures: Mapping[str, int | Fraction]
    working: list[Block]


Stop = Callable[[], bool]
"""Asked between the runs of lengthy work: is the time up?"""

Toil = Callable[[Stop], Reckoning]
"""A reckoning that takes many runs, and is still to be done."""


def never() -> bool:
    return False


def _to_the_end(toil: Toil) -> Reckoning:
    return toil(never)


@dataclass(frozen=True)
class Calculator(Generic[T]):
    about: Text
    request: type[Request]
    reckon: Callable[[Any, T], Reckoning | Toil]

    @property
    def keys(self) -> tuple[str, ...]:
        return self.request.__struct_fields__

    def __call__(
        self, typed: Mapping[str, str], tables: T, labour: Callable[[Toil], Reckoning] = _to_the_end
    ) -> Reckoning:
        """`labour` does any lengthy work, and decides how long it may take."""
        shape = inspect.type_info(self.request)
        assert isinstance(shape, inspect.StructType)
        kinds = {field.name: field.type for field in shape.fields}
        values = {key: _read(text.strip().lower(), kinds.get(key)) for key, text in typed.items()}
        answer = self.reckon(shaped(values, self.request, say("The calculation")), tables)
        return answer if isinstance(answer, Reckoning) else labour(answer)


def _read(text: str, kind: inspect.Type | None) -> object:
    match kind:
        case inspect.Metadata(type=described):
            return _read(text, described)
        case inspect.IntType(ge=least, le=most):
            bound = limits.NUMBER.most
            return whole_number(text, -bound if least is None else least, most or bound)
        case inspect.BoolType():
            return {"yes": True, "no": False}.get(text, text)
        case inspect.CollectionType(item_type=item):
            return [_read(piece.strip(), item) for piece in text.split(",") if piece.strip()]
    return text


def die(expression: str) -> "Die[int]":
    import icepool

    rolled = dice(expression)
    return rolled.number @ icepool.d(rolled.sides) + rolled.bonus


def odds(outcome: Callable[..., R], *expressions: str) -> dict[R, Fraction]:
    """The exact chance of each result of `outcome`, which is given one total for each roll."""
    import icepool

    results: Die[Any] = icepool.map(outcome, *map(die, expressions), star=False)
    total = results.denominator()
    return defaultdict(Fraction, {r: Fraction(ways, total) for r, ways in results.items()})


def chance_text(chance: Fraction) -> Text:
    if chance.denominator == 1:
        return say("{percent}%", percent=int(chance) * 100)
    percent = min(99, max(1, round(chance * 100)))
    return say("{fraction} ({percent}%)", fraction=str(chance), percent=percent)
