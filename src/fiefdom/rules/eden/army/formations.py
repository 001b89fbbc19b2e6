"""A formation's week of drill (E-REG-06), and its end below half strength (E-R-29)."""

from dataclasses import dataclass, field
from functools import partial

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import realms, troops
from fiefdom.rules.eden.council import Season, gain, name, notes, only, place
from fiefdom.rules.eden.deeds import afterwards
from fiefdom.rules.eden.state import Formation, Unit


@dataclass
class Drill:
    """A week that `recruits` spend with a formation's veterans, if it has any, at `hex`."""

    realm: str
    id: str
    formation: Formation
    recruits: list[Unit]
    week: int
    paid: int
    is_new: bool
    hex: Hex | None = None


@dataclass
class _Drills:
    by_realm: dict[str, list[Drill]] = field(default_factory=dict)


class FormingOrdered(Event):
    realm: str
    units: list[Words]
    formation: str
    week: int
    says = say("{realm} orders {units} to join {formation} in week {week}.")


class Formed(Event):
    realm: str
    formation: str
    units: int
    place: str
    says = say("{formation}, of {realm}, stands ready at {place} with {units} units.")


class FormingFailed(Event):
    realm: str
    formation: str
    says = say("The units ordered into {formation}, of {realm}, were not together for the week.")


class FormationBroken(Event):
    realm: str
    formation: str
    says = say("{formation}, of {realm}, is below half strength, and dissolves.")


def release(season: Season, realm: str, id: str) -> None:
    del season.state.courts[realm].formations[id]
    for unit in troops.members(season.state, realm, id):
        unit.formation = None


def drills(season: Season, realm: str) -> list[Drill]:
    return notes(season, _Drills).by_realm.setdefault(realm, [])


def meeting_place(units: list[Unit]) -> Hex | None:
    places = {None if unit.aboard else unit.hex for unit in units}
    return places.pop() if len(places) == 1 else None


def schedule(season: Season, drill: Drill, paid: Sum, rule: str) -> None:
    drills(season, drill.realm).append(drill)
    who = name(season, drill.realm), troops.described(drill.recruits)
    event = FormingOrdered(*who, drill.formation.name, drill.week)
    season.record(rule, event, paid, to=only(season, drill.realm))
    season.remark(say("{name} stands still in week {n}", name=drill.formation.name, n=drill.week))
    if drill.week == 1:
        _begin(season, drill)
    else:
        afterwards(season, partial(_begin, season, drill), week=drill.week)


def _on_parade(season: Season, drill: Drill) -> list[Unit]:
    """Nobody, if the formation or one of its recruits is no more."""
    state = season.state
    stands = state.courts[drill.realm].formations.get(drill.id) is drill.formation
    if not stands or any(state.units.get(unit.id) is not unit for unit in drill.recruits):
        return []
    return troops.members(state, drill.realm, drill.id) + ([] if drill.is_new else drill.recruits)


def _begin(season: Season, drill: Drill) -> None:
    units = _on_parade(season, drill)
    drill.hex = meeting_place(units)
    for unit in units if drill.hex else ():
        unit.held_until = max(unit.held_until, season.state.now)


def _end(season: Season, drill: Drill) -> None:
    realm, formation, units = drill.realm, drill.formation, _on_parade(season, drill)
    if drill.hex and meeting_place(units) == drill.hex:
        for unit in [] if drill.is_new else drill.recruits:
            unit.formation, unit.tasks = drill.id, []  # it takes up the formation's orders
        event = Formed(name(season, realm), formation.name, len(units), place(season, drill.hex))
        season.record("E-REG-06", event, to=only(season, realm))
        return
    if drill.is_new and season.state.courts[realm].formations.get(drill.id) is formation:
        release(season, realm, drill.id)
    refund = gain(season, realm, Sum.of(say("Refund"), plus(drill.paid, say("paid"))))
    failure = FormingFailed(name(season, realm), formation.name)
    season.record("E-REG-06", failure, refund, to=only(season, realm))


def review(season: Season) -> None:
    """At the end of a week: those that were forming, and those below half strength."""
    state = season.state
    for realm in season.in_play(realms.playing(state)):
        for drill in drills(season, realm):
            if drill.week == state.week:
                _end(season, drill)
        formations = state.courts[realm].formations
        ranks = [unit.formation for unit in state.troops.of(realm)] if formations else []
        for id in sorted(formations):
            formation = formations[id]
            is_weak = ranks.count(id) * 2 < season.tables.formations[formation.kind].units
            if is_weak and formation.ready <= state.now:
                release(season, realm, id)
                event = FormationBroken(name(season, realm), formation.name)
                season.record("E-R-29", event, to=only(season, realm))
