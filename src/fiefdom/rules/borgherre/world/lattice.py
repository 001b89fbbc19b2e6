"""An endless, crooked honeycomb. Any set of its cells fits together without gaps.

Only arithmetic and square roots are used, since these round alike on every platform.
"""

from functools import cache
from hashlib import blake2b
from math import floor, sqrt

from fiefdom.core.chart import Point

Cell = tuple[int, int]
Corner = frozenset[Cell]
"""The three cells that meet there."""

_WIDTH = 200
_ROW = sqrt(3) / 2


class Lattice:
    """`twist` is how often four cells swap which two touch. A border is halved `bends` times."""

    def __init__(self, seed: int, *, twist: float = 0.22, bends: int = 3) -> None:
        self._seed, self._twist, self._bends = seed, twist, bends
        self._knot = cache(self._luck)
        self.centre = cache(self._centre)
        self.around = cache(self._around)

    def _luck(self, *key: object) -> float:
        """From -1 to 1, and always the same for one key, so the order of asking is free."""
        digest = blake2b(repr((self._seed, key)).encode(), digest_size=4).digest()
        return int.from_bytes(digest) / 2**31 - 1

    def noise(self, field: str, cell: Cell, reach: float) -> float:
        """From -1 to 1, and alike in cells less than `reach` apart."""
        x, y = (cell[0] + cell[1] / 2) / reach + 0.37, cell[1] * _ROW / reach + 0.61
        left, top = floor(x), floor(y)
        total = 0.0  # `sum` rounds differently from Python 3.12 on
        for i in (left, left + 1):
            for j in (top, top + 1):
                total += self._knot(field, i, j) * (1 - abs(x - i)) * (1 - abs(y - j))
        return total

    def _centre(self, cell: Cell) -> Point:
        x = cell[0] + cell[1] / 2 + 0.2 * self._luck("x", cell) + 0.3 * self.noise("x", cell, 2.2)
        y = cell[1] * _ROW + 0.17 * self._luck("y", cell) + 0.25 * self.noise("y", cell, 2.2)
        return x * _WIDTH, y * _WIDTH

    def _is_twisted(self, q: int, r: int) -> bool:
        """Every other rhombus is left alone, so that no cell is squeezed from two sides."""
        return (q + r) % 2 == 0 and abs(self._knot("twist", q, r)) < self._twist

    def _around(self, cell: Cell) -> list[Cell]:
        """The neighbours, clockwise."""
        q, r = cell
        steps = (
            (1, 0, True),
            (1, 1, self._is_twisted(q, r)),
            (0, 1, True),
            (-1, 1, not self._is_twisted(q - 1, r)),
            (-1, 0, True),
            (-1, -1, self._is_twisted(q - 1, r - 1)),
            (0, -1, True),
            (1, -1, not self._is_twisted(q, r - 1)),
        )
        return [(q + dq, r + dr) for dq, dr, touches in steps if touches]

    def ends(self, one: Cell, other: Cell) -> tuple[Corner, Corner]:
        """Where their border starts and stops, going clockwise round `one`."""
        ring = self.around(one)
        at = ring.index(other)
        before, after = ring[at - 1], ring[(at + 1) % len(ring)]
        return frozenset((one, other, before)), frozenset((one, other, after))

    def _place(self, corner: Corner) -> Point:
        (ax, ay), (bx, by), (cx, cy) = map(self.centre, sorted(corner))
        return (ax + bx + cx) / 3, (ay + by + cy) / 3

    def _border(self, one: Cell, other: Cell, is_shore: bool) -> list[Point]:
        if other < one:
            return self._border(other, one, is_shore)[::-1]
        line = [self._place(corner) for corner in self.ends(one, other)]
        for bend in range(self._bends + is_shore):
            sway = 0.25 if is_shore and bend else 0.16
            finer = line[:1]
            for at, (x, y) in enumerate(line[1:]):
                (x0, y0), off = line[at], sway * self._luck(one, other, bend, at)
                finer += [((x0 + x) / 2 - (y - y0) * off, (y0 + y) / 2 + (x - x0) * off), (x, y)]
            line = finer
        return line

    def outline(self, cell: Cell, land: set[Cell]) -> list[Point]:
        borders = (self._border(cell, other, other not in land) for other in self.around(cell))
        return [point for border in borders for point in border[:-1]]
