"""The built-in regent. It keeps no memory, and decides each time from its seat's view alone."""

from functools import partial

from fiefdom.core.ruleset import Steward, Temperament
from fiefdom.rules.borgherre.state import View
from fiefdom.rules.borgherre.steward import agenda, answers
from fiefdom.rules.borgherre.steward.warfare import war_orders
from fiefdom.rules.borgherre.tables import Tables

__all__ = ["STEWARD", "war_orders"]


def _steward(temper: Temperament | None) -> Steward[Tables, View]:
    return Steward(
        orders=partial(agenda.orders, temper=temper),
        answer=partial(answers.answer, temper=temper),
        plan=partial(agenda.plan, temper=temper),
        is_idle=agenda.is_idle,
    )


STEWARD = Steward.with_temperaments(_steward)
