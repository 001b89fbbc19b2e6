"""What a realm owes each season, and in which order (E-R-09). All of it works on a view."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, percent, plus, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import improvements, land, realms, troops, worth
from fiefdom.rules.eden.council import price_of, surcharges
from fiefdom.rules.eden.economy.production import percentage
from fiefdom.rules.eden.navy import shipyard
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.state import Centre, Fort, State, Unit, Works
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import FIXED_SIZES, Civilisation, Government, Size, title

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


class Improvement(NamedTuple):
    """A guild, asset or utility, by its key in the tables."""

    works: Works
    key: str


class Bill(NamedTuple):
    """The government's has no `subject`."""

    kind: Kind
    item: Words
    price: Sum
    rule: str
    subject: Centre | Improvement | Fort | Unit | Ship | None = None


def due(state: State, tables: Tables, realm: str, produced: int, forts: Forts) -> list[Bill]:
    """In the order of payment. `produced` is the realm's province production."""
    named = state.courts[realm].pay_first
    ranks = defaultdict(lambda: len(named), {id: rank for rank, id in enumerate(named)})
    centres = sorted(realms.centres_of(state, realm), key=lambda centre: ranks[centre.hex])
    units = sorted(state.troops.of(realm), key=lambda u: (ranks[u.id], u.raised, len(u.id)))
    ships = sorted(state.shipping.of(realm), key=lambda ship: (ranks[ship.id], len(ship.id)))
    style = state.realms[realm].government
    government = of_government(tables, style, len(centres), produced)
    return [
        *(
            Bill("centres", land.place(state, c.hex), of_centre(state, tables, c), "E-UPK-01", c)
            for c in centres
        ),
        *(bill for centre in centres for bill in _for_improvements(state, tables, centre)),
        *_for_forts(state, tables, sorted(forts, key=lambda placed: ranks[placed[0]])),
        Bill("government", say("Government"), government, _GOVERNMENT_RULES[style]),
        *_for_units(state, tables, units),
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
    totals: Counter[Kind] = Counter()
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
    size, civilisation = centre.size, state.realms[centre.owner].civilisation
    extras = burdens(tables, size, civilisation, garrison=centre.garrison, port=centre.port)
    sacked = times(0 if realms.is_sacked(state, centre) else 1, say("sacked"))
    listed = plus(tables.sizes[size].upkeep, title(size))
    return price_of(_UPKEEP, listed, *surcharges(tables, extras), sacked)


def _for_improvements(state: State, tables: Tables, centre: Centre) -> Iterator[Bill]:
    works = state.works[centre.hex]

    def bill(key: str, name: str, price: Sum) -> Bill:
        item = _at(state, name, centre.hex)
        return Bill("improvements", item, price, "E-UPK-08", Improvement(works, key))

    for kind, guild in sorted(works.guilds.items()):
        cost = improvements.base_cost(kind, guild.level, tables)
        base = plus(cost, say("at level {n}", n=guild.level))
        price = price_of(_UPKEEP, base, percentage(tables.economy.guild_upkeep, say("upkeep")))
        yield bill(kind, improvements.guild_name(kind, guild.level, tables), price)
    for key, steps in sorted(works.assets.items()):
        each = plus(tables.assets[key].upkeep, say("a step"))
        yield bill(key, title(key), price_of(_UPKEEP, each, times(steps, say("steps"))))
    for key in works.utilities:
        yield bill(key, title(key), Sum(_UPKEEP, tables.utilities[key].upkeep))


def _for_forts(state: State, tables: Tables, forts: Forts) -> Iterator[Bill]:
    for hex, fort in forts:
        price = Sum(_UPKEEP, tables.fortifications[fort.kind].upkeep)
        yield Bill("improvements", _at(state, title(fort.kind), hex), price, "E-SUP-11", fort)


def _at(state: State, what: str, hex: Hex) -> Text:
    return say("{what} at {place}", what=what, place=land.place(state, hex))


# Government


def government_rate(tables: Tables, style: Government, provinces: int) -> int:
    """E-UPK-02 to E-UPK-05, E-R-02."""
    if tables.options.swap_noble_and_neutral and style in ("noble", "neutral"):
        style = "neutral" if style == "noble" else "noble"
    row = tables.governments[style]
    further = provinces - len(row.upkeep)
    if further <= 0:
        return row.upkeep[max(provinces, 1) - 1]
    return max(row.upkeep[-1], min(row.most, row.upkeep[-1] + further * row.further))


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
    """With what it saves by where it stands (E-MAR-02, E-UNIT-26)."""
    savings = []
    if unit.fortified:
        savings.append(percent(tables.units.fortified_upkeep, say("Fortified")))
    if _is_afield(state, unit) and troops.is_scout(state, unit):
        savings.append(times(0, say("living off the land")))
    return worth.upkeep(unit.design, tables, state.realms[unit.owner].civilisation, *savings)


def _is_afield(state: State, unit: Unit) -> bool:
    """In an Explored or Wild hex (E-UNIT-26)."""
    return unit.hex not in state.centres and not unit.aboard


def _for_units(state: State, tables: Tables, units: Iterable[Unit]) -> Iterator[Bill]:
    known: dict[object, Sum] = {}
    for unit in units:
        alike = unit.design, unit.fortified, _is_afield(state, unit)
        if alike not in known:
            known[alike] = of_unit(state, tables, unit)
        yield Bill("units", unit.name, known[alike], "E-UPK-06", unit)
