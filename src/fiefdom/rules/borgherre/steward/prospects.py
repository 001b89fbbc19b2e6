"""Weighing the actions that a month could be spent on."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct, structs

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre.checks import SIDES
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.tables import Terms

# A lasting gain is valued at this many quarters of it.
HORIZON = 6
# An action worth this much gets half the spare RP.
_WORTH_HALF_THE_RP = 14
_GB_WEIGHT, _RP_WEIGHT = 0.4, 0.15


class Prospect(Struct, frozen=True):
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
    best, best_score, best_cost = None, 0.0, (0, 0, 0)
    spare_gb, urgent_gb, all_rp = (
        max(0, survey.spare_gb - kept_gb),
        survey.urgent_gb,
        survey.purse.rp,
    )
    # A caster keeps a quarter's RP in hand for his rituals.
    spare_rp = all_rp - survey.regent.level * bool(survey.purse.rituals)
    for each in prospects:
        dc, gb, rp = each.terms.dc, each.terms.gb, each.terms.rp
        if each.province in survey.restless:
            dc += survey.tables.options.weak_penalty.dc
            gb, rp = survey.priced(each.province, gb), survey.priced(each.province, rp)
        if gb > (urgent_gb if each.is_urgent else spare_gb) or rp > all_rp:
            continue
        eagerness = max(0, each.worth) / (abs(each.worth) + _WORTH_HALF_THE_RP)
        left = (spare_rp if each.boost == "rp" else all_rp) - rp
        extra = max(0, min(dc - 1, round(left * eagerness)))
        odds = max(0, min(1, (SIDES + 1 - dc + extra) / SIDES))
        score = each.worth * odds * chance.uniform(0.8, 1.2)
        score -= _GB_WEIGHT * gb / (1 + spare_gb / 20) + _RP_WEIGHT * rp / (1 + all_rp / 20)
        if score > best_score:
            best, best_score, best_cost = each, score, (gb, rp, extra)
    if best is None:
        return None
    gb, rp, extra = best_cost
    survey.spend(gb, rp + extra)
    order = structs.replace(best.order, **{best.boost: extra}) if extra else best.order
    return structs.replace(best, order=order)
