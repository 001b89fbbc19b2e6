"""What every chapter leans on: the kinds of order, questions, and the treasury."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import structs

from fiefdom.core.audience import REFEREE, Audience
from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.state import State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.words import owner_name

Council = Step[State, Tables]


class Deed(Order, frozen=True):
    """An order that can be filed. Unless it is of a kind below, it holds from the next step on."""

    @abstractmethod
    def carry_out(self, step: Council, actor: str) -> None:
        """Refuses, if it must, before it changes anything."""


class Errand(Deed, frozen=True):
    """Done in phase 4, but uses up no free action."""


class FreeAction(Errand, frozen=True):
    """Done in phase 4. A regent has as many in a turn as his level (B-TURN-04)."""


class Action(Deed, frozen=True):
    """Takes one of the turn's three months."""


class Aside(Deed, frozen=True):
    """Takes no time. It belongs to the month of the action before it in the post."""


class Whim(Aside, frozen=True):
    """An aside that waits for no month, unless an action comes before it in the post."""


TIMED = (Errand, Action, Aside)


def name(step: Council, owner: str) -> Words:
    return owner_name(step.state, owner)


def place(step: Council, province: str) -> str:
    return step.state.provinces[province].name


def only(step: Council, *regents: str | None) -> Audience:
    """The audience of a secret, which at an open table is everyone (B-R-100)."""
    return None if step.tables.options.open_table else tuple(filter(None, regents))


def onlookers(step: Council, province: str, *also: str | None) -> Audience:
    """Those who can see the troops in a province."""
    state = step.state
    present = [realm.controller(state, province), *also]
    present += [unit.owner for unit in state.units.values() if unit.province == province]
    there = [id for id in dict.fromkeys(present) if id and id in state.regents]
    allies = [ally for id in there for ally in realm.allies(state, id)]
    return only(step, *dict.fromkeys(there + allies))


def ask(
    step: Council,
    who: str,
    topic: str,
    rule: str,
    prompt: Text,
    /,
    *,
    settled: bool = False,
    **facts: str | int,
) -> Ask:
    """A question for a regent, or for the referee if `who` is no player.

    With `settled`, the default is what `who` has already ordered, and answers at once.
    """
    state = step.state
    if who in state.regents and not state.regents[who].is_npc:
        seat, waived = who, state.realms[who].policy.defaults
    else:
        seat, waived = REFEREE, state.waived
        if who != REFEREE:
            prompt = say("For {regent}: {prompt}", regent=name(step, who), prompt=prompt)
    return Ask(seat, topic, rule, prompt, {"regent": who, **facts}, settled or topic in waived)


def require_governor(step: Council, actor: str, province: str, rule: str) -> None:
    if realm.governor(step.state, province) != actor:
        reason = say(
            "That can be done only in a province that you rule or occupy, and {province} is not.",
            province=place(step, province),
        )
        raise Refusal(
            reason, rule, sure=not any(actor in (w.attacker, w.defender) for w in step.state.wars)
        )


@contextmanager
def paid_for_by(step: Council, payer: str) -> Iterator[None]:
    """Inside, `payer` meets the cost of whatever is done (B-R-85)."""
    step.memo["payer"] = payer
    try:
        yield
    finally:
        del step.memo["payer"]


def pay(step: Council, regent: str, gb: Sum | None, rp: Sum | None, rule: str = "") -> list[Sum]:
    """Takes both costs or neither. Record what it returns with the event."""
    regent = step.memo.get("payer", regent)
    purse = step.state.realms[regent]
    needs = gb.total if gb else 0, rp.total if rp else 0
    if needs[0] > purse.gb or needs[1] > purse.rp:
        short = say(
            "It costs {gb} GB and {rp} RP, and you can count on {has_gb} GB and {has_rp} RP.",
            gb=needs[0],
            rp=needs[1],
            has_gb=purse.gb,
            has_rp=purse.rp,
        )
        raise Refusal(short, rule or "B-R-08", sure=False)
    purse.gb -= needs[0]
    purse.rp -= needs[1]
    costs = ((gb, "gb"), (rp, "rp"))
    return [
        _secret(step, regent, cost.paid_by(f"{regent}.{coin}"))
        for cost, coin in costs
        if cost and (cost.total or cost.terms)
    ]


def gain_gb(step: Council, regent: str, income: Sum) -> Sum:
    step.state.realms[regent].gb += income.total
    return _secret(step, regent, income.paid_to(f"{regent}.gb"))


def gain_rp(step: Council, regent: str, income: Sum) -> Sum:
    step.state.realms[regent].rp += income.total
    return _secret(step, regent, income.paid_to(f"{regent}.rp"))


def transfer(step: Council, payer: str, payee: str, gb: int, label: Text) -> list[Sum]:
    amount = Sum(label, gb)
    return [*pay(step, payer, amount, None), gain_gb(step, payee, amount)]


def _secret(step: Council, regent: str, payment: Sum) -> Sum:
    return structs.replace(payment, audience=only(step, regent))
