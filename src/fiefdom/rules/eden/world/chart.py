"""The map as a seat knows it."""

from collections import defaultdict
from collections.abc import Iterator

from fiefdom.core import hexes
from fiefdom.core.audience import REFEREE
from fiefdom.core.chart import (
    Area,
    Chart,
    Faction,
    Force,
    Ground,
    Journey,
    Link,
    Settlement,
    Sign,
    Stronghold,
)
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.state import Centre, Unit, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES, OCEAN, WILD, title, turn_name
from fiefdom.rules.eden.world import particulars

_TERMS: dict[Sign, Words] = {
    "capital": say("capital"),
    "port": say("port"),
    "stronghold": say("fortification"),
    "siege": say("under siege"),
    "ruin": say("ruins"),
    "river": say("river"),
    "road": say("road"),
    "highway": say("highway"),
    "explored": say("explored by you"),
    "force": say("units"),
    "ships": say("ships"),
    "march": say("the season's march"),
    "voyage": say("the season's voyage"),
    "plan": say("the way ahead"),
    "clash": say("battle"),
}


def chart(view: View, tables: Tables) -> Chart:
    grounds = {key: Ground(title(key), row.look) for key, row in tables.terrains.items()}
    grounds[OCEAN] = Ground(title(OCEAN), "water", is_sea=True)
    fought_over = set(view.battlefields)
    manned = {u.hex for u in view.units.values()} | {s.hex for s in view.ships.values()}
    areas = [
        Area(
            hex,
            land.place(view, hex),
            grounds[land.terrain(view, hex)],
            owner=land.ruler(view, hex),
            stronghold=_stronghold(view, tables, hex),
            forces=list(_forces(view, hex)) if hex in manned else (),
            settlement=_settlement(view, view.centres[hex]) if hex in view.centres else None,
            explored_by=view.seat if _is_explored(view, hex) else None,
            has_ruin=hex in view.ruins and hex not in view.centres,
            has_clash=hex in fought_over,
            facts=list(particulars.facts(view, tables, hex)),
            things=list(particulars.things(view, tables, hex)) if hex in manned else (),
        )
        for hex in sorted(view.land)
    ]
    # In order of joining, so that a newcomer changes nobody's colour.
    factions = [Faction(id, realm.name) for id, realm in view.realms.items()]
    factions.append(Faction(WILD, realms.name(view, WILD), is_wild=True))
    journeys = [
        Journey(id, trail.hexes, trail.by_sea)
        for id, court in sorted(view.courts.items())
        for trail in court.trails
    ]
    links, season = list(_links(view)), turn_name(view.turn)
    return Chart(_title(view), season, factions, areas, links, _TERMS, view.layout, journeys)


def _title(view: View) -> Text:
    if view.seat is None:
        return say("Eden, as all know it")
    if view.seat == REFEREE:
        return say("Eden, with all its secrets")
    return say("Eden, as known in {realm}", realm=view.realms[view.seat].name)


def _is_explored(view: View, hex: Hex) -> bool:
    return view.seat in view.courts and land.is_explored(view, view.seat or "", hex)


def _settlement(view: View, centre: Centre) -> Settlement:
    return Settlement(
        centre.name,
        title(centre.size),
        (CAMP_SIZES if centre.is_camp else FIXED_SIZES).index(centre.size) + 1,
        is_camp=centre.is_camp,
        is_capital=view.realms[centre.owner].capital == centre.hex,
        has_port=centre.port,
        is_besieged=centre.hex in view.sieges,
    )


def _stronghold(view: View, tables: Tables, hex: Hex) -> Stronghold | None:
    if not (forts := view.forts.get(hex)):
        return None
    full = sum(tables.fortifications[fort.kind].wounds for fort in forts)
    return Stronghold(full - sum(fort.wounds for fort in forts), full)


def _forces(view: View, hex: Hex) -> Iterator[Force]:
    armies: defaultdict[str, list[Unit]] = defaultdict(list)
    fleets: defaultdict[str, list[Words]] = defaultdict(list)
    for unit in view.troops.at(hex):
        armies[unit.owner].append(unit)
    for ship in view.shipping.at(hex):
        fleets[ship.owner].append(ship.name)
    yield from (Force(id, len(units), troops.described(units)) for id, units in armies.items())
    yield from (Force(id, len(ships), ships, is_afloat=True) for id, ships in fleets.items())


def _links(view: View) -> Iterator[Link]:
    for hex, ground in sorted(view.land.items()):
        if ground.river:
            yield Link("river", hex, ground.flows_to)
        if not ground.road:
            continue
        joined = [near for near in land.around(view, hex) if view.land[near].road]
        onward = [near for near in joined if near > hex and not _is_bypassed(view, hex, near)]
        for near in [*onward] if joined else [None]:
            is_highway = min(ground.road, view.land[near or hex].road) > 1
            yield Link("highway" if is_highway else "road", hex, near)


def _is_bypassed(view: View, one: Hex, other: Hex) -> bool:
    """Three roads that all touch are drawn as a bend, without the side that runs north."""
    grade = min(view.land[one].road, view.land[other].road)
    beside = set(land.around(view, one)) & set(land.around(view, other))
    is_upright = hexes.position(one)[0] == hexes.position(other)[0]
    return is_upright and any(view.land[hex].road >= grade for hex in beside)
