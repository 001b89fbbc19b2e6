"""Launching, moving and losing ships, and questions about them that also work on a view."""

from collections import Counter
from collections.abc import Iterable

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.navy.records import Errand, Hull, Ship
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables


def launch(state: State, owner: str, hex: Hex, hull: Hull, name: str = "") -> Ship:
    """Without a name it is called by its kind and number."""
    numbered, taken = state.courts[owner].numbered, names_in_use(state, owner)
    key = f"ship-{hull.kind}"
    number = numbered.get(key, 0) + 1
    while f"{owner}-{key}-{number}" in state.ships or name_key(f"{hull.kind} {number}") in taken:
        number += 1
    numbered[key] = number
    name = name or f"{hull.kind.title()} {number}"
    return state.shipping.add(Ship(f"{owner}-{key}-{number}", owner, name, hex, *hull))


def names_in_use(state: State, realm: str) -> set[str]:
    named = [ship.name for ship in state.shipping.of(realm)]
    named += [fleet.name for fleet in state.courts[realm].admiralty.fleets.values()]
    return set(map(name_key, named))


def fleet_id(realm: str, name: str) -> str:
    return f"{realm}-fleet-{slug(name)}"


def move(state: State, ship: Ship, hex: Hex) -> None:
    for unit in aboard(state, ship):
        state.troops.move(unit, hex)
    state.shipping.move(ship, hex)


def lose(state: State, ship: Ship) -> None:
    """With all on board."""
    for unit in aboard(state, ship):
        troops.remove(state, unit)
    state.shipping.remove(ship)


def tidy_fleets(state: State, tables: Tables, realm: str) -> None:
    """A ship that is parted from its fleet leaves it, and too few ships are no fleet."""
    fleets = state.courts[realm].admiralty.fleets
    for id in sorted(fleets):
        members = named(state, realm, id)
        hex, together = max(Counter(s.hex for s in members).items(), key=_count, default=("", 0))
        if together < tables.navy.least_fleet:
            del fleets[id]
        for ship in members:
            if ship.hex != hex or id not in fleets:
                ship.fleet = None


def _count(tally: tuple[Hex, int]) -> int:
    return tally[1]


def aboard(state: State, ship: Ship) -> list[Unit]:
    return [unit for unit in state.troops.at(ship.hex) if unit.aboard == ship.id]


def room(state: State, ship: Ship) -> int:
    return max(0, ship.capacity - len(aboard(state, ship)))


def named(state: State, realm: str, vessel: str) -> list[Ship]:
    """The ship with this id, or the ships of the fleet."""
    return [ship for ship in state.shipping.of(realm) if vessel in (ship.id, ship.fleet)]


def select(state: State, realm: str, vessels: Iterable[str], rule: str) -> list[Ship]:
    chosen: dict[str, Ship] = {}
    for vessel in vessels:
        if not (found := named(state, realm, vessel)):
            raise Refusal(say("{id} is no longer among your ships.", id=vessel), rule)
        chosen |= {ship.id: ship for ship in found}
    return list(chosen.values())


def called(state: State, ship: Ship) -> str:
    """By its fleet's name, if it has one."""
    fleet = state.courts[ship.owner].admiralty.fleets.get(ship.fleet or "")
    return fleet.name if fleet else ship.name


def is_on_station(state: State, hex: Hex, errand: Errand) -> bool:
    if errand.kind == "blockade":
        return land.distance(state, hex, errand.hex) <= 1
    return hex == errand.hex or hex in errand.beat


def station(state: State, ship: Ship, kind: str) -> Errand | None:
    """The patrol, blockade or raid that it is at now."""
    for errand in ship.errands[:1]:
        is_due = errand.kind == kind and errand.starts <= state.now
        if is_due and is_on_station(state, ship.hex, errand):
            return errand
    return None


def orders_in_words(state: State, ship: Ship) -> Text:
    steps = [_in_words(state, errand) for errand in ship.errands] or [say("at anchor")]
    told = steps[0]
    for step in steps[1:]:
        told = say("{first}, then {second}", first=told, second=step)
    return told


def _in_words(state: State, errand: Errand) -> Text:
    where = land.place(state, errand.hex)
    match errand.kind:
        case "sail":
            what = say("sail to {place}", place=where)
        case "patrol":
            what = say("patrol from {place} to {end}", place=where, end=errand.beat[-1])
        case "blockade":
            what = say("blockade {place}", place=where)
        case "raid":
            prey = realms.name(state, errand.prey) if errand.prey in state.realms else ""
            what = say("raid the trade of {realm} at {place}", realm=prey, place=where)
    week = errand.starts - state.moment(0)
    is_later = week > max(1, state.week)
    return say("{what} from week {week}", what=what, week=week) if is_later else what
