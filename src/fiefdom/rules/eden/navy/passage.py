"""Passage without ships (E-NAV-02)."""

from collections import defaultdict

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, only, pay, place, price_of
from fiefdom.rules.eden.marching import columns
from fiefdom.rules.eden.marching.records import Trail
from fiefdom.rules.eden.navy import blockade, gangway, waters
from fiefdom.rules.eden.navy.events import PassageTaken
from fiefdom.rules.eden.navy.records import PASSAGE
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.week import Stack, Week


def way_between(state: State, realm: str, start: Hex, end: Hex) -> list[Hex]:
    for hex in (start, end):
        if not blockade.is_friendly_port(state, realm, hex):
            reason = "Passage needs a port of yours or an ally's at each end, and {place} has none."
            raise Refusal(say(reason, place=land.place(state, hex)), "E-NAV-02")
    if start == end:
        raise Refusal(say("They are there already."), "E-NAV-02")
    return waters.required_route(state, start, end)


def fare(tables: Tables, units: int, way: list[Hex]) -> Sum:
    each = plus(tables.navy.passage_price * (len(way) - 1), say("for the hexes"))
    return price_of(say("Fare"), each, times(units, say("units")))


def set_out(season: Season, stack: Stack) -> None:
    state, tables, realm = season.state, season.tables, stack.realm
    units = [unit for unit in gangway.still_in(state, stack) if not unit.aboard]
    if not gangway.are_ready(state, units):
        return
    port = stack.task.hex or stack.hex
    try:
        way = way_between(state, realm, stack.hex, port)
        for hex in (stack.hex, port):
            if blockade.blockaders(state, hex):
                raise Refusal(say("{place} is blockaded.", place=place(season, hex)), "E-R-40")
        if full := columns.garrison_excess(state, tables, units, port):
            raise Refusal(full, "E-UNIT-22")
        paid = pay(season, realm, fare(tables, len(units), way), "E-NAV-02")
    except Refusal as refusal:
        gangway.abandon(season, units, refusal.reason, refusal.rule)
        return
    for unit in units:
        unit.wounds += min(tables.navy.passage_wounds, troops.wounds_left(unit, tables) - 1)
        unit.aboard, unit.hidden, unit.tasks = PASSAGE, False, unit.tasks[1:]
        state.courts[realm].admiralty.passages[unit.id] = port
    ends = place(season, stack.hex), place(season, port)
    event = PassageTaken(troops.described(units), *ends, paid.total)
    season.record("E-NAV-02", event, paid, to=only(season, realm))


def carry_on(season: Season, week: Week, realm: str) -> None:
    """Once they have set out, no order turns them back."""
    state, court = season.state, season.state.courts[realm]
    bound = court.admiralty.passages
    parties: dict[tuple[Hex, Hex, int], list[Unit]] = defaultdict(list)
    for id in sorted(bound):
        port, unit = bound.pop(id), state.units.get(id)
        if unit and unit.aboard == PASSAGE:
            race = troops.pace_race(state, unit)
            parties[unit.hex, port, waters.speed(season.tables, race)].append(unit)
    for (hex, port, speed), units in parties.items():
        way = (waters.route(state, hex, port) or [hex, port])[: speed + 1]
        court.trails.append(Trail(tuple(way), by_sea=True))
        if way[-1] == port:
            gangway.go_ashore(season, week, units, port, "E-NAV-02")
            continue
        for unit in units:
            state.troops.move(unit, way[-1])
            bound[unit.id] = port
