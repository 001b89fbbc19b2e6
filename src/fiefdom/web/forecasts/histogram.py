"""The bars of an account's spread, in a drawing of 100 by 100."""

from collections import defaultdict
from math import ceil
from typing import NamedTuple

from fiefdom.lab.forecasts.figures import Spread

_MOST_BARS = 24
_LEAST_HEIGHT = 3


class Bar(NamedTuple):
    """Its figures are text, so that no language's decimal comma gets into the drawing."""

    x: str
    y: str
    width: str
    height: str
    is_usual: bool


def bars(spread: Spread) -> list[Bar]:
    """Each covers the same number of whole balances. The rarest still shows."""
    span = spread.most - spread.least + 1
    each = ceil(span / _MOST_BARS)
    width = 100 / ceil(span / each)
    shares = defaultdict[int, float](float)
    for balance, share in spread.shares:
        shares[(balance - spread.least) // each] += float(share)
    usual = [(balance - spread.least) // each for balance in (spread.low, spread.high)]
    tallest, drawn = max(shares.values()), []
    for at, weight in shares.items():
        height = max(_LEAST_HEIGHT, 100 * weight / tallest)
        x, y, wide, high = (
            f"{n:.2f}" for n in ((at + 0.07) * width, 100 - height, 0.86 * width, height)
        )
        drawn.append(Bar(x, y, wide, high, usual[0] <= at <= usual[1]))
    return drawn
