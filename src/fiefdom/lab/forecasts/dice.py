"""Dice for forecasts. They owe nothing to a game's secret."""

from collections.abc import Callable
from fractions import Fraction
from math import prod
from random import Random
from typing import TypeVar

from fiefdom.core.calculators import Stop
from fiefdom.core.chances import Sample
from fiefdom.core.dice import Dice, Secret

R = TypeVar("R")

_FEW_WAYS, _MOST_WAYS = 6**2, 6**4


class _TooManyWays(Exception):
    pass


class _Loaded(Secret):
    """Shows the faces in `script` and then ones, and notes the `sides` of each die thrown."""

    most_ways: int = 1
    script: list[int] = []
    sides: list[int] = []

    def faces(self, key: str, rolled: Dice) -> tuple[int, ...]:
        self.sides += [rolled.sides] * rolled.number
        if prod(self.sides) > self.most_ways:
            raise _TooManyWays
        self.script += [1] * (len(self.sides) - len(self.script))
        return tuple(self.script[len(self.sides) - rolled.number : len(self.sides)])

    def chance(self, purpose: str) -> Random:
        raise _TooManyWays


def sample_of(play: Callable[[Secret], R], runs: int, stop: Stop) -> Sample[R]:
    """A long count comes last, so that there is a sample to show if the time runs out."""
    if exact := _every_way(play, _FEW_WAYS, stop):
        return exact
    # Run n has the same dice for every draft, so that two drafts are compared fairly.
    drawn = Sample.drawn(lambda n: play(Secret(f"throwaway {n}")), runs, stop)
    return (len(drawn.runs) == runs and _every_way(play, _MOST_WAYS, stop)) or drawn


def _every_way(play: Callable[[Secret], R], most: int, stop: Stop) -> Sample[R] | None:
    """Plays once for each way that the dice can fall, unless there are too many."""
    runs, odds, script = list[R](), list[Fraction](), list[int]()
    while not (runs and stop()):
        dice = _Loaded("", most_ways=most, script=script)
        try:
            runs.append(play(dice))
        except _TooManyWays:
            break
        odds.append(Fraction(1, prod(dice.sides)))
        # As an odometer turns: the last die that can show more does, and those after start over.
        while script and script[-1] == dice.sides[len(script) - 1]:
            script.pop()
        if not script:
            return Sample(runs, odds)
        script[-1] += 1
    return None
