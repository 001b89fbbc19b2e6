"""Hexes by their XXYY labels: column then row, with 0101 at the top left."""

from functools import lru_cache
from math import sqrt
from typing import Literal

Hex = str
"""Two digits each for column and row, or more on a map that needs them."""

Layout = Literal["even_columns", "odd_columns", "even_rows", "odd_rows"]
"""The lines that are pushed half a hex down (columns, flat-topped) or right (rows)."""

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_REMEMBERED = 2**17


def label(column: int, row: int, digits: int = 2) -> Hex:
    return f"{column:0{digits}}{row:0{digits}}"


def position(hex: Hex) -> tuple[int, int]:
    half = len(hex) // 2
    return int(hex[:half]), int(hex[half:])


def _shear(line: int, layout: Layout) -> int:
    return (line + layout.startswith("even")) // 2


@lru_cache(_REMEMBERED)
def axial(hex: Hex, layout: Layout) -> tuple[int, int]:
    """The staggered line, and the place along it, on axes that make every step alike."""
    line, along = position(hex) if layout.endswith("columns") else position(hex)[::-1]
    return line, along - _shear(line, layout)


@lru_cache(_REMEMBERED)
def neighbours(hex: Hex, layout: Layout) -> tuple[Hex, ...]:
    """All that have a label, whether or not they are on the map."""
    digits, (line, along) = len(hex) // 2, axial(hex, layout)
    places = ((line + i, along + j + _shear(line + i, layout)) for i, j in _STEPS)
    return tuple(
        label(a, b, digits) if layout.endswith("columns") else label(b, a, digits)
        for a, b in places
        if min(a, b) >= 0 and max(a, b) < 10**digits
    )


def distance(one: Hex, other: Hex, layout: Layout) -> int:
    (a, b), (c, d) = axial(one, layout), axial(other, layout)
    return max(abs(a - c), abs(b - d), abs(a + b - c - d))


def middle(hex: Hex, layout: Layout) -> tuple[float, float]:
    """Where a hex whose sides are 1 long is drawn, with y growing southward."""
    line, along = axial(hex, layout)
    across, down = 1.5 * line, sqrt(3) * (along + line / 2)
    return (across, down) if layout.endswith("columns") else (down, across)
