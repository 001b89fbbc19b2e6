"""The week at sea: ships sail and fight, then troops board and land."""

from collections import defaultdict
from collections.abc import Iterator

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden import land
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.marching import resting
from fiefdom.rules.eden.marching.records import Trail
from fiefdom.rules.eden.navy import (
    battles,
    blockade,
    gangway,
    helm,
    passage,
    ships,
    shipyard,
    waters,
)
from fiefdom.rules.eden.navy.encounters import Sea, Squadron
from fiefdom.rules.eden.navy.events import HiredShipsLeft, PortBlockaded, Sailed, VoyageAbandoned
from fiefdom.rules.eden.navy.records import Errand, Ship
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.terms import FALL
from fiefdom.rules.eden.week import Week


def sail(season: Season, week: Week) -> None:
    state = season.state
    if state.ships:
        _sail_ships(season)
    for stack in week.doing("land"):
        gangway.disembark(season, week, stack)
    for stack in week.doing("embark"):
        gangway.embark(season, stack)
    for stack in week.doing("passage"):
        passage.set_out(season, stack)
    for realm in sorted(id for id, court in state.courts.items() if court.admiralty.passages):
        passage.carry_on(season, week, realm)


def _flags(state: State) -> list[str]:
    return sorted({ship.owner for ship in state.ships.values()})


def _sail_ships(season: Season) -> None:
    state, flags = season.state, _flags(season.state)
    helm.listen_afresh(season)
    squadrons = [squadron for realm in flags for squadron in _squadrons(season, realm)]
    Sea(season, squadrons).run()
    for squadron in squadrons:
        if len(squadron.wake) > 1:
            _follow_wake(season, squadron)
        elif not squadron.foes and blockade.is_friendly_port(state, squadron.realm, squadron.hex):
            for ship in squadron.ships:
                ship.wounds = max(0, ship.wounds - season.tables.navy.mending)
    battles.fight_all(season, squadrons)
    for realm in flags:
        ships.tidy_fleets(state, season.tables, realm)
        for ship in state.shipping.of(realm):
            _errand_due(state, ship)


def _squadrons(season: Season, realm: str) -> Iterator[Squadron]:
    state, fleets = season.state, season.state.courts[realm].admiralty.fleets
    speed = waters.speed(season.tables, state.realms[realm].race)
    groups: dict[tuple[str, Hex], list[Ship]] = defaultdict(list)
    for ship in state.shipping.of(realm):
        fleet = ship.fleet or ""
        is_formed = fleet in fleets and fleets[fleet].ready < state.now
        groups[fleet if is_formed else ship.id, ship.hex].append(ship)
    for (_, hex), group in groups.items():
        squadron = Squadron(realm, group, [hex], speed, _course(season, group)[:speed])
        if patrol := ships.station(state, group[0], "patrol"):
            squadron.beat = patrol.beat
        yield squadron


def _errand_due(state: State, ship: Ship) -> Errand | None:
    while ship.errands and (errand := ship.errands[0]).starts <= state.now:
        is_there = errand.kind == "sail" and errand.hex == ship.hex
        # A station is kept until the week of a later order comes.
        is_relieved = errand.kind != "sail" and any(
            errand.starts < later.starts <= state.now for later in ship.errands[1:2]
        )
        if not (is_there or is_relieved):
            return errand
        ship.errands = ship.errands[1:]
    return None


def _course(season: Season, group: list[Ship]) -> list[Hex]:
    """The hexes between a squadron and where it is to be, if it is free to sail."""
    state, hex = season.state, group[0].hex
    errand, *_ = [_errand_due(state, ship) for ship in group]
    if not errand or ships.is_on_station(state, hex, errand):
        return []
    if any(ship.held_until >= state.now or gangway.is_awaited(state, ship) for ship in group):
        return []
    try:
        way = waters.required_route(state, hex, errand.hex)
    except Refusal as refusal:
        for ship in group:
            ship.errands = []
        event = VoyageAbandoned([ships.called(state, group[0])], refusal.reason)
        season.record(refusal.rule, event, to=only(season, group[0].owner))
        return []
    return way[1 : 1 + next(i for i, h in enumerate(way) if ships.is_on_station(state, h, errand))]


def _follow_wake(season: Season, squadron: Squadron) -> None:
    state, wake = season.state, squadron.wake
    for ship in squadron.ships:
        ships.move(state, ship, squadron.hex)
    for hex in filter(state.enchantments.get, wake):
        crews = [unit for ship in squadron.ships for unit in ships.aboard(state, ship)]
        resting.bless_travellers(season, hex, [*crews, *squadron.ships])
    state.courts[squadron.realm].trails.append(Trail(tuple(wake), by_sea=True))
    ends = place(season, wake[0]), place(season, wake[-1])
    event = Sailed(ships.called(state, squadron.ships[0]), *ends, len(wake) - 1)
    season.record("E-MAR-07", event, to=only(season, squadron.realm))


def end_season(season: Season) -> None:
    """Hired ships leave before Winter (E-R-55), and both sides learn which ports are shut."""
    state = season.state
    for realm in _flags(state) if state.season == FALL else ():
        if hired := [ship for ship in state.shipping.of(realm) if ship.is_hired]:
            event = HiredShipsLeft(name(season, realm), [ship.name for ship in hired])
            season.record("E-NAV-09", event, to=only(season, realm))
            for ship in hired:
                shipyard.pay_off(season, ship)
    stations = {ship.hex for ship in state.ships.values() if ship.is_warship}
    for hex in sorted(stations.union(*(land.around(state, hex) for hex in stations))):
        if enemies := blockade.blockaders(state, hex):
            shut = PortBlockaded(place(season, hex), [name(season, realm) for realm in enemies])
            season.record("E-R-40", shut, to=only(season, state.centres[hex].owner, *enemies))
