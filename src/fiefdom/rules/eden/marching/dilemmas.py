"""The choices that a week leaves a realm, each with its default first (E-R-18)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season, name, place
from fiefdom.rules.eden.marching.answers import (
    AssaultHere,
    BesiegeHere,
    FollowPlan,
    Reaction,
    ResumeRoute,
    SallyHere,
    StayHere,
)
from fiefdom.rules.eden.marching.stacks import MARCHES
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.terms import WILD
from fiefdom.rules.eden.week import Alarm, Occasion, Week


class Dilemma(NamedTuple):
    alarm: Alarm
    units: list[Unit]
    """Those to which a short answer applies."""
    options: list[Reaction]
    facts: Text


def of_week(season: Season, week: Week) -> list[Dilemma]:
    state = season.state
    alarms = sorted({*week.alarms, *_before_centres(state, week)})
    concerned = (a for a in alarms if a.realm != WILD and state.troops.count_of(a.realm))
    return [found for a in concerned if (found := _POSED[a.occasion](season, a))]


def _before_centres(state: State, week: Week) -> Iterator[Alarm]:
    """Where units have just come, or just won. Most of these leave no choice."""
    yield from (a._replace(occasion="centre") for a in week.alarms if a.occasion == "victory")
    for unit in filter(None, map(state.units.get, week.arrivals)):
        if not unit.tasks and not unit.hidden and unit.hex in state.centres:
            yield Alarm(unit.owner, "centre", unit.hex)


def _victory(season: Season, alarm: Alarm) -> Dilemma | None:
    state = season.state
    marching = [
        unit
        for unit in troops.stationed(state, alarm.realm, alarm.hex)
        if unit.tasks and unit.tasks[0].kind in MARCHES and unit.tasks[0].starts <= state.now
        if not unit.hidden
    ]
    if not marching:
        return None
    facts = say(
        "You have won the battle in {place}, on the way to {goals}, with {troops}.",
        place=place(season, alarm.hex),
        goals=[*dict.fromkeys(place(season, unit.tasks[0].hex or unit.hex) for unit in marching)],
        troops=troops.described(marching),
    )
    return Dilemma(alarm, marching, [ResumeRoute(), StayHere()], facts)


def _is_beaten(state: State, unit: Unit) -> bool:
    """E-SUP-30."""
    return unit.exerted == state.now < unit.held_until and not unit.hidden


def _defeat(season: Season, alarm: Alarm) -> Dilemma | None:
    state = season.state
    beaten = [
        unit
        for unit in state.troops.of(alarm.realm)
        if _is_beaten(state, unit) and alarm.hex in (unit.hex, unit.came_from)
    ]
    if not beaten:
        return None
    facts = say(
        "You have lost the battle in {place}. {troops}, now in {refuges}, cannot move next week.",
        place=place(season, alarm.hex),
        troops=troops.described(beaten),
        refuges=[*dict.fromkeys(place(season, unit.hex) for unit in beaten)],
    )
    resume = [ResumeRoute()] if any(unit.tasks for unit in beaten) else []
    return Dilemma(alarm, beaten, [StayHere(), *resume], facts)


def _centre(season: Season, alarm: Alarm) -> Dilemma | None:
    """At peace the default is to stay, since a siege is an act of hostility."""
    state, realm, hex = season.state, alarm.realm, alarm.hex
    ruler = land.ruler(state, hex)
    if not ruler or realms.are_friends(state, realm, ruler):
        return None
    idle = [
        unit
        for unit in troops.stationed(state, realm, hex)
        if not (unit.tasks or unit.hidden or unit.fortified or _is_beaten(state, unit))
    ]
    if not idle or realm in state.centres[hex].occupiers:
        return None
    options: list[Reaction] = [StayHere(), BesiegeHere()]
    standing = "You stand before {place} with {troops}, at peace with {ruler}."
    if realms.are_at_war(state, realm, ruler):
        options = [BesiegeHere(), AssaultHere(), StayHere()]
        standing = "You stand before {place} with {troops}, at war with {ruler}."
    who, where = troops.described(idle), place(season, hex)
    facts = say(standing, place=where, troops=who, ruler=name(season, ruler))
    return Dilemma(alarm, idle, options, facts)


def _siege(season: Season, alarm: Alarm) -> Dilemma:
    state, where = season.state, place(season, alarm.hex)
    inside = [unit for unit in troops.stationed(state, alarm.realm, alarm.hex) if unit.fortified]
    outside = troops.strangers(state, alarm.realm, alarm.hex)
    besiegers: list[Words] = [
        say(
            "{realm} ({units})",
            realm=name(season, owner),
            units=troops.described(unit for unit in outside if unit.owner == owner),
        )
        for owner in sorted({unit.owner for unit in outside})
    ]
    facts = say(
        "{place} is besieged by {besiegers}, with {troops} inside.",
        place=where,
        besiegers=besiegers or [say("fire")],
        troops=troops.described(inside) or [say("no troops")],
    )
    sally = [SallyHere()] if inside and besiegers else []
    return Dilemma(alarm, inside, [StayHere(), *sally], facts)


def _border_watch(season: Season, alarm: Alarm) -> Dilemma:
    plan = [FollowPlan()] if season.state.courts[alarm.realm].standing.upon_alarm else []
    facts = say("Your Border Watch gives warning in {place}.", place=place(season, alarm.hex))
    return Dilemma(alarm, [], [*plan, ResumeRoute()], facts)


_POSED: dict[Occasion, Callable[[Season, Alarm], Dilemma | None]] = {
    "victory": _victory,
    "defeat": _defeat,
    "centre": _centre,
    "siege": _siege,
    "border_watch": _border_watch,
}
