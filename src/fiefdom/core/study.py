"""What a rule set tells a simulation: how to sort its seats, and what its units cost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from fiefdom.core.foresight import Result
from fiefdom.core.text import Text, say

S = TypeVar("S")
T = TypeVar("T")

_BY_BALANCES = say("the sum of a seat's balances")


class Trait(NamedTuple, Generic[S]):
    """Something that a seat begins with, such as its race."""

    name: Text
    of: Callable[[S, str], str]


class Troop(NamedTuple):
    kind: str
    units: int

    def __str__(self) -> str:
        """As a battle forecaster reads it."""
        return f"{self.units} {self.kind}"


class Armoury(NamedTuple, Generic[T]):
    """`battle` is handed the attacker, the defender and a seed. It answers for the attacker."""

    budget: int
    coin: Text
    prices: Callable[[T], dict[str, int]]
    battle: Callable[[T, Troop, Troop, str], Result]


@dataclass(frozen=True, kw_only=True)
class Study(Generic[S, T]):
    """Every part is optional. docs/simulation.md explains them."""

    scored_by: Text = _BY_BALANCES
    seats: int | None = None
    """For a game of no stated size, which would otherwise be the same sample world each time."""
    traits: Mapping[str, Trait[S]] = field(default_factory=dict)
    survives: Callable[[S, str], bool] = lambda *_: True
    armoury: Armoury[T] | None = None
