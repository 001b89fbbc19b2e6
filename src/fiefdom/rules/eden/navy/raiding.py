"""Trade raids, by sea and by land (E-R-56)."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season, gain, name, only
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.navy import ships, waters
from fiefdom.rules.eden.navy.events import RaidFoiled, RaidPaid, RouteDisrupted, TradeRaided
from fiefdom.rules.eden.state import State

Partners = tuple[str, str]


def toll(season: Season, one: str, other: str, value: int) -> Fraction:
    """At collection: pays any raiders, tells all concerned, and gives the share lost."""
    state, partners = season.state, (one, other)
    if not any(state.realms[realm].wars for realm in partners):
        _reopen(state, partners)
        return Fraction(0)
    names: list[Words] = [name(season, realm) for realm in partners]
    route = links.trade_route(state, one, other) or ()
    roads = [hex for hex in route if state.land[hex].road]
    by_sea, by_land = _at_sea(season, partners, route), _on_land(season, partners, roads)
    is_patrolled = _is_patrolled(state, partners, route)
    is_guarded = _is_guarded(state, partners, [hex for hex in route[1:-1] if hex in roads])
    points = (Counter() if is_patrolled else by_sea) + (Counter() if is_guarded else by_land)

    books, last = state.courts[one].admiralty, state.turn - 1
    signed = state.realms[one].treaties[other]
    is_ignored = bool(points) and books.raided.get(other) == last
    is_still_shut = books.disrupted.get(other, 0) > signed and not (is_patrolled or is_guarded)
    is_disrupted = is_ignored or is_still_shut
    for realm in sorted(by_sea + by_land):
        if is_disrupted or realm not in points:
            season.record("E-R-56", RaidFoiled(name(season, realm), names), to=only(season, realm))
    if not is_disrupted:
        _reopen(state, partners)
    if not (is_disrupted or points):
        return Fraction(0)
    for realm, partner in (partners, (other, one)):
        books = state.courts[realm].admiralty
        (books.disrupted if is_disrupted else books.raided)[partner] = state.turn
    if is_disrupted:
        season.record("E-NAV-06", RouteDisrupted(names, [*route]), to=only(season, *partners))
        return Fraction(1)
    raid = TradeRaided([name(season, realm) for realm in sorted(points)], names)
    season.record("E-NAV-05", raid, to=only(season, *partners))
    return _share_out(season, points, len(route), value, names)


def _reopen(state: State, partners: Partners) -> None:
    for realm, partner in (partners, partners[::-1]):
        state.courts[realm].admiralty.disrupted.pop(partner, None)


def _share_out(
    season: Season, points: Counter[str], hexes: int, value: int, partners: list[Words]
) -> Fraction:
    each = Fraction(season.tables.navy.raid_percent * hexes, 100)
    claimed = each * points.total()
    for realm in sorted(points):
        booty = Sum.of(
            say("Booty"),
            plus(value, say("trade")),
            times(each, say("for a route of {n} hexes", n=hexes)),
            times(points[realm], say("raiding strength")),
            times(1 / max(claimed, Fraction(1)), say("as there is no more to take")),
        )
        event = RaidPaid(name(season, realm), partners, booty.total)
        season.record("E-NAV-05", event, gain(season, realm, booty), to=only(season, realm))
    return min(claimed, Fraction(1))


def _on_or_beside(state: State, hexes: Sequence[Hex]) -> set[Hex]:
    return set(hexes).union(*(land.around(state, hex) for hex in hexes))


def _preys_on(state: State, realm: str, prey: str | None, partners: Partners) -> bool:
    """E-NAV-04."""
    return (
        realm not in partners and prey in partners and realms.are_at_war(state, realm, prey or "")
    )


def _at_sea(season: Season, partners: Partners, route: Sequence[Hex]) -> Counter[str]:
    """Each realm's RAB points, doubled on a coast (E-NAV-05)."""
    state, points = season.state, Counter[str]()
    for hex in _on_or_beside(state, [hex for hex in route if waters.is_navigable(state, hex)]):
        for ship in state.shipping.at(hex):
            raid = ships.station(state, ship, "raid")
            if raid and ship.is_warship and _preys_on(state, ship.owner, raid.prey, partners):
                factor = 1 if waters.is_open_sea(state, hex) else season.tables.navy.coast_factor
                points[ship.owner] += ship.rab * factor
    return points


def _on_land(season: Season, partners: Partners, roads: Sequence[Hex]) -> Counter[str]:
    """Each realm's Missile scores (E-MAR-18)."""
    state, points = season.state, Counter[str]()
    for hex in _on_or_beside(state, roads):
        for unit in troops.in_sight(state, hex):
            for task in unit.tasks[:1]:
                is_raiding = task.kind == "raid" and task.starts <= state.now
                if is_raiding and _preys_on(state, unit.owner, task.target, partners):
                    points[unit.owner] += max(1, profile(unit.design, season.tables).missile)
    return points


def _friends(state: State, partners: Partners) -> set[str]:
    return set(partners).union(*(state.realms[realm].allies for realm in partners))


def _is_patrolled(state: State, partners: Partners, route: Sequence[Hex]) -> bool:
    fleet = (ship for realm in _friends(state, partners) for ship in state.shipping.of(realm))
    patrols = (ships.station(state, ship, "patrol") for ship in fleet if ship.is_warship)
    return any(patrol and not set(patrol.beat).isdisjoint(route) for patrol in patrols)


def _is_guarded(state: State, partners: Partners, roads: Sequence[Hex]) -> bool:
    """By a unit in the open on the road between them."""
    friends = _friends(state, partners)
    units = (unit for hex in roads for unit in troops.in_sight(state, hex))
    return any(unit.owner in friends and not unit.fortified for unit in units)
