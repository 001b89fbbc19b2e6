"""What every chapter leans on: orders that carry themselves out, questions, and the purse."""

from abc import abstractmethod

from msgspec import structs

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, say
from fiefdom.rules.crown.realm import ducats, is_king, king_over, kingdom_of
from fiefdom.rules.crown.state import Kingdom, Policy, State, Topic
from fiefdom.rules.crown.tables import Tables

Court = Step[State, Tables]


class Deed(Order, frozen=True):
    """An order that can be filed. Other orders only answer questions."""

    @abstractmethod
    def carry_out(self, step: Court, actor: str) -> None:
        """Refuses, if it must, before it changes anything."""

    def comes_first(self, state: State) -> bool:
        """C-R-32: whether it holds for the whole step, wherever it stands in the queue."""
        return False


def name(step: Court, player: str) -> str:
    return "The referee" if player == REFEREE else step.state.players[player].name


def policy_of(state: State, player: str) -> Policy:
    return state.policies.get(player) or Policy()


def ask(
    step: Court,
    player: str,
    topic: Topic,
    rule: str,
    prompt: Text,
    /,
    *,
    pledged: bool = False,
    **facts: str | int,
) -> Ask:
    """A question for `player`, or for the referee if that is a non-player power (C-R-24)."""
    state, seat = step.state, player
    if player != REFEREE and state.players[player].is_power:
        seat, topic = REFEREE, "powers"
        prompt = say("For {power}: {prompt}", power=name(step, player), prompt=prompt)
    standing = pledged or topic in policy_of(state, seat).defaults
    return Ask(seat, topic, rule, prompt, {"player": player, **facts}, standing)


def require_king(step: Court, actor: str, rule: str) -> Kingdom:
    if not is_king(step.state, actor):
        raise Refusal(say("Only a king can do that."), rule)
    return kingdom_of(step.state, actor)


def require_subject(step: Court, king: str, player: str, rule: str) -> None:
    require_king(step, king, rule)
    require_another(king, player, rule)
    if king_over(step.state, player) != king:
        stranger = say("{player} is not your subject.", player=name(step, player))
        raise Refusal(stranger, rule, sure=False)


def require_another(actor: str, player: str, rule: str) -> None:
    if actor == player:
        raise Refusal(say("Name somebody other than yourself."), rule)


def spend(step: Court, player: str, cost: Sum, rule: str = "") -> Sum:
    treasury = step.state.treasuries[player]
    if cost.total > treasury.ducats:
        short = say(
            "It costs {cost}, and the treasury holds {held}.",
            cost=ducats(cost.total),
            held=ducats(treasury.ducats),
        )
        raise Refusal(short, rule, sure=False)
    treasury.ducats -= cost.total
    if cost.total:
        step.remark(say("costs {cost}, leaving {left}", cost=cost.total, left=treasury.ducats))
    return _discreet(step, player, cost.paid_by(player))


def earn(step: Court, player: str, income: Sum) -> Sum:
    step.state.treasuries[player].ducats += income.total
    return _discreet(step, player, income.paid_to(player))


def transfer(step: Court, payer: str, payee: str, amount: Sum, rule: str = "") -> tuple[Sum, Sum]:
    """Both sides of a payment. The terms are shown once, on the payer's side."""
    return spend(step, payer, amount, rule), earn(step, payee, Sum(amount.label, amount.total))


def _discreet(step: Court, player: str, payment: Sum) -> Sum:
    hidden = step.tables.secrets.hide_treasuries
    return structs.replace(payment, audience=(player,)) if hidden else payment
