"""The post that the steward is writing. Each order is first tried as a check would try it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.step import Step
from fiefdom.rules.eden import deeds, realms, secrecy, troops
from fiefdom.rules.eden.building import completion
from fiefdom.rules.eden.council import Season, funds
from fiefdom.rules.eden.diplomacy.offers import OfferPeace
from fiefdom.rules.eden.economy import outlook
from fiefdom.rules.eden.marching.routes import Atlas, Journey
from fiefdom.rules.eden.state import Centre, Unit, View
from fiefdom.rules.eden.steward import horizon, strength, voice
from fiefdom.rules.eden.steward.character import HABITS, Danger, Nature, temper_of
from fiefdom.rules.eden.tables import Tables


class Desk:
    """`state` is the steward's own copy of what it knows, as the orders so far would leave it."""

    def __init__(
        self, view: View, tables: Tables, id: str, temperament: Nature, chance: Random
    ) -> None:
        self.view, self.tables, self.id = view, tables, id
        self.temperament, self.chance = temperament, chance
        self.neighbours = horizon.neighbours(view, id)
        known = horizon.narrowed(view, id, self.neighbours) if view.realms[id].capital else view
        self.state = state = secrecy.assume(known)
        self.realm, self.court = state.realms[id], state.courts[id]
        self.orders: list[Order] = []
        self.busy: set[str] = set()
        """The units and ships that have their part for the season."""
        self.earmarked = 0
        """RP that are kept back, for marches and for bad luck."""
        self.kept: dict[str, Unit] = {}
        """Those of them whose part is to stay where they are."""
        self.prey: str | None = None
        """The realm on which it means to make war."""
        self._atlas = Atlas(state, tables)
        self._journeys: dict[tuple[str, ...], Journey | None] = {}
        self._season: Season = Step(find_rules("eden"), state, tables)
        state.turn, state.week = state.turn + bool(state.week), 1
        completion.carry_on(self._season)

    def give(self, order: deeds.Deed) -> bool:
        """Adds the order to the post, unless the rules would refuse it or it names no troops."""
        if getattr(order, "troops", None) == ():
            return False
        try:
            deeds.obey(self._season, self.id, order)
        except Refusal:
            return False
        self.orders.append(order)
        return True

    def give_one(self, orders: Iterable[deeds.Deed]) -> bool:
        """The first of them that the rules allow."""
        return any(map(self.give, orders))

    def quote(self, occasion: voice.Occasion, other: str = "") -> str:
        """It has one thing to say in a season, at most."""
        if any(isinstance(order, deeds.Action) and order.quote for order in self.orders):
            return ""
        them = realms.name(self.state, other) if other else ""
        return voice.quote(self.realm, occasion, self.chance, them)

    def actions_left(self, kind: deeds.Allowance) -> int:
        return deeds.actions_left(self._season, self.id, kind)

    # Money

    def open_accounts(self) -> None:
        """Collects and pays, which the orders that open a season must come before."""
        self.accounts = outlook.settle_accounts(self._season, self.id)
        self.earmarked = int(self.accounts.income * HABITS.reserve)

    @cached_property
    def wages(self) -> int:
        return sum([bill.price.total for bill in self.accounts.bills if bill.kind == "units"])

    @property
    def funds(self) -> int:
        return funds(self.state, self.id)

    @property
    def spare(self) -> int:
        """A realm that runs at a loss also keeps back next season's."""
        return max(0, self.funds - self.earmarked + min(0, self.accounts.net))

    def can_indulge(self, price: int) -> bool:
        return price <= self.spare * HABITS.luxury

    # Land and troops

    @property
    def capital(self) -> Hex:
        return self.realm.capital or ""

    @cached_property
    def centres(self) -> list[Centre]:
        return realms.centres_of(self.state, self.id)

    @cached_property
    def borders(self) -> list[Hex]:
        return horizon.borders(self.state, self.id)

    @property
    def foes(self) -> list[str]:
        """Its enemies, but for those to whom it is offering peace."""
        sued = {order.realm for order in self.orders if isinstance(order, OfferPeace)}
        return sorted(self.realm.wars.keys() - sued)

    @cached_property
    def contested(self) -> set[Hex]:
        """Where it can see strangers."""
        state = self.state
        foreign = {unit.hex for unit in state.units.values() if unit.owner != self.id}
        return {hex for hex in foreign if troops.strangers(state, self.id, hex)}

    @cached_property
    def invaded(self) -> list[Hex]:
        return [centre.hex for centre in self.centres if centre.hex in self.contested]

    @cached_property
    def danger(self) -> Danger:
        state = self.state
        if self.realm.wars or self.invaded:
            return "war"
        nearest = (state.realms[id] for id in self.neighbours[: HABITS.rivals])
        return "unease" if any(temper_of(realm) == "warlord" for realm in nearest) else "calm"

    @cached_property
    def is_hard_pressed(self) -> bool:
        """Invaded, or at war without the upper hand. Otherwise it goes on growing."""
        state, tables = self.state, self.tables
        if self.invaded:
            return True
        theirs = sum(strength.of_army(state, tables, self.id, foe) for foe in self.realm.wars)
        return strength.of(self.army, tables) < theirs

    def journey(self, units: Sequence[Unit], goal: Hex) -> Journey | None:
        """None if they cannot walk there. A march is weighed several times before it is ordered."""
        march = goal, *[unit.id for unit in units]
        if march not in self._journeys:
            self._journeys[march] = self._atlas.journey(units, goal)
        return self._journeys[march]

    @property
    def army(self) -> list[Unit]:
        return self.state.troops.of(self.id)

    def free(self, hex: Hex | None = None) -> list[Unit]:
        """The units ashore that have no part yet, in one hex or in all."""
        units, id, busy = self.state.troops.at(hex) if hex else self.army, self.id, self.busy
        return [u for u in units if not (u.id in busy or u.aboard) and u.owner == id]

    def is_seasoned(self, unit: Unit) -> bool:
        """A recruit of this season has no name yet that the post could use."""
        return unit.id in self.view.units

    @cached_property
    def kinds(self) -> set[str]:
        """The kinds of unit that the post can count."""
        return {troops.kind_of(unit) for unit in self.army if self.is_seasoned(unit)}

    def engage(self, units: Iterable[Unit]) -> None:
        for unit in units:
            self.busy.add(unit.id)
            self.kept.pop(unit.id, None)

    def keep(self, units: Iterable[Unit]) -> None:
        for unit in units:
            self.busy.add(unit.id)
            self.kept[unit.id] = unit
