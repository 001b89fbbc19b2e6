"""The works that earn nothing: walls, stores and guilds, valued as the temperament values them."""

from collections.abc import Iterator

from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.improving import BuyUtility
from fiefdom.rules.eden.building.public_works import BuildFortification, RepairFortification
from fiefdom.rules.eden.building.settling import GarrisonCentre
from fiefdom.rules.eden.state import Centre
from fiefdom.rules.eden.steward import prospects, strength
from fiefdom.rules.eden.steward.character import temper_of
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.steward.prospects import Prospect

_ALARM = {"war": 4, "warlike neighbour": 2, "calm": 1}
_NEAREST = 2


def of_safety(desk: Desk) -> Iterator[Prospect]:
    state, temperament = desk.state, desk.temperament
    seat = state.centres[desk.capital]
    if realms.is_sacked(state, seat):
        return
    at_stake = strength.fertility(state, desk.tables, seat) * temperament.caution * _alarm(desk)
    yield from _walls(desk, seat, at_stake)
    if not any(centre.is_garrisoned for centre in desk.centres):
        yield from _barracks(desk)
    if not seat.is_camp:
        yield from _stores(desk, seat, at_stake)
        for kind in temperament.guilds:
            yield from prospects.guild(desk, seat, kind, desk.accounts.income * temperament.piety)


def _alarm(desk: Desk) -> int:
    nearest = (desk.state.realms[id] for id in desk.horizon.neighbours[:_NEAREST])
    is_uneasy = any(temper_of(realm) == "warlord" for realm in nearest)
    return _ALARM["war" if desk.realm.wars else "warlike neighbour" if is_uneasy else "calm"]


def _walls(desk: Desk, centre: Centre, at_stake: float) -> Iterator[Prospect]:
    """A wall is worth what it adds to the best that stands, as a share of the best there is."""
    tables, standing = desk.tables, desk.state.forts.get(centre.hex, [])
    rows = tables.fortifications
    best = max((rows[fort.kind].defense for fort in standing), default=0)
    point = at_stake / max(1, *(row.defense for row in rows.values()))
    for kind, row in rows.items():
        if row.defense > best and (not row.needs or land.is_at_least(centre, row.needs)):
            gain = point * (row.defense - best) - row.upkeep
            yield Prospect(BuildFortification(kind, centre.hex), row.price, gain)
    for fort in standing:
        if fort.owner == desk.id and (fort.wounds or fort.breaches):
            price = prices.repair(tables, fort.kind).total
            yield Prospect(RepairFortification(fort.kind, centre.hex), price, at_stake)


def _stores(desk: Desk, centre: Centre, at_stake: float) -> Iterator[Prospect]:
    for key, row in desk.tables.utilities.items():
        is_lacking = row.supplies and key not in desk.state.works[centre.hex].utilities
        if is_lacking and desk.realm.wars:
            yield Prospect(BuyUtility(key, centre.hex), row.price, at_stake / 2 - row.upkeep)


def _barracks(desk: Desk) -> Iterator[Prospect]:
    """With no garrison anywhere, a realm can raise no troops at all."""
    worth = desk.accounts.income * desk.temperament.war_army
    for centre in desk.centres:
        yield Prospect(
            GarrisonCentre(centre.hex), prices.garrison(desk.tables, centre.size).total, worth
        )
