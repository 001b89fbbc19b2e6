"""Guarding the realm's own centres, and bringing stray troops home."""

from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.marching.orders import SallyOut
from fiefdom.rules.eden.state import Centre, Unit
from fiefdom.rules.eden.steward import columns, fleet, strength
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk


def _guard(desk: Desk, centre: Centre) -> int:
    """What a Despot must keep there (E-REALM-16). Others guard only the capital, and only in war."""
    is_exposed = centre.hex == desk.capital and desk.realm.wars
    is_needed = is_exposed or desk.realm.government == "despot"
    return desk.tables.sizes[centre.size].guard if is_needed else 0


def guards_needed(desk: Desk) -> int:
    return sum(_guard(desk, centre) for centre in desk.centres)


def invaded(desk: Desk) -> list[Centre]:
    return [centre for centre in desk.centres if troops.strangers(desk.state, desk.id, centre.hex)]


def is_invaded(desk: Desk) -> bool:
    return bool(invaded(desk))


def _pick(units: list[Unit], count: int, *, known: bool, desk: Desk) -> list[Unit]:
    """The newest units outside formations, and Scouts last."""
    bands = columns.bands(u for u in units if not known or u.id in desk.view.units)
    bands.sort(key=lambda b: (len(b), b[0].design.subtype == "scout", -b[0].raised))
    picked: list[Unit] = []
    for band in bands:
        picked += band if len(picked) < count else []
    return picked


def post_guards(desk: Desk) -> list[Unit]:
    """It returns those that are at their posts already, which have no orders yet."""
    posted: list[Unit] = []
    lacking: dict[str, int] = {}
    for centre in desk.centres:
        guards = _pick(desk.free(centre.hex), _guard(desk, centre), known=False, desk=desk)
        desk.engage(guards)
        posted += guards
        lacking[centre.hex] = _guard(desk, centre) - len(guards)
    for hex, count in lacking.items():
        if count <= 0 or troops.strangers(desk.state, desk.id, hex):
            continue
        stacks = columns.by_hex(desk.free())
        for source in sorted(stacks, key=lambda source: land.distance(desk.state, source, hex)):
            party = _pick(stacks[source], count, known=True, desk=desk)
            if party and fleet.send(desk, party, hex):
                break
    return posted


def relieve(desk: Desk) -> None:
    """Attacks the strangers in its provinces where it has the odds, the capital's first."""
    state, tables = desk.state, desk.tables
    for centre in invaded(desk):
        needed = strength.against(state, tables, desk.id, centre.hex) * HABITS.field_odds
        inside = troops.stationed(state, desk.id, centre.hex)
        if strength.of(inside, tables) >= needed:
            desk.give(SallyOut(troops=columns.named(desk, inside)))
            desk.engage(inside)
            continue
        columns.hold(desk, desk.free(centre.hex))
        host = columns.strongest(desk)
        if party := columns.detach(desk, host, needed * HABITS.field_odds):
            fleet.send(desk, party, centre.hex)
        elif strength.of(host, tables) >= needed:
            fleet.send(desk, host, centre.hex)


def stand_down(desk: Desk, posted: list[Unit]) -> None:
    """Those with no other part gather at the capital, a few stacks a season, and take shelter."""
    state, home = desk.state, desk.capital
    stacks = columns.by_hex(desk.free())
    away = sorted(stacks.keys() - {home}, key=lambda h: (land.ruler(state, h) == desk.id, h))
    then: columns.Sequel = ("fortify",) if state.centres[home].is_garrisoned else ()
    for hex in away[: HABITS.marches_home] if not troops.strangers(state, desk.id, home) else ():
        fleet.send(desk, stacks[hex], home, then)
    for stack in columns.by_hex(
        [*desk.free(), *(u for u in posted if not u.tasks or _is_stale(desk, u))]
    ).values():
        columns.hold(desk, stack)


def _is_stale(desk: Desk, unit: Unit) -> bool:
    """Whether its tasks are left from an earlier season."""
    return unit.tasks[0].starts < desk.state.now
