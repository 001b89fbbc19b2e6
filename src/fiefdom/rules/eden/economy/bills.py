"""What a realm owes each season, and in which order (E-R-09). All of it works on a view."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import improvements, land, realms, troops, worth
from fiefdom.rules.eden.council import price_of, surcharges
from fiefdom.rules.eden.economy.production import percentage
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.navy import shipyard
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.state import Centre, Fort, State, Unit, Works
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import FIXED_SIZES, Civilisation, Government, GuildKind, Size, title

Kind = Literal["centres", "improvements", "government", "units", "ships"]
Forts = list[tuple[Hex, Fort]]

_UPKEEP = say("Upkeep")
_GOVERNMENT_RULES: dict[Government, str] = {
    "despot": "E-UPK-02",
    "warlord": "E-UPK-03",
    "noble": "E-UPK-04",
    "neutral": "E-UPK-05",
    "none": "E-REALM-22",
}


class Improvement(Struct, frozen=True):
    """A guild, asset or utility, by its key in the tables."""

    works: Works
    key: str


class Bill(Struct, frozen=True, gc=False):
    """The government's has no `subject`."""

    kind: Kind
    item: Words
    price: Sum
    rule: str
    subject: Centre | Improvement | Fort | Unit | Ship | None = None


def due(state: State, tables: Tables, realm: str, produced: int, forts: Forts) -> list[Bill]:
    """In the order of payment. `produced` is the realm's province production."""
    centres = realms.centres_of(state, realm)
    units = sorted(state.troops.of(realm), key=lambda unit: (unit.raised, len(unit.id)))
    ships = sorted(state.shipping.of(realm), key=lambda ship: len(ship.id))
    if named := state.courts[realm].pay_first:
        ranks = defaultdict(lambda: len(named), {id: rank for rank, id in enumerate(named)})
        for pieces in (centres, units, ships):
            pieces.sort(key=lambda piece: ranks[piece.id])
        forts = sorted(forts, key=lambda placed: ranks[placed[0]])
    style = state.realms[realm].government
    government = of_government(tables, style, len(centres), produced)
    return [
        *(
            Bill("centres", land.place(state, c.hex), of_centre(state, tables, c), "E-UPK-01", c)
            for c in centres
        ),
        *(bill for centre in centres for bill in _for_improvements(state, tables, centre)),
        *_for_forts(state, tables, forts),
        Bill("government", say("Government"), government, _GOVERNMENT_RULES[style]),
        *[Bill("units", u.name, of_unit(state, tables, u), "E-UPK-06", u) for u in units],
        *(Bill("ships", s.name, shipyard.upkeep(s, tables), "E-NAV-12", s) for s in ships),
    ]


def met_from(funds: int, bills: Iterable[Bill]) -> tuple[list[Bill], list[Bill]]:
    """Those paid and those not. One that is too dear does not stop a cheaper one after it."""
    paid, unpaid = [], []
    for bill in bills:
        if bill.price.total <= funds:
            funds -= bill.price.total
            paid.append(bill)
        else:
            unpaid.append(bill)
    return paid, unpaid


def by_kind(bills: Iterable[Bill]) -> Sum:
    totals: defaultdict[Kind, int] = defaultdict(int)
    for bill in bills:
        totals[bill.kind] += bill.price.total
    return Sum.of(_UPKEEP, *(plus(total, kind) for kind, total in totals.items()))


def forts_by_owner(state: State) -> defaultdict[str, Forts]:
    owned: defaultdict[str, Forts] = defaultdict(list)
    for hex in sorted(state.forts):
        for fort in state.forts[hex]:
            owned[fort.owner].append((hex, fort))
    return owned


# Centres and improvements


def is_large(size: Size) -> bool:
    """Where Barbaric realms begin to pay more, and Civilized ones stop (E-R-06)."""
    return size in FIXED_SIZES[FIXED_SIZES.index("large_town") :]


def burdens(
    tables: Tables, size: Size, civilisation: Civilisation, *, garrison: bool, port: bool
) -> Iterator[tuple[int, Words]]:
    """The percentages on both a centre's upkeep and its upgrade."""
    if garrison and size in FIXED_SIZES:
        yield tables.economy.garrison, say("garrison")
    if port:
        yield tables.economy.port, say("port")
    if is_large(size):
        yield tables.civilisations[civilisation].large_centres, title(civilisation)


def of_centre(state: State, tables: Tables, centre: Centre) -> Sum:
    """E-UPK-01, E-R-21."""
    civilisation, is_sacked = (
        state.realms[centre.owner].civilisation,
        realms.is_sacked(state, centre),
    )
    return _of_size(tables, centre.size, civilisation, centre.garrison, centre.port, is_sacked)


@remembered
def _of_size(
    tables: Tables, size: Size, civilisation: Civilisation, garrison: bool, port: bool, sacked: bool
) -> Sum:
    extras = surcharges(tables, burdens(tables, size, civilisation, garrison=garrison, port=port))
    listed = plus(tables.sizes[size].upkeep, title(size))
    return price_of(_UPKEEP, listed, *extras, times(0 if sacked else 1, say("sacked")))


def _for_improvements(state: State, tables: Tables, centre: Centre) -> Iterator[Bill]:
    works = state.works[centre.hex]

    def bill(key: str, name: str, price: Sum) -> Bill:
        item = _at(state, name, centre.hex)
        return Bill("improvements", item, price, "E-UPK-08", Improvement(works, key))

    for kind, guild in sorted(works.guilds.items()):
        name = improvements.guild_name(kind, guild.level, tables)
        yield bill(kind, name, _of_guild(tables, kind, guild.level))
    for key, steps in sorted(works.assets.items()):
        yield bill(key, title(key), _of_asset(tables, key, steps))
    for key in works.utilities:
        yield bill(key, title(key), Sum(_UPKEEP, tables.utilities[key].upkeep))


@remembered
def _of_guild(tables: Tables, kind: GuildKind, level: int) -> Sum:
    base = plus(improvements.base_cost(kind, level, tables), say("at level {n}", n=level))
    return price_of(_UPKEEP, base, percentage(tables.economy.guild_upkeep, say("upkeep")))


@remembered
def _of_asset(tables: Tables, key: str, steps: int) -> Sum:
    each = plus(tables.assets[key].upkeep, say("a step"))
    return price_of(_UPKEEP, each, times(steps, say("steps")))


def _for_forts(state: State, tables: Tables, forts: Forts) -> Iterator[Bill]:
    for hex, fort in forts:
        price = Sum(_UPKEEP, tables.fortifications[fort.kind].upkeep)
        yield Bill("improvements", _at(state, title(fort.kind), hex), price, "E-SUP-11", fort)


def _at(state: State, what: str, hex: Hex) -> Text:
    return say("{what} at {place}", what=what, place=land.place(state, hex))


# Government


@remembered
def government_rate(tables: Tables, style: Government, provinces: int) -> int:
    """E-UPK-02 to E-UPK-05, E-R-02."""
    if tables.options.swap_noble_and_neutral and style in ("noble", "neutral"):
        style = "neutral" if style == "noble" else "noble"
    row = tables.governments[style]
    further = provinces - len(row.upkeep)
    if further <= 0:
        return row.upkeep[max(provinces, 1) - 1]
    return max(row.upkeep[-1], min(row.most, row.upkeep[-1] + further * row.further))


@remembered
def of_government(tables: Tables, style: Government, provinces: int, produced: int) -> Sum:
    """E-R-01."""
    rate = government_rate(tables, style, provinces)
    why = say("{style} with {n} provinces", style=title(style), n=provinces)
    if tables.options.flat_government_upkeep or not rate:
        return price_of(_UPKEEP, plus(rate, why))
    share = percentage(rate, say("for {why}", why=why))
    return price_of(_UPKEEP, plus(produced, say("produced")), share)


# Units


def of_unit(state: State, tables: Tables, unit: Unit) -> Sum:
    """A Scout forages in an Explored or Wild hex (E-UNIT-26)."""
    is_afield = unit.hex not in state.centres and not unit.aboard
    return worth.upkeep(
        unit.design,
        tables,
        state.realms[unit.owner].civilisation,
        fortified=unit.fortified,
        foraging=is_afield and troops.is_scout(state, unit),
    )
