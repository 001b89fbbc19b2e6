"""Choosing the season's Realm actions, by what each would repay."""

from itertools import combinations
from operator import attrgetter

from msgspec import Struct

from fiefdom.rules.eden.steward import prospects, safeguards, ways
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.steward.prospects import Prospect

_SHORTLIST = 5
_PROFIT = attrgetter("profit")


class _Plan(Struct, frozen=True, gc=False):
    """A season's work."""

    profit: float
    price: int
    works: tuple[Prospect, ...]


def invest(desk: Desk) -> None:
    """The Realm actions are scarcer than RP, so it seeks the most profit from each season."""
    if not desk.actions_left("realm"):
        return
    # RP that lie idle earn nothing, so a full treasury makes slow investments worth while.
    patience = desk.temperament.patience + desk.spare // max(1, desk.accounts.income)

    known = [*prospects.of_growth(desk), *ways.of_trade(desk), *safeguards.of_safety(desk)]
    is_slow = desk.realm.government == "none"
    worthy = [
        _Plan(profit, each.price, (each,))
        for each in known
        if (profit := each.profit(patience, is_slow=is_slow)) > 0
    ]
    worthy.sort(key=_PROFIT, reverse=True)
    while best := _best(desk, worthy):
        if [prospect for prospect in best.works if desk.give(prospect.order(desk))]:
            return
        worthy = [plan for plan in worthy if plan.works[0] not in best.works]


def _best(desk: Desk, worthy: list[_Plan]) -> _Plan | None:
    """One piece of work of any length, or two Standard ones. It never idles to save up."""
    budget = desk.spare
    affordable = [plan for plan in worthy if plan.price <= budget]
    short = [plan for plan in affordable if plan.works[0].deed.length == "standard"]
    pairs = [
        _Plan(one.profit + other.profit, one.price + other.price, one.works + other.works)
        for one, other in combinations(short[:_SHORTLIST], 2)
        if one.price + other.price <= budget
    ]
    plans = affordable[:1] + (pairs if desk.actions_left("realm") > 1 else [])
    return max(plans, key=_PROFIT, default=None)
