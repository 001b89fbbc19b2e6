"""Where hexes lie on the page, and the lines that run round and through them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, radians, sin
from zlib import crc32

from fiefdom.core import hexes
from fiefdom.core.chart import Point
from fiefdom.core.hexes import Hex, Layout
from fiefdom.reports.maps.shapes import between, sides

Bend = tuple[Point, Point]

SIDE = 46
_COS_30 = cos(radians(30))


class Lattice:
    def __init__(self, labels: Iterable[Hex], layout: Layout) -> None:
        turn = 0 if layout.endswith("columns") else 30
        angles = [radians(turn + 60 * n) for n in range(6)]
        self.corners = [(SIDE * cos(angle), SIDE * sin(angle)) for angle in angles]
        middles = ((hex, hexes.middle(hex, layout)) for hex in labels)
        self.middles = {hex: (SIDE * x, SIDE * y) for hex, (x, y) in middles}

    def outlines(self, region: Collection[Hex]) -> Iterator[list[Point]]:
        """The rings round a region and round its holes, each with the region on its right."""
        edges: dict[tuple[Point, Point], None] = {}
        for x, y in map(self.middles.__getitem__, region):
            # The nudge keeps a corner that lies on a rounding boundary in one piece.
            ring = [(round(x + dx + 1e-4, 1), round(y + dy + 1e-4, 1)) for dx, dy in self.corners]
            for a, b in sides(ring):
                if (b, a) in edges:
                    del edges[b, a]
                else:
                    edges[a, b] = None
        onward = dict(edges.keys())
        while onward:
            ring = [next(reversed(onward))]
            while (corner := onward.pop(ring[-1])) in onward:
                ring.append(corner)
            yield ring


def inset(ring: Sequence[Point], by: float) -> list[Point]:
    """An outline of hexes, moved into its region."""

    def moved(before: Point, corner: Point, after: Point) -> Point:
        along = corner[0] + after[0] - before[0], corner[1] + after[1] - before[1]
        return between(corner, along, 0, aside=by / _COS_30)

    return list(map(moved, [ring[-1], *ring], ring, [*ring[1:], ring[0]]))


def whim(*key: object) -> float:
    """Between -1 and 1, and always the same for the same key."""
    return crc32(repr(key).encode()) % 2001 / 1000 - 1


def weathered(ring: Sequence[Point]) -> list[Bend]:
    """An outline of hexes as a coast, with coves and points."""
    points = [
        between(a, b, share, aside=reach * whim(a, share) - 2)
        for a, b in sides(ring)
        for share, reach in ((0.1, 3), (0.4, 6), (0.72, 5.5))
    ]
    return list(sides(points))


def stretch(coast: Sequence[Bend], first: int = 0, length: int | None = None) -> str:
    """Path data for a part of a coast, or by default all the way round."""
    return _rounded(between(*coast[first - 1]), coast[first:][:length])


def winding(points: Sequence[Point]) -> str:
    """Path data for a line from the first point to the last that rounds off those between."""
    bends = list(pairwise(points[1:]))
    return _rounded(points[0], bends) + "L{:.1f},{:.1f}".format(*points[-1])


def _rounded(start: Point, bends: Iterable[Bend]) -> str:
    curves = ("Q{:.1f},{:.1f} {:.1f},{:.1f}".format(*a, *between(a, b)) for a, b in bends)
    return "M{:.1f},{:.1f}".format(*start) + "".join(curves)
