"""Guarding the realm's own centres, and bringing stray troops home."""

from collections import Counter
from collections.abc import Iterable

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.marching.orders import SallyOut
from fiefdom.rules.eden.state import Centre, Unit
from fiefdom.rules.eden.steward import columns, fleet, strength
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk


def _guard(desk: Desk, centre: Centre) -> int:
    """What a Despot must keep there (E-REALM-16). Others guard only the capital, in war."""
    is_exposed = centre.hex == desk.capital and desk.realm.wars
    is_needed = is_exposed or desk.realm.government == "despot"
    return desk.tables.sizes[centre.size].guard if is_needed else 0


def guards_needed(desk: Desk) -> int:
    return sum(_guard(desk, centre) for centre in desk.centres)


def _pick(units: Iterable[Unit], count: int) -> list[Unit]:
    """The newest units outside formations, and Scouts last."""
    bands = columns.bands(units)[::-1]
    bands.sort(key=lambda band: (len(band), band[0].design.subtype == "scout"))
    picked: list[Unit] = []
    for band in bands:
        if len(picked) >= count:
            break
        picked += band
    return picked


def post_guards(desk: Desk) -> None:
    lacking: dict[Hex, int] = {}
    posted = Counter([unit.hex for unit in desk.kept.values()])
    for centre in desk.centres:
        needed = _guard(desk, centre) - posted[centre.hex]
        guards = _pick(desk.free(centre.hex), needed) if needed > 0 else []
        desk.keep(guards)
        lacking[centre.hex] = needed - len(guards)
    for hex, count in lacking.items():
        if count <= 0 or hex in desk.contested:
            continue
        stacks = columns.by_hex(filter(desk.is_seasoned, desk.free()))
        for source in sorted(stacks, key=lambda source: land.distance(desk.state, source, hex)):
            if fleet.send(desk, _pick(stacks[source], count), hex):
                break


def _shelter(desk: Desk, hex: Hex) -> columns.Sequel:
    return ("fortify",) if desk.state.centres[hex].is_garrisoned else ()


def relieve(desk: Desk) -> None:
    """Attacks the strangers in its provinces where it has the odds, the capital's first."""
    state, tables = desk.state, desk.tables
    for hex in desk.invaded:
        needed = strength.against(state, tables, desk.id, hex) * HABITS.field_odds
        inside = troops.stationed(state, desk.id, hex)
        desk.keep(desk.free(hex))
        if inside and strength.of(inside, tables) >= needed:
            then = columns.on_arrival(_shelter(desk, hex))
            if desk.give(SallyOut(troops=columns.named(desk, inside), then=then)):
                desk.engage(inside)
            continue
        host = columns.strongest(desk)
        if strength.of(host, tables) >= needed > 0:
            fleet.send(desk, columns.detach(desk, host, needed * HABITS.field_odds) or host, hex)


def stand_down(desk: Desk) -> None:
    """Those with no other part gather at the capital, a few stacks a season, and take shelter."""
    state, home = desk.state, desk.capital
    stacks = columns.by_hex(desk.free())
    away = sorted(stacks.keys() - {home}, key=lambda h: (land.ruler(state, h) == desk.id, h))
    if home not in desk.contested:
        for hex in away[: HABITS.marches_home]:
            fleet.send(desk, stacks[hex], home, _shelter(desk, home))
    for stack in columns.by_hex([*desk.free(), *desk.kept.values()]).values():
        columns.hold(desk, stack)
