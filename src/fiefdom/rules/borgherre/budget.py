"""Checking a post: each order is tried in its phase, with the gold that is sure to be there."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import plural, say
from fiefdom.rules.borgherre import income, upkeep
from fiefdom.rules.borgherre.actions import building
from fiefdom.rules.borgherre.council import TIMED, Action, Council, FreeAction
from fiefdom.rules.borgherre.diary import Diary
from fiefdom.rules.borgherre.policies import SetTax
from fiefdom.rules.borgherre.quarter import obey
from fiefdom.rules.borgherre.referee import Command
from fiefdom.rules.borgherre.state import FREE_ACTIONS, INCOME, LOYALTY, REGENT_POINTS, UPKEEP


def rehearse(step: Council, seat: str, order: Order) -> None:
    state = step.state
    if isinstance(order, Command):
        seat, order = order.regent, order.meant(step)
    # Orders filed while a phase waits for an answer are for the phase after it.
    now = step.memo.setdefault("now", state.phase % LOYALTY + 1 if state.begun else state.phase)
    diary: Diary = step.memo.setdefault(f"diary of {seat}", Diary(now, step.tables.options))
    actions = diary.actions
    state.phase = diary.enter(order)
    if isinstance(order, SetTax) and now <= INCOME and step.memo.get(f"forecast for {seat}"):
        counted_on, secrets = income.expected(state, step.tables, seat).least, state.realms[seat]
        obey(step, seat, order)
        change = income.expected(state, step.tables, seat).least - counted_on
        secrets.gb = max(0, secrets.gb + change)
        return
    if seat == REFEREE or not isinstance(order, TIMED):
        obey(step, seat, order)
        return
    if not step.memo.get(f"forecast for {seat}"):
        step.memo[f"forecast for {seat}"] = True
        _look_ahead(step, seat, now)
    try:
        obey(step, seat, order)
    except Refusal as refusal:
        diary.actions = actions if refusal.sure else diary.actions
        raise
    finally:
        _remark_on_what_is_left(step, seat, order, diary)


def _look_ahead(step: Council, regent: str, now: int) -> None:
    """Adds the RP to come and the least that the dice can bring, and takes off the upkeep."""
    state, tables, secrets = step.state, step.tables, step.state.realms[regent]
    if now <= REGENT_POINTS:
        secrets.rp += income.regent_points(state, regent).total
    if now <= INCOME:
        secrets.gb = max(0, secrets.gb + income.expected(state, tables, regent).least)
    if now <= UPKEEP:
        bills = upkeep.due(state, tables, regent).total + upkeep.debts(state, regent)
        secrets.gb = max(0, secrets.gb - bills)
        secrets.rp = max(0, secrets.rp - upkeep.ley_upkeep(state, tables, regent).total)
    if now <= FREE_ACTIONS:
        for project in state.projects:
            if project.owner == regent:
                building.set_aside(step, project)


def _remark_on_what_is_left(step: Council, regent: str, order: Order, diary: Diary) -> None:
    secrets = step.state.realms[regent]
    if diary.now <= INCOME or step.memo.get("gold in doubt"):
        step.remark(say("at least {gb} GB and {rp} RP left", gb=secrets.gb, rp=secrets.rp))
    else:
        step.remark(say("{gb} GB and {rp} RP left", gb=secrets.gb, rp=secrets.rp))
    if isinstance(order, Action):
        step.remark(plural("{n} action left", "{n} actions left", diary.actions_left))
    elif isinstance(order, FreeAction):
        left = step.state.regents[regent].level - secrets.free_actions
        step.remark(plural("{n} free action left", "{n} free actions left", left))
