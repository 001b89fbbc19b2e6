"""The chart that a visitor asks for: now, with the ways ahead, or as a past turn began."""

from typing import NamedTuple

from msgspec import structs

from fiefdom.core.chart import Area, Chart, Journey
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH, Wording
from fiefdom.web.pages.reading import report_asked_for
from fiefdom.web.visit import Visit


class Charted(NamedTuple):
    chart: Chart
    turn: int
    is_current: bool


def asked_for(visit: Visit, *, with_plans: bool = False) -> Charted:
    rules, turn = visit.rules, visit.turn_asked_for()
    if rules.chart is None:
        raise Refusal(say("This game has no map."))
    if turn is not None and turn != visit.game.turn:
        then = report_asked_for(visit).covered[0]
        tables = rules.tables_with(then.tables)
        return Charted(rules.chart(rules.view(then.state, tables, visit.seat), tables), turn, False)
    chart = rules.chart(visit.view, visit.game.tables)
    if with_plans:
        chart = structs.replace(chart, journeys=[*chart.journeys, *_plans(visit)])
    return Charted(chart, visit.game.turn, True)


def _plans(visit: Visit) -> list[Journey]:
    rules, game, seat = visit.rules, visit.game, visit.seat
    if rules.plans is None or seat is None:
        return []
    orders = [filed.order for filed in game.pending if filed.seat == seat]
    ways = rules.plans(Step(rules, rules.assume(visit.view), game.tables), seat, orders)
    return [structs.replace(way, is_planned=True) for way in ways if len(way.areas) > 1]


def area_of(chart: Chart, wanted: str, word: Wording = ENGLISH) -> Area:
    """By its id or, failing that, by its own name or its settlement's."""
    for area in chart.areas:
        if area.id == wanted:
            return area
    key = name_key(wanted)
    for area in chart.areas:
        names = area.id, area.name, *([area.settlement.name] if area.settlement else [])
        if any(name_key(word(name)) == key for name in names):
            return area
    raise Refusal(say("The map has no place called “{name}”.", name=wanted[:80]))
