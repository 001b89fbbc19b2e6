"""Rivers, which are drawn once the capitals are placed (E-REALM-25)."""

from collections.abc import Container, Iterable, Sequence
from heapq import heappop, heappush
from itertools import zip_longest
from random import Random
from zlib import crc32

from msgspec import structs

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables

_HEADWATERS = 3
"""How many hexes above a capital its river may rise."""
_SHORTEST = 3


class Watershed:
    """The way that water takes from each hex to the sea, over the lowest ground."""

    def __init__(self, state: State, tables: Tables, avoiding: Container[Hex] = ()) -> None:
        self._state, self._heights = state, tables.world.generator.heights
        self._below: dict[Hex, Hex] = {}
        self._altitude = {hex: 0.0 for hex in state.land if land.is_ocean(state, hex)}
        rising = [(0.0, hex) for hex in sorted(self._altitude)]
        while rising:
            altitude, hex = heappop(rising)
            for near in land.around(state, hex):
                if near not in self._altitude and near not in avoiding:
                    self._below[near] = hex
                    self._altitude[near] = altitude + self._height(near) + _unevenness(near)
                    heappush(rising, (self._altitude[near], near))

    def _height(self, hex: Hex) -> int:
        return self._heights.get(self._state.land[hex].terrain, 1)

    def spring(self, hex: Hex) -> None:
        """A river runs from here until it meets another, or the sea."""
        state, at = self._state, hex
        while not (state.land[at].river or land.is_ocean(state, at)):
            _flow(state, at, self._below.get(at))
            at = self._below.get(at, at)

    def water(self, capital: Hex) -> None:
        """Its river rises in the higher ground behind it, where there is any."""
        state, course = self._state, [capital]
        if state.land[capital].river:
            return
        self.spring(capital)
        for _ in range(_HEADWATERS):
            hex = course[-1]
            above = [
                near
                for near in land.around(state, hex)
                if self._altitude.get(near, 0) > self._altitude.get(hex, 0)
                and self._height(near) >= self._height(hex)
                and self._is_lonely(near, hex)
            ]
            if not above:
                return
            course.append(max(above, key=self._altitude.__getitem__))
            _flow(state, course[-1], hex)

    def _is_lonely(self, hex: Hex, but_for: Hex = "") -> bool:
        """With no water in it or beside it."""
        near = (self._state.land[each] for each in land.around(self._state, hex) if each != but_for)
        wet = any(each.river or each.terrain == "ocean" for each in near)
        return not (wet or self._state.land[hex].river)

    def scatter(self, count: int, chance: Random) -> None:
        """So many more rivers, from springs in the heights."""
        springs = sorted(self._below, key=lambda hex: -self._altitude[hex] * chance.uniform(1, 3))
        for hex in springs:
            if count and self._is_lonely(hex) and self._length(hex) >= _SHORTEST:
                self.spring(hex)
                count -= 1

    def _length(self, hex: Hex) -> int:
        length = 0
        while hex in self._below and not self._state.land[hex].river:
            hex, length = self._below[hex], length + 1
        return length


def _unevenness(hex: Hex) -> float:
    """Makes a river wander, where the ground is level."""
    return crc32(hex.encode()) % 1000 / 400


def _flow(state: State, hex: Hex, onward: Hex | None) -> None:
    state.land[hex] = structs.replace(state.land[hex], river=True, flows_to=onward)


def draw(state: State, listed: Sequence[Hex]) -> None:
    """As a set-up lists them: each flows to the next if they touch, or else to any water near."""
    drawn: set[Hex] = set()
    for hex, following in zip_longest(listed, listed[1:]):
        if not land.is_ocean(state, hex) and hex not in drawn:
            near = land.around(state, hex)
            _flow(state, hex, following if following in near else _outlet(state, hex, near))
            drawn.add(hex)


def _outlet(state: State, hex: Hex, near: Iterable[Hex]) -> Hex | None:
    def runs_here(other: Hex | None) -> bool:
        for _ in range(_SHORTEST):
            other = other and state.land[other].flows_to
            if other == hex:
                return True
        return False

    seas = [other for other in near if land.is_ocean(state, other)]
    rivers = [other for other in near if state.land[other].river and not runs_here(other)]
    return next(iter(seas + rivers), None)
