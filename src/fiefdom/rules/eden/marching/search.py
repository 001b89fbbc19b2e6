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


class _Mark(Struct, gc=False):
    """One way to reach a hex: after `weeks` and `ticks`, with this week's `rate` still to pay."""

    hex: Hex
    weeks: int
    ticks: int
    paid: float
    rate: float
    before: "_Mark | None"


def way(survey: Survey, start: Hex, goal: Hex, is_cut_off: Callable[[], bool]) -> list[Hex] | None:
    """The hexes to enter. A hex is tried again whenever it is reached sooner or more cheaply."""
    state, abroad = survey.pace.state, survey.pace.tables.marching.abroad_rp
    weeks_between = survey.bound_for(goal)
    last_week = abroad if land.is_wild(state, survey.pace.realm, goal) else 0
    order, first = count(), _Mark(start, 0, 0, 0, 0, None)
    waiting = [(0, 0.0, 0, 0, next(order), first)]
    marks = {start: [first]}
    for tried in count():
        if not waiting or (tried == _LONG_SEARCH and is_cut_off()):
            break
        mark = heappop(waiting)[-1]
        if mark.hex == goal:
            return _way_to(mark)
        for new, place in _onward(survey, mark, goal):
            if rivals := marks.get(new.hex):
                if _is_outdone(new, rivals, place.going.is_ocean):
                    continue
                rivals.append(new)
            else:
                marks[new.hex] = [new]
            if new.hex == goal:
                between, weeks, to_pay = 0, new.weeks + (new.ticks > 0), new.rate
            else:
                between = weeks_between(place)
                weeks, to_pay = new.weeks + between + 1, between * abroad + last_week
            rp = new.paid + (to_pay if to_pay > new.rate else new.rate)
            heappush(waiting, (weeks, rp, between, new.ticks, next(order), new))
    return None


def _onward(survey: Survey, mark: _Mark, goal: Hex) -> list[tuple[_Mark, Exit]]:
    here, weeks, ticks, paid, rate, before = structs.astuple(mark)
    is_aloft = not survey.pace.walkers and land.is_ocean(survey.pace.state, here)
    back, week, onward = before and before.hex, survey.week, []

    def enter(place: Exit, weeks: int, ticks: int, paid: float, rate: float) -> None:
        weeks += 0 if place.hex == goal else place.going.delay
        if place.going.ends_week or ticks > week:
            onward.append((_Mark(place.hex, weeks + 1, 0, paid + rate, 0, mark), place))
        else:
            onward.append((_Mark(place.hex, weeks, ticks, paid, rate, mark), place))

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
    return onward


def _is_outdone(new: _Mark, rivals: list[_Mark], at_sea: bool) -> bool:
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
