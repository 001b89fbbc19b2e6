"""Provinces that are made of many small cells: their borders, shapes and ground."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from fiefdom.core.chart import Point
from fiefdom.core.geography import Geography, Region, Settlement
from fiefdom.core.text import Text, say
from fiefdom.exchange.maps import wording

_RELIEF = ((70, "mountains"), (50, "hills"))
"""Biomes say nothing of height, so a province this high on average gets one more word."""
_BREADTH = 100_000
"""Of the whole map, so that whole numbers are fine enough for its corners."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Piece:
    neighbours: Sequence[int]
    corners: Sequence[Point]
    is_land: bool
    is_sea: bool
    height: float
    biome: str
    province: int
    state: str | None
    river: int = 0
    has_road: bool = False
    settlement: Settlement | None = None
    people: float = 0


class Mosaic:
    def __init__(
        self, format: str, pieces: Mapping[int, Piece], names: Mapping[int, str], remark: Text
    ) -> None:
        self._format, self._pieces, self._remark = format, pieces, remark
        self.provinces: dict[int, list[Piece]] = {}
        for piece in pieces.values():
            if piece.is_land and piece.province in names:
                self.provinces.setdefault(piece.province, []).append(piece)
        used: set[str] = set()
        self._ids = {n: wording.distinct(names[n], n, used) for n in sorted(self.provinces)}
        self._crossings: dict[int, dict[int, list[set[int]]]] = {n: {} for n in self.provinces}
        """For each pair of cells that meet across a border, the rivers that run in them."""
        for n, own in self.provinces.items():
            for piece, other in self._pairs(own):
                if other.is_land and other.province != n and other.province in self.provinces:
                    for here, there in ((n, other.province), (other.province, n)):
                        crossing = self._crossings[here].setdefault(there, [])
                        crossing.append({piece.river, other.river} - {0})

    def _pairs(self, own: Iterable[Piece]) -> list[tuple[Piece, Piece]]:
        pieces = self._pieces
        return [(piece, pieces[n]) for piece in own for n in piece.neighbours if n in pieces]

    def geography(self) -> Geography:
        land = [piece for piece in self._pieces.values() if piece.is_land]
        across = [x for piece in land for x, _ in piece.corners] or [0]
        scale = _BREADTH / max(max(across) - min(across), 1)
        remarks = [self._remark]
        if wild := len(land) - sum(map(len, self.provinces.values())):
            left = say(
                "Land that lies in no province is left out, and drawn as sea: {n} of {all} cells.",
                n=wild,
                all=len(land),
            )
            remarks.append(left)
        regions = tuple(self._region(n, scale) for n in self._ids)
        words = dict(Counter(piece.biome for piece in land).most_common())
        return Geography(self._format, regions, words=words, remarks=tuple(remarks))

    def _region(self, n: int, scale: float) -> Region:
        own, crossings = self.provinces[n], sorted(self._crossings[n].items())
        height = fmean(piece.height for piece in own)
        relief = [word for least, word in _RELIEF if height >= least][:1]
        chief = max(own, key=lambda p: (bool(p.settlement and p.settlement.is_capital), p.people))
        return Region(
            self._ids[n],
            (Counter(piece.biome for piece in own).most_common(1)[0][0], *relief),
            tuple(self._ids[other] for other, _ in crossings),
            name=self._ids[n],
            outline=tuple((round(x * scale), round(y * scale)) for x, y in _outline(own)),
            is_coastal=any(other.is_sea for _, other in self._pairs(own)),
            has_river=any(piece.river for piece in own),
            across_river=tuple(self._ids[other] for other, wet in crossings if _follows(wet)),
            has_road=any(piece.has_road for piece in own),
            settlement=chief.settlement,
            state=Counter(piece.state for piece in own).most_common(1)[0][0],
        )


def _follows(crossings: list[set[int]]) -> bool:
    """Whether one river runs along most of a border. Each crossing is listed from both sides."""
    met = Counter(river for rivers in crossings for river in rivers)
    return len(crossings) > 4 and max(met.values(), default=0) >= 0.7 * len(crossings)


def _outline(pieces: Iterable[Piece]) -> list[Point]:
    """The largest ring of the sides that no two of the pieces share."""
    onward: dict[Point, list[Point]] = {}
    sides = Counter((min(side), max(side)) for piece in pieces for side in _sides(piece.corners))
    for (a, b), sharers in sides.items():
        if sharers % 2 and a != b:
            onward.setdefault(a, []).append(b)
            onward.setdefault(b, []).append(a)
    rings = []
    for start in onward:
        ring, at = [], start
        while onward[at]:
            ring.append(at)
            at = onward[at].pop()
            onward[at].remove(ring[-1])
        rings.append(ring)
    return max(rings, key=_surface, default=[])


def _sides(ring: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def _surface(ring: Sequence[Point]) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in _sides(ring)))
