"""Colonies, and the chains of road, port and portal that link places.

Each search spreads only along what it can use, so the size of the map costs nothing.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.navy import blockade, waters
from fiefdom.rules.eden.state import State


def colonies(state: State, realm: str) -> list[Hex]:
    """The provinces that its own adjacent provinces do not join to the capital (E-R-26)."""
    capital = state.realms[realm].capital
    if not capital or state.realms[realm].civilisation == "nomadic":
        return []
    own = {centre.hex for centre in state.provinces.of(realm)}
    heartland = _spread(capital, lambda hex: own.intersection(land.around(state, hex)))
    return sorted(own - heartland)


def unlinked(state: State, realm: str) -> list[Hex]:
    """The colonies that no chain would reach even if no enemy stood in the way (E-RLM-09)."""
    outlying = colonies(state, realm)
    linked = _linked(state, realm, past_enemies=True) if outlying else set()
    return [hex for hex in outlying if hex not in linked]


def cut_off(state: State, realm: str) -> list[Hex]:
    """The colonies whose every chain is blocked or blockaded (E-REG-25)."""
    outlying = colonies(state, realm) if state.realms[realm].wars else []
    if not outlying:
        return []
    lost = _linked(state, realm, past_enemies=True) - _linked(state, realm, past_enemies=False)
    return [hex for hex in outlying if hex in lost]


def _linked(state: State, realm: str, *, past_enemies: bool) -> set[Hex]:
    capital = state.realms[realm].capital or ""
    ports = {
        hex for hex in _ports(state, realm) if past_enemies or blockade.is_port_open(state, hex)
    }

    def is_link(hex: Hex) -> bool:
        return bool(state.land[hex].road) or hex in ports or land.ruler(state, hex) == realm

    def onward(hex: Hex) -> Iterator[Hex]:
        if not past_enemies and hex != capital and _is_blocked(state, realm, hex):
            return
        yield from filter(is_link, land.around(state, hex))
        yield from ports if hex in ports else ()
        for portal in land.spells_on(state, hex, "portal"):
            if portal.leads_to and portal.seen_by(realm):
                yield portal.leads_to

    return _spread(capital, onward)


def _is_blocked(state: State, realm: str, hex: Hex) -> bool:
    return any(realms.are_at_war(state, realm, unit.owner) for unit in troops.in_sight(state, hex))


def _ports(state: State, realm: str) -> list[Hex]:
    """Its own and its allies'."""
    friends = (realm, *state.realms[realm].allies)
    return [centre.hex for id in friends for centre in state.provinces.of(id) if centre.port]


def _spread(start: Hex, onward: Callable[[Hex], Iterable[Hex]]) -> set[Hex]:
    reached, edge = {start}, [start]
    while edge:
        fresh = set(onward(edge.pop())) - reached
        reached |= fresh
        edge += fresh
    return reached


def _by_road(state: State, hex: Hex, is_goal: Callable[[Hex], bool]) -> Iterator[Hex]:
    """A road serves its neighbours, but two provinces with no road in either are not linked."""
    for near in land.around(state, hex):
        if state.land[near].road or (state.land[hex].road and is_goal(near)):
            yield near


def is_linked_for_plunder(state: State, realm: str, hex: Hex) -> bool:
    """By road to the realm or to a port (E-MAR-09, E-R-39)."""

    def is_outlet(place: Hex) -> bool:
        centre = state.centres.get(place)
        return centre is not None and (centre.port or centre.owner == realm)

    return any(map(is_outlet, _spread(hex, lambda place: _by_road(state, place, is_outlet))))


def trade_route(state: State, one: str, other: str) -> list[Hex] | None:
    """The shortest link between two realms, hex by hex, over land or sea (E-REG-27, E-R-56).

    Ports that no water joins are still linked (E-RLM-04), by a route of those two hexes alone.
    """
    ports = _open_ports(state, one, other)
    if _comes_second(state, one, other):
        back = _route(state, other, one, ports)
        return back and back[::-1]
    return _route(state, one, other, ports)


def _comes_second(state: State, one: str, other: str) -> bool:
    """The search starts from the same end for both partners, so that they see one route."""
    return (state.realms[one].capital or "") > (state.realms[other].capital or "")


def _route(state: State, one: str, other: str, ports: set[Hex]) -> list[Hex] | None:
    return _shortest(state, one, other, ports) or min(
        _crossings(state, one, other, ports),
        key=lambda pair: (land.distance(state, *pair), pair),
        default=None,
    )


def can_trade(state: State, one: str, other: str) -> bool:
    """Whether there is a `trade_route`. Between two ports, that needs no search."""
    ports = _open_ports(state, one, other)
    ends = (other, one) if _comes_second(state, one, other) else (one, other)
    return bool(_crossings(state, *ends, ports) or _shortest(state, *ends, ports))


def _open_ports(state: State, *partners: str) -> set[Hex]:
    ports = (hex for id in partners for hex in _ports(state, id))
    return {hex for hex in ports if blockade.is_port_open(state, hex)}


def _crossings(state: State, one: str, other: str, ports: set[Hex]) -> list[list[Hex]]:
    home, abroad = ([hex for hex in ports if land.ruler(state, hex) == id] for id in (one, other))
    return [[start, end] for start in home for end in abroad]


_Stop = tuple[Hex, bool]
"""A hex, and whether the goods are afloat there."""


def _shortest(state: State, one: str, other: str, ports: set[Hex]) -> list[Hex] | None:
    goals = {centre.hex for centre in state.provinces.of(other)}
    landings = {hex for hex in ports if land.ruler(state, hex) != one}
    ends = goals | ports

    def onward(hex: Hex, is_afloat: bool) -> Iterator[_Stop]:
        if not is_afloat:
            yield from ((near, False) for near in _by_road(state, hex, ends.__contains__))
        if is_afloat or (hex in ports and landings):
            for near in land.around(state, hex):
                if near in landings or waters.is_water(state, near):
                    yield near, near not in landings

    came_from: dict[_Stop, _Stop | None] = {(c.hex, False): None for c in state.provinces.of(one)}
    queue = deque(came_from)
    while queue:
        stop = queue.popleft()
        if stop[0] in goals and not stop[1]:
            route = [stop]
            while before := came_from[route[-1]]:
                route.append(before)
            return [hex for hex, _ in reversed(route)]
        for following in onward(*stop):
            if following not in came_from:
                came_from[following] = stop
                queue.append(following)
    return None
