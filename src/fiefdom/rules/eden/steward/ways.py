"""The roads and ports that would open trade, or let a colony grow."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import improvements, land
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.public_works import BuildPort, BuildRoad, suits_a_port
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.steward import statecraft, strength
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.steward.prospects import Prospect


def of_trade(desk: Desk) -> Iterator[Prospect]:
    trade = {other: _trade_with(desk, other) for other in statecraft.customers(desk)}
    yield from _ports(desk, trade)
    yield from _roads(desk, trade)


def _trade_with(desk: Desk, other: str) -> float:
    return strength.wealth(desk.state, desk.tables, other) * desk.tables.economy.treaty / 100


def _ports(desk: Desk, trade: dict[str, float]) -> Iterator[Prospect]:
    """The first brings trade by sea. Somebody has to build before the others have."""
    state, tables = desk.state, desk.tables
    by_sea = 0 if any(centre.port for centre in desk.centres) else max(trade.values(), default=0)
    for centre in desk.centres:
        is_big = land.is_at_least(centre, tables.building.port.needs)
        if centre.port or not is_big or not suits_a_port(state, centre.hex):
            continue
        utilities = improvements.utilities(state, tables, centre.hex).values()
        percent = sum(each.with_port - each.production for each in utilities if each.with_port)
        market = strength.fertility(state, tables, centre) * percent / 100
        upkeep = tables.sizes[centre.size].upkeep * tables.economy.port / 100
        price = prices.port(state, tables, centre).total
        yield Prospect(BuildPort(centre.hex), price, by_sea + market - upkeep)


def _roads(desk: Desk, trade: dict[str, float]) -> Iterator[Prospect]:
    """Toward a colony that cannot grow, or a neighbour that it could trade with."""
    state, tables = desk.state, desk.tables
    colonies = links.unlinked(state, desk.id)
    gains = {hex: strength.fertility(state, tables, state.centres[hex]) for hex in colonies}
    has_port = any(centre.port for centre in desk.centres)
    for other, gain in trade.items():
        theirs = state.provinces.of(other)
        if not (has_port and any(centre.port for centre in theirs)):
            gains |= dict.fromkeys((centre.hex for centre in theirs), gain)
    gaps = _gaps(desk, [c.hex for c in desk.centres if c.hex not in colonies]) if gains else {}
    for goal, gain in gains.items():
        ways = [gaps[hex] for hex in land.around(state, goal) if hex in gaps]
        if gap := min(ways, key=len, default=()):
            first, *rest = (prices.road(state, tables, desk.id, hex).total for hex in gap)
            yield Prospect(BuildRoad(gap[:1]), first, gain, seasons=len(gap), further=sum(rest))


def _gaps(desk: Desk, home: list[Hex]) -> dict[Hex, tuple[Hex, ...]]:
    """The hexes to which it could soon have a road from home, with the stretches still missing."""
    state = desk.state
    own = {centre.hex for centre in desk.centres}
    buildable = own | (desk.court.explored.keys() - state.centres.keys())

    def passable(hexes: Iterable[Hex]) -> list[Hex]:
        return [h for h in hexes if h not in gaps and (h in buildable or state.land[h].road)]

    gaps: dict[Hex, tuple[Hex, ...]] = {}
    starts = passable({near for hex in home for near in (hex, *land.around(state, hex))})
    edge: list[tuple[int, Hex, tuple[Hex, ...]]] = [(0, hex, ()) for hex in sorted(starts)]
    while edge:
        _, hex, gap = heappop(edge)
        if hex in gaps or land.distance(state, desk.capital, hex) > HABITS.horizon:
            continue
        if not state.land[hex].road:
            if len(gap) == HABITS.longest_road:
                continue
            gap = (*gap, hex)
        gaps[hex] = gap
        for near in passable(land.around(state, hex)):
            heappush(edge, (len(gap), near, gap))
    return gaps
