"""The price of each Realm action (E-R-04, E-R-05). All of it works on a view."""

from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, Term, at_least, percent, plus, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import improvements, land
from fiefdom.rules.eden.council import price_of, surcharges
from fiefdom.rules.eden.economy import bills
from fiefdom.rules.eden.economy.production import percentage
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import Centre, Guild, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import (
    CAMP_SIZES,
    FIXED_SIZES,
    Civilisation,
    Government,
    GuildKind,
    Size,
    title,
)

_PRICE = say("Price")


def next_size(size: Size) -> Size | None:
    ladder = CAMP_SIZES if size in CAMP_SIZES else FIXED_SIZES
    return None if size == ladder[-1] else ladder[ladder.index(size) + 1]


@remembered
def founding(tables: Tables, civilisation: Civilisation) -> Sum:
    """Of a Thorpe or, for nomads, a small camp (E-RLM-11, E-SUP-03)."""
    if civilisation == "nomadic":
        return price_of(_PRICE, plus(tables.building.camp, title(CAMP_SIZES[0])))
    thorpe = plus(tables.building.thorpe, title(FIXED_SIZES[0]))
    return price_of(_PRICE, thorpe, _for_small_centres(tables, civilisation))


def _for_small_centres(tables: Tables, civilisation: Civilisation) -> Term:
    return times(tables.civilisations[civilisation].small_centres, title(civilisation))


@remembered
def upgrade_from(
    tables: Tables,
    size: Size,
    civilisation: Civilisation,
    government: Government,
    *,
    church: bool,
    port: bool,
    garrison: bool,
    settlers: bool = False,
    factors: tuple[tuple[int, str], ...] = (),
    ruins: bool = False,
) -> Sum:
    """By the present size (E-RLM-16, E-R-06)."""
    percentages: list[tuple[int, Words]] = [
        (tables.governments[government].upgrades, title(government)),
        (church * tables.building.church, say("church")),
        (settlers * tables.building.settlers, say("settlers")),
        *bills.burdens(tables, size, civilisation, garrison=garrison, port=port),
    ]
    doubled = [] if bills.is_large(size) else [_for_small_centres(tables, civilisation)]
    listed = plus(tables.sizes[size].upgrade, title(size))
    return price_of(
        _PRICE,
        listed,
        *surcharges(tables, percentages),
        *doubled,
        *(times(factor, cause) for factor, cause in factors),
        times(tables.building.ruins if ruins else 1, say("built on ruins")),
    )


def upgrade(state: State, tables: Tables, centre: Centre) -> Sum:
    realm, works = state.realms[centre.owner], state.works[centre.hex]
    return upgrade_from(
        tables,
        centre.size,
        realm.civilisation,
        realm.government,
        church=improvements.guild_level(state, tables, centre.hex, "church") > 0,
        port=centre.port,
        garrison=centre.garrison,
        settlers=works.dates.get("settlers") == state.turn,
        factors=tuple([(each.upgrade_factor, each.cause) for each in works.influences]),
        ruins=is_rebuilding(state, tables, centre),
    )


def is_rebuilding(state: State, tables: Tables, centre: Centre) -> bool:
    """On the site of a razed centre whose size it has not yet regained (E-R-39)."""
    razed = state.ruins.get(centre.hex)
    if razed is None or tables.options.lasting_ruins:
        return razed is not None
    return land.multiplier(centre.size, tables) < land.multiplier(razed, tables)


@remembered
def garrison(tables: Tables, size: Size) -> Sum:
    """A Metropolis has no upgrade price, so it goes by the size before (E-RLM-12, E-R-13)."""
    listed = tables.sizes[size if next_size(size) else FIXED_SIZES[-2]].upgrade
    share = times(tables.building.garrison, say("for a garrison"))
    return price_of(_PRICE, plus(listed, say("listed upgrade price")), share)


def port(state: State, tables: Tables, centre: Centre) -> Sum:
    """E-RLM-03, E-R-07."""
    return _port(tables, centre.size, is_aquatic=land.terrain_in_use(state, centre) == "aquatic")


@remembered
def _port(tables: Tables, size: Size, *, is_aquatic: bool) -> Sum:
    row, squared = tables.building.port, say("M squared for a {size}", size=title(size))
    return price_of(
        _PRICE,
        plus(row.price, say("port")),
        times(land.multiplier(size, tables) ** 2, squared),
        times(row.aquatic if is_aquatic else 1, say("Aquatic")),
    )


def road(state: State, tables: Tables, realm: str, hex: Hex) -> Sum:
    """A highway costs the same again (E-RLM-07, E-RLM-10)."""
    return _road(tables, state.realms[realm].race, land.terrain(state, hex))


@remembered
def _road(tables: Tables, race: str, terrain: str) -> Sum:
    row, value = tables.building.road, tables.races[race][terrain]
    why = say("({ease} less {v} for {terrain})", ease=row.ease, v=value, terrain=title(terrain))
    terms = plus(row.price, say("road")), times(row.ease - value, why)
    return price_of(_PRICE, *terms, at_least(row.least, say("RP")))


def fortification(tables: Tables, kind: str) -> Sum:
    return price_of(_PRICE, plus(tables.fortifications[kind].price, title(kind)))


def repair(tables: Tables, kind: str) -> Sum:
    share = times(tables.building.repair, say("for a repair"))
    return price_of(_PRICE, *fortification(tables, kind).terms, share)


@remembered
def guild(
    tables: Tables, civilisation: Civilisation, kind: GuildKind, level: int, *, sanctuary: bool
) -> Sum:
    """Of the step up to that level; level 1 is its purchase (E-SUP-07)."""
    cost, before = (improvements.base_cost(kind, n, tables) for n in (level, level - 1))
    druids = tables.civilisations[civilisation].druids if kind == "druids" else 1
    return price_of(
        _PRICE,
        plus(cost, say("at level {n}", n=level)),
        plus(-before, say("at level {n}", n=level - 1)),
        percent(sanctuary * tables.building.sanctuary.surcharge, say("Sanctuary")),
        times(druids, title(civilisation)),
    )


def sanctuary(tables: Tables, church: Guild) -> Sum:
    """The surcharge that it would have paid, had it been one from the start (E-IMP-05)."""
    cost = improvements.base_cost("church", church.level, tables)
    share = percentage(tables.building.sanctuary.surcharge, say("for a Sanctuary"))
    return price_of(_PRICE, plus(cost, say("at level {n}", n=church.level)), share)


@remembered
def asset(tables: Tables, kind: str, step: int) -> Sum:
    each = plus(tables.assets[kind].price, title(kind))
    return price_of(_PRICE, each, times(step, say("for step {n}", n=step)))


def utility(tables: Tables, kind: str) -> Sum:
    return price_of(_PRICE, plus(tables.utilities[kind].price, title(kind)))


def trade_fair(tables: Tables) -> Sum:
    return price_of(_PRICE, plus(tables.building.fair.price, say("trade fair")))
