"""Putting the steward's choices in the order of a quarter."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.borgherre import income, upkeep
from fiefdom.rules.borgherre.actions.diplomacy import ProposeCession
from fiefdom.rules.borgherre.council import FreeAction
from fiefdom.rules.borgherre.policies import PassMonth
from fiefdom.rules.borgherre.state import (
    ACTION_ROUNDS,
    FREE_ACTIONS,
    INCOME,
    LOYALTY,
    ORDERING_PHASES,
    REGENT_POINTS,
    UPKEEP,
    View,
)
from fiefdom.rules.borgherre.steward import army, growth, magic, statecraft, strategy, treasury
from fiefdom.rules.borgherre.steward.prospects import choose
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.steward.warfare import Objective, host
from fiefdom.rules.borgherre.tables import Tables


def _next_phase(view: View) -> int:
    return view.phase % LOYALTY + 1 if view.begun else view.phase


def is_idle(view: View) -> bool:
    return _next_phase(view) not in ORDERING_PHASES


def orders(view: View, tables: Tables, chance: Random, temper: Temperament | None) -> list[Order]:
    """For the next phase. A player at peace files the quarter's months together."""
    now = _next_phase(view)
    if view.seat not in view.regents or is_idle(view):
        return []
    survey = Survey(view, tables, temper)
    if now == INCOME:
        return _policies(survey, restate=False)
    if now == FREE_ACTIONS:
        return list(_free_actions(survey, chance))
    # A caretaker's player may be back next month.
    is_unsettled = survey.foes or survey.is_caretaker or survey.regent.is_npc
    return list(_months(survey, 1 if is_unsettled else _months_left(now), chance, ahead=False))


def _months_left(now: int) -> int:
    return sum(month >= now for month in ACTION_ROUNDS)


def plan(view: View, tables: Tables, chance: Random, temper: Temperament | None) -> list[Order]:
    """For the rest of the quarter, counting only on the gold that is sure to come."""
    if view.seat not in view.regents:
        return []
    survey, now, post = Survey(view, tables, temper), _next_phase(view), list[Order]()
    if now <= INCOME:
        post += _policies(survey, restate=True)
    _look_ahead(survey, now)
    if now <= FREE_ACTIONS:
        post += _free_actions(survey, chance)
    post += _months(survey, _months_left(now), chance, ahead=True)
    return post or [PassMonth()] * (now < LOYALTY)


def _policies(survey: Survey, *, restate: bool) -> list[Order]:
    taxes = treasury.taxes(survey, restate=restate)
    return [*taxes, *strategy.standing_orders(survey), *statecraft.amends(survey)]


def _look_ahead(survey: Survey, now: int) -> None:
    view, tables, me = survey.view, survey.tables, survey.me
    if now <= REGENT_POINTS:
        survey.purse.rp += income.regent_points(view, me).total
    if now <= INCOME:
        survey.purse.gb += max(0, income.expected(view, tables, me).least)
    if now <= UPKEEP:
        survey.spend(survey.bills + survey.wages, upkeep.ley_upkeep(view, tables, me).total)


def _war_chest(survey: Survey, aim: Objective | None) -> int:
    is_ready = aim is not None and survey.is_martial and aim.is_within(survey, host(survey))
    return strategy.war_chest(survey) if is_ready or survey.foes else 0


def _free_actions(survey: Survey, chance: Random) -> Iterator[Order]:
    """The most pressing first, since a regent of low level has few."""
    treasury.allow_for_instalments(survey)
    left = survey.regent.level - survey.purse.free_actions
    errands = _errands(survey, chance)
    while left > 0 and (order := next(errands, None)):
        left -= isinstance(order, FreeAction)
        yield order


def _errands(survey: Survey, chance: Random) -> Iterator[Order]:
    yield from treasury.funds(survey)
    yield from army.dismissals(survey)
    aim = strategy.ambition(survey)
    rally, kept = army.rally_point(survey, aim), _war_chest(survey, aim)
    if rally:
        yield from army.gathering(survey, rally)
    yield from magic.studies(survey)
    yield from army.musters(survey, aim, rally, kept, chance)
    yield from treasury.works(survey, kept, chance)


def _months(survey: Survey, months: int, chance: Random, *, ahead: bool) -> Iterator[Order]:
    if not months:
        return
    aim = strategy.ambition(survey)
    yield from chain(army.postings(survey, aim), magic.conjured_castles(survey))
    # Winning the title to what is conquered comes before conquering more.
    suits = list(statecraft.suits(survey, aim, chance))
    is_suing = any(isinstance(each.order, ProposeCession) for each in suits)
    campaign = []
    if not (is_suing and chance.random() < 0.7):
        campaign = strategy.campaign(survey, aim, months, chance, ahead=ahead)
    yield from campaign
    if campaign and not ahead:
        return  # the rest depends on how the war goes
    prospects = [
        *suits,
        *growth.prospects(survey),
        *statecraft.prospects(survey, aim, months, chance),
        *magic.prospects(survey, aim, chance),
    ]
    kept = _war_chest(survey, aim)
    for month in range(bool(campaign), months):
        if campaign or month:
            # A journey would fall in the month before, and war puts an end to embassies.
            prospects = [p for p in prospects if not (p.first or p.matter in survey.foes)]
        if not (best := choose(survey, prospects, kept, chance)):
            return
        yield from (*best.first, best.order)
        prospects = [each for each in prospects if each.matter != best.matter]
