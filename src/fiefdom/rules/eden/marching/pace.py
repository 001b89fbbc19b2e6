"""How far a stack gets in a week, and what that costs."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from fiefdom.core import hexes
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Number, Sum, plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import price_of
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.spells.records import Enchantment, Spell
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import title


class Gait(NamedTuple):
    race: str
    flies: bool
    mp: int


class Stride(NamedTuple):
    """Entering one hex: its MP in each gait, and how much of the week is then gone."""

    hex: Hex
    mp: tuple[int, ...]
    time: Fraction
    by_portal: bool = False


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
        gaits = [self._gait(unit, heading_for) for unit in units]
        self.gaits = sorted(set(gaits))
        self.fliers = sum(gait.flies for gait in gaits)
        self.walkers = len(gaits) - self.fliers
        self.shuns_the_wild = any(unit.design.subtype == "garrison" for unit in units)

    def _gait(self, unit: Unit, heading_for: Hex | None) -> Gait:
        """E-SUP-01, E-SPELL-17."""
        scores = profile(unit.design, self.tables)
        race = troops.pace_race(self.state, unit)
        is_guided = heading_for is not None and unit.guided_to == heading_for
        mp = scores.mp * (self.tables.spells.guidance_mp if is_guided else 1)
        return Gait(race, scores.flies, max(1, mp))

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
        changed = [each.terrain for each in self.spells(hex) if each.terrain]
        return changed[-1] if changed else self.state.land[hex].terrain

    def portals(self, hex: Hex) -> list[Hex]:
        """Where they lead. One that is closing lets anybody through (E-SPELL-11)."""
        return [
            each.leads_to
            for each in self.spells(hex)
            if each.spell == "portal" and each.leads_to and each.leads_to in self.state.land
            if each.ends is not None or realms.are_friends(self.state, self.realm, each.caster)
        ]

    def is_home(self, hex: Hex) -> bool:
        ruler = land.ruler(self.state, hex)
        return ruler is not None and realms.are_friends(self.state, self.realm, ruler)

    def can_enter(self, hex: Hex) -> bool:
        """E-SUP-05, E-R-37, E-UNIT-22."""
        if hex not in self.state.land:
            return False
        if land.is_ocean(self.state, hex):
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

    def mp(self, hex: Hex, gait: Gait) -> int:
        """E-MAR-05, E-MAR-06, E-RLM-08, E-RLM-10, E-R-34, and then the spells (E-R-35, E-R-53)."""
        figures, spells = self.tables.marching, self.tables.spells
        cost = figures.flying_mp
        if not gait.flies:
            base = figures.slower_hex_mp if self.tables.options.slower_marches else figures.hex_mp
            value = self.tables.races[gait.race][self.terrain(hex)]
            cost = min(figures.most_mp, base - figures.mp_per_value * value)
            cost = max(figures.least_mp, cost - figures.road_mp[self.state.land[hex].road])
        if hex in self.state.enchantments:
            cost *= spells.thorns_mp if self.is_under(hex, "forest_of_thorns") else 1
            cost *= spells.wind_mp if self.is_under(hex, "furious_wind") else 1
            cost += spells.mist_mp if self.is_opposed_by(hex, "mist_filled_realm") else 0
        return cost

    def leg(self, route: Sequence[Hex]) -> list[Stride]:
        """One week along a route that begins where the units stand (E-R-16, E-R-35, E-R-37)."""
        strides: list[Stride] = []
        spent = [0] * len(self.gaits)
        for here, there in pairwise(route):
            by_portal = there in self.portals(here)
            costs = tuple(0 if by_portal else self.mp(there, gait) for gait in self.gaits)
            is_first = not any(spent)
            spent = [so_far + cost for so_far, cost in zip(spent, costs, strict=True)]
            time = max(Fraction(mp, gait.mp) for mp, gait in zip(spent, self.gaits, strict=True))
            if time > 1:
                strides += [Stride(there, costs, Fraction(1))] if is_first else []
                break
            strides.append(Stride(there, costs, time, by_portal))
            if self.ends_the_week(there):
                break
        while strides and land.is_ocean(self.state, strides[-1].hex):
            strides.pop()
        return strides

    def effort(self, strides: Sequence[Stride]) -> Sum:
        """The MP spent by the slowest of the units."""

        def share(n: int) -> float:
            return sum(stride.mp[n] for stride in strides) / self.gaits[n].mp

        slowest = max(range(len(self.gaits)), key=share)
        terms = (plus(stride.mp[slowest], self._going(stride.hex)) for stride in strides)
        return Sum.of(say("MP spent, of {mp}", mp=self.gaits[slowest].mp), *terms)

    def _going(self, hex: Hex) -> str:
        road = self.state.land[hex].road if self.walkers else 0
        words = [title(self.terrain(hex)), *["road", "highway"][road - 1 : road]]
        spells = ["thorns"] * self.is_under(hex, "forest_of_thorns")
        spells += ["wind"] * self.is_under(hex, "furious_wind")
        spells += ["mist"] * self.is_opposed_by(hex, "mist_filled_realm")
        return " ".join(words) + (f" in {' and '.join(spells)}" if spells else "")

    # Resource points

    def rate(self, hex: Hex, *, flying: bool, by_portal: bool = False) -> Number:
        """For one unit (E-MAR-04, E-R-36). A portal counts as a road."""
        figures = self.tables.marching
        road = max(by_portal, 0 if flying else self.state.land[hex].road)
        rate = figures.home_rp if self.is_home(hex) else figures.abroad_rp
        return rate * figures.road_rp[road] if road else rate

    def fare(self, strides: Sequence[Stride]) -> Sum:
        """Each unit pays once, at the rate of the dearest hex that it enters."""

        def dearest(*, flying: bool) -> Number:
            return max(self.rate(s.hex, flying=flying, by_portal=s.by_portal) for s in strides)

        rate = dearest(flying=not self.walkers)
        if self.tables.options.travel_per_stack:
            return price_of(say("Travel"), plus(rate, say("for the stack")))
        terms = [plus(rate, say("each")), times(self.walkers or self.fliers, say("units"))]
        if self.walkers and self.fliers:
            terms.append(plus(self.fliers * dearest(flying=True), say("for those who fly")))
        return price_of(say("Travel"), *terms)
