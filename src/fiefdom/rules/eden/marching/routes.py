"""The quickest way, by what a realm knows. All of it works on a view."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec import Struct

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.marching.pace import Pace
from fiefdom.rules.eden.marching.search import Pathfinder
from fiefdom.rules.eden.marching.survey import Survey, weeks_in_webs
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables


class Leg(Struct, frozen=True):
    """A week of a journey. It has no hexes if it is spent leaving a fortification or in webs."""

    hexes: tuple[Hex, ...]
    rp: int


class Journey(Struct, frozen=True):
    """`route` begins where the units set out."""

    route: tuple[Hex, ...]
    legs: tuple[Leg, ...]

    @property
    def weeks(self) -> int:
        return len(self.legs)

    @property
    def cost(self) -> int:
        return sum(leg.rp for leg in self.legs)


class Atlas:
    """Finds routes. It remembers what it has measured, so it serves for one position only."""

    def __init__(self, state: State, tables: Tables) -> None:
        self.state, self.tables = state, tables
        self._landmasses: dict[Hex, Hex] = {}
        self._finders: dict[object, Pathfinder] = {}

    def journey(
        self, units: Sequence[Unit], goal: Hex, via: Sequence[Hex] = (), start: Hex | None = None
    ) -> Journey | None:
        """With a `start`, the units are taken to stand there in the open."""
        pace = self._pace(units, None if via else goal)
        route = self._route(pace, start or units[0].hex, goal, via)
        if route is None:
            return None
        is_leaving = not start and len(route) > 1 and any(unit.fortified for unit in units)
        legs = [Leg((), 0)] * is_leaving
        left, unguided = route, pace
        on_last_stretch = self._pace(units, goal) if via else pace
        while len(left) > 1:
            via = passed(via, left[:1])
            pace = unguided if via else on_last_stretch
            strides = pace.leg(left)
            if not strides:
                return None
            legs.append(Leg(left[1 : len(strides) + 1], pace.fare(strides).total))
            left, via = left[len(strides) :], passed(via, legs[-1].hexes)
            legs += [Leg((), 0)] * (weeks_in_webs(pace, left[0]) if left[1:] else 0)
        return Journey(route, tuple(legs))

    def route(
        self, units: Sequence[Unit], start: Hex, goal: Hex, via: Sequence[Hex] = ()
    ) -> tuple[Hex, ...] | None:
        return self._route(self._pace(units, None if via else goal), start, goal, via)

    def _pace(self, units: Sequence[Unit], heading_for: Hex | None) -> Pace:
        return Pace(self.state, self.tables, units, heading_for, foreseen=True)

    def _route(
        self, pace: Pace, start: Hex, goal: Hex, via: Sequence[Hex]
    ) -> tuple[Hex, ...] | None:
        kind = pace.realm, pace.shuns_the_wild, pace.gaits
        finder = self._finders[kind] = self._finders.get(kind) or Pathfinder(Survey(pace))
        route = [start]
        for here, there in pairwise((start, *via, goal)):
            if not pace.can_enter(there) or land.is_ocean(self.state, there):
                return None
            way = finder.way(here, there, partial(self._is_cut_off, finder.survey, here, there))
            if way is None:
                return None
            route += way
        return tuple(route)

    def _is_cut_off(self, survey: Survey, start: Hex, goal: Hex) -> bool:
        must_walk = bool(survey.pace.walkers) and not survey.has_portals
        return must_walk and self.landmass(start) != self.landmass(goal)

    def landmass(self, hex: Hex) -> Hex:
        """One hex that stands for all that can be reached from this one on foot."""
        known, state = self._landmasses, self.state
        shore = [] if hex in known else [hex]
        known.setdefault(hex, hex)
        for here in shore:
            for near in land.around(state, here):
                if near not in known and not land.is_ocean(state, near):
                    known[near] = hex
                    shore.append(near)
        return known[hex]


def passed(via: Sequence[Hex], entered: Sequence[Hex]) -> tuple[Hex, ...]:
    """The waypoints that are left after entering some hexes."""
    left = tuple(via)
    for hex in entered:
        while left[:1] == (hex,):
            left = left[1:]
    return left
