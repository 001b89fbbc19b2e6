"""The map as one seat knows it."""

from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.chart import (
    Area,
    Chart,
    Faction,
    Force,
    Ground,
    Link,
    Look,
    Sign,
    Stronghold,
    Thing,
)
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.state import OUTLAWS, REBELS, View
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.world import particulars
from fiefdom.rules.borgherre.world.outline import corners

_FEATURES: dict[str | None, Look] = {
    "woods": "trees",
    "hill": "hills",
    "cliff": "crags",
    "bog": "marsh",
}
_TERMS: dict[Sign, Words] = {
    "rank": say("province level"),
    "stronghold": say("castle and its level"),
    "siege": say("castle under siege"),
    "seized": say("conquered"),
    "unrest": say("in rebellion"),
    "force": say("units in sight"),
    "river": say("river"),
    "bridge": say("bridge"),
    "road": say("roads"),
    "route": say("trade route"),
    "channel": say("ley line"),
    "plan": say("the way ahead"),
}


def chart(view: View, tables: Tables) -> Chart:
    sides = [Faction(id, regent.name) for id, regent in view.regents.items()]
    sides += [Faction(id, words.owner_name(view, id), is_wild=True) for id in (REBELS, OUTLAWS)]
    turn = say("Quarter {turn}", turn=str(view.turn))
    return Chart(_title(view), turn, sides, list(_areas(view, tables)), list(_links(view)), _TERMS)


def terrains(tables: Tables) -> dict[str, Look]:
    """A terrain with no look of its own is drawn like the battlefield feature that it gives."""
    return {
        key: row.look or _FEATURES.get(row.feature, "plain") for key, row in tables.terrain.items()
    }


def _title(view: View) -> Text:
    if view.seat in view.regents:
        return say("The land as {regent} knows it", regent=view.regents[view.seat].name)
    return say("The referee's map") if view.seat == REFEREE else say("The land as all know it")


def _areas(view: View, tables: Tables) -> Iterator[Area]:
    armies: dict[str, dict[str, list[Words]]] = {}
    things: dict[str, list[Thing]] = {}
    for id, unit in view.units.items():
        things.setdefault(unit.province, []).append(particulars.thing(view, id))
        army = armies.setdefault(unit.province, {}).setdefault(unit.owner, [])
        army.append(words.unit_name(unit))
    looks = terrains(tables)
    for id, land in view.provinces.items():
        castle = land.castle
        yield Area(
            id,
            land.name,
            Ground(words.terrain_name(land.terrain), looks[land.terrain]),
            corners(land.outline),
            land.neighbours,
            land.ruler,
            land.conquest.by if land.conquest else None,
            realm.level(view, id),
            Stronghold(castle.level, castle.full, bool(castle.besieger)) if castle else None,
            land.loyalty == "rebellious",
            [Force(owner, len(army), army) for owner, army in armies.get(id, {}).items()],
            facts=list(particulars.facts(view, id)),
            things=things.get(id, ()),
        )


def _links(view: View) -> Iterator[Link]:
    for id, land in view.provinces.items():
        yield from (Link("river", id, other) for other in land.rivers if id < other)
        yield from (Link("bridge", id, other) for other in land.bridges if id < other)
        if land.roads:
            unbridged = set(land.rivers) - land.bridges.keys()
            onward = [n for n in land.neighbours if view.provinces[n].roads and n not in unbridged]
            yield from (Link("road", id, other) for other in onward if id < other)
            if not onward:
                yield Link("road", id)
    yield from (Link("route", route.origin, route.end, route.owner) for route in view.routes)
    yield from (Link("channel", line.source, line.end, line.owner) for line in view.ley_lines)
