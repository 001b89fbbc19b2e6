"""What a simulation finds. It is the `results` of `simulate --json`, and holds no timings."""

from typing import Final, Literal

from msgspec import Struct

Arm = Literal["house", "against"]
ARMS: Final[tuple[Arm, Arm]] = ("house", "against")

ALL: Final = "all"
"""The trait, and its one value, that every seat has."""
SEAT: Final = "seat"


class Estimate(Struct, frozen=True):
    """With its 95% confidence interval, of which one game gives no idea."""

    mean: float
    low: float | None = None
    high: float | None = None

    def is_clear_of(self, figure: float) -> bool:
        if self.low is None or self.high is None:
            return False
        return not self.low <= figure <= self.high


class Group(Struct, frozen=True):
    """The seats that began with one value of a trait. `scores` are at the checkpoints."""

    trait: str
    value: str
    seats: int
    scores: list[Estimate]
    growth: Estimate
    survival: Estimate
    wins: Estimate


class Worth(Struct, frozen=True):
    """The share of its battles that a kind of unit won. An undecided one counts half."""

    kind: str
    price: int
    battles: int
    wins: Estimate


class Findings(Struct, frozen=True):
    groups: list[Group]
    units: list[Worth]


class Failure(Struct, frozen=True):
    """A game with no `turn` failed as it was made."""

    seed: str
    under: Arm
    turn: int | None
    error: str


class Results(Struct, frozen=True, kw_only=True):
    """The `difference` is `house` less `against`, seat by seat on the same seeds."""

    rules: str
    seed: str
    games: int
    checkpoints: list[int]
    failures: list[Failure]
    house: Findings
    against: Findings | None = None
    difference: Findings | None = None
