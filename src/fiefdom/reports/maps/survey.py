"""Where everything lies on the page: shapes, centres and the borders between them."""

from itertools import groupby
from math import copysign, cos, dist, pi, sin, sqrt
from statistics import median

from fiefdom.core.chart import Chart, Point
from fiefdom.reports.maps.layout import lay_out
from fiefdom.reports.maps.shapes import between, bounds, gap, heart, midway, sides, surface

Line = list[Point]

_ACROSS = 155
"""The side of a square as large as a middling area, which is what its labels need."""
_LONGEST = 200_000
_TILE_SPACING = 230
_MOST_TILES_AVOIDED = 200


class Survey:
    """An area with no outline becomes a tile, tied to its neighbours by lines."""

    def __init__(self, chart: Chart) -> None:
        drawn = {a.id: a.outline for a in chart.areas if a.outline and surface(a.outline) > 0}
        left, top, right, bottom = bounds(p for ring in drawn.values() for p in ring)
        scale = 1.0
        if drawn:
            scale = _ACROSS / sqrt(median(map(surface, drawn.values())))
            scale = min(scale, _LONGEST / max(right - left, bottom - top))
        self.shapes: dict[str, Line] = {
            id: [(round((x - left) * scale, 1), round((y - top) * scale, 1)) for x, y in ring]
            for id, ring in drawn.items()
        }
        self.hearts = {id: heart(ring) for id, ring in self.shapes.items()}
        self.has_sea = bool(drawn)
        self._add_tiles(chart, below=(bottom - top) * scale + _TILE_SPACING / 2)
        self.box = bounds(point for ring in self.shapes.values() for point in ring)
        self.borders = self._trace_borders()
        """For each area, its stretches of border by who lies beyond; None is the open edge."""
        pairs = ((area.id, other) for area in chart.areas for other in area.neighbours)
        self.ties = {
            (one, other): self._tie(one, other)
            for one, other in pairs
            if one < other and not (one in drawn and other in drawn)
        }
        """The point halfway along each line between tiles."""

    def _add_tiles(self, chart: Chart, below: float) -> None:
        loose = {area.id: area.neighbours for area in chart.areas if area.id not in self.shapes}
        places = lay_out({id: [n for n in near if n in loose] for id, near in loose.items()})
        angles = [2 * pi * n / 32 for n in range(32)]
        tile = [(80 * _squarer(cos(angle)), 66 * _squarer(sin(angle))) for angle in angles]
        for id, (x, y) in places.items():
            x, y = self.hearts[id] = x * _TILE_SPACING, y * _TILE_SPACING + below
            self.shapes[id] = [(round(x + dx, 1), round(y + dy, 1)) for dx, dy in tile]

    def _trace_borders(self) -> dict[str, dict[str | None, list[Line]]]:
        sharers: dict[frozenset[Point], list[str]] = {}
        for id, ring in self.shapes.items():
            for side in sides(ring):
                sharers.setdefault(frozenset(side), []).append(id)
        borders: dict[str, dict[str | None, list[Line]]] = {id: {} for id in self.shapes}
        for id, ring in self.shapes.items():
            marked = [
                (next((other for other in sharers[frozenset(side)] if other != id), None), side)
                for side in sides(ring)
            ]
            for beyond, run in groupby(marked, key=lambda pair: pair[0]):
                steps = [side for _, side in run]
                borders[id].setdefault(beyond, []).append([steps[0][0], *(b for _, b in steps)])
        return borders

    def _tie(self, one: str, other: str) -> Point:
        """It bends round a tile in its way, which would else seem to be one of its ends."""
        a, b = self.hearts[one], self.hearts[other]
        if len(self.hearts) > _MOST_TILES_AVOIDED:
            return between(a, b)
        rest = [point for id, point in self.hearts.items() if id not in (one, other)]

        def clearance(bend: Point) -> float:
            return min([100, *(min(gap(p, a, bend), gap(p, bend, b)) for p in rest)])

        if clearance(between(a, b)) >= 100:
            return between(a, b)
        return max((between(a, b, aside=n) for n in (40, -40, 80, -80, 125, -125)), key=clearance)

    def crossing(self, one: str, other: str) -> Point:
        """Where one passes from an area to its neighbour."""
        if lines := self.borders[one].get(other):
            return midway(max(lines, key=len))
        middle = between(self.hearts[one], self.hearts[other])
        return self.ties.get((min(one, other), max(one, other)), middle)

    def offing(self, id: str, nth: int) -> Point:
        """A point at sea off an area, toward the middle of its shore. Three ships keep apart."""
        centre, shore = self.hearts[id], self.borders[id].get(None) or [self.shapes[id]]
        line = max(shore, key=len)
        beach = line[int(len(line) * (0.5, 0.3, 0.7)[nth % 3])]
        return between(centre, beach, 1 + 42 / (dist(centre, beach) or 1))


def _squarer(value: float) -> float:
    return copysign(abs(value) ** 0.62, value)
