"""The works that would make a realm richer, each with its price and its yield."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from msgspec import Struct, structs

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import improvements, land, realms
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.improving import (
    BuyAsset,
    BuyGuild,
    BuyUtility,
    HoldTradeFair,
    ImproveGuild,
    has_water,
)
from fiefdom.rules.eden.building.projects import RealmAction
from fiefdom.rules.eden.building.public_works import suits_a_port
from fiefdom.rules.eden.building.settling import BuildThorpe, PitchCamp, UpgradeCentre
from fiefdom.rules.eden.economy import bills
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import Centre
from fiefdom.rules.eden.steward import strength
from fiefdom.rules.eden.steward.character import CHARACTER
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES, YEAR, GuildKind, Size

_FORESIGHT = 2
"""The provinces over which it spreads a step up in the government's share."""


class Prospect(Struct, frozen=True, gc=False):
    """`gain` comes every season, and `windfall` once. If it is only the first step, the gain
    needs so many `seasons` of work and `further` RP."""

    deed: RealmAction
    price: int
    gain: float
    windfall: float = 0
    seasons: int = 1
    further: int = 0

    def profit(self, patience: int, *, is_slow: bool) -> float:
        """For each season of work. A slow realm takes two over a full-season action (E-R-23)."""
        seasons = self.seasons * (2 if is_slow and self.deed.length == "full" else 1)
        earned = self.gain * (patience - seasons + 1) + self.windfall
        return (earned - self.price - self.further) / seasons

    def order(self, desk: Desk) -> RealmAction:
        """Only public works are worth a word to the newspaper."""
        is_public = self.deed.length == "full"
        return structs.replace(self.deed, quote=desk.quote("building")) if is_public else self.deed


class _Rung(NamedTuple):
    """A size that a centre could reach for `further` RP, and roughly its accounts then."""

    further: int
    produced: float
    upkeep: int

    def net(self, kept: float) -> float:
        return self.produced * kept - self.upkeep


def of_growth(desk: Desk) -> Iterator[Prospect]:
    state = desk.state
    kept = 1 - _government_share(desk, len(desk.centres))
    yield from _foundings(desk)
    for centre in desk.centres:
        if realms.is_sacked(state, centre) or centre.hex in desk.contested:
            continue
        point = strength.fertility(state, desk.tables, centre) * kept / 100
        yield from _upgrade(desk, centre, kept)
        if centre.is_camp:
            yield from _circle(desk, centre, point)
        else:
            yield from _improvements(desk, centre, point)


def _government_share(desk: Desk, provinces: int) -> float:
    if desk.tables.options.flat_government_upkeep:
        return 0
    return bills.government_rate(desk.tables, desk.realm.government, provinces) / 100


# Centres


def site_value(desk: Desk, hex: Hex) -> tuple[int, bool]:
    """V, and whether that is by counting the hex as Aquatic."""
    values = desk.tables.races[desk.realm.race]
    dry = values[desk.state.land[hex].terrain]
    wet = 0 if desk.realm.civilisation == "nomadic" else values.get("aquatic", 0)
    is_aquatic = wet > dry and land.is_shore(desk.state, hex)
    return (wet if is_aquatic else dry), is_aquatic


def open_sites(desk: Desk) -> list[Hex]:
    """Where it could settle now. Only nomads look beyond their borders."""
    state, sites = desk.state, desk.court.explored.keys() - desk.state.centres.keys()
    if desk.realm.civilisation != "nomadic":
        sites.intersection_update(desk.borders)
    return sorted(hex for hex in sites - desk.contested if not land.is_ocean(state, hex))


def best_site(desk: Desk) -> Hex | None:
    """Of those that are equally good, one that suits a port."""
    values = {hex: site_value(desk, hex)[0] for hex in open_sites(desk)}
    top = max(values.values(), default=0)
    best = [hex for hex in values if values[hex] == top]
    return next((hex for hex in best if suits_a_port(desk.state, hex)), min(best, default=None))


def _foundings(desk: Desk) -> Iterator[Prospect]:
    """A new province raises the government's share of all the others too."""
    count, is_nomad = len(desk.centres), desk.realm.civilisation == "nomadic"
    rise = _government_share(desk, count + _FORESIGHT) - _government_share(desk, count)
    burden = rise / _FORESIGHT * strength.wealth(desk.state, desk.tables, desk.id)
    price = prices.founding(desk.tables, desk.realm.civilisation).total
    if hex := best_site(desk):
        aquatic, size = site_value(desk, hex)[1], (CAMP_SIZES if is_nomad else FIXED_SIZES)[0]
        new = Centre(hex, desk.id, "", size, desk.realm.race, aquatic=aquatic)
        deed = (PitchCamp if is_nomad else BuildThorpe)(hex, aquatic=aquatic)
        yield from _growth(desk, deed, price, new, burden, 1 - _government_share(desk, count + 1))


def _upgrade(desk: Desk, centre: Centre, kept: float) -> Iterator[Prospect]:
    if not (size := prices.next_size(centre.size)):
        return
    price = prices.upgrade(desk.state, desk.tables, centre).total
    grown, forgone = structs.replace(centre, size=size), _ladder_for(desk, centre)[0].net(kept)
    yield from _growth(desk, UpgradeCentre(centre.hex), price, grown, forgone, kept)
    is_near = price <= desk.spare + desk.accounts.net
    if is_near and not centre.is_camp and "church" not in desk.state.works[centre.hex].guilds:
        saved = price * -desk.tables.building.church / 100
        yield from guild(desk, centre, "church", 0, windfall=saved)


def _growth(
    desk: Desk, deed: RealmAction, price: int, centre: Centre, forgone: float, kept: float
) -> Iterator[Prospect]:
    """The deed as a step toward each size that the realm could go on to pay for."""
    spare, coming = desk.spare, desk.accounts.net
    for seasons, rung in enumerate(_ladder_for(desk, centre), 1):
        if rung.further and price + rung.further > spare + coming * seasons:
            return
        yield Prospect(deed, price, rung.net(kept) - forgone, 0, seasons, rung.further)


def _ladder_for(desk: Desk, centre: Centre) -> tuple[_Rung, ...]:
    tables, realm = desk.tables, desk.realm
    bonus = tables.civilisations[realm.civilisation].production
    bonus += tables.governments[realm.government].production
    return _ladder(tables, centre.size, centre.race, land.terrain_in_use(desk.state, centre), bonus)


@remembered
def _ladder(tables: Tables, size: Size, race: str, terrain: str, bonus: int) -> tuple[_Rung, ...]:
    """From that size to the largest."""
    row, grown = tables.sizes[size], prices.next_size(size)
    produced = strength.yield_of(tables, size, race, terrain) * (1 + bonus / 100)
    above = _ladder(tables, grown, race, terrain, bonus) if grown else ()
    dearer = (rung._replace(further=rung.further + row.upgrade) for rung in above)
    return _Rung(0, produced, row.upkeep), *dearer


# Improvements. A `point` is what one per cent of the province's production leaves the realm.


def guild(
    desk: Desk, centre: Centre, kind: GuildKind, gain: float, windfall: float = 0
) -> Iterator[Prospect]:
    """Its next level, if the centre allows one. Each is worth less than the last."""
    tables, had = desk.tables, desk.state.works[centre.hex].guilds.get(kind)
    level = had.level + 1 if had else 1
    if level > improvements.highest_level(centre, kind, tables):
        return
    domains = CHARACTER.domains[desk.realm.alignment] if kind == "church" else (None, None)
    deed = ImproveGuild(kind, centre.hex) if had else BuyGuild(kind, centre.hex, *domains)
    is_holy = bool(had and had.sanctuary)
    price = prices.guild(tables, desk.realm.civilisation, kind, level, sanctuary=is_holy).total
    upkeep = price * tables.economy.guild_upkeep / 100
    yield Prospect(deed, price, gain / sqrt(level) - upkeep, windfall)


def _circle(desk: Desk, camp: Centre, point: float) -> Iterator[Prospect]:
    if "druids" not in desk.state.works[camp.hex].guilds:
        yield from guild(desk, camp, "druids", point * desk.tables.economy.druids)


def _improvements(desk: Desk, centre: Centre, point: float) -> Iterator[Prospect]:
    state, tables, hex = desk.state, desk.tables, centre.hex
    works, terrain = state.works[hex], land.terrain_in_use(state, centre)
    for key, asset in tables.assets.items():
        step = works.assets.get(key, 0) + 1
        if terrain in asset.terrains and step <= asset.steps and has_water(state, tables, hex):
            gain = point * asset.production - asset.upkeep
            yield Prospect(BuyAsset(key, hex), prices.asset(tables, key, step).total, gain)
    for key, utility in tables.utilities.items():
        if key not in works.utilities and land.is_at_least(centre, utility.needs):
            percent = (centre.port and utility.with_port) or utility.production
            yield Prospect(BuyUtility(key, hex), utility.price, point * percent - utility.upkeep)
    fair = tables.building.fair
    if fair.utility in works.utilities and _is_due_a_fair(desk, centre):
        takings = point * (fair.with_port if centre.port else fair.production)
        yield Prospect(HoldTradeFair(hex), fair.price, 0, takings)


def _is_due_a_fair(desk: Desk, centre: Centre) -> bool:
    last = desk.state.works[centre.hex].dates.get("trade_fair")
    is_town = land.is_at_least(centre, desk.tables.building.fair.needs)
    return is_town and (last is None or desk.state.turn - last >= YEAR)
