"""Troops going aboard and ashore. Either ends a unit's week (E-R-54)."""

from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import secrecy, troops
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.marching import columns, enchanted
from fiefdom.rules.eden.navy import ships, waters
from fiefdom.rules.eden.navy.events import Embarked, Landed, VoyageAbandoned
from fiefdom.rules.eden.navy.records import PASSAGE, Ship
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.week import Stack, Week


def still_in(state: State, stack: Stack) -> list[Unit]:
    units = (unit for unit in stack.units if unit.id in state.units)
    return [unit for unit in units if unit.tasks[:1] == [stack.task] and unit.aboard != PASSAGE]


def are_ready(state: State, units: Sequence[Unit]) -> bool:
    return bool(units) and not any(u.fortified or u.held_until >= state.now for u in units)


def abandon(season: Season, units: Sequence[Unit], reason: Text, rule: str) -> None:
    """What they were to do over the sea goes too."""
    for unit in units:
        unit.tasks = []
    event = VoyageAbandoned(troops.described(units), reason)
    season.record(rule, event, to=only(season, units[0].owner))


def is_awaited(state: State, ship: Ship) -> bool:
    """Whether troops are still to board it or leave it where it lies."""
    has_room = ships.room(state, ship)
    for unit in state.troops.of(ship.owner) if ship.capacity else ():
        task = next((task for task in unit.tasks if task.kind in ("embark", "land")), None)
        if not task or not waters.is_within_reach(state, ship.hex, task.hex or unit.hex):
            continue
        if task.kind == "land" and unit.aboard == ship.id and task is unit.tasks[0]:
            return True
        if task.kind == "embark" and has_room and task.target in (ship.id, ship.fleet):
            return True
    return False


def embark(season: Season, stack: Stack) -> None:
    """A party boards together or not at all. It waits for a ship that has orders left."""
    state, units = season.state, still_in(season.state, stack)
    if not are_ready(state, units):
        return
    carriers = ships.named(state, stack.realm, stack.task.target or "")
    if not carriers or any(unit.aboard for unit in units):
        abandon(season, units, say("Their ship is gone."), "E-NAV-03")
        return
    near = [ship for ship in carriers if waters.is_within_reach(state, ship.hex, stack.hex)]
    berths = [ship for ship in near for _ in range(ships.room(state, ship))]
    if len(berths) < len(units):
        if near and (berths or not near[0].errands):
            abandon(season, units, say("Their ship has no room for them."), "E-NAV-10")
        return
    for unit, ship in zip(units, berths, strict=False):
        unit.aboard, unit.hidden, unit.tasks = ship.id, False, unit.tasks[1:]
        troops.relocate(state, unit, ship.hex)
    vessel = ships.called(state, near[0]) if len(carriers) > 1 else near[0].name
    event = Embarked(troops.described(units), vessel, place(season, stack.hex))
    season.record("E-NAV-03", event, to=only(season, stack.realm))


def disembark(season: Season, week: Week, stack: Stack) -> None:
    state, shore = season.state, stack.task.hex or stack.hex
    units = still_in(state, stack)
    if stranded := [unit for unit in units if not unit.aboard]:
        abandon(season, stranded, say("They are on no ship."), "E-NAV-03")
    landing = [u for u in units if u.aboard and waters.is_within_reach(state, u.hex, shore)]
    if not are_ready(state, landing):
        return
    if full := columns.garrison_excess(state, season.tables, landing, shore):
        abandon(season, landing, full, "E-UNIT-22")
    elif enchanted.finds_the_shore(season, landing, shore):
        for unit in landing:
            unit.tasks = unit.tasks[1:]
        go_ashore(season, week, landing, shore, "E-NAV-03")


def go_ashore(season: Season, week: Week, units: Sequence[Unit], shore: Hex, rule: str) -> None:
    state, realm = season.state, units[0].owner
    for unit in units:
        troops.relocate(state, unit, shore)
        unit.aboard = unit.came_from = None
        week.arrivals[unit.id] = 1
    event = Landed(name(season, realm), troops.described(units), place(season, shore))
    season.record(rule, event, to=secrecy.witnesses(state, season.tables, shore))
    enchanted.befall(season, units)
