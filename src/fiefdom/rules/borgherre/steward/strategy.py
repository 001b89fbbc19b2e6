"""Whom to fight, and when to take the field."""

from collections.abc import Iterator
from math import ceil
from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.battle.standing import TakeStance
from fiefdom.rules.borgherre.state import OUTLAWS
from fiefdom.rules.borgherre.steward import warfare
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.steward.warfare import Objective
from fiefdom.rules.borgherre.war.declaration import DeclareWar
from fiefdom.rules.borgherre.war.orders import Assault, SetGrip

# The chance that a month in which a war could be won sees it begun.
_MARTIAL, _PEACEABLE = 0.3, 0.08
_MP_A_MONTH = 4


def war_chest(survey: Survey) -> int:
    """The GB that a month of marching takes."""
    return ceil(len(survey.units) * _MP_A_MONTH / survey.tables.war.mp_per_gb)


def ambition(survey: Survey) -> Objective | None:
    """What the army is gathered and raised for, though it may not be up to it yet."""
    host = warfare.host(survey)
    might = survey.might(host)
    if survey.foes:
        wanted = warfare.objectives(survey, survey.foes)
    else:
        tributaries = [t.parties[1] for t in survey.view.treaties if t.kind == "tribute"]
        rivals = [id for id in survey.neighbours if id not in (*survey.allies, *tributaries)]
        wanted = warfare.objectives(survey, [*rivals, OUTLAWS])
        # Its means, more than its present army, say what it can hope for.
        reach = max(might, (survey.income - survey.bills) * 0.6)
        wanted = [each for each in wanted if each.worth and max(each.might, each.heads) <= reach]
    within = (each for each in wanted if len(host) >= each.heads and might >= each.might)
    return next(within, None) or min(wanted, key=lambda each: each.might, default=None)


def campaign(
    survey: Survey, aim: Objective | None, months: int, chance: Random, *, ahead: bool
) -> list[Order]:
    """A declaration of war for the first of so many months, or nothing.

    It carries its marches if it is filed `ahead`, or if the army can strike without gathering
    first. Otherwise they are given week by week.
    """
    view, me = survey.view, survey.me
    if survey.is_caretaker:
        return []  # even to renew a war might start one, should peace come first
    for id in survey.camps:
        if warfare.can_storm(survey, id):
            return [DeclareWar(view.provinces[id].ruler), Assault(id)]
    if aim is None:
        return []
    if not realm.at_war(view, me, aim.enemy):
        is_troubled = any(view.provinces[id].loyalty == "rebellious" for id in survey.home)
        if is_troubled or survey.spare_gb < war_chest(survey):
            return []
        if chance.random() < (1 - (_MARTIAL if survey.is_martial else _PEACEABLE)) ** months:
            return []
    survey.suppose_campaign(aim.enemy)
    advance = warfare.best_advance(survey, [aim.enemy])
    if advance is None or (price := warfare.march_price(survey, advance)) > survey.purse.gb:
        survey.drop_campaign()
        return []
    marches = list(warfare.marches(survey, advance))
    if not (marches or survey.enemies_in(advance.objective.province)):
        survey.drop_campaign()
        return []
    survey.spend(price)
    declaration = DeclareWar(None if aim.enemy == OUTLAWS else aim.enemy)
    return [declaration, *(marches if ahead or warfare.strikes(survey, advance) else ())]


def standing_orders(survey: Survey) -> Iterator[Order]:
    """A lost battle is broken off, and what has been plundered once is governed from then on."""
    if survey.units and survey.purse.policy.stance == "press":
        yield TakeStance("withdraw")
    for id in survey.conquests:
        grip = survey.purse.intents.get(id)
        if grip != "occupy" and survey.view.provinces[id].ruler != survey.me:
            yield SetGrip(id, occupy=True)
