"""The quickest way, by what a realm knows. All of it works on a view."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from math import ceil, lcm
from typing import NamedTuple

from fiefdom.core import hexes
from fiefdom.core.dice import dice
from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.marching.pace import Pace
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables

_LONG_SEARCH = 150
"""The hexes tried before it is worth asking whether the sea is in the way."""


class Leg(NamedTuple):
    """A week of a journey. It has no hexes if it is spent leaving a fortification or in webs."""

    hexes: tuple[Hex, ...]
    rp: int


class Journey(NamedTuple):
    """`route` begins where the units set out."""

    route: tuple[Hex, ...]
    legs: tuple[Leg, ...]

    @property
    def weeks(self) -> int:
        return len(self.legs)

    @property
    def cost(self) -> int:
        return sum(leg.rp for leg in self.legs)


def journey(
    state: State, tables: Tables, units: Sequence[Unit], goal: Hex, via: Sequence[Hex] = ()
) -> Journey | None:
    """For units that stand together; None if there is no way. For many, keep one `Atlas`."""
    return Atlas(state, tables).journey(units, goal, via)


class Atlas:
    """Finds routes, and remembers what holds for all of them."""

    def __init__(self, state: State, tables: Tables) -> None:
        self.state, self.tables = state, tables
        self._landmasses: dict[Hex, Hex] = {}
        self._homelands: dict[tuple[str, int], _Homeland] = {}

    def journey(
        self, units: Sequence[Unit], goal: Hex, via: Sequence[Hex] = (), start: Hex | None = None
    ) -> Journey | None:
        """With a `start`, the units are taken to stand there in the open."""
        route = self.route(units, start or units[0].hex, goal, via)
        if route is None:
            return None
        is_leaving = not start and len(route) > 1 and any(unit.fortified for unit in units)
        legs = [Leg((), 0)] * is_leaving
        left = route
        while len(left) > 1:
            via = passed(via, left[:1])
            pace = Pace(self.state, self.tables, units, None if via else goal, foreseen=True)
            strides = pace.leg(left)
            if not strides:
                return None
            legs.append(Leg(left[1 : len(strides) + 1], pace.fare(strides).total))
            left, via = left[len(strides) :], passed(via, legs[-1].hexes)
            legs += [Leg((), 0)] * (_weeks_in_webs(pace, left[0]) if left[1:] else 0)
        return Journey(route, tuple(legs))

    def route(
        self, units: Sequence[Unit], start: Hex, goal: Hex, via: Sequence[Hex] = ()
    ) -> tuple[Hex, ...] | None:
        pace = Pace(self.state, self.tables, units, None if via else goal, foreseen=True)
        route = [start]
        for here, there in pairwise((start, *via, goal)):
            if not pace.can_enter(there) or land.is_ocean(self.state, there):
                return None
            way = [] if here == there else _Search(self, pace, there).way_from(here)
            if way is None:
                return None
            route += way
        return tuple(route)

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

    def homeland(self, pace: Pace) -> "_Homeland":
        key = pace.realm, self.state.now
        if key not in self._homelands:
            self._homelands[key] = _Homeland(pace)
        return self._homelands[key]


def passed(via: Sequence[Hex], entered: Sequence[Hex]) -> tuple[Hex, ...]:
    """The waypoints that are left after entering some hexes."""
    left = tuple(via)
    for hex in entered:
        while left[:1] == (hex,):
            left = left[1:]
    return left


def _weeks_in_webs(pace: Pace, hex: Hex) -> int:
    """On average, rounded up."""
    if not pace.is_under(hex, "impenetrable_woods"):
        return 0
    roll = dice(pace.tables.spells.woods_weeks)
    return ceil(roll.number * (roll.sides + 1) / 2) + roll.bonus


class _Homeland:
    """The hexes that a realm crosses freely. Any other land hex costs a route a week or more."""

    def __init__(self, pace: Pace) -> None:
        state, realm = pace.state, pace.realm
        friends = (realm, *state.realms[realm].allies)
        free = {centre.hex for friend in friends for centre in state.provinces.of(friend)}
        free |= state.courts[realm].explored.keys()
        gates = {end for hex in state.enchantments for to in pace.portals(hex) for end in (hex, to)}
        self.has_portals = bool(gates)
        self.places = [hexes.axial(hex, state.layout) for hex in free | gates] or [(0, 0)]
        axes = zip(*((a, b, a + b) for a, b in self.places), strict=True)
        self.bounds = [bound for axis in axes for bound in (min(axis), max(axis))]


class _Going(NamedTuple):
    """What entering a hex takes. `ticks` are parts of a week; `delay` is in whole weeks."""

    ticks: int
    rate: float
    ends_week: bool
    delay: int
    is_ocean: bool


class _Mark(NamedTuple):
    """One way to reach a hex: after `weeks` and `ticks`, with this week's `rate` still to pay."""

    hex: Hex
    weeks: int
    ticks: int
    paid: float
    rate: float
    before: "_Mark | None"


class _Search:
    """A* by weeks and then RP. A hex is tried again if it is reached sooner or more cheaply."""

    def __init__(self, atlas: Atlas, pace: Pace, goal: Hex) -> None:
        self.atlas, self.pace, self.goal = atlas, pace, goal
        self.state = pace.state
        self.week = lcm(*(gait.mp for gait in pace.gaits))
        self.homeland = atlas.homeland(pace)
        self.aim = c, d = hexes.axial(goal, self.state.layout)
        gaps = (max(abs(a - c), abs(b - d), abs(a + b - c - d)) for a, b in self.homeland.places)
        self.beyond_home = max(0, min(gaps) - 1)
        self._goings: dict[Hex, _Going | None] = {}
        self._alike: dict[object, _Going | None] = {}

    def way_from(self, start: Hex) -> list[Hex] | None:
        """The hexes to enter."""
        abroad = self.pace.tables.marching.abroad_rp
        order = count()
        waiting = [(0, 0.0, 0, 0, next(order), _Mark(start, 0, 0, 0, 0, None))]
        marks: dict[Hex, list[_Mark]] = {start: [waiting[0][-1]]}
        for tried in count():
            if not waiting or (tried == _LONG_SEARCH and self._is_overseas(start)):
                break
            mark = heappop(waiting)[-1]
            if mark.hex == self.goal:
                return _way_to(mark)
            for new, going in self._onward(mark):
                rivals = marks.setdefault(new.hex, [])
                if rivals and _is_outdone(new, rivals, at_sea=going.is_ocean):
                    continue
                rivals.append(new)
                if new.hex == self.goal:
                    between, weeks = 0, new.weeks + (new.ticks > 0)
                else:
                    between = self._weeks_between(new.hex)
                    weeks = new.weeks + between + 1
                rp = new.paid + max(new.rate, between * abroad)
                rp += abroad if self.beyond_home and new.hex != self.goal else 0
                heappush(waiting, (weeks, rp, between, new.ticks, next(order), new))
        return None

    def _is_overseas(self, start: Hex) -> bool:
        if not self.pace.walkers or self.homeland.has_portals:
            return False
        return self.atlas.landmass(self.goal) != self.atlas.landmass(start)

    def _weeks_between(self, hex: Hex) -> int:
        """At least: the way either keeps to wild and foreign land, or passes through home."""
        if not self.pace.walkers:
            return 0
        (a, b), (c, d) = hexes.axial(hex, self.state.layout), self.aim
        direct = max(abs(a - c), abs(b - d), abs(a + b - c - d)) - 1
        a0, a1, b0, b1, s0, s1 = self.homeland.bounds
        to_home = max(1, a0 - a, a - a1, b0 - b, b - b1, s0 - a - b, a + b - s1) - 1
        return min(direct, to_home + self.beyond_home)

    def _onward(self, mark: _Mark) -> Iterator[tuple[_Mark, _Going]]:
        here, weeks, ticks, paid, rate, _ = mark
        is_aloft = not self.pace.walkers and land.is_ocean(self.state, here)
        for there, going in self._exits(here):
            fits = ticks + going.ticks <= self.week
            if fits or not (ticks or going.is_ocean):
                so_far = weeks, ticks + going.ticks, paid, max(rate, going.rate)
                yield self._enter(mark, there, going, *so_far), going
            # Fliers may do better to wait on the shore for a new week.
            if ticks and not is_aloft and (going.is_ocean or not fits):
                afresh = weeks + 1, going.ticks, paid + rate, going.rate
                yield self._enter(mark, there, going, *afresh), going

    def _enter(
        self, mark: _Mark, hex: Hex, going: _Going, weeks: int, ticks: int, paid: float, rate: float
    ) -> _Mark:
        if going.ends_week or ticks > self.week:
            return _Mark(hex, weeks + going.delay + 1, 0, paid + rate, 0, mark)
        return _Mark(hex, weeks + going.delay, ticks, paid, rate, mark)

    def _exits(self, here: Hex) -> Iterator[tuple[Hex, _Going]]:
        for there in hexes.neighbours(here, self.state.layout):
            if going := self._going(there):
                yield there, going
        for there in self.pace.portals(here) if self.homeland.has_portals else ():
            if going := self._going(there):
                rate = self.pace.rate(there, flying=not self.pace.walkers, by_portal=True)
                yield there, going._replace(ticks=0, rate=float(rate))

    def _going(self, hex: Hex) -> _Going | None:
        """Plain hexes of one terrain and road are all alike, so each kind is worked out once."""
        if hex not in self._goings:
            state = self.state
            ground = state.land.get(hex)
            kind: object = hex
            if ground and hex not in state.centres and hex not in state.enchantments:
                kind = ground.terrain, ground.road, hex in state.courts[self.pace.realm].explored
            if kind not in self._alike:
                self._alike[kind] = self._survey(hex) if self.pace.can_enter(hex) else None
            self._goings[hex] = self._alike[kind]
        return self._goings[hex]

    def _survey(self, hex: Hex) -> _Going:
        pace = self.pace
        ticks = max(pace.mp(hex, gait) * self.week // gait.mp for gait in pace.gaits)
        delay = 0
        if hex != self.goal:
            is_foreign = hex in self.state.centres and not pace.is_home(hex)
            delay = _weeks_in_webs(pace, hex) + is_foreign * pace.tables.marching.detour_weeks
        rate = float(pace.rate(hex, flying=not pace.walkers))
        return _Going(ticks, rate, pace.ends_the_week(hex), delay, land.is_ocean(self.state, hex))


def _is_outdone(new: _Mark, rivals: list[_Mark], *, at_sea: bool) -> bool:
    """Over the sea the week cannot end, so an earlier week is no use without the MP."""
    for rival in rivals:
        is_sooner = rival.weeks < new.weeks and not at_sea
        is_no_later = is_sooner or (rival.weeks <= new.weeks and rival.ticks <= new.ticks)
        if is_no_later and (
            rival.paid + rival.rate <= new.paid + new.rate or rival.weeks + 1 < new.weeks
        ):
            return True
    return False


def _way_to(mark: _Mark) -> list[Hex]:
    way = []
    while mark.before:
        way.append(mark.hex)
        mark = mark.before
    return way[::-1]
