"""What the steward makes of one seat's view: its land, its means and its rivals."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache, partial
from math import ceil
from typing import get_args

from msgspec import structs

from fiefdom.core.ruleset import Temperament
from fiefdom.rules.borgherre import income, realm, trade, upkeep
from fiefdom.rules.borgherre.phrases import AllUnits, OneUnit, Troops
from fiefdom.rules.borgherre.state import OUTLAWS, RESTLESS, Holding, Rate, Route, Unit, View, War
from fiefdom.rules.borgherre.tables import TOP_LEVEL, Income, Tables, UnitKind
from fiefdom.rules.borgherre.war import marching, sides

# The share of its mean that a quarter's income seldom falls below.
_LEAN_QUARTER = 0.75
# The units that a rival is thought to keep in the field for each GB of income.
_UNITS_PER_GB = 0.25


@lru_cache(maxsize=16)
def _means(figures: Income) -> tuple[list[dict[Rate, float]], list[list[float]]]:
    """Of tax and of dues: by province level, and then by rate or by the holding's level."""
    levels, rates = range(TOP_LEVEL + 1), get_args(Rate)
    tax = [{rate: _mean(figures.tax_dice(n, rate)) for rate in rates} for n in levels]
    return tax, [[_mean(figures.dues_dice(n, held)) for held in levels] for n in levels]


def _mean(dice: str) -> float:
    ways = income.ways_to_roll(dice) if dice else {0: 1}
    return sum(max(0, roll) * n for roll, n in ways.items()) / sum(ways.values())


@cache
def _might(kind: UnitKind, hits: int) -> float:
    tracks = (kind.melee, kind.missile, kind.charge)
    attack = max(max(track[hits:], default=0) for track in tracks)
    return (kind.defence + attack) * (len(kind.melee) - hits + 2) / 24


class Survey:
    """Its `view` is a working copy, in which the seat's units, purse and wars follow the orders
    chosen so far. Its income and bills stay as they were when first read."""

    def __init__(self, view: View, tables: Tables, temper: Temperament | None = None) -> None:
        assert view.seat is not None
        self.me, self.tables = view.seat, tables
        self.regent = view.regents[self.me]
        temper = temper or ("warlord" if "law" in self.regent.main else "builder")
        self.is_martial, self.is_caretaker = temper == "warlord", temper == "caretaker"
        own = view.realms[self.me]
        self.purse = structs.replace(own, tax=dict(own.tax))
        self.view = structs.replace(
            view,
            realms=view.realms | {self.me: self.purse},
            units=dict(view.units),
            wars=list(view.wars),
        )
        self.tax, self.dues = _means(tables.income)
        self.level = partial(realm.level, self.view)
        self.governed = realm.governed_by(view, self.me)
        self.home = [id for id in self.governed if not view.provinces[id].conquest]
        """What it governs in its own right."""
        self.restless = {id for id in self.governed if view.provinces[id].loyalty in RESTLESS}
        lands = view.provinces.items()
        self.conquests = [id for id, land in lands if land.conquest and land.conquest.by == self.me]
        self.allies = realm.allies(view, self.me)
        self._armies: dict[str, float] = {}
        self._count_troops()

    def _count_troops(self) -> None:
        """Again after each change to its units or its wars."""
        view, me = self.view, self.me
        self.foes = [id for id in dict.fromkeys(realm.enemies(view, me)) if id != OUTLAWS]
        """The regents with whom it is at war. A war on outlaws never ends, so is not counted."""
        self.units: dict[str, Unit] = {}
        self.camps: dict[str, list[str]] = {}
        """Where it has units, and those of them that are in the field and heed it."""
        self.wages = 0
        self._strangers: dict[str, list[str]] = {}
        for id, unit in view.units.items():
            if unit.owner == me:
                self.units[id] = unit
                self.wages += self.tables.units[unit.kind].wage
                camp = self.camps.setdefault(unit.province, [])
                if not (unit.garrison or unit.compelled_by):
                    camp.append(id)
            elif not unit.garrison:
                self._strangers.setdefault(unit.province, []).append(id)

    def spend(self, gb: int, rp: int = 0) -> None:
        self.purse.gb = max(0, self.purse.gb - gb)
        self.purse.rp = max(0, self.purse.rp - rp)

    # Land

    @cached_property
    def _estates(self) -> dict[str, list[tuple[str, Holding]]]:
        estates = defaultdict(list)
        for id, holdings in self.view.holdings.items():
            for held in holdings:
                estates[held.owner].append((id, held))
        return estates

    @property
    def holdings(self) -> list[tuple[str, Holding]]:
        return self._estates[self.me]

    @cached_property
    def abroad(self) -> list[str]:
        """The provinces just across its borders that an army can enter."""
        inside = [*self.home, *self.conquests]
        around = {id: None for here in inside for id in self.view.provinces[here].neighbours}
        return [
            id
            for id in around
            if self.master(id) != self.me and realm.is_passable(self.view, self.tables, id)
        ]

    def master(self, province: str) -> str:
        return realm.controller(self.view, province) or OUTLAWS

    def is_frontier(self, province: str) -> bool:
        masters = map(self.master, self.view.provinces[province].neighbours)
        return not {self.me, OUTLAWS, *self.allies}.issuperset(masters)

    def is_fogbound(self, start: str, way: list[str]) -> bool:
        """Whether another's warding lies across the way."""
        return any(marching.is_fogbound(self.view, self.me, start, id) for id in way)

    def domain(self, regent: str) -> list[str]:
        return [id for id, land in self.view.provinces.items() if land.ruler == regent]

    def priced(self, province: str, cost: int) -> int:
        """B-R-24."""
        if province not in self.restless or not cost:
            return cost
        is_weak = self.view.provinces[province].loyalty == "weak"
        return cost + self.tables.options.weak_penalty.cost if is_weak else cost * 2

    # Money

    def _income_of(self, regent: str) -> float:
        """The mean for a quarter. A rival's tax rates are secret, and taken to be moderate."""
        view, level, gb = self.view, self.level, 0.0
        for id in self.governed if regent == self.me else self.domain(regent):
            if income.can_be_taxed(view, regent, id):
                rate = realm.tax_rate(view, regent, id) if regent == self.me else "moderate"
                gb += self.tax[level(id)][rate]
        for id, held in self._estates[regent]:
            if held.kind in ("guild", "temple") and realm.yields(view, id, held):
                gb += self.dues[level(id)][held.level]
        return gb + sum([self.takings(route) for route in view.routes if route.owner == regent])

    def takings(self, route: Route) -> int:
        """Roughly, as it overlooks rituals and crowded routes."""
        levels = 0
        for id, owner in trade.ends_of(route):
            guild = realm.holding(self.view, id, "guild", owner)
            if not (guild and realm.yields(self.view, id, guild)):
                return 0
            levels += guild.level
        return (levels if route.end else self.level(route.origin)) // 2

    @cached_property
    def income(self) -> float:
        return self._income_of(self.me)

    @cached_property
    def bills(self) -> int:
        """All that each phase 3 takes, but for wages."""
        tribute = [t.gb for t in self.view.treaties if t.parties[1] == self.me]
        return upkeep.overheads(self.view, self.tables, self.me) + sum(tribute)

    @cached_property
    def _debts(self) -> int:
        """The loans that fall due by next quarter."""
        loans = [loan for loan in self.view.loans if loan.borrower == self.me]
        return sum(loan.owed for loan in loans if loan.due <= self.view.turn + 1)

    @property
    def spare_gb(self) -> int:
        """What is left when the next upkeep is safe, even after a lean quarter.

        A caretaker counts on no income at all, and keeps back what its works have yet to cost.
        """
        owed = self.bills + self.wages + self._debts
        if self.is_caretaker:
            works = (p.price - p.paid for p in self.view.projects if p.owner == self.me)
            return max(0, self.purse.gb - owed - sum(works))
        return max(0, self.purse.gb - max(0, ceil(owed - self.income * _LEAN_QUARTER)))

    @property
    def urgent_gb(self) -> int:
        """What it will spend on a thing that cannot wait."""
        return self.spare_gb if self.is_caretaker else self.purse.gb

    # Friends and foes

    def suppose_campaign(self, enemy: str) -> None:
        self.view.wars.append(War(self.me, enemy, campaigning=True))
        self._count_troops()

    def drop_campaign(self) -> None:
        """Takes back the last that was supposed."""
        self.view.wars.pop()
        self._count_troops()

    @cached_property
    def neighbours(self) -> list[str]:
        return [id for id in dict.fromkeys(map(self.master, self.abroad)) if id != OUTLAWS]

    # Troops

    def afield(self, province: str) -> list[str]:
        return self.camps.get(province, [])

    def might(self, units: Iterable[str]) -> float:
        """Fighting strength, with fresh infantry as 1."""
        total, seen, kinds = 0.0, self.view.units, self.tables.units
        for id in units:
            unit = seen[id]
            total += _might(kinds[unit.kind], unit.hits)
        return total

    def enemies_in(self, province: str) -> list[str]:
        """Those in sight in the field, with rebels and outlaws."""
        if not (strangers := self._strangers.get(province)):
            return []
        view = self.view
        owners = {view.units[id].owner for id in strangers}
        foes = {
            owner
            for owner in owners
            if owner not in view.regents or sides.are_foes(view, province, self.me, owner)
        }
        return [id for id in strangers if view.units[id].owner in foes]

    def army_of(self, regent: str) -> float:
        """A rival's might: what his land could pay for, or more if more is in sight."""
        if regent not in self._armies:
            might = self.might(realm.units_of(self.view, regent))
            if regent not in (self.me, OUTLAWS) and not self.tables.options.open_table:
                might = max(might, self._income_of(regent) * _UNITS_PER_GB)
            self._armies[regent] = might
        return self._armies[regent]

    def company(self, units: list[str]) -> Troops:
        """How an order names units that stand together."""
        province = self.view.units[units[0]].province
        if len(units) > 1 and len(units) == len(realm.units_of(self.view, self.me, province)):
            return (AllUnits(province),)
        return tuple(map(OneUnit, units))

    def update(self, units: Iterable[str], **changes: object) -> None:
        for id in units:
            self.view.units[id] = structs.replace(self.view.units[id], **changes)
        self._count_troops()

    def dismiss(self, units: Iterable[str]) -> None:
        for id in units:
            del self.view.units[id]
        self._count_troops()
