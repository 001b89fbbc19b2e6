"""Plane geometry."""

from collections.abc import Iterable, Sequence
from math import dist, hypot

from fiefdom.core.chart import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def widened(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def sides(ring: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(ring, [*ring[1:], ring[0]], strict=True))


def surface(ring: Sequence[Point]) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in sides(ring))) / 2


def between(a: Point, b: Point, share: float = 0.5, aside: float = 0) -> Point:
    """`share` of the way from `a` to `b`, and then `aside` at a right angle."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    off = aside / (hypot(dx, dy) or 1)
    return a[0] + dx * share - dy * off, a[1] + dy * share + dx * off


def gap(point: Point, a: Point, b: Point) -> float:
    """From the point to the stretch between `a` and `b`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return dist(
        point, a if share < 0 else b if share > 1 else (a[0] + dx * share, a[1] + dy * share)
    )


def is_inside(point: Point, edges: Iterable[tuple[Point, Point]]) -> bool:
    (x, y), inside = point, False
    for (ax, ay), (bx, by) in edges:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def heart(ring: Sequence[Point]) -> Point:
    """Where a label fits: the middle or, in a crooked shape, the point deepest inside."""
    edges, (left, top, right, bottom) = sides(ring), bounds(ring)

    def depth(point: Point) -> float:
        nearest = min(gap(point, a, b) for a, b in edges)
        return nearest if is_inside(point, edges) else -nearest

    middle = (left + right) / 2, (top + bottom) / 2
    if depth(middle) > 0.27 * min(right - left, bottom - top):
        return middle
    steps = [n / 10 for n in range(1, 10)]
    grid = ((left + (right - left) * i, top + (bottom - top) * j) for i in steps for j in steps)
    return max(grid, key=depth)


def midway(line: Sequence[Point]) -> Point:
    return between(line[(len(line) - 1) // 2], line[len(line) // 2])
