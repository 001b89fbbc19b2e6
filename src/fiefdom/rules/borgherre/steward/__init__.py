"""The built-in regent."""

from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Steward
from fiefdom.rules.borgherre.state import View
from fiefdom.rules.borgherre.tables import Tables


def war_orders(view: View, tables: Tables) -> list[Order]:
    return []


STEWARD: Steward[Tables, View] = Steward(orders=lambda *_: [], answer=lambda *_: None)
