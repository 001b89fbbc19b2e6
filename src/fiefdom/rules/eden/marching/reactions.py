"""Mid-season reactions (E-TURN-03)."""

from functools import cache, partial
from typing import NamedTuple

from fiefdom.core.journal import Filed
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say
from fiefdom.rules.eden import deeds, troops
from fiefdom.rules.eden.council import Check, Season, ask, notes, only, place
from fiefdom.rules.eden.deeds import Deed, Phase
from fiefdom.rules.eden.marching import answers, dilemmas, stacks
from fiefdom.rules.eden.marching.answers import Reaction
from fiefdom.rules.eden.marching.dilemmas import Dilemma
from fiefdom.rules.eden.marching.events import PlanFollowed, RouteGivenUp
from fiefdom.rules.eden.marching.records import Task, TaskKind
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import WEEKS
from fiefdom.rules.eden.week import Week

_TASKS: dict[type[Reaction], TaskKind] = {
    answers.BesiegeHere: "siege",
    answers.AssaultHere: "assault",
    answers.SallyHere: "sally",
}


class _Answer(NamedTuple):
    reaction: Reaction
    orders: list[Deed]


def ask_all(season: Season, week: Week) -> None:
    """E-R-18. Short answers take effect first, so that written orders prevail over them."""
    posed = dilemmas.of_week(season, week)
    given = season.together([partial(_put, season, dilemma) for dilemma in posed])
    for dilemma, answer in zip(posed, given, strict=True):
        _react(season, dilemma, answer.reaction)
    for dilemma, answer in zip(posed, given, strict=True):
        realm = dilemma.alarm.realm
        stacks.listen_afresh(season)
        for order in answer.orders:
            deeds.follow(season, Filed(realm, order, season.scribe(realm).write(order)))
    deeds.catch_up(season)


def _put(season: Season, dilemma: Dilemma) -> _Answer:
    """Nobody is asked after the last week, since the next season's orders are then due."""
    (realm, occasion, hex), week = dilemma.alarm, season.state.week
    habit = season.state.courts[realm].standing.reactions.get(occasion)
    chosen = [option for option in dilemma.options if option.word == habit]
    is_peace = isinstance(dilemma.options[0], answers.StayHere) and occasion == "centre"
    default = chosen[0] if chosen and not is_peace else dilemma.options[0]
    prompt = say(
        "Week {week}: {facts} Choose, or write martial orders for any of your units.",
        week=week,
        facts=dilemma.facts,
    )
    settled = habit is not None or week == WEEKS
    asking = ask(season, realm, occasion, "E-R-18", prompt, settled=settled, hex=hex, week=week)
    if asking.standing:
        return _Answer(default, [])
    accepts = [*map(type, dilemma.options), *_martial_orders(season.rules)]
    return season.instruct(asking, accepts, dilemma.options, partial(_vet, season, dilemma))


@cache
def _martial_orders(rules: AnyRules) -> list[type[Order]]:
    return [
        order
        for order in rules.orders
        if issubclass(order, Deed) and order.phase is Phase.MARTIAL and not order.for_referee
    ]


def _vet(season: Season, dilemma: Dilemma, lines: list[Order]) -> _Answer:
    """The default holds for the units that the orders do not name."""
    reactions = [line for line in lines if isinstance(line, Reaction)]
    if len(set(reactions)) > 1:
        raise Refusal(say("Give just one of the short answers."), "E-R-18")
    orders = [line for line in lines if isinstance(line, Deed)]
    if orders:
        trial = season.rehearsal()
        notes(trial, Check).has_begun = True  # so that a march with no way is refused
        for order in orders:
            deeds.obey(trial, dilemma.alarm.realm, order)
    return _Answer(reactions[0] if reactions else dilemma.options[0], orders)


def _react(season: Season, dilemma: Dilemma, reaction: Reaction) -> None:
    state, (realm, occasion, hex) = season.state, dilemma.alarm
    units = [unit for unit in dilemma.units if unit.id in state.units]
    stacks.listen_afresh(season)
    if kind := _TASKS.get(type(reaction)):
        stacks.assign(season, realm, units, [Task(kind)], state.week + 1)
    elif isinstance(reaction, answers.FollowPlan):
        _follow_plan(season, realm)
    elif isinstance(reaction, answers.StayHere) and occasion != "siege":
        busy = [unit for unit in units if unit.tasks]
        for unit in busy:
            unit.tasks = []
        if busy:
            stayed = RouteGivenUp(troops.described(busy), place(season, hex))
            season.record("E-R-18", stayed, to=only(season, realm))


def _follow_plan(season: Season, realm: str) -> None:
    """The plan is used up, so that a second warning does not start it over."""
    state, standing = season.state, season.state.courts[realm].standing
    told: dict[str, Unit] = {}
    for planned in standing.upon_alarm:
        found = (state.units.get(id) for id in planned.units)
        units = [unit for unit in found if unit and unit.owner == realm]
        stacks.assign(season, realm, units, planned.tasks, planned.week)
        told |= {unit.id: unit for unit in units}
    standing.upon_alarm = []
    if told:
        followed = PlanFollowed(troops.described(told.values()))
        season.record("E-SPELL-03", followed, to=only(season, realm))
