"""An invented land: its coast, terrain and rivers."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import sqrt
from random import Random

from fiefdom.rules.borgherre.world.lattice import Cell, Corner, Lattice
from fiefdom.rules.borgherre.world.outline import written

IMPASSABLE = "impassable_mountains"
_PROVINCES_PER_RIVER = 8
_FINELY_DRAWN = 200


def spread(starts: Iterable[Cell], onward: Callable[[Cell], Iterable[Cell]]) -> dict[Cell, int]:
    """The steps to every cell within reach, nearest first."""
    steps = dict.fromkeys(starts, 0)
    frontier = list(steps)
    for cell in frontier:
        for other in onward(cell):
            if other not in steps:
                steps[other] = steps[cell] + 1
                frontier.append(other)
    return steps


class Geography:
    """All its passable land hangs together, and at least `habitable` cells are passable."""

    def __init__(self, size: int, habitable: int, chance: Random) -> None:
        self._lattice = Lattice(chance.getrandbits(64), bends=3 if size <= _FINELY_DRAWN else 2)
        self._land = self._raise_land(size)
        self.cells = sorted(self._land, key=lambda cell: cell[::-1])
        self.neighbours = {
            cell: [other for other in self._lattice.around(cell) if other in self._land]
            for cell in self.cells
        }
        self.coast = self._find_coast()
        inland = spread(sorted(self.coast), self.neighbours.__getitem__)
        deepest = max(inland.values()) + 1
        self._height = {
            cell: 0.7 * inland[cell] / deepest + self._lattice.noise("height", cell, 2.4)
            for cell in self.cells
        }
        self.terrain = self._cover()
        self._raise_peaks(min(size // 25, size - habitable))
        self.rivers: dict[Cell, list[Cell]] = {cell: [] for cell in self.cells}
        self._let_rivers_run(chance)

    def outline(self, cell: Cell) -> str:
        return written(self._lattice.outline(cell, self._land))

    def _raise_land(self, size: int) -> set[Cell]:
        """It grows from the middle, and falters where the noise makes bays and fjords."""
        lattice, radius = self._lattice, sqrt(size / 3)
        land: set[Cell] = set()
        seen, shore = {(0, 0)}, [(0.0, (0, 0))]
        while len(land) < size:
            cell = heappop(shore)[1]
            land.add(cell)
            for other in lattice.around(cell):
                if other not in seen:
                    seen.add(other)
                    x, y = (other[0] + other[1] / 2) / 1.25, other[1]
                    bays = lattice.noise("bays", other, max(1.5, radius / 2))
                    fjords = lattice.noise("fjords", other, 1.4)
                    far = sqrt(x * x + y * y) + 0.5 * radius * bays + 1.1 * fjords
                    heappush(shore, (far, other))
        return land

    def _find_coast(self) -> set[Cell]:
        """The shore of a lake is no coast."""
        reach = max(max(abs(q), abs(r)) for q, r in self.cells) + 1

        def open_water(cell: Cell) -> list[Cell]:
            near = self._lattice.around(cell)
            return [c for c in near if c not in self._land and max(map(abs, c)) <= reach]

        sea = spread([(reach, reach)], open_water)
        return {cell for cell in self.cells if any(c in sea for c in self._lattice.around(cell))}

    def _ranks(self, measure: Callable[[Cell], float]) -> dict[Cell, float]:
        """From 0 to 1, so that every map gets about the same share of each terrain."""
        ranked = sorted(self.cells, key=measure)
        return {cell: at / len(ranked) for at, cell in enumerate(ranked)}

    def _cover(self) -> dict[Cell, str]:
        noise = self._lattice.noise
        height = self._ranks(self._height.__getitem__)
        wet = self._ranks(lambda cell: noise("rain", cell, 2.1))
        south = self._ranks(lambda cell: cell[1] + 1.5 * noise("frost", cell, 3))

        def terrain(cell: Cell) -> str:
            if height[cell] > 0.9:
                return "glacier" if south[cell] < 0.25 else "high_mountains"
            if height[cell] > 0.8:
                return "low_mountains"
            if south[cell] < 0.09:
                return "tundra"
            if height[cell] > 0.63:
                return "hills"
            if wet[cell] > 0.58:
                return "swamp" if wet[cell] > 0.8 and height[cell] < 0.25 else "forest"
            return "desert" if wet[cell] < 0.1 and south[cell] > 0.8 else "plains"

        return {cell: terrain(cell) for cell in self.cells}

    def _raise_peaks(self, most: int) -> None:
        """Only where passable land runs all the way round, so that a peak cuts nobody off."""
        for cell in sorted(self.cells, key=self._height.__getitem__, reverse=True)[:most]:
            ring = self._lattice.around(cell)
            if all(self.terrain.get(other, IMPASSABLE) != IMPASSABLE for other in ring):
                self.terrain[cell] = IMPASSABLE

    def _let_rivers_run(self, chance: Random) -> None:
        """From springs in the heights, along borders, by the lowest way to open water."""
        ways: dict[Corner, list[tuple[Corner, Cell, Cell]]] = {}
        for one in self.cells:
            for other in self.neighbours[one]:
                start, stop = self._lattice.ends(one, other)
                ways.setdefault(start, []).append((stop, one, other))
        corners, lowest = list(ways), min(self._height.values())
        number = {corner: at for at, corner in enumerate(corners)}
        downstream: dict[Corner, tuple[Corner, Cell, Cell] | None]
        downstream = {corner: None for corner in corners if not corner <= self._land}
        length = dict.fromkeys(downstream, 0)
        frontier = [(0.0, number[mouth]) for mouth in downstream]
        while frontier:
            effort, at = heappop(frontier)
            for upstream, one, other in ways[corners[at]]:
                if upstream not in downstream:
                    downstream[upstream] = corners[at], one, other
                    length[upstream] = length[corners[at]] + 1
                    climb = self._height[one] + self._height[other] - 2 * lowest
                    heappush(frontier, (effort + climb * chance.random(), number[upstream]))
        springs = sorted(corners, key=lambda corner: -min(length[corner], 6) * chance.random())
        wanted = -(-len(self.cells) // _PROVINCES_PER_RIVER)
        wanted = min(wanted, 3 + wanted // 3)
        for corner in springs:
            if wanted and length[corner] and not any(self.rivers[cell] for cell in corner):
                wanted -= 1
                while (way := downstream[corner]) and way[2] not in self.rivers[way[1]]:
                    corner, one, other = way
                    self.rivers[one].append(other)
                    self.rivers[other].append(one)
