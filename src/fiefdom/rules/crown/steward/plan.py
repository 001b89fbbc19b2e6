"""One seat's orders in the making."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.state import Unit, View
from fiefdom.rules.crown.steward.forces import Forces
from fiefdom.rules.crown.steward.tales import TALES
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.ventures import Attempt


@dataclass
class Plan:
    view: View
    tables: Tables
    seat: str
    chance: Random
    temper: Temperament | None
    orders: list[Order] = field(default_factory=list)
    spent: int = 0

    @property
    def ducats(self) -> int:
        return self.view.treasuries[self.seat].ducats - self.spent

    def often(self, how_often: float) -> bool:
        return self.chance.random() < how_often

    def strength(self, player: str) -> int:
        return self.forces.strength(player)

    @property
    def troops(self) -> list[Unit]:
        return self.forces.troops[self.seat]

    @cached_property
    def forces(self) -> Forces:
        return Forces(self.view)

    def buy(self, order: Order, price: int) -> bool:
        if price > self.ducats:
            return False
        self.spent += price
        self.orders.append(order)
        return True

    def venture(self) -> None:
        price = self.tables.ventures.ducats_per_bonus
        bonus = min(self.tables.ventures.most_bonus, self.ducats // (3 * price))
        tale = self.chance.choice(TALES)
        if not tale.needs_a_free_hand or realm.king_over(self.view, self.seat) in (None, self.seat):
            self.buy(Attempt(tale.goal, bonus * price, tale.secret), bonus * price)
