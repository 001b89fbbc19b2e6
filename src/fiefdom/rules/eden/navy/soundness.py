"""What must hold of ships, fleets and units at sea."""

from collections.abc import Iterator

from fiefdom.core.text import Text, say
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.records import PASSAGE, Ship
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables


def faults(state: State, tables: Tables) -> Iterator[Text]:
    for id, ship in state.ships.items():
        if id != ship.id or ship.owner not in state.courts or ship.hex not in state.land:
            yield say("The ship {id} needs its own id, a realm and a hex on the map.", id=id)
        else:
            yield from _of_ship(state, ship)
    for unit in state.units.values():
        if unit.aboard and not _has_berth(state, unit):
            yield say("{id} is at sea with no ship of its realm, and no passage.", id=unit.id)


def _of_ship(state: State, ship: Ship) -> Iterator[Text]:
    if min(ship.mab, ship.rab, ship.capacity, ship.wounds) < 0 or ship.wounds_left < 1:
        yield say("The ship {id} has a score below 0, or no Wounds left.", id=ship.id)
    if len(ships.aboard(state, ship)) > ship.capacity:
        yield say("The ship {id} carries more than its capacity.", id=ship.id)
    if ship.fleet and ship.fleet not in state.courts[ship.owner].admiralty.fleets:
        yield say("The ship {id} belongs to a fleet that does not exist.", id=ship.id)
    for errand in ship.errands:
        is_mapped = all(hex in state.land for hex in (errand.hex, *errand.beat))
        if not is_mapped or (errand.kind == "patrol" and not errand.beat):
            yield say("The orders of the ship {id} need hexes on the map.", id=ship.id)


def _has_berth(state: State, unit: Unit) -> bool:
    if unit.aboard == PASSAGE:
        court = state.courts.get(unit.owner)
        return court is not None and court.admiralty.passages.get(unit.id) in state.land
    ship = state.ships.get(unit.aboard or "")
    return ship is not None and (ship.owner, ship.hex) == (unit.owner, unit.hex)
