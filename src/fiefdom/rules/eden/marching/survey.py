"""The map as one realm knows it, measured out for one kind of stack."""

from collections.abc import Callable
from math import ceil, lcm
from operator import mul

from msgspec import Struct, structs

from fiefdom.core import hexes
from fiefdom.core.dice import dice
from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.marching.pace import Pace


class Going(Struct, frozen=True, gc=False):
    """What entering a hex takes. `ticks` are parts of a week; `delay` is in whole weeks."""

    ticks: int
    rate: float
    ends_week: bool
    delay: int
    is_ocean: bool


class Exit(Struct, frozen=True, gc=False):
    """A hex that can be entered, its place on the axes, and the fewest hexes from there home."""

    hex: Hex
    going: Going
    a: int
    b: int
    to_home: int


class Survey:
    def __init__(self, pace: Pace) -> None:
        state, realm = pace.state, pace.realm
        self.pace = pace
        self.week = lcm(*(gait.mp for gait in pace.gaits))
        self._ticks_per_mp = [self.week // gait.mp for gait in pace.gaits]
        gates = {end for hex in state.enchantments for to in pace.portals(hex) for end in (hex, to)}
        self.has_portals = bool(gates)
        friends = (realm, *state.realms[realm].allies)
        home = {centre.hex for friend in friends for centre in state.provinces.of(friend)}
        self._explored = state.courts[realm].explored
        home |= gates | self._explored.keys()
        self._home = [hexes.axial(hex, state.layout) for hex in home] or [(0, 0)]
        axes = zip(*[(a, b, a + b) for a, b in self._home], strict=True)
        self._hexagon = [(min(axis), max(axis)) for axis in axes]
        self._exits: dict[Hex, list[Exit]] = {}
        self._entries: dict[Hex, Exit | None] = {}
        self._goings: dict[object, Going | None] = {}

    def bound_for(self, goal: Hex) -> Callable[[Exit], int]:
        """The fewest weeks that must be spent between a place and the goal.

        On foot, each wild or foreign hex counts for a week or more. A way either keeps to those,
        or passes through the hexagon that holds all the rest.
        """
        if not self.pace.walkers:
            return lambda _: 0
        c, d = hexes.axial(goal, self.pace.state.layout)
        nearest = min([abs(a - c) + abs(b - d) + abs(a + b - c - d) for a, b in self._home]) // 2
        from_home = max(1, nearest)

        def weeks_between(place: Exit) -> int:
            across, along = place.a - c, place.b - d
            direct = (abs(across) + abs(along) + abs(across + along)) // 2
            by_home = place.to_home + from_home - 1
            return (direct if direct < by_home else by_home) - 1

        return weeks_between

    def exits(self, here: Hex) -> list[Exit]:
        if here not in self._exits:
            pace = self.pace
            near = hexes.neighbours(here, pace.state.layout)
            exits = self._exits[here] = [*filter(None, map(self._entry, near))]
            for hex in pace.portals(here) if self.has_portals else ():
                if entry := self._entry(hex):
                    rate = float(pace.rate(hex, by_portal=True))
                    going = structs.replace(entry.going, ticks=0, rate=rate)
                    exits.append(structs.replace(entry, going=going))
        return self._exits[here]

    def _entry(self, hex: Hex) -> Exit | None:
        if hex not in self._entries:
            self._entries[hex] = None
            if going := self._going(hex):
                a, b = hexes.axial(hex, self.pace.state.layout)
                (a0, a1), (b0, b1), (s0, s1) = self._hexagon
                to_home = max(1, a0 - a, a - a1, b0 - b, b - b1, s0 - a - b, a + b - s1)
                self._entries[hex] = Exit(hex, going, a, b, to_home)
        return self._entries[hex]

    def _going(self, hex: Hex) -> Going | None:
        """Empty hexes of one terrain and road are all alike, so each kind is measured once."""
        state = self.pace.state
        ground = state.land.get(hex)
        kind: object = hex
        if ground and hex not in state.centres and hex not in state.enchantments:
            kind = ground.terrain, ground.road, hex in self._explored
        if kind not in self._goings:
            self._goings[kind] = self._measure(hex) if self.pace.can_enter(hex) else None
        return self._goings[kind]

    def _measure(self, hex: Hex) -> Going:
        pace = self.pace
        ticks = max(map(mul, pace.mp(hex), self._ticks_per_mp))
        is_foreign = hex in pace.state.centres and not pace.is_home(hex)
        delay = weeks_in_webs(pace, hex) + is_foreign * pace.tables.marching.detour_weeks
        rate = float(pace.rate(hex))
        return Going(ticks, rate, pace.ends_the_week(hex), delay, land.is_ocean(pace.state, hex))


def weeks_in_webs(pace: Pace, hex: Hex) -> int:
    """That Impenetrable Woods hold a stack on average, rounded up."""
    if not pace.is_under(hex, "impenetrable_woods"):
        return 0
    roll = dice(pace.tables.spells.woods_weeks)
    return ceil(roll.number * (roll.sides + 1) / 2) + roll.bonus
