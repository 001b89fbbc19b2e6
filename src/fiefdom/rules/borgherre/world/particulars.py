"""What the map tells of one province to whoever looks closer."""

from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.chart import Fact, Thing
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.state import Holding, View


def facts(view: View, id: str) -> Iterator[Fact]:
    land = view.provinces[id]
    yield Fact(say("Loyalty"), words.LOYALTIES[land.loyalty])
    if (governor := realm.governor(view, id)) and governor in view.realms:
        yield Fact(say("Tax"), words.RATE_WORDS[realm.tax_rate(view, governor, id)])
    if holdings := realm.holdings_in(view, id):
        yield Fact(say("Holdings"), [_holding(view, id, held) for held in holdings])
    if land.roads:
        yield Fact(say("Roads"), say("yes"))


def _holding(view: View, id: str, held: Holding) -> Words:
    level: Words = str(realm.holding_level(view, id, held))
    if held.fortified:
        level = say("{holding}, walls {n}", holding=level, n=held.fortified)
    if realm.is_contested(view, id, held):
        level = say("{holding}, contested", holding=level)
    kind, owner = words.HOLDINGS[held.kind], view.regents[held.owner].name
    return say("{holding} {level} ({owner})", holding=kind, level=level, owner=owner)


def thing(view: View, id: str) -> Thing:
    unit = view.units[id]
    notes: list[Words] = [words.kind_name(unit.kind)] if unit.name else []
    notes += [words.hits(unit.hits)] if unit.hits else []
    notes += [say("in the castle")] if unit.garrison else []
    notes += [say("looting")] if unit.looting else []
    notes += [say("blessed")] if unit.blessed else []
    if unit.goal:
        notes.append(say("bound for {province}", province=view.provinces[unit.goal].name))
    register = "unit" if view.seat in (unit.owner, REFEREE) else ""
    return Thing(id, words.unit_name(unit), unit.owner, register, notes)
