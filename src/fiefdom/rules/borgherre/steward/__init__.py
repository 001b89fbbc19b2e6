"""The built-in regent. It keeps no memory, and decides each time from its seat's view alone."""

from fiefdom.core.ruleset import Steward
from fiefdom.rules.borgherre.state import View
from fiefdom.rules.borgherre.steward import agenda, answers
from fiefdom.rules.borgherre.steward.warfare import war_orders
from fiefdom.rules.borgherre.tables import Tables

__all__ = ["STEWARD", "war_orders"]

STEWARD: Steward[Tables, View] = Steward(
    orders=agenda.orders, answer=answers.answer, plan=agenda.plan
)
