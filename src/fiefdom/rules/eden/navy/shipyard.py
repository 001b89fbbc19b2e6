"""What ships cost to buy, hire and keep, and what happens when one is let go."""

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, Term, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, only, place, price_of
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.events import PutAshore
from fiefdom.rules.eden.navy.records import Hull, Ship
from fiefdom.rules.eden.navy.tables import Fitting
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


def transport(tables: Tables, capacity: int) -> Hull:
    return Hull("transport", tables.navy.transport.mab, tables.navy.transport.rab, capacity)


def _fittings(hull: Hull, tables: Tables) -> list[tuple[Text, int, Fitting]]:
    if hull.kind == "transport":
        return [(say("capacity"), hull.capacity, tables.navy.transport.capacity)]
    warship = tables.navy.warship
    return [
        (say("MAB"), hull.mab, warship.mab),
        (say("RAB"), hull.rab, warship.rab),
        (say("capacity"), hull.capacity, warship.capacity),
    ]


def vet(hull: Hull, tables: Tables) -> None:
    for score, points, fitting in _fittings(hull, tables):
        if not fitting.least <= points <= fitting.most:
            reason = say(
                "A {kind}'s {score} must be from {least} to {most}.",
                kind=hull.kind.title(),
                score=score,
                least=fitting.least,
                most=fitting.most,
            )
            raise Refusal(reason, "E-R-55")


def _term(score: Text, points: int, each: int) -> Term:
    return plus(points * each, say("{score} {points}", score=score, points=points))


def _worth(hull: Hull, tables: Tables) -> list[Term]:
    return [_term(score, points, row.price) for score, points, row in _fittings(hull, tables)]


@remembered
def price(hull: Hull, tables: Tables, count: int = 1, *, hired: bool = False) -> Sum:
    """E-NAV-10, E-NAV-11. Hiring pays the signing bonus and the first season (E-NAV-08)."""
    terms = _worth(hull, tables)
    if hired:
        terms += [times(tables.navy.hire, say("hired")), times(2, say("bonus and first pay"))]
    return price_of(say("Price"), *terms, times(count, say("ships")))


@remembered
def hull_upkeep(hull: Hull, tables: Tables, *, hired: bool = False) -> Sum:
    """E-NAV-08, E-NAV-10, E-NAV-12."""
    if hired:
        terms = [*_worth(hull, tables), times(tables.navy.hire, say("hired"))]
    elif hull.kind == "transport" and tables.options.flat_transport_upkeep:
        terms = [plus(tables.navy.transport.capacity.upkeep, say("Transport"))]
    else:
        terms = [_term(score, points, row.upkeep) for score, points, row in _fittings(hull, tables)]
    return price_of(say("Upkeep"), *terms)


def upkeep(ship: Ship, tables: Tables) -> Sum:
    return hull_upkeep(ship.hull, tables, hired=ship.is_hired)


def pay_off(season: Season, ship: Ship) -> None:
    """Removes a ship that is no longer paid. It first puts its troops on the nearest land."""
    state = season.state
    if units := ships.aboard(state, ship):
        shore = _nearest_land(state, ship.owner, ship.hex)
        for unit in units:
            unit.aboard, unit.tasks = None, []
            troops.relocate(state, unit, shore)
        event = PutAshore(ship.name, troops.described(units), place(season, shore))
        season.record("E-NAV-08", event, to=only(season, ship.owner))
    state.shipping.remove(ship)
    ships.tidy_fleets(state, season.tables, ship.owner)


def _nearest_land(state: State, realm: str, hex: Hex) -> Hex:
    """That is the realm's own or nobody's, so that not paying is no way to invade."""
    seen, ring = {hex}, {hex}
    while ring:
        dry = [h for h in ring if not land.is_ocean(state, h)]
        free = [h for h in dry if land.ruler(state, h) in (realm, None)]
        if free := [h for h in free if not troops.strangers(state, realm, h)]:
            return min(free, key=lambda h: (h not in state.centres, h))
        ring = {near for h in ring for near in land.around(state, h)} - seen
        seen |= ring
    return state.realms[realm].capital or hex
