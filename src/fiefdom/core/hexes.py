"""Hexes by their XXYY labels: column then row, with 0101 at the top left."""

from functools import cache, lru_cache
from math import sqrt
from typing import Literal

Hex = str
"""Two digits each for column and row, or more on a map that needs them."""

Layout = Literal["even_columns", "odd_columns", "even_rows", "odd_rows"]
"""The lines that are pushed half a hex down (columns, flat-topped) or right (rows)."""

Position = tuple[int, int]
"""A column and a row."""

_CORNERS = ((100, 0), (50, 87), (-50, 87), (-100, 0), (-50, -87), (50, -87))
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_REMEMBERED = 2**17


def label(column: int, row: int, digits: int = 2) -> Hex:
    return f"{column:0{digits}}{row:0{digits}}"


def position(hex: Hex) -> Position:
    half = len(hex) // 2
    return int(hex[:half]), int(hex[half:])


def _shear(line: int, layout: Layout) -> int:
    return (line + layout.startswith("even")) // 2


@lru_cache(_REMEMBERED)
def axial(hex: Hex, layout: Layout) -> tuple[int, int]:
    """The staggered line, and the place along it, on axes that make every step alike."""
    line, along = position(hex) if layout.endswith("columns") else position(hex)[::-1]
    return line, along - _shear(line, layout)


def ring(at: Position, layout: Layout) -> list[Position]:
    """The six around it, in turn."""
    column, row = at
    line = column if layout.endswith("columns") else row
    return [(column + right, row + down) for right, down in _offsets(line % 2, layout)]


@cache
def _offsets(line: int, layout: Layout) -> list[Position]:
    """They are the same for every other line."""
    offsets = [(i, j + _shear(line + i, layout) - _shear(line, layout)) for i, j in _STEPS]
    return offsets if layout.endswith("columns") else [(b, a) for a, b in offsets]


@lru_cache(_REMEMBERED)
def neighbours(hex: Hex, layout: Layout) -> tuple[Hex, ...]:
    """All that have a label, whether or not they are on the map."""
    side, around = 10 ** (len(hex) // 2), ring(position(hex), layout)
    numbers = [c * side + r for c, r in around if 0 <= c < side and 0 <= r < side]
    return tuple([str(number).zfill(len(hex)) for number in numbers])


def distance(one: Hex, other: Hex, layout: Layout) -> int:
    (a, b), (c, d) = axial(one, layout), axial(other, layout)
    return max(abs(a - c), abs(b - d), abs(a + b - c - d))


def middle(hex: Hex, layout: Layout) -> tuple[float, float]:
    """Where a hex whose sides are 1 long is drawn, with y growing southward."""
    line, along = axial(hex, layout)
    across, down = 1.5 * line, sqrt(3) * (along + line / 2)
    return (across, down) if layout.endswith("columns") else (down, across)


def outline(hex: Hex, layout: Layout) -> tuple[tuple[int, int], ...]:
    """Its corners, in whole numbers so that hexes which touch agree on them."""
    line, along = axial(hex, layout)
    corners = ((150 * line + x, 87 * (2 * along + line) + y) for x, y in _CORNERS)
    return tuple(corners if layout.endswith("columns") else ((y, x) for x, y in corners))
