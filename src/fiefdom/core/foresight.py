"""What a rule set tells a forecast: how to set the stage, and how to read one run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Generic, Literal, NamedTuple, TypeVar

from fiefdom.core import codec
from fiefdom.core.calculators import odds
from fiefdom.core.events import Event, Performed
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import Text, Words, say

S = TypeVar("S")
T = TypeVar("T")
E = TypeVar("E", bound=Event)

Result = Literal["win", "tie", "loss"]


class Stage(NamedTuple):
    """`bystanders` cannot affect the seat, and become `Step.bystanders`."""

    assumptions: Sequence[Text] = ()
    bystanders: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Played(Generic[S, T]):
    """One run, to the end of the turn. `name` is the seat's, as events have it."""

    seat: str
    name: str
    tables: T
    before: S
    after: S
    events: Sequence[Event]

    def told(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.events if isinstance(event, kind))


class Trial(NamedTuple):
    """Whether an order got what it was for, with the exact `chance` if one throw decided it."""

    aim: Text
    succeeded: bool
    chance: Fraction | None = None


class Clash(NamedTuple):
    """One battle, from one side. `lost` and `slain` are in the `measure`, such as units."""

    result: Result
    lost: int
    slain: int
    place: Words = ""
    foes: Sequence[Words] = ()
    measure: Text = say("units")


class Risk(NamedTuple, Generic[S, T]):
    name: Text
    befalls: Callable[[Played[S, T]], bool]


@dataclass(frozen=True, kw_only=True)
class Foresight(Generic[S, T]):
    """Every part is optional. docs/forecasts.md explains them."""

    accounts: Mapping[str, Text] = field(default_factory=lambda: {"{seat}": say("Treasury")})
    """A seat's keys in `RuleSet.balances`, each with its name."""
    stage: Callable[[S, T, str], Stage] = lambda *_: Stage()
    """Makes a seat's assumed state ready for its next step, even if one was waiting."""
    copy: Callable[[S], S] = codec.copy
    """Gives each run its own state."""
    judge: Callable[[Played[S, T], Order, Sequence[Event]], Trial | None] = lambda *_: None
    """Is handed an order that was carried out, and the events recorded while following it."""
    risks: Mapping[str, Risk[S, T]] = field(default_factory=dict)
    battles: Callable[[Played[S, T]], Iterable[Clash]] = lambda _: ()


def rolled_against(event: Event, total: int, target: int, aim: Text | None = None) -> Trial:
    """For an event whose first roll, with its modifiers, came to `total`."""
    roll = next(event.rolls(), None)
    chance = _reaching(roll.dice, target - total + roll.total) if roll else None
    return Trial(aim or say("The roll succeeds"), total >= target, chance)


@cache
def _reaching(dice: str, needed: int) -> Fraction:
    return odds(lambda total: total >= needed, dice)[True]


def custom_trial(events: Iterable[Event]) -> Trial | None:
    """A custom action is judged alike in every rule set."""
    for event in events:
        if isinstance(event, Performed) and event.total is not None and event.target is not None:
            return rolled_against(event, event.total, event.target)
    return None
