"""The steward under arms: what troops to raise, which prize to march on, and the way home."""

from collections.abc import Iterator
from typing import NamedTuple

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.armies import Move, RaiseGuard, Recruit
from fiefdom.rules.crown.conquest import Attack, Capture, Fight, Raid
from fiefdom.rules.crown.phrases import ALL_TROOPS
from fiefdom.rules.crown.state import View
from fiefdom.rules.crown.steward.plan import Plan


class Target(NamedTuple):
    province: str
    owner: str
    order: Order
    prize: int


def raise_troops(plan: Plan, most: int) -> None:
    """Up to strength `most`, and no more than next year's revenue can keep."""
    view, tables, seat = plan.view, plan.tables, plan.seat
    me, armies = view.players[seat], tables.armies
    if me.rank == "commoner":
        return
    coming = sum(muster.regiments for muster in view.musters if muster.owner == seat)
    kept = coming + sum(realm.unit_upkeep(tables, unit) for unit in plan.troops)
    if kept >= most:
        return
    room = min(most, realm.revenue(view, tables, seat).total + plan.ducats // 3) - kept
    if room > 0 and not (me.raised_guard or me.lost_guard or _guard_may_fall(plan)):
        room -= plan.buy(RaiseGuard(), armies.guard_price if me.had_free_guard else 0)
    if room > 0:
        affordable = plan.ducats // max(1, armies.regiment_price)
        if count := min(room, realm.recruits_left(view, tables, seat), affordable):
            plan.buy(Recruit(count), count * armies.regiment_price)


def _guard_may_fall(plan: Plan) -> bool:
    posts = {unit.province for unit in plan.troops if unit.kind == "guard"}
    return any(may_be_fought_over(plan, post) for post in posts)


def campaign(plan: Plan, margin: int, *, far_afield: bool) -> bool:
    """Marches on the best prize within a day that the army outmatches by `margin`."""
    if plan.strength(plan.seat) < margin:
        return False
    options = [
        (target.prize + plan.chance.random(), target, must_march)
        for province in _within_reach(plan, far_afield)
        if plan.forces.whose_turn(province) == plan.seat
        if (targets := list(_targets(plan, province, plan.seat)))
        for strength, must_march in [_gather(plan, province)]
        for target in targets
        if strength - _defence(plan, target) >= margin
    ]
    if not options:
        return False
    _, target, must_march = max(options, key=lambda option: option[0])
    if must_march:
        plan.orders.append(Move(target.province, (ALL_TROOPS,)))
    plan.orders.append(target.order)
    return True


def march_home(plan: Plan) -> None:
    """It names no units, since any of them may fall before the order runs."""
    view, home = plan.view, plan.view.players[plan.seat].home
    away = (unit.province for unit in plan.troops if unit.province != home and not unit.far_afield)
    ways = {camp: realm.route(view, camp, home) for camp in away}
    if [home] in ways.values():
        plan.orders.append(Move(home, (ALL_TROOPS,)))
    plan.orders += [Move(way[0], (ALL_TROOPS,), camp) for camp, way in ways.items() if way[1:]]


def may_be_fought_over(plan: Plan, province: str) -> bool:
    """Whether a seat whose orders run before ours has the turn there, and an enemy to use it on."""
    rival, seats = plan.forces.whose_turn(province), list(plan.view.players)
    if rival is None or seats.index(rival) >= seats.index(plan.seat):
        return False
    return any(_targets(plan, province, rival))


def _within_reach(plan: Plan, far_afield: bool) -> dict[str, None]:
    provinces, camps = plan.view.provinces, dict.fromkeys(unit.province for unit in plan.troops)
    near = (other for camp in camps for other in provinces[camp].neighbours)
    return camps | {id: None for id in near if far_afield or not provinces[id].distant}


def _gather(plan: Plan, province: str) -> tuple[int, bool]:
    """The strength that can be counted on in `province`, and whether any of it must march there."""
    borders = plan.view.provinces[province].neighbours
    camps: dict[str, int] = {}
    for unit in plan.troops:
        arrives = unit.province == province or (unit.province in borders and not unit.far_afield)
        if arrives and not unit.has_attacked:
            camps[unit.province] = camps.get(unit.province, 0) + unit.strength
    free = [camp for camp in camps if not may_be_fought_over(plan, camp)]
    return sum(camps[camp] for camp in free), free != [province]


def _is_enemy(view: View, seat: str, player: str) -> bool:
    own = realm.realm_of(view, seat)
    compatriot = own is not None and realm.realm_of(view, player) == own
    return player != seat and not compatriot and player not in realm.allies(view, seat)


def _targets(plan: Plan, province: str, seat: str) -> Iterator[Target]:
    view = plan.view
    for owner, parcels in view.provinces[province].parcels.items():
        if _is_enemy(view, seat, owner):
            rebel = not view.players[owner].is_power
            yield Target(province, owner, Attack(province, owner), min(parcels, 4) + 2 * rebel)
    for id, site in view.sites.items():
        if site.province == province and _is_enemy(view, seat, site.owner):
            yield Target(province, site.owner, Raid(id), 4 if plan.ducats < 3 else 1)
            if site.parcels and (site.landlord == seat or _is_enemy(view, seat, site.landlord)):
                yield Target(province, site.owner, Capture(id), int(site.revenue) + 1)
    if province == view.players[seat].home:
        for owner in dict.fromkeys(unit.owner for unit in plan.forces.camps[province]):
            if _is_enemy(view, seat, owner):
                yield Target(province, owner, Fight(owner, province), 5)


def _defence(plan: Plan, target: Target) -> int:
    view, king = plan.view, realm.king_over(plan.view, target.owner)
    troops = sum(
        unit.strength
        for unit in plan.forces.camps[target.province]
        if unit.owner == target.owner or (king and realm.king_over(view, unit.owner) == king)
    )
    place = view.provinces[target.province]
    hardship = sum(m.amount for m in place.modifiers if target.owner in m.sparing)
    return troops and troops + place.fortress - hardship
