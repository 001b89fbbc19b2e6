"""A hex map as a reader collects it, by column and row, until it becomes a `Geography`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import floor

from fiefdom.core import hexes, limits
from fiefdom.core.geography import Geography, Region
from fiefdom.core.hexes import Layout, Position
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.exchange.maps import wording
from fiefdom.exchange.maps.wording import Way

_LAST_LABEL = 9_999
_SPAN = limits.Limit(_LAST_LABEL, say("9,999 columns or rows of hexes"))
_STEPS = limits.Limit(500_000, say("500,000 hexes of rivers and roads"))


@dataclass(slots=True)
class Cell:
    """`words` are counted as its terrain. `features` only stand on it."""

    words: list[str] = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    name: str = ""
    state: str = ""
    has_road: bool = False
    has_river: bool = False
    flows_to: Position | None = None
    across_river: set[Position] | None = None


class Sketch:
    def __init__(self, format: str, layout: Layout) -> None:
        self._format, self.layout, self._steps = format, layout, 0
        self.cells: dict[Position, Cell] = {}
        self.remarks: list[Text] = []

    def paint(self, at: Position, words: Iterable[str]) -> Cell:
        cell = self.cells.setdefault(at, Cell())
        limits.PROVINCES.check(len(self.cells))
        cell.words = list(dict.fromkeys([*cell.words, *words]))[:20]
        return cell

    def under(self, x: float, y: float) -> Position:
        """The hex at a point that is measured in columns and rows, before any is pushed aside."""
        by_columns = self.layout.endswith("columns")
        across, along = (x, y) if by_columns else (y, x)
        candidates = []
        for line in (floor(across), floor(across) + 1):
            pushed = (line % 2 == self.layout.startswith("odd")) / 2
            place = round(along - pushed)
            gap = 0.75 * (across - line) ** 2 + (along - pushed - place) ** 2
            candidates.append((gap, (line, place) if by_columns else (place, line)))
        return min(candidates)[1]

    def trace(self, kind: Way, stops: Sequence[Position]) -> None:
        """The stops need not touch, or lie on the map."""
        self._steps += sum(1 + abs(a - c) + abs(b - d) for (a, b), (c, d) in pairwise(stops))
        _STEPS.check(self._steps)
        course = list(self._walk(stops))
        for n, at in enumerate(course):
            if (cell := self.cells.get(at)) and kind == "road":
                cell.has_road = True
            elif cell:
                before = course[n - 1] if n else None
                after = course[n + 1] if n + 1 < len(course) else None
                cell.has_river, cell.flows_to = True, cell.flows_to or after
                cell.across_river = {*(cell.across_river or ()), *self._bank(before, at, after)}

    def _walk(self, stops: Sequence[Position]) -> Iterator[Position]:
        """By the steps that Text Mapper takes, which tries the north-west first."""
        yield from stops[:1]
        for at, (column, row) in pairwise(stops):
            while at != (column, row):
                *ring, last = hexes.ring(at, self.layout)
                at = min((last, *ring), key=lambda to: (to[0] - column) ** 2 + (to[1] - row) ** 2)
                yield at

    def _bank(self, source: Position | None, at: Position, goal: Position | None) -> list[Position]:
        """The hexes along one side of a river. Their borders with it make an unbroken line."""
        ring = hexes.ring(at, self.layout)
        if source is None:
            return [ring[ring.index(goal) - 1]] if goal else []
        first = ring.index(source) + 1
        onward = ring[first:] + ring[:first]
        return onward[: onward.index(goal) if goal else 1]

    def geography(self) -> Geography:
        if not self.cells:
            raise Refusal(say("The map has no hexes."))
        labels, countries = self._labels(), dict[str, str]()

        def labelled(positions: Iterable[Position]) -> tuple[str, ...]:
            return tuple(labels[at] for at in positions if at in labels)

        regions = []
        for at, cell in sorted(self.cells.items()):
            name, state = wording.clean(cell.name), wording.clean(cell.state)
            said = [*cell.words, *cell.features]
            ways = {wording.way(word) for word in said}
            region = Region(
                labels[at],
                tuple(cell.words),
                labelled(hexes.ring(at, self.layout)),
                name=name,
                outline=hexes.outline(labels[at], self.layout),
                has_river=cell.has_river or "river" in ways,
                flows_to=labels.get(cell.flows_to) if cell.flows_to else None,
                across_river=labelled(sorted(cell.across_river or ())),
                has_road=cell.has_road or "road" in ways,
                settlement=wording.settlement(name, said),
                state=countries.setdefault(name_key(state), state) or None,
            )
            regions.append(region)
        words = Counter(word for cell in self.cells.values() for word in cell.words)
        features = dict.fromkeys(each for cell in self.cells.values() for each in cell.features)
        if idle := [feature for feature in features if not wording.is_mark(feature)]:
            left = say("These features mean nothing in a game: {some}.", some=wording.some(idle))
            self.remarks.append(left)
        return Geography(
            self._format,
            tuple(regions),
            self.layout,
            dict(words.most_common()),
            frozenset(filter(wording.is_mark, words)),
            tuple(self.remarks),
        )

    def _labels(self) -> dict[Position, str]:
        columns, rows = zip(*self.cells, strict=True)
        right, down = _shift(min(columns), max(columns)), _shift(min(rows), max(rows))
        last = max(max(columns) + right, max(rows) + down)
        _SPAN.check(last)
        if right or down:
            moved = say(
                "A label cannot be negative or above 9999, so {right} is added to every column "
                "and {down} to every row.",
                right=str(right),
                down=str(down),
            )
            self.remarks.append(moved)
        digits = max(2, len(str(last)))
        return {at: hexes.label(at[0] + right, at[1] + down, digits) for at in self.cells}


def _shift(least: int, most: int) -> int:
    """Whole tens are easy to reckon with, and leave the same lines pushed aside."""
    return 0 if least >= 0 and most <= _LAST_LABEL else -((least - 1) // 10) * 10
