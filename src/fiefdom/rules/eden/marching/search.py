"""The search for a way: A*, by weeks and then by RP."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct, structs

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.marching.survey import Exit, Survey

_LONG_SEARCH = 150
"""The hexes tried before it is worth asking whether the sea is in the way."""


class _Mark(Struct, eq=False, gc=False):
    """One way to reach a hex: after `weeks` and `ticks`, with this week's `rate` still to pay."""

    hex: Hex
    weeks: int
    ticks: int
    paid: float
    rate: float
    before: "_Mark | None"


class Pathfinder:
    """Searches from one hex begin alike whatever their goals, so it keeps every step it tries."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._firsts: dict[Hex, _Mark] = {}
        self._onward: dict[_Mark, list[tuple[_Mark, Exit]]] = {}
        self._ways: dict[tuple[Hex, Hex], tuple[Hex, ...] | None] = {}

    def way(self, start: Hex, goal: Hex, is_cut_off: Callable[[], bool]) -> tuple[Hex, ...] | None:
        """The hexes to enter."""
        if (start, goal) not in self._ways:
            first = self._firsts.setdefault(start, _Mark(start, 0, 0, 0, 0, None))
            last = self._search(first, goal, is_cut_off)
            self._ways[start, goal] = _way_to(last) if last else None
        return self._ways[start, goal]

    def _search(self, first: _Mark, goal: Hex, is_cut_off: Callable[[], bool]) -> _Mark | None:
        """A hex is tried again whenever it is reached sooner or more cheaply."""
        pace, onward = self.survey.pace, self._onward
        abroad, weeks_between = pace.tables.marching.abroad_rp, self.survey.bound_for(goal)
        last_week = abroad if land.is_wild(pace.state, pace.realm, goal) else 0
        order, marks = count(), {first.hex: [first]}
        waiting = [(0, 0.0, 0, 0, next(order), first)]
        for tried in count():
            if not waiting or (tried == _LONG_SEARCH and is_cut_off()):
                break
            mark = heappop(waiting)[-1]
            if mark.hex == goal:
                return mark
            if mark not in onward:
                onward[mark] = _steps_from(mark, self.survey)
            for new, place in onward[mark]:
                if is_goal := new.hex == goal:  # what would delay them beyond it does not count
                    new = structs.replace(new, weeks=new.weeks - place.going.delay)
                if not (rivals := marks.get(new.hex)):
                    marks[new.hex] = [new]
                elif _is_outdone(new, rivals, place.going.is_ocean):
                    continue
                else:
                    rivals.append(new)
                if is_goal:
                    between, weeks, to_pay = 0, new.weeks + (new.ticks > 0), new.rate
                else:
                    between = weeks_between(place)
                    weeks, to_pay = new.weeks + between + 1, between * abroad + last_week
                rp = new.paid + (to_pay if to_pay > new.rate else new.rate)
                heappush(waiting, (weeks, rp, between, new.ticks, next(order), new))
        return None


def _steps_from(mark: _Mark, survey: Survey) -> list[tuple[_Mark, Exit]]:
    here, weeks, ticks, paid, rate, before = structs.astuple(mark)
    is_aloft = not survey.pace.walkers and land.is_ocean(survey.pace.state, here)
    back, week, steps = before and before.hex, survey.week, []

    def enter(place: Exit, weeks: int, ticks: int, paid: float, rate: float) -> None:
        weeks += place.going.delay
        if place.going.ends_week or ticks > week:
            steps.append((_Mark(place.hex, weeks + 1, 0, paid + rate, 0, mark), place))
        else:
            steps.append((_Mark(place.hex, weeks, ticks, paid, rate, mark), place))

    for place in survey.exits(here):
        if place.hex == back:
            continue
        going = place.going
        fits = ticks + going.ticks <= week
        if fits or not (ticks or going.is_ocean):
            dearest = rate if rate > going.rate else going.rate
            enter(place, weeks, ticks + going.ticks, paid, dearest)
        # Fliers may do better to wait on the shore for a new week.
        if ticks and not is_aloft and (going.is_ocean or not fits):
            enter(place, weeks + 1, going.ticks, paid + rate, going.rate)
    return steps


def _is_outdone(new: _Mark, rivals: list[_Mark], at_sea: bool) -> bool:
    """Over the sea the week cannot end, so an earlier week is no use without the MP."""
    weeks, cost = new.weeks, new.paid + new.rate
    for rival in rivals:
        if rival.weeks > weeks:
            continue
        is_no_later = rival.ticks <= new.ticks or (rival.weeks < weeks and not at_sea)
        if is_no_later and (rival.paid + rival.rate <= cost or rival.weeks + 1 < weeks):
            return True
    return False


def _way_to(mark: _Mark) -> tuple[Hex, ...]:
    way = []
    while mark.before:
        way.append(mark.hex)
        mark = mark.before
    return tuple(reversed(way))
