"""Weighing the actions that a month could be spent on."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from msgspec import structs

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre.checks import SIDES
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.tables import Terms

# A lasting gain is valued at this many quarters of it.
HORIZON = 6
# An action worth this much gets half the spare RP.
_WORTH_HALF_THE_RP = 14
_GB_WEIGHT, _RP_WEIGHT = 0.4, 0.15


class Prospect(NamedTuple):
    """`worth` is what success brings, roughly in GB. `terms` leave out poor loyalty in `province`.

    A plan holds one action for each `matter`, since the second might find the first in its way.
    """

    order: Order
    worth: float
    terms: Terms
    matter: str
    province: str | None = None
    boost: str = "rp"
    """The order's field for extra RP."""
    first: tuple[Order, ...] = ()
    is_urgent: bool = False
    """It may draw on the gold that is kept back."""


def costing(terms: Terms, *, dc: int = 0, gb: int = 0, rp: int = 0) -> Terms:
    return Terms(dc=terms.dc + dc, gb=terms.gb + gb, rp=terms.rp + rp)


def choose(
    survey: Survey, prospects: Iterable[Prospect], kept_gb: int, chance: Random
) -> Prospect | None:
    """The best that can be afforded, with its extra RP written in and its cost taken."""
    best, best_score, best_cost = None, 0.0, (0, 0)
    spare_gb = max(0, survey.spare_gb - kept_gb)
    # A caster keeps a quarter's RP in hand for his rituals.
    spare_rp = survey.purse.rp - survey.regent.level * bool(survey.purse.rituals)
    for each in prospects:
        gb, rp = (survey.priced(each.province, cost) for cost in (each.terms.gb, each.terms.rp))
        if gb > (survey.urgent_gb if each.is_urgent else spare_gb) or rp > survey.purse.rp:
            continue
        # Unrest that raises costs raises the DC too.
        is_restless = survey.priced(each.province, 1) > 1
        dc = each.terms.dc + is_restless * survey.tables.options.weak_penalty.dc
        eagerness = max(0, each.worth) / (abs(each.worth) + _WORTH_HALF_THE_RP)
        left = (spare_rp if each.boost == "rp" else survey.purse.rp) - rp
        extra = max(0, min(dc - 1, round(left * eagerness)))
        odds = max(0, min(1, (SIDES + 1 - dc + extra) / SIDES))
        score = each.worth * odds * chance.uniform(0.8, 1.2)
        score -= _GB_WEIGHT * gb / (1 + spare_gb / 20) + _RP_WEIGHT * rp / (
            1 + survey.purse.rp / 20
        )
        if score > best_score:
            order = structs.replace(each.order, **{each.boost: extra}) if extra else each.order
            best, best_score, best_cost = each._replace(order=order), score, (gb, rp + extra)
    survey.spend(*best_cost)
    return best
