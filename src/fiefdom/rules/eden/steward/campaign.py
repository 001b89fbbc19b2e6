"""Carrying a war to the enemy."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.espionage.missions import DisruptTrade, Spy
from fiefdom.rules.eden.marching.orders import AssaultCentre, BesiegeCentre, ScoutArea
from fiefdom.rules.eden.marching.sequels import OnArrival
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Centre, State, Unit
from fiefdom.rules.eden.steward import columns, fleet, strength
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.tables import Tables

_TRIED = 3


def can_storm(state: State, tables: Tables, units: list[Unit], centre: Centre) -> bool:
    walls = (shelter.defense_of(fort, tables) for fort in state.forts.get(centre.hex, ()))
    odds = HABITS.storming_odds + HABITS.wall_odds * max(walls, default=0)
    defenders = strength.of_defenders(state, tables, units[0].owner, centre)
    return strength.of(units, tables) >= odds * defenders


def _host(desk: Desk, foes: list[str]) -> list[Unit]:
    """The strongest free stack or, if it is at home, as much of it as the war needs."""
    stack = columns.strongest(desk)
    if not stack or stack[0].hex != desk.capital:
        return stack
    armies = sum(strength.of_army(desk.state, desk.tables, desk.id, foe) for foe in foes)
    return columns.detach(desk, stack, HABITS.host * max(armies, HABITS.escort)) or stack


def _objectives(desk: Desk, host: list[Unit], foes: list[str]) -> list[Centre]:
    """The enemy centres before which the host could stand: the most for the least blood first."""
    state, tables = desk.state, desk.tables
    own, appeal = strength.of(host, tables), dict[Hex, float]()
    for centre in (centre for foe in foes for centre in state.provinces.of(foe) if host):
        defenders = strength.of_defenders(state, tables, desk.id, centre)
        distance = land.distance(state, host[0].hex, centre.hex)
        if own >= HABITS.field_odds * defenders and distance <= HABITS.horizon:
            cost = (1 + defenders) * (1 + distance)
            appeal[centre.hex] = strength.fertility(state, tables, centre) / cost
    return [state.centres[hex] for hex in sorted(appeal, key=lambda hex: -appeal[hex])[:_TRIED]]


def is_within_reach(desk: Desk, foe: str) -> bool:
    """Whether the army could strike at that realm now, on foot or with the ships that it has."""
    host = _host(desk, [foe])
    return any(
        not fleet.is_better_by_sea(desk, host, centre.hex) or fleet.ferry_for(desk, host)
        for centre in _objectives(desk, host, [foe])[:1]
    )


def prepare(desk: Desk, foes: list[str]) -> None:
    """Gets the ships for a crossing, if the way to the enemy lies over the sea."""
    host = _host(desk, foes)
    for centre in _objectives(desk, host, foes)[:1]:
        if fleet.is_better_by_sea(desk, host, centre.hex):
            fleet.provide_for(desk, host)


def attack(desk: Desk) -> None:
    """Stacks that stand before an enemy centre press on. The strongest of the rest sets out."""
    foes = desk.foes
    for hex, stack in columns.by_hex(desk.free()).items():
        if land.ruler(desk.state, hex) in foes and not all(unit.hidden for unit in stack):
            _press(desk, stack, desk.state.centres[hex])
    host = _host(desk, foes)
    for centre in _objectives(desk, host, foes):
        is_easy = can_storm(desk.state, desk.tables, host, centre)
        if not is_easy and len(host) < desk.tables.sizes[centre.size].guard:
            continue
        is_open = is_easy and not centre.is_garrisoned
        then: columns.Sequel = ("assault" if is_open else "siege", "plunder")
        is_reinforcing = bool(troops.stationed(desk.state, desk.id, centre.hex))
        if fleet.send(desk, host, centre.hex, then[:1] if is_reinforcing else then):
            return


def _press(desk: Desk, stack: list[Unit], centre: Centre) -> None:
    state, tables, who = desk.state, desk.tables, columns.named(desk, stack)
    defenders = strength.against(state, tables, desk.id, centre.hex)
    if strength.of(stack, tables) < defenders:
        return
    kind = AssaultCentre if can_storm(state, tables, stack, centre) else BesiegeCentre
    if desk.give(kind(troops=who, then=(OnArrival("plunder"),))):
        desk.engage(stack)


def gather_news(desk: Desk) -> None:
    """A Scout watches the first enemy's capital. Agents do what it cannot, and harm if they can."""
    state, agents = desk.state, desk.tables.espionage
    for seat in filter(None, (state.realms[foe].capital for foe in desk.foes[:1])):
        is_watched = bool(troops.stationed(state, desk.id, seat))
        scouts = [u for u in desk.free() if u.design.subtype == "scout" and not u.formation]
        for scout in (unit for unit in scouts[:1] if desk.is_seasoned(unit)):
            who = columns.named(desk, [scout])
            is_near = land.distance(state, scout.hex, seat) <= HABITS.horizon
            can_go = is_near and desk.journey([scout], seat)
            if scout.hex == seat or (can_go and desk.give(ScoutArea(hex=seat, troops=who))):
                desk.engage([scout])
                is_watched = True
        if is_watched or strength.report_on(state, desk.id, seat):
            if desk.can_indulge(agents.disruption_price) and seat not in state.sieges:
                desk.give(DisruptTrade(seat))
        elif desk.can_indulge(agents.spy_price):
            desk.give(Spy(seat))
