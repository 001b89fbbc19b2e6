"""Places for areas that have only a list of neighbours, with neighbours near each other."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import cos, dist, hypot, sin, sqrt
from operator import mul
from random import Random

from fiefdom.core.chart import Point
from fiefdom.reports.maps.shapes import bounds

Graph = Mapping[str, Sequence[str]]

_PIVOTS = 16
_CLOSEST = 0.82
_RELAXED_IN_FULL = 120
_GOLDEN_ANGLE = 2.399963


def lay_out(graph: Graph) -> dict[str, Point]:
    """Neighbours lie about 1 apart. Separate islands are set in rows, the largest first."""
    islands, seen = [], set[str]()
    for id in graph:
        if id not in seen:
            islands.append(list(_steps(graph, id)))
            seen.update(islands[-1])
    places: dict[str, Point] = {}
    x = y = row_height = 0.0
    for island in sorted(islands, key=len, reverse=True):
        placed = _parted(_arranged(graph, island))
        left, top, right, bottom = bounds(placed.values())
        if x > 1.3 * sqrt(len(graph)):
            x, y, row_height = 0, y + row_height, 0
        places |= {id: (x + px - left, y + py - top) for id, (px, py) in placed.items()}
        x, row_height = x + right - left + 1, max(row_height, bottom - top + 1)
    return places


def _steps(graph: Graph, start: str) -> dict[str, int]:
    steps, frontier = {start: 0}, [start]
    for id in frontier:
        for other in graph[id]:
            if other not in steps:
                steps[other] = steps[id] + 1
                frontier.append(other)
    return steps


def _arranged(graph: Graph, ids: list[str]) -> dict[str, Point]:
    if max(len(graph[id]) for id in ids) <= 2 and (ends := [i for i in ids if len(graph[i]) < 2]):
        return _folded(list(_steps(graph, ends[0])))
    places = _projected(graph, ids)
    if len(ids) <= _RELAXED_IN_FULL:
        _relax(places, {id: _steps(graph, id) for id in ids})
    return places


def _folded(chain: list[str]) -> dict[str, Point]:
    """A chain winds to and fro, since one long row would not fit a page."""
    width = max(4, round(1.2 * sqrt(len(chain))))
    spots = (divmod(at, width) for at in range(len(chain)))
    return {
        id: (width - 1 - column if row % 2 else column, row * 0.9)
        for id, (row, column) in zip(chain, spots, strict=True)
    }


def _projected(graph: Graph, ids: list[str]) -> dict[str, Point]:
    """Pivot MDS: the two main axes of the distances to a few far-flung areas."""
    columns, nearest, chance = [], dict.fromkeys(ids, len(ids)), Random(0)
    for _ in range(min(_PIVOTS, len(ids))):
        steps = _steps(graph, max(ids, key=nearest.__getitem__))
        nearest = {id: min(nearest[id], steps[id]) for id in ids}
        mean = sum(steps[id] ** 2 for id in ids) / len(ids)
        columns.append([steps[id] ** 2 - mean for id in ids])
    means = [sum(row) / len(row) for row in zip(*columns, strict=True)]
    columns = [[value - mean for value, mean in zip(c, means, strict=True)] for c in columns]
    products = [[_dot(one, other) for other in columns] for one in columns]
    axes: list[list[float]] = []
    for _ in range(2):
        axis = [chance.random() for _ in columns]
        for _ in range(60):
            axis = [_dot(row, axis) for row in products]
            for earlier in axes:
                overlap = _dot(axis, earlier)
                axis = [a - overlap * e for a, e in zip(axis, earlier, strict=True)]
            length = hypot(*axis) or 1
            axis = [a / length for a in axis]
        axes.append(axis)
    xs, ys = ([_dot(row, axis) for row in zip(*columns, strict=True)] for axis in axes)
    wide, tall = sqrt(hypot(*xs)) or 1, sqrt(hypot(*ys)) or 1
    raw = {id: (x / wide, y / tall) for id, x, y in zip(ids, xs, ys, strict=True)}
    lengths = [dist(raw[id], raw[other]) for id in ids for other in graph[id]]
    scale = 1.1 * len(lengths) / (sum(lengths) or 1)
    return {
        id: (x * scale + chance.random() / 20, y * scale + chance.random() / 20)
        for id, (x, y) in raw.items()
    }


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return float(sum(map(mul, one, other)))


def _relax(places: dict[str, Point], steps: Mapping[str, Mapping[str, int]]) -> None:
    """Stress majorisation: each area moves to where the others' distances would have it."""
    for _ in range(40):
        for id, (x, y) in places.items():
            pull_x = pull_y = weights = 0.0
            for other, apart in steps[id].items():
                if apart:
                    (ox, oy), weight = places[other], apart**-2
                    stretch = apart / (hypot(x - ox, y - oy) or 1)
                    pull_x += weight * (ox + (x - ox) * stretch)
                    pull_y += weight * (oy + (y - oy) * stretch)
                    weights += weight
            places[id] = pull_x / weights, pull_y / weights


def _parted(places: Mapping[str, Point]) -> dict[str, Point]:
    """An area that would cover another moves to the nearest free spot."""
    parted: dict[str, Point] = {}
    squares: dict[tuple[int, int], list[Point]] = {}
    searches: dict[tuple[int, int], Iterator[Point]] = {}

    def is_free(spot: Point) -> bool:
        i, j = round(spot[0]), round(spot[1])
        near = (squares.get((i + di, j + dj), ()) for di in (-1, 0, 1) for dj in (-1, 0, 1))
        return all(dist(spot, other) >= _CLOSEST for square in near for other in square)

    for id, spot in places.items():
        if not is_free(spot):
            # A crowd shares one search, which keeps the time near linear.
            square = round(spot[0] * 2), round(spot[1] * 2)
            spot = next(filter(is_free, searches.setdefault(square, _spiral(spot))))
        parted[id] = spot
        squares.setdefault((round(spot[0]), round(spot[1])), []).append(spot)
    return parted


def _spiral(centre: Point) -> Iterator[Point]:
    for n in count(1):
        radius, angle = 0.08 * sqrt(n) + n / 1500, n * _GOLDEN_ANGLE
        yield centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)
