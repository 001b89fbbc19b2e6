"""The steward who keeps a seat warm. It stakes nothing, and gives nothing away."""

from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.questions import Question
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.naming import names
from fiefdom.rules.crown.policies import Support
from fiefdom.rules.crown.steward.plan import Plan
from fiefdom.rules.crown.steward.war import march_home, raise_troops
from fiefdom.rules.crown.year import Wait

_KINGS_ARMY, _SUBJECTS_ARMY = 5, 3


def keep_house(plan: Plan) -> None:
    view, seat = plan.view, plan.seat
    is_king = realm.is_king(view, seat)
    raise_troops(plan, most=min(_KINGS_ARMY if is_king else _SUBJECTS_ARMY, _sure_means(plan)))
    march_home(plan)
    if is_king and view.round and not realm.kingdom_of(view, seat).king_waits:
        plan.orders.append(Wait())


def _sure_means(plan: Plan) -> int:
    """What the king leaves of its revenue, and at most half: he may ask more, or raiders come."""
    view, seat = plan.view, plan.seat
    revenue = realm.revenue(view, plan.tables, seat).total
    if realm.king_over(view, seat) in (None, seat):
        return revenue // 2
    return min(revenue // 2, int(revenue * (1 - realm.kingdom_of(view, seat).share_of(seat))))


def answer(plan: Plan, question: Question) -> str | None:
    """It defends its own and whoever it is bound to, but joins no attack."""
    if question.topic != "sides":
        return None
    joining = Support(str(question.facts["attacker"]))
    would_join = question.default == Scribe(Grammar([]), names(plan.view)).write(joining)
    return "stand aside" if would_join else None
