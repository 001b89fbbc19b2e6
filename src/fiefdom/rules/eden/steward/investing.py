"""Choosing the season's Realm actions, by what each would repay."""

from collections.abc import Sequence
from itertools import combinations

from fiefdom.rules.eden.steward import prospects, safeguards, ways
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.steward.prospects import Prospect

_SHORTLIST = 5


def invest(desk: Desk) -> None:
    """The Realm actions are scarcer than RP, so it seeks the most profit from each season."""
    if not desk.actions_left("realm"):
        return
    # RP that lie idle earn nothing, so a full treasury makes slow investments worth while.
    patience = desk.temperament.patience + desk.spare // max(1, desk.accounts.income)

    def profit(plan: Sequence[Prospect]) -> float:
        is_slow = desk.realm.government == "none" and plan[0].deed.length == "full"
        return sum(prospect.profit(patience) for prospect in plan) / (1 + is_slow)

    known = [*prospects.of_growth(desk), *ways.of_trade(desk), *safeguards.of_safety(desk)]
    worthy = sorted((p for p in known if profit([p]) > 0), key=lambda p: -profit([p]))
    while plans := _plans(desk, worthy, _budget(desk, worthy, patience)):
        best = max(plans, key=profit)
        if [prospect for prospect in best if desk.give(prospect.order(desk))]:
            return
        worthy = [prospect for prospect in worthy if prospect not in best]


def _plans(desk: Desk, worthy: list[Prospect], budget: int) -> list[Sequence[Prospect]]:
    """One piece of work of any length, or two Standard ones."""
    affordable = [prospect for prospect in worthy if prospect.price <= budget]
    short = [prospect for prospect in affordable if prospect.deed.length == "standard"]
    pairs = combinations(short[:_SHORTLIST], 2) if desk.actions_left("realm") > 1 else ()
    return [
        *([prospect] for prospect in affordable),
        *(pair for pair in pairs if sum(prospect.price for prospect in pair) <= budget),
    ]


def _budget(desk: Desk, worthy: list[Prospect], patience: int) -> int:
    """It saves for the best thing of all if that comes within reach next season, and is worth
    two seasons of the best that it can afford now."""
    spare, coming = desk.spare, max(0, desk.accounts.net)
    modest = max((p.profit(patience) for p in worthy if p.price <= spare), default=0)
    for prize in worthy:
        if spare < prize.price <= spare + coming and prize.profit(patience) > 2 * modest:
            return spare + coming - prize.price
    return spare
