"""How far a stack gets in a week, and what that costs."""

from collections.abc import Sequence
from itertools import pairwise
from operator import add, truediv

from msgspec import Struct

from fiefdom.core import hexes
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Number, Sum, plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import price_of
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.spells.records import Enchantment, Spell
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN, title


class Gait(Struct, frozen=True, order=True, cache_hash=True):
    race: str
    flies: bool
    mp: int


class Stride(Struct, frozen=True, gc=False):
    """Entering one hex: its MP in each gait, and how much of the week is then gone.

    `time` is one division of whole numbers, so equal shares of a week are equal floats.
    """

    hex: Hex
    mp: tuple[int, ...]
    time: float
    by_portal: bool = False


Way = tuple[bool, int, bool]
"""All that a hex's fare turns on: whether it is home, its road, and whether a portal leads in."""


class Pace:
    """How some units of one realm travel together.

    With `foreseen`, it goes only by the spells that the realm knows of, as a plan must.
    """

    def __init__(
        self,
        state: State,
        tables: Tables,
        units: Sequence[Unit],
        heading_for: Hex | None = None,
        *,
        foreseen: bool = False,
    ) -> None:
        self.state, self.tables, self.foreseen = state, tables, foreseen
        self.realm = units[0].owner
        gaits = []
        self.fliers, self.shuns_the_wild = 0, False
        for unit in units:
            is_guided = heading_for is not None and unit.guided_to == heading_for
            gaits.append(_gait(tables, unit.design, troops.pace_race(state, unit), is_guided))
            self.fliers += gaits[-1].flies
            self.shuns_the_wild |= unit.design.subtype == "garrison"
        self.gaits = tuple(sorted(set(gaits)))
        self.walkers = len(gaits) - self.fliers

    # The ground

    def spells(self, hex: Hex) -> list[Enchantment]:
        cast = self.state.enchantments.get(hex, [])
        if cast and self.foreseen:
            return [each for each in cast if each.seen_by(self.realm)]
        return cast

    def is_under(self, hex: Hex, spell: Spell) -> bool:
        cast = self.spells(hex)
        return bool(cast) and any(each.spell == spell for each in cast)

    def is_opposed_by(self, hex: Hex, spell: Spell) -> bool:
        """Whether it lies there, cast by someone who is no friend of the realm's."""
        cast = (each for each in self.spells(hex) if each.spell == spell)
        return any(not realms.are_friends(self.state, self.realm, each.caster) for each in cast)

    def terrain(self, hex: Hex) -> str:
        for each in reversed(self.spells(hex)):
            if each.terrain:
                return each.terrain
        return self.state.land[hex].terrain

    def portals(self, hex: Hex) -> list[Hex]:
        """Where they lead. One that is closing lets anybody through (E-SPELL-11)."""
        if hex not in self.state.enchantments:
            return []
        return [
            each.leads_to
            for each in self.spells(hex)
            if each.spell == "portal" and each.leads_to and each.leads_to in self.state.land
            if each.ends is not None or realms.are_friends(self.state, self.realm, each.caster)
        ]

    def is_home(self, hex: Hex) -> bool:
        centre = self.state.centres.get(hex)
        return centre is not None and realms.are_friends(self.state, self.realm, centre.owner)

    def can_enter(self, hex: Hex) -> bool:
        """E-SUP-05, E-R-37, E-UNIT-22."""
        if (ground := self.state.land.get(hex)) is None:
            return False
        if ground.terrain == OCEAN:
            return not self.walkers
        return not (self.shuns_the_wild and land.is_wild(self.state, self.realm, hex))

    def can_follow(self, route: Sequence[Hex]) -> bool:
        layout = self.state.layout
        return all(
            self.can_enter(there)
            and (there in hexes.neighbours(here, layout) or there in self.portals(here))
            for here, there in pairwise(route)
        )

    def ends_the_week(self, hex: Hex) -> bool:
        """E-R-35, E-SPELL-04."""
        return land.is_wild(self.state, self.realm, hex) or self.is_under(hex, "impenetrable_woods")

    # Movement points

    def mp(self, hex: Hex) -> tuple[int, ...]:
        """In each gait, with the spells (E-R-35, E-R-53)."""
        ground = self.state.land[hex]
        if hex not in self.state.enchantments:
            return _mp(self.tables, self.gaits, ground.terrain, ground.road)
        spells = self.tables.spells
        factor = spells.thorns_mp if self.is_under(hex, "forest_of_thorns") else 1
        factor *= spells.wind_mp if self.is_under(hex, "furious_wind") else 1
        mist = spells.mist_mp if self.is_opposed_by(hex, "mist_filled_realm") else 0
        costs = _mp(self.tables, self.gaits, self.terrain(hex), ground.road)
        return tuple(cost * factor + mist for cost in costs)

    def leg(self, route: Sequence[Hex]) -> list[Stride]:
        """One week along a route that begins where the units stand (E-R-16, E-R-35, E-R-37)."""
        strides: list[Stride] = []
        spent = free = (0,) * len(self.gaits)
        allowed = [gait.mp for gait in self.gaits]
        for here, there in pairwise(route):
            by_portal = there in self.portals(here)
            costs = free if by_portal else self.mp(there)
            is_first = spent == free
            spent = tuple(map(add, spent, costs))
            time = max(map(truediv, spent, allowed))
            if time > 1:
                strides += [Stride(there, costs, 1)] if is_first else []
                break
            strides.append(Stride(there, costs, time, by_portal))
            if self.ends_the_week(there):
                break
        while strides and land.is_ocean(self.state, strides[-1].hex):
            strides.pop()
        return strides

    def effort(self, strides: Sequence[Stride]) -> Sum:
        """The MP spent by the slowest of the units."""
        goings = tuple([(stride.mp, self._going(stride.hex)) for stride in strides])
        return _effort(self.gaits, goings)

    def _going(self, hex: Hex) -> str:
        road = self.state.land[hex].road if self.walkers else 0
        going = title(self.terrain(hex)) + ("", " road", " highway")[road]
        if hex not in self.state.enchantments:
            return going
        spells = ["thorns"] * self.is_under(hex, "forest_of_thorns")
        spells += ["wind"] * self.is_under(hex, "furious_wind")
        spells += ["mist"] * self.is_opposed_by(hex, "mist_filled_realm")
        return f"{going} in {' and '.join(spells)}" if spells else going

    # Resource points

    def rate(self, hex: Hex, *, by_portal: bool = False) -> Number:
        """For one unit, on foot if any are."""
        return _rate(self.tables, self._way(hex, by_portal), not self.walkers)

    def fare(self, strides: Sequence[Stride]) -> Sum:
        ways = frozenset([self._way(stride.hex, stride.by_portal) for stride in strides])
        return _fare(self.tables, ways, self.walkers, self.fliers)

    def _way(self, hex: Hex, by_portal: bool) -> Way:
        return self.is_home(hex), self.state.land[hex].road, by_portal


@remembered
def _gait(tables: Tables, design: Design, race: str, is_guided: bool) -> Gait:
    """E-SUP-01, E-SPELL-17."""
    scores = profile(design, tables)
    mp = scores.mp * (tables.spells.guidance_mp if is_guided else 1)
    return Gait(race, scores.flies, max(1, mp))


@remembered
def _mp(tables: Tables, gaits: tuple[Gait, ...], terrain: str, road: int) -> tuple[int, ...]:
    """E-MAR-05, E-MAR-06, E-RLM-08, E-RLM-10, E-R-34."""
    figures = tables.marching
    base = figures.slower_hex_mp if tables.options.slower_marches else figures.hex_mp

    def on_foot(race: str) -> int:
        cost = min(figures.most_mp, base - figures.mp_per_value * tables.races[race][terrain])
        return max(figures.least_mp, cost - figures.road_mp[road])

    return tuple(figures.flying_mp if gait.flies else on_foot(gait.race) for gait in gaits)


@remembered
def _effort(gaits: tuple[Gait, ...], goings: tuple[tuple[tuple[int, ...], str], ...]) -> Sum:
    def share(n: int) -> float:
        return sum(mp[n] for mp, _ in goings) / gaits[n].mp

    slowest = max(range(len(gaits)), key=share)
    terms = (plus(mp[slowest], going) for mp, going in goings)
    return Sum.of(say("MP spent, of {mp}", mp=gaits[slowest].mp), *terms)


@remembered
def _rate(tables: Tables, way: Way, flying: bool) -> Number:
    """For one unit (E-MAR-04, E-R-36). A portal counts as a road."""
    figures, (is_home, road, by_portal) = tables.marching, way
    road = max(by_portal, 0 if flying else road)
    rate = figures.home_rp if is_home else figures.abroad_rp
    return rate * figures.road_rp[road] if road else rate


@remembered
def _fare(tables: Tables, ways: frozenset[Way], walkers: int, fliers: int) -> Sum:
    """Each unit pays once, at the rate of the dearest hex that it enters."""

    def dearest(*, flying: bool) -> Number:
        return max(_rate(tables, way, flying) for way in ways)

    rate = dearest(flying=not walkers)
    if tables.options.travel_per_stack:
        return price_of(say("Travel"), plus(rate, say("for the stack")))
    terms = [plus(rate, say("each")), times(walkers or fliers, say("units"))]
    if walkers and fliers:
        terms.append(plus(fliers * dearest(flying=True), say("for those who fly")))
    return price_of(say("Travel"), *terms)
