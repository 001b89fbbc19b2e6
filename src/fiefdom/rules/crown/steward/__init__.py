"""The built-in player: a king, a loyalist or a schemer, and a stand-in for the referee."""

from functools import partial
from random import Random

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Question
from fiefdom.core.ruleset import Steward, Temperament
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.state import View
from fiefdom.rules.crown.steward import caretaker, courtier, king, storyteller
from fiefdom.rules.crown.steward.plan import Plan
from fiefdom.rules.crown.tables import Tables


def _orders(view: View, tables: Tables, chance: Random, temper: Temperament | None) -> list[Order]:
    if view.seat is None or view.seat == REFEREE:
        return storyteller.orders(view, tables, chance)
    plan = Plan(view, tables, view.seat, chance, temper)
    if temper == "caretaker":
        caretaker.keep_house(plan)
    elif realm.is_king(view, view.seat):
        king.rule(plan)
    else:
        courtier.scheme_or_serve(plan)
    return plan.orders


def _answer(
    view: View, tables: Tables, question: Question, chance: Random, temper: Temperament | None
) -> str | None:
    if question.seat == REFEREE:
        return storyteller.answer(view, question, chance)
    plan = Plan(view, tables, question.seat, chance, temper)
    if temper == "caretaker":
        return caretaker.answer(plan, question)
    if question.topic == "fealty":
        return "as noble" if chance.random() < 0.7 else "as commoner"
    return courtier.answer(plan, question)


def _steward(temper: Temperament | None) -> Steward[Tables, View]:
    return Steward(orders=partial(_orders, temper=temper), answer=partial(_answer, temper=temper))


STEWARD = Steward.with_temperaments(_steward)
