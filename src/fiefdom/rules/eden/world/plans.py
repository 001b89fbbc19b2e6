"""The ways that troops and ships are to go: new orders, and what is left of old ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from fiefdom.core.chart import Journey
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.marching.routes import Atlas
from fiefdom.rules.eden.marching.stacks import MARCHES
from fiefdom.rules.eden.navy import waters
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.sheet.words import alike
from fiefdom.rules.eden.state import State, Unit


def plans(season: Season, seat: str, orders: Sequence[Order]) -> Iterator[Journey]:
    for order in orders:
        with suppress(Refusal):
            season.rehearse(seat, order)
    state = season.state
    atlas = Atlas(state, season.tables)
    busy = (unit for unit in state.units.values() if unit.tasks)
    for party in alike(busy, lambda unit: (unit.owner, unit.hex, tuple(unit.tasks))):
        yield from _marches(atlas, party)
    sailing = (ship for ship in state.ships.values() if ship.errands)
    for squadron in alike(sailing, lambda ship: (ship.owner, ship.hex, tuple(ship.errands))):
        yield from _voyages(state, squadron[0])


def _marches(atlas: Atlas, party: list[Unit]) -> Iterator[Journey]:
    """A crossing in one's own ship is drawn as that ship's voyage."""
    owner, here = party[0].owner, party[0].hex
    for task in party[0].tasks:
        if task.hex is None:
            continue
        if task.kind in MARCHES:
            is_under_way = task.route[:1] == (here,)
            way = task.route if is_under_way else atlas.route(party, here, task.hex, task.via)
            yield Journey(owner, way or ())
        elif task.kind == "passage":
            yield Journey(owner, waters.route(atlas.state, here, task.hex) or (), by_sea=True)
        here = task.hex


def _voyages(state: State, ship: Ship) -> Iterator[Journey]:
    here = ship.hex
    for errand in ship.errands:
        way = [*(waters.route(state, here, errand.hex) or ()), *errand.beat[1:]]
        yield Journey(ship.owner, way, by_sea=True)
        here = errand.hex
