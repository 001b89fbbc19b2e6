"""Running averages and their 95% confidence intervals, in a few exact sums."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from fiefdom.lab.simulation.results import Estimate

Figure = int | Fraction

_PLACES = 4
_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def student(degrees: int) -> float:
    """Student's t for 95%, to within 0.01."""
    return _FEW_DEGREES.get(degrees, 1.96 + 2.4 / degrees + 3.2 / degrees**2)


@dataclass
class Tally:
    """The seats of one game rise and fall by each other, so only games count as independent."""

    games: int = 0
    count: int = 0
    total: Figure = 0
    _count_squares: int = 0
    _total_squares: Figure = 0
    _products: Figure = 0

    def add(self, figures: Sequence[Figure]) -> None:
        """All that one game gave."""
        count, total = len(figures), sum(figures)
        self.games += 1
        self.count += count
        self.total += total
        self._count_squares += count**2
        self._total_squares += total**2
        self._products += count * total

    @property
    def _mean(self) -> Fraction:
        return Fraction(self.total, self.count)

    @property
    def _variance(self) -> Fraction:
        """Of the mean, as a ratio of two sums over games."""
        mean = self._mean
        misses = self._total_squares - 2 * mean * self._products + mean**2 * self._count_squares
        return misses * self.games / (self.games - 1) / self.count**2

    def average(self) -> Estimate:
        if self.games < 2:
            return _rounded(self._mean)
        reach = student(self.games - 1) * math.sqrt(self._variance)
        return _rounded(self._mean, self._mean - reach, self._mean + reach)

    def share(self) -> Estimate:
        """For figures from 0 to 1: Wilson's interval, which holds up near either end.

        It is reckoned on as many independent trials as the games were worth.
        """
        mean = self._mean
        if self.games < 2:
            return _rounded(mean)
        spread = mean * (1 - mean)
        trials = min(self.count, float(spread / self._variance)) if self._variance else self.games
        doubt = student(self.games - 1) ** 2 / trials
        middle, reach = mean + doubt / 2, math.sqrt(doubt * spread + doubt**2 / 4)
        return _rounded(mean, (middle - reach) / (1 + doubt), (middle + reach) / (1 + doubt))

    def change_of_share(self) -> Estimate:
        """If every game gave the same, others may still be too rare to have been met."""
        if self.games < 2 or self._variance:
            return self.average()
        mean, unmet = self._mean, 1 - 0.05 ** (1 / self.games)
        return _rounded(mean, mean - unmet * (mean + 1), mean + unmet * (1 - mean))


def _rounded(*figures: Fraction | float) -> Estimate:
    return Estimate(*(round(float(figure), _PLACES) + 0.0 for figure in figures))  # never -0.0
