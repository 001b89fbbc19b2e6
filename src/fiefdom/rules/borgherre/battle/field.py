"""Who stands where, and where each can go."""

from collections.abc import Container
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Literal

from fiefdom.core.text import Words
from fiefdom.rules.borgherre.battle import ground
from fiefdom.rules.borgherre.battle.ground import ATTACKER, CAMP, DEFENDER, GONE, Landmark, Placed
from fiefdom.rules.borgherre.tables import Tables, UnitKind

Attack = Literal["melee", "missile", "charge"]


@dataclass(slots=True, eq=False)
class Fighter:
    """A unit for the length of a battle. `title` is its name with its owner's."""

    kind: str
    values: UnitKind
    side: int
    id: str = ""
    index: int = 0
    title: Words = ""
    hits: int = 0
    blessed: bool = False
    area: int = CAMP
    routed: bool = False
    locked: bool = False
    # The rest starts afresh each round.
    was_locked: bool = False
    moved: bool = False
    entered: bool = False
    """It moved in among enemies."""
    left_camp: bool = False
    attacked: bool = False
    evading: bool = False
    falling_back: bool = False

    @property
    def mounted(self) -> bool:
        return "mounted" in self.values.traits

    @property
    def hits_left(self) -> int:
        """The hits that destroy it (B-R-46)."""
        return len(self.values.melee) - self.hits

    def value(self, attack: Attack) -> int | None:
        """The printed value after its hits, or None for a dash (B-R-46)."""
        track: tuple[int, ...] = getattr(self.values, attack)
        return track[min(self.hits, len(track) - 1)] if track else None

    def start_round(self) -> None:
        self.was_locked = self.locked
        self.moved = self.entered = self.left_camp = False
        self.attacked = self.evading = self.falling_back = False


Crowds = dict[int, list[Fighter]]
Options = dict[Fighter, list[int]]
"""The areas that each unit may go to."""
Postings = dict[Fighter, int]


class Field:
    """`roster` is everyone who began the battle; `armies` are each side's living units."""

    def __init__(self, tables: Tables, roster: list[Fighter], fort: int = 0) -> None:
        self.tables = tables
        self.roster = roster
        self.armies = [[f for f in roster if f.side == side] for side in ground.SIDES]
        self.fort = fort
        self.round = 0
        self.range = ground.RANGE[tables.options.diagonal_fire]
        self.holders: dict[int, int] = {}
        """The side that was last alone in each area with a feature."""
        self.lay_out([])

    def lay_out(self, placed: list[Placed]) -> None:
        self.placed = placed
        self.features: dict[int, Landmark] = {p.area: p.feature for p in placed}
        self._exits = ground.exits(placed)

    def crowds(self, side: int) -> Crowds:
        """A side's units on the field, by area."""
        crowds: Crowds = {}
        for fighter in self.armies[side]:
            if fighter.area != CAMP:
                crowds.setdefault(fighter.area, []).append(fighter)
        return crowds

    def cover(self, fighter: Fighter) -> Landmark | None:
        """A fort serves the defender, and high ground the side that was there first."""
        feature = self.features.get(fighter.area)
        if feature == "fort":
            return feature if fighter.side == DEFENDER else None
        if feature in ("hill", "cliff"):
            return feature if self.holders.get(fighter.area) == fighter.side else None
        return feature

    def allows_charge(self, area: int) -> bool:
        """B-R-61 to B-R-63."""
        return self.features.get(area) in (None, "river")

    def steps(self, fighter: Fighter, area: int) -> tuple[int, ...]:
        """Where one step from `area` can take it. Enemy riders stay out of a fort (B-R-61)."""
        exits = self._exits[fighter.side][area]
        if self.fort and fighter.side == ATTACKER and fighter.mounted:
            return tuple(to for to in exits if self.features.get(to) != "fort")
        return exits

    def _halts(self, fighter: Fighter, area: int) -> bool:
        """B-R-63, and B-R-49 for scouts."""
        return self.features.get(area) in ("bog", "woods") and "scouts" not in fighter.values.traits

    def reach(self, fighter: Fighter, enemies: Container[int]) -> list[int]:
        """Where a move can end. It ends among enemies (B-R-64), and in camp (B-BAT-10)."""
        seen, frontier = [fighter.area], [fighter.area]
        for _ in range(min(fighter.values.move, CAMP)):
            start = len(seen)
            for area in frontier:
                seen += [to for to in self.steps(fighter, area) if to not in seen]
            frontier = [
                area
                for area in seen[start:]
                if area != CAMP and area not in enemies and not self._halts(fighter, area)
            ]
        return seen[1:]

    def ways_back(self, fighter: Fighter, enemies: Container[int]) -> list[int]:
        """Where it can fall back (B-BAT-21, B-R-72)."""
        to_camp = self.tables.options.fall_back_to_camp and not fighter.left_camp
        return [
            to
            for to in self.steps(fighter, fighter.area)
            if not ground.is_forward(fighter.side, fighter.area, to)
            and (to_camp if to == CAMP else to not in enemies)
        ]

    def run_for_camp(self, fighter: Fighter, enemies: Container[int]) -> int | None:
        """Where one move along the quickest way to camp ends, or None with no way (B-R-73)."""
        move = fighter.values.move
        # Each way has the steps that it takes, then its turnings, which break ties.
        ways: list[tuple[int, tuple[int, ...], int, int]] = [(0, (), fighter.area, fighter.area)]
        seen = set()
        while ways:
            taken, turnings, area, stop = heappop(ways)
            if area == CAMP:
                return stop
            if area in seen:
                continue
            seen.add(area)
            for turning, to in enumerate(self.steps(fighter, area)):
                if to not in enemies and to not in seen:
                    after = taken + (move - taken % move if self._halts(fighter, to) else 1)
                    gets_there = after <= move and not (to == CAMP and fighter.left_camp)
                    heappush(ways, (after, (*turnings, turning), to, to if gets_there else stop))
        return None

    def destroy(self, fighter: Fighter) -> None:
        if fighter.area != GONE:
            self.armies[fighter.side].remove(fighter)
            fighter.area, fighter.locked = GONE, False

    def settle(self) -> None:
        """Ends the locks where one side has no locked unit left (B-BAT-07, B-R-64)."""
        locks = [{f.area for f in army if f.locked} for army in self.armies]
        if lapsed := locks[ATTACKER] ^ locks[DEFENDER]:
            for fighter in self.roster:
                fighter.locked &= fighter.area not in lapsed
        for area in self.features:
            present = {f.side for f in self.roster if f.area == area}
            if len(present) == 1:
                self.holders[area] = present.pop()
