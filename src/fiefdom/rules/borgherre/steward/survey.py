"""What the steward makes of one seat's view: its land, its means and its rivals."""

from collections.abc import Iterable
from functools import cache, cached_property
from math import ceil

from msgspec import structs

from fiefdom.core.calculators import die
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.borgherre import income, realm, trade, upkeep
from fiefdom.rules.borgherre.phrases import AllUnits, OneUnit, Troops
from fiefdom.rules.borgherre.state import OUTLAWS, Rate, Unit, View, War
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.war import sides

# The share of its mean that a quarter's income seldom falls below.
_LEAN_QUARTER = 0.75
# The units that a rival is thought to keep in the field for each GB of income.
_UNITS_PER_GB = 0.25


@cache
def mean(dice: str) -> float:
    ways = dict(die(dice).items()) if dice else {0: 1}
    return float(sum(max(0, roll) * n for roll, n in ways.items()) / sum(ways.values()))


@cache
def most(dice: str) -> int:
    return int(max(die(dice).outcomes()))


class Survey:
    """Its `view` is a working copy, in which the seat's units, purse and wars follow the orders
    chosen so far. The cached figures stay as they were when first read."""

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

    def spend(self, gb: int, rp: int = 0) -> None:
        self.purse.gb = max(0, self.purse.gb - gb)
        self.purse.rp = max(0, self.purse.rp - rp)

    # Land

    @cached_property
    def governed(self) -> list[str]:
        return realm.governed_by(self.view, self.me)

    @cached_property
    def home(self) -> list[str]:
        """What it governs in its own right."""
        return [id for id in self.governed if not self.view.provinces[id].conquest]

    @cached_property
    def conquests(self) -> list[str]:
        lands = self.view.provinces.items()
        return [id for id, land in lands if land.conquest and land.conquest.by == self.me]

    @cached_property
    def abroad(self) -> list[str]:
        """The provinces just across its borders that an army can enter."""
        inside = [*self.home, *self.conquests]
        around = (id for here in inside for id in self.view.provinces[here].neighbours)
        return [
            id
            for id in dict.fromkeys(around)
            if self.master(id) != self.me and realm.is_passable(self.view, self.tables, id)
        ]

    def level(self, province: str) -> int:
        return realm.level(self.view, province)

    def master(self, province: str) -> str:
        return realm.controller(self.view, province) or OUTLAWS

    def is_frontier(self, province: str) -> bool:
        masters = map(self.master, self.view.provinces[province].neighbours)
        return any(id not in (self.me, OUTLAWS, *self.allies) for id in masters)

    def is_fogbound(self, start: str, way: list[str]) -> bool:
        """Whether another's warding lies across the way."""
        casters = (who for id in way for who in trade.fogs_between(self.view, start, id))
        return any(caster != self.me for caster in casters)

    def domain(self, regent: str) -> list[str]:
        return [id for id, land in self.view.provinces.items() if land.ruler == regent]

    def priced(self, province: str | None, cost: int) -> int:
        """B-R-24."""
        if province is None or province not in self.governed:
            return cost
        loyalty = self.view.provinces[province].loyalty
        if loyalty == "weak" and cost:
            return cost + self.tables.options.weak_penalty.cost
        return cost * 2 if loyalty == "rebellious" else cost

    # Money

    def tax(self, level: int, rate: Rate) -> float:
        return mean(income.tax_dice(self.tables, level, rate))

    def dues(self, level: int, holding: int) -> float:
        return mean(income.dues_dice(self.tables, level, holding))

    def income_of(self, regent: str) -> float:
        """The mean for a quarter. A rival's tax rates are secret, and taken to be moderate."""
        view, gb = self.view, 0.0
        for id in self.governed if regent == self.me else self.domain(regent):
            if income.can_be_taxed(view, regent, id):
                rate = realm.tax_rate(view, regent, id) if regent == self.me else "moderate"
                gb += self.tax(self.level(id), rate)
        for id, held in realm.holdings_of(view, regent):
            if held.kind in ("guild", "temple") and realm.yields(view, id, held):
                gb += self.dues(self.level(id), held.level)
        routes = (route for route in view.routes if route.owner == regent)
        return gb + sum(trade.takings(view, self.tables, route).total for route in routes)

    @cached_property
    def income(self) -> float:
        return self.income_of(self.me)

    @cached_property
    def bills(self) -> int:
        """All that each phase 3 takes, but for wages."""
        tribute = (t.gb for t in self.view.treaties if t.parties[1] == self.me)
        return upkeep.due(self.view, self.tables, self.me).total - self.wages + sum(tribute)

    @property
    def wages(self) -> int:
        return sum(self.tables.units[unit.kind].wage for unit in self.units.values())

    @property
    def spare_gb(self) -> int:
        """What is left when the next upkeep is safe, even after a lean quarter.

        A caretaker counts on no income at all, and keeps back what its works have yet to cost.
        """
        loans = (loan for loan in self.view.loans if loan.borrower == self.me)
        debts = sum(loan.owed for loan in loans if loan.due <= self.view.turn + 1)
        owed = self.bills + self.wages + debts
        if self.is_caretaker:
            works = (p.price - p.paid for p in self.view.projects if p.owner == self.me)
            return max(0, self.purse.gb - owed - sum(works))
        return max(0, self.purse.gb - max(0, ceil(owed - self.income * _LEAN_QUARTER)))

    @property
    def urgent_gb(self) -> int:
        """What it will spend on a thing that cannot wait."""
        return self.spare_gb if self.is_caretaker else self.purse.gb

    # Friends and foes

    @cached_property
    def allies(self) -> list[str]:
        return realm.allies(self.view, self.me)

    @property
    def foes(self) -> list[str]:
        """The regents with whom it is at war. A war on outlaws never ends, so is not counted."""
        pairs = ((war.attacker, war.defender) for war in self.view.wars)
        others = (id for both in pairs if self.me in both for id in both)
        return [id for id in dict.fromkeys(others) if id not in (self.me, OUTLAWS)]

    def suppose_campaign(self, enemy: str) -> None:
        self.view.wars.append(War(self.me, enemy, campaigning=True))

    @cached_property
    def neighbours(self) -> list[str]:
        return [id for id in dict.fromkeys(map(self.master, self.abroad)) if id != OUTLAWS]

    # Troops

    @property
    def units(self) -> dict[str, Unit]:
        return realm.units_of(self.view, self.me)

    def afield(self, province: str) -> list[str]:
        own = realm.units_of(self.view, self.me, province).items()
        return [id for id, unit in own if not (unit.garrison or unit.compelled_by)]

    def might(self, units: Iterable[str]) -> float:
        """Fighting strength, with fresh infantry as 1."""
        total = 0.0
        for unit in map(self.view.units.__getitem__, units):
            kind = self.tables.units[unit.kind]
            tracks = (kind.melee, kind.missile, kind.charge)
            attack = max(max(track[unit.hits :], default=0) for track in tracks)
            total += (kind.defence + attack) * (len(kind.melee) - unit.hits + 2) / 24
        return total

    def enemies_in(self, province: str) -> list[str]:
        """Those in sight in the field, with rebels and outlaws."""
        view = self.view
        return [
            id
            for id, unit in realm.in_the_field(view, province).items()
            if unit.owner not in view.regents or sides.are_foes(view, province, self.me, unit.owner)
        ]

    def army_of(self, regent: str) -> float:
        """A rival's might: what his land could pay for, or more if more is in sight."""
        seen = self.might(realm.units_of(self.view, regent))
        if regent in (self.me, OUTLAWS) or self.tables.options.open_table:
            return seen
        return max(seen, self.income_of(regent) * _UNITS_PER_GB)

    def company(self, units: list[str]) -> Troops:
        """How an order names units that stand together."""
        province = self.view.units[units[0]].province
        if len(units) > 1 and len(units) == len(realm.units_of(self.view, self.me, province)):
            return (AllUnits(province),)
        return tuple(map(OneUnit, units))

    def update(self, units: Iterable[str], **changes: object) -> None:
        for id in units:
            self.view.units[id] = structs.replace(self.view.units[id], **changes)
