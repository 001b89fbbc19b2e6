"""Where ships can go, and how fast. It reads only the map, which everybody knows."""

from heapq import heappop, heappush

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN


def is_water(state: State, hex: Hex) -> bool:
    """Ships pass through Ocean, Aquatic and river hexes."""
    return state.land[hex].river or state.land[hex].terrain in (OCEAN, "aquatic")


def is_navigable(state: State, hex: Hex) -> bool:
    """They can also put in at any shore."""
    return is_water(state, hex) or land.is_shore(state, hex)


def is_open_sea(state: State, hex: Hex) -> bool:
    """All other waters count as coast."""
    return land.is_ocean(state, hex) and not land.is_coast(state, hex)


def is_within_reach(state: State, berth: Hex, shore: Hex) -> bool:
    """Whether troops can pass between a ship in `berth` and the `shore`."""
    is_off_shore = land.is_ocean(state, berth) and land.distance(state, berth, shore) == 1
    return berth == shore or is_off_shore


def route(state: State, start: Hex, end: Hex) -> list[Hex] | None:
    """The shortest way by water, with both its ends."""
    if not is_navigable(state, end):
        return None
    came_from, sailed = {start: start}, {start: 0}
    edge = [(0, 0, start)]
    while edge:
        here = heappop(edge)[-1]
        if here == end:
            way = [end]
            while way[-1] != start:
                way.append(came_from[way[-1]])
            return way[::-1]
        so_far = sailed[here] + 1
        for near in land.around(state, here):
            if so_far < sailed.get(near, so_far + 1) and _can_pass(state, here, near, end):
                came_from[near], sailed[near] = here, so_far
                left = land.distance(state, near, end)
                heappush(edge, (so_far + left, left, near))
    return None


def _can_pass(state: State, here: Hex, near: Hex, end: Hex) -> bool:
    if not is_water(state, near):
        return near == end and land.is_ocean(state, here)
    return is_water(state, here) or land.is_ocean(state, near)


def required_route(state: State, start: Hex, end: Hex) -> list[Hex]:
    if way := route(state, start, end):
        return way
    reason = say(
        "No water leads from {start} to {end}. Ships keep to Ocean, Aquatic and river hexes, "
        "and can put in at any shore.",
        start=land.place(state, start),
        end=land.place(state, end),
    )
    raise Refusal(reason, "E-MAR-07")


def speed(tables: Tables, race: str) -> int:
    """Hexes a week (E-MAR-07)."""
    value, bands = tables.races[race].get("aquatic", 0), tables.navy.speeds
    return max((band.hexes for band in bands if band.aquatic <= value), default=bands[0].hexes)


def weeks(tables: Tables, race: str, way: list[Hex]) -> int:
    return -(-(len(way) - 1) // speed(tables, race))
