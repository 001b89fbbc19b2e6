"""Chances and averages over the runs of a forecast: exact, or with a 95% interval."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from fiefdom.core.calculators import Stop, chance_text
from fiefdom.core.text import Text, say

R = TypeVar("R")
Q = TypeVar("Q")

_Z = 1.959964
"""Standard deviations to either side that hold 95% of a normal distribution."""


class Chance(NamedTuple):
    """`low` and `high` bound the true chance. An exact one has no room between them."""

    value: Fraction
    low: float
    high: float

    @classmethod
    def exactly(cls, value: Fraction) -> "Chance":
        return cls(value, float(value), float(value))

    @classmethod
    def seen(cls, times: int, runs: int) -> "Chance":
        """Wilson's score interval, which holds up near 0 and 1."""
        middle = times + _Z**2 / 2
        reach = _Z * math.sqrt(times * (runs - times) / runs + _Z**2 / 4)
        low, high = ((middle + side) / (runs + _Z**2) for side in (-reach, reach))
        return cls(Fraction(times, runs), low if times else 0.0, high if times < runs else 1.0)

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def percent(self) -> int:
        """Only never and always round to 0 and 100."""
        rounded = round(self.value * 100)
        return rounded if self.value in (0, 1) else min(99, max(1, rounded))

    @property
    def margin(self) -> Text:
        """How far to trust `percent`."""
        if not self.is_exact:
            low, high = math.floor(self.low * 100), math.ceil(self.high * 100)
            return say("{low} to {high}%", low=low, high=high)
        if self.value in (0, 1):
            return say("certain") if self.value else say("impossible")
        return say("exactly {fraction}", fraction=str(self.value))

    def tell(self) -> Text:
        if self.is_exact:
            return self.margin if self.value in (0, 1) else chance_text(self.value)
        return say("{percent}% ({margin})", percent=self.percent, margin=self.margin)


class Mean(NamedTuple):
    """The true mean is within `error` of `value`. One run gives no idea how far: None."""

    value: Fraction
    error: float | None

    def tell(self) -> Text:
        if not self.error:
            return _decimal(self.value)
        return say("{mean} ± {error}", mean=_decimal(self.value), error=_decimal(self.error))


def _decimal(number: Fraction | float) -> Text:
    """To one place. Each language has its own mark."""
    whole, tenths = divmod(round(number * 10), 10)
    return say("{whole}.{tenths}", whole=whole, tenths=tenths)


class Sample(Generic[R]):
    """What each run gave. With `odds`, they are all that can happen, each with its chance."""

    def __init__(self, runs: Sequence[R], odds: Sequence[Fraction] | None = None) -> None:
        self.runs = runs
        self.is_exact = odds is not None
        self._odds = odds
        self._weights: Sequence[Fraction | int] = odds or [1] * len(runs)

    @classmethod
    def drawn(cls, run: Callable[[int], R], most: int, stop: Stop) -> "Sample[R]":
        """Runs are numbered from 0. There is always one, however soon it is told to stop."""
        runs = [run(0)]
        while len(runs) < most and not stop():
            runs.append(run(len(runs)))
        return cls(runs)

    def weighed(self) -> Iterator[tuple[R, Fraction]]:
        total = sum(self._weights)
        for run, weight in zip(self.runs, self._weights, strict=True):
            yield run, Fraction(weight) / total

    def map(self, read: Callable[[R], Q]) -> "Sample[Q]":
        return Sample(list(map(read, self.runs)), self._odds)

    def where(self, holds: Callable[[R], object]) -> "Sample[R]":
        kept = [(run, weight) for run, weight in self.weighed() if holds(run)]
        odds = [weight for _, weight in kept] if self.is_exact else None
        return Sample([run for run, _ in kept], odds)

    def chance(self, holds: Callable[[R], object]) -> Chance:
        if self.is_exact:
            return Chance.exactly(self._average(lambda run: bool(holds(run))))
        return Chance.seen(sum(bool(holds(run)) for run in self.runs), len(self.runs))

    def mean(self, figure: Callable[[R], int]) -> Mean:
        mean, n = self._average(figure), len(self.runs)
        if self.is_exact or n == 1:
            return Mean(mean, 0.0 if self.is_exact else None)
        variance = (self._average(lambda run: figure(run) ** 2) - mean**2) * n / (n - 1)
        return Mean(mean, _Z * math.sqrt(variance / n))

    def _average(self, figure: Callable[[R], int]) -> Fraction:
        weighed = zip(self.runs, self._weights, strict=True)
        return Fraction(sum(figure(run) * weight for run, weight in weighed)) / sum(self._weights)
