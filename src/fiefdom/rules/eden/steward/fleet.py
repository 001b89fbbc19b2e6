"""Ships: crossings, blockades and raids."""

from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.navy import ships, shipyard, waters
from fiefdom.rules.eden.navy.commissions import BuyTransports, BuyWarships, ScrapShips, can_supply
from fiefdom.rules.eden.navy.crossings import LandTroops, ShipTroops
from fiefdom.rules.eden.navy.orders import BlockadePort, RaidBySea, SailShips
from fiefdom.rules.eden.navy.records import Hull, Ship
from fiefdom.rules.eden.state import Centre, Unit
from fiefdom.rules.eden.steward import columns
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.terms import FALL


def _idle(desk: Desk) -> dict[str, list[Ship]]:
    """Last season's fleets and lone ships that have no part yet, by the id that orders use."""
    vessels: dict[str, list[Ship]] = {}
    for ship in desk.state.shipping.of(desk.id):
        if ship.id in desk.view.ships and (id := ship.fleet or ship.id) not in desk.busy:
            vessels.setdefault(id, []).append(ship)
    return vessels


def _room(desk: Desk, vessel: Sequence[Ship]) -> int:
    return sum(ships.room(desk.state, ship) for ship in vessel)


def _yard(desk: Desk, *, hired: bool = False) -> Centre | None:
    state = desk.state
    sound = (c for c in desk.centres if not (c.hex in state.sieges or realms.is_sacked(state, c)))
    return next((centre for centre in sound if can_supply(state, centre, hired=hired)), None)


# Crossings


def is_better_by_sea(desk: Desk, units: Sequence[Unit], goal: Hex) -> bool:
    state, start = desk.state, units[0].hex
    if not (waters.is_navigable(state, start) and waters.is_navigable(state, goal)):
        return False
    walk = desk.journey(units, goal)
    if walk and walk.weeks <= HABITS.longest_march:
        return False
    has_ships = bool(state.shipping.count_of(desk.id) or _yard(desk, hired=walk is None))
    return has_ships and bool(waters.route(state, start, goal))


def ferry_for(desk: Desk, units: Sequence[Unit]) -> str | None:
    """The roomiest vessel, if it can carry half of them or more."""
    vessels = _idle(desk)
    best = max(vessels, key=lambda id: _room(desk, vessels[id]), default=None)
    return best if best and _room(desk, vessels[best]) * 2 >= len(units) else None


def provide_for(desk: Desk, units: Sequence[Unit]) -> None:
    """One Transport for as many of them as it can afford. Hired ships would leave in Winter."""
    hired, sizes = not _yard(desk), desk.tables.navy.transport.capacity
    yard = _yard(desk, hired=hired)
    if not yard or ferry_for(desk, units) or (hired and desk.state.season >= FALL):
        return
    capacity = min(max(len(units), sizes.least), sizes.most, desk.spare // max(1, sizes.price))
    if capacity * 2 >= len(units):
        desk.give(BuyTransports(capacity=capacity, port=yard.hex, hired=hired))


def send(desk: Desk, units: Sequence[Unit], goal: Hex, then: columns.Sequel = ()) -> bool:
    """By sea if that is better and a ship is at hand, and otherwise on foot."""
    id = ferry_for(desk, units)
    if id and is_better_by_sea(desk, units, goal):
        room, party = _room(desk, _idle(desk)[id]), list[Unit]()
        for band in reversed(columns.bands(units)):
            party += band if len(party) + len(band) <= room else []
        who = columns.named(desk, party) if len(party) * 2 >= len(units) else ()
        if desk.give(ShipTroops(troops=who, hex=goal, ship=id, then=columns.on_arrival(then))):
            desk.engage(party)
            desk.busy.add(id)
            return True
    return columns.march(desk, units, goal, then)


def land_the_stranded(desk: Desk) -> None:
    """Troops on a ship that has nowhere to go are brought home."""
    state = desk.state
    for id, vessel in _idle(desk).items():
        aboard = [unit for ship in vessel for unit in ships.aboard(state, ship)]
        if aboard:
            desk.busy.add(id)
        if not aboard or (vessel[0].errands and all(unit.tasks for unit in aboard)):
            continue
        homes = (c.hex for c in desk.centres if waters.route(state, vessel[0].hex, c.hex))
        if (home := next(homes, None)) and desk.give(SailShips(ships=(id,), hex=home)):
            for stack in columns.by_hex(aboard).values():
                desk.give(LandTroops(troops=columns.named(desk, stack), hex=home))


# Warships


def launch_warships(desk: Desk) -> None:
    """One guards a realm's trade, and a war calls for more."""
    wanted = HABITS.warships if desk.realm.wars else min(1, len(desk.realm.treaties))
    has = sum(ship.is_warship for ship in desk.state.shipping.of(desk.id))
    if has >= wanted or desk.accounts.net <= 0 or not (yard := _yard(desk)):
        return
    hull = Hull("warship", HABITS.warship_mab, HABITS.warship_rab, 0)
    if desk.can_indulge(shipyard.price(hull, desk.tables).total):
        desk.give(BuyWarships(mab=hull.mab, rab=hull.rab, port=yard.hex))


def put_to_sea(desk: Desk) -> None:
    """In war, Warships prey on the enemy. Other ships go home, or are paid off in peace."""
    if not (vessels := _idle(desk)):
        return
    yard, stations = _yard(desk), {unit.hex for unit in desk.army}
    is_abroad = any(land.ruler(desk.state, hex) not in (None, desk.id) for hex in stations)
    for id, vessel in vessels.items():
        flagship = vessel[0]
        if any(ship.is_warship for ship in vessel) and _harry(desk, id, flagship):
            continue
        is_burden = flagship.is_hired or not flagship.is_warship or desk.accounts.net < 0
        if is_burden and not (desk.realm.wars or desk.prey or is_abroad):
            desk.give(ScrapShips(ships=(id,)))
        elif yard and (flagship.hex != yard.hex or flagship.errands):
            desk.give(SailShips(ships=(id,), hex=yard.hex))


def _harry(desk: Desk, id: str, flagship: Ship) -> bool:
    """It closes a port that the army besieges, or else raids trade, or else closes any port."""
    state = desk.state
    for foe in desk.foes:
        ports = [centre.hex for centre in state.provinces.of(foe) if centre.port]
        ports.sort(key=lambda hex: land.distance(state, flagship.hex, hex))
        blockades = [BlockadePort(ships=(id,), port=hex) for hex in ports[:2]]
        urgent = [order for order in blockades if order.port in state.sieges]
        routes = (
            links.trade_route(state, foe, other) for other in sorted(state.realms[foe].treaties)
        )
        lanes = [hex for route in routes for hex in route or () if land.is_coast(state, hex)]
        raids = [RaidBySea(ships=(id,), realm=foe, hex=hex) for hex in lanes[len(lanes) // 2 :][:1]]
        if desk.give_one([*urgent, *raids, *blockades]):
            return True
    return False
