"""The works that earn nothing: walls, stores and guilds, valued as the temperament values them."""

from collections.abc import Iterator

from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.improving import BuyUtility
from fiefdom.rules.eden.building.public_works import BuildFortification, RepairFortification
from fiefdom.rules.eden.building.settling import GarrisonCentre
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Centre, Fort
from fiefdom.rules.eden.steward import prospects
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.steward.prospects import Prospect


def of_safety(desk: Desk) -> Iterator[Prospect]:
    state, temperament = desk.state, desk.temperament
    seat = state.centres[desk.capital]
    if realms.is_sacked(state, seat):
        return
    is_phoney = desk.danger == "war" and not desk.is_hard_pressed
    alarm = HABITS.alarm["calm" if is_phoney else desk.danger]
    at_stake = desk.accounts.income * temperament.caution * alarm
    yield from _walls(desk, seat, at_stake)
    if not any(centre.is_garrisoned for centre in desk.centres):
        yield from _barracks(desk)
    if not seat.is_camp:
        yield from _stores(desk, seat, at_stake)
        for kind in temperament.guilds:
            is_first = kind not in state.works[seat.hex].guilds
            worth = desk.accounts.income * temperament.piety * (alarm if is_first else 1)
            yield from prospects.guild(desk, seat, kind, worth)


def _walls(desk: Desk, centre: Centre, at_stake: float) -> Iterator[Prospect]:
    """A wall is worth the Defense that it adds, over all the troops, to the best that stands."""
    state, tables, hex = desk.state, desk.tables, centre.hex
    rows, standing = tables.fortifications, state.forts.get(hex, [])
    manned = max(1, len(desk.army))
    cover = {
        kind: row.defense
        * min(1, shelter.room_in(state, tables, hex, Fort(kind, desk.id)) / manned)
        for kind, row in rows.items()
    }
    best = max((cover[fort.kind] for fort in standing), default=0)
    point = at_stake / max(1, *(row.defense for row in rows.values()))
    for kind, row in rows.items():
        if cover[kind] > best and (not row.needs or land.is_at_least(centre, row.needs)):
            gain = point * (cover[kind] - best) - row.upkeep
            yield Prospect(BuildFortification(kind, hex), row.price, gain)
    for fort in standing:
        if fort.owner == desk.id and (fort.wounds or fort.breaches):
            price = prices.repair(tables, fort.kind).total
            yield Prospect(RepairFortification(fort.kind, hex), price, point * cover[fort.kind])


def _stores(desk: Desk, centre: Centre, at_stake: float) -> Iterator[Prospect]:
    for key, row in desk.tables.utilities.items():
        is_lacking = row.supplies and key not in desk.state.works[centre.hex].utilities
        if is_lacking and desk.danger != "calm":
            yield Prospect(
                BuyUtility(key, centre.hex), row.price, at_stake * HABITS.stores - row.upkeep
            )


def _barracks(desk: Desk) -> Iterator[Prospect]:
    """With no garrison anywhere, a realm can raise no troops at all."""
    worth = desk.accounts.income * desk.temperament.army["war"]
    for centre in desk.centres:
        yield Prospect(
            GarrisonCentre(centre.hex), prices.garrison(desk.tables, centre.size).total, worth
        )
