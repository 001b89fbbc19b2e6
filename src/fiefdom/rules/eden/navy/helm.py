"""Giving ships their errands."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import plural, say
from fiefdom.rules.eden.council import Season, notes
from fiefdom.rules.eden.navy import ships, waters
from fiefdom.rules.eden.navy.records import Errand, Ship


class _Hailed(Struct):
    ships: set[str] = set()


def call_up(season: Season, realm: str, vessels: Iterable[str], rule: str) -> list[Ship]:
    state = season.state
    chosen = ships.select(state, realm, vessels, rule)
    for ship in chosen:
        if ship.fleet and any(s not in chosen for s in ships.named(state, realm, ship.fleet)):
            whole = "{ship} belongs to {fleet}, which acts as one. Give it the order instead."
            raise Refusal(say(whole, ship=ship.name, fleet=ships.called(state, ship)), "E-NAV-01")
    return chosen


def _queued(season: Season, ship: Ship) -> list[Errand]:
    return ship.errands if ship.id in notes(season, _Hailed).ships else []


def bound_for(season: Season, ship: Ship) -> Hex:
    """Where the earlier orders of this post leave it."""
    return next((errand.hex for errand in reversed(_queued(season, ship))), ship.hex)


def plot(season: Season, chosen: Sequence[Ship], *stops: Hex) -> None:
    """Refuses a course that no water allows, and tells the receipt how long it is."""
    state = season.state
    race = state.realms[chosen[0].owner].race
    for start in sorted({bound_for(season, ship) for ship in chosen}):
        for here, there in zip((start, *stops), stops, strict=False):
            if len(way := waters.required_route(state, here, there)) > 1:
                hexes = plural("{n} hex", "{n} hexes", len(way) - 1)
                weeks = plural("{n} week", "{n} weeks", waters.weeks(season.tables, race, way))
                leg = "{hexes} to {end} in {weeks}"
                season.remark(say(leg, hexes=hexes, end=there, weeks=weeks))


def assign(season: Season, ship: Ship, errands: Iterable[Errand], week: int) -> None:
    """The first order of a post replaces what it had left to do, and later ones queue up."""
    starts = season.state.moment(week)
    # A station never ends by itself, so one that this order would not relieve gives way to it.
    kept = [e for e in _queued(season, ship) if e.kind == "sail" or e.starts < starts]
    ship.errands = [*kept, *(structs.replace(e, starts=starts) for e in errands)]
    notes(season, _Hailed).ships.add(ship.id)


def listen_afresh(season: Season) -> None:
    notes(season, _Hailed).ships.clear()
