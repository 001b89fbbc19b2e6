"""The realm sheet: a seat's own affairs, and then the world as everybody knows it."""

from collections import defaultdict
from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Heading, Paragraph, Table
from fiefdom.core.orders.fields import share_text
from fiefdom.core.sums import figure
from fiefdom.core.text import Text, Value, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.estates import describe
from fiefdom.rules.crown.policies import standing_orders
from fiefdom.rules.crown.state import SiteKind, Unit, UnitKind, View
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.world import modifier_text

_UNIT_KINDS: dict[UnitKind, Text] = {
    "regiment": say("regiment"),
    "guard": say("guard"),
    "special": say("special"),
}
_SITE_KINDS: dict[SiteKind, Text] = {
    "town": say("town"),
    "market": say("market"),
    "port": say("port"),
    "revenue": say("other"),
}


def sheet(view: View, tables: Tables) -> Iterator[Block]:
    if view.seat in view.players:
        assert view.seat
        yield Heading(say("Your realm"))
        yield from _own_affairs(view, tables, view.seat)
    if secrets := list(_secrets(view)):
        yield Heading(say("Secrets") if view.seat == REFEREE else say("Your secrets"))
        yield from secrets
    yield Heading(say("The realms in year {year}", year=str(view.year)))
    yield _court(view, tables)
    yield from _politics(view)
    yield _provinces(view)
    if view.sites:
        yield _sites(view)
    if view.units:
        yield _armies(view)


def notices(view: View, tables: Tables) -> list[Text]:
    """C-YEAR-02."""
    kings = [kingdom.king for kingdom in view.kingdoms.values() if kingdom.king_waits]
    waiting = [say("{king} waits for the year's end.", king=view.players[k].name) for k in kings]
    return waiting if view.seat == REFEREE else []


def _standing(view: View, id: str) -> Text:
    player = view.players[id]
    if player.rank == "independent":
        return say("non-player power") if player.is_power else say("independent")
    kingdom = realm.kingdom_of(view, id).name
    if realm.is_king(view, id):
        return say("ruler of {kingdom}", kingdom=kingdom)
    if player.rank == "noble":
        return say("noble of {kingdom}", kingdom=kingdom)
    return say("commoner of {kingdom}", kingdom=kingdom)


def _own_affairs(view: View, tables: Tables, seat: str) -> Iterator[Block]:
    player = view.players[seat]
    yield Paragraph(
        say(
            "You are {name}, {standing}, at home in {home}. Your treasury holds {coin}.",
            name=player.name,
            standing=_standing(view, seat),
            home=view.provinces[player.home].name,
            coin=realm.ducats(view.treasuries[seat].ducats),
        )
    )
    tax, upkeep = (
        realm.revenue(view, tables, seat, less_debt=True),
        realm.upkeep(view, tables, seat),
    )
    if tax.terms or upkeep.terms:
        outlook = say(
            "As things stand, the year's end brings {tax} and costs {upkeep}.",
            tax=realm.ducats(tax.total),
            upkeep=realm.ducats(upkeep.total),
        )
        yield Paragraph(outlook, "C-R-05", (tax, upkeep))
    yield _allowances(view, tables, seat)
    if units := [view.units[id] for id in realm.troops_of(view, seat)]:
        columns = [say("Unit"), say("Kind"), say("Where"), say("Strength"), say("Upkeep")]
        yield Table(columns, [_unit_row(view, tables, unit) for unit in units])


def _unit_row(view: View, tables: Tables, unit: Unit) -> list[Value]:
    royal = unit.kind != "guard" and realm.is_king(view, unit.owner)
    where: Words = view.provinces[unit.province].name
    if unit.far_afield:
        where = say("{where}, until the year's end", where=where)
    if unit.has_attacked:
        where = say("{where}, has attacked", where=where)
    kind = say("Royal Army") if royal else _UNIT_KINDS[unit.kind]
    return [unit.name, kind, where, unit.strength, realm.unit_upkeep(tables, unit)]


def _allowances(view: View, tables: Tables, seat: str) -> Paragraph:
    player = view.players[seat]
    if player.rank == "commoner":
        return Paragraph(say("As a commoner you cannot raise troops."), "C-RANK-02")
    open_to: list[Words] = []
    if not (player.raised_guard or player.lost_guard):
        open_to.append(say("raise a guard"))
    if left := realm.recruits_left(view, tables, seat):
        open_to.append(say("recruit {regiments}", regiments=realm.regiments(left)))
    if not open_to:
        return Paragraph(say("You can raise no more troops this year."), "C-ARMY-02")
    return Paragraph(say("This year you may still {what}.", what=open_to), "C-ARMY-05")


def _secrets(view: View) -> Iterator[Block]:
    for alliance in view.alliances:
        one, other = realm.names_of(view, (alliance.proposer, alliance.invited))
        if not alliance.sealed:
            proposal = say("{one} has proposed an alliance to {other}.", one=one, other=other)
            yield Paragraph(proposal, "C-R-25")
        elif not alliance.known:
            yield Paragraph(say("{one} and {other} are allies.", one=one, other=other), "C-R-25")
    for offer in view.offers:
        by, to = realm.names_of(view, (offer.by, offer.to))
        terms = say(
            "{by} offers {to} {gives} in return for {asks}.",
            by=by,
            to=to,
            gives=describe(view, offer.gives),
            asks=describe(view, offer.asks),
        )
        yield Paragraph(terms, "C-R-26")
    for id, policy in view.policies.items():
        if orders := standing_orders(view, policy):
            who = view.players[id].name if id in view.players else say("The referee")
            standing = say("{player}'s standing orders: {orders}.", player=who, orders=orders)
            yield Paragraph(standing, "C-R-32")


def _court(view: View, tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [
            player.name,
            _standing(view, id),
            "" if realm.king_over(view, id) in (None, id) else player.favour,
            realm.parcels_of(view, id),
            realm.revenue(view, tables, id).total,
            realm.strength(view, realm.troops_of(view, id)),
            view.treasuries[id].ducats if id in view.treasuries else "",
        ]
        for id, player in view.players.items()
    ]
    # A power that is beaten and landless is of no more interest.
    rows = [
        r for r, p in zip(rows, view.players.values(), strict=True) if not p.is_power or any(r[3:6])
    ]
    columns = [say("Name"), say("Standing"), say("Favour"), say("Parcels"), say("Revenue")]
    return Table([*columns, say("Strength"), say("Ducats")], rows)


def _politics(view: View) -> Iterator[Block]:
    for kingdom in view.kingdoms.values():
        vassals: dict[str, list[Words]] = defaultdict(list)
        for id in realm.subjects(view, kingdom.king):
            if share := kingdom.share_of(id):
                vassals[share_text(share)].append(view.players[id].name)
        for share_asked, whom in vassals.items():
            king = view.players[kingdom.king].name
            demand = say(
                "{king} demands {part} of the yearly tax of {whom}.",
                king=king,
                part=share_asked,
                whom=whom,
            )
            yield Paragraph(demand, "C-TAX-02")
    for alliance in view.alliances:
        if alliance.known:
            one, other = realm.names_of(view, (alliance.proposer, alliance.invited))
            yield Paragraph(say("{one} and {other} are allies.", one=one, other=other), "C-R-25")
    for muster in view.musters:
        coming = say(
            "Mustering for {player} in {province} at the year's end: {regiments}.",
            player=view.players[muster.owner].name,
            province=view.provinces[muster.province].name,
            regiments=realm.regiments(muster.regiments),
        )
        yield Paragraph(coming, "C-R-05")


def _provinces(view: View) -> Table:
    capitals = {kingdom.capital for kingdom in view.kingdoms.values()}
    rows: list[list[Value]] = []
    for id, province in view.provinces.items():
        notes: list[Words] = [say("capital")] if id in capitals else []
        notes += [say("distant")] if province.distant else []
        notes += [say("fortress +{n}", n=province.fortress)] if province.fortress else []
        notes += [modifier_text(view, modifier) for modifier in province.modifiers]
        land: list[Words] = [f"{view.players[p].name} {n}" for p, n in province.parcels.items()]
        borders: list[Words] = [view.provinces[other].name for other in province.neighbours]
        rows.append([province.name, land, borders, notes])
    return Table([say("Province"), say("Open parcels"), say("Borders"), say("Notes")], rows)


def _sites(view: View) -> Table:
    rows: list[list[Value]] = [
        [
            site.name,
            _SITE_KINDS[site.kind],
            view.provinces[site.province].name if site.province else "",
            view.players[site.owner].name,
            f"{view.players[site.landlord].name} {site.parcels}" if site.parcels else "",
            figure(site.revenue),
        ]
        for site in view.sites.values()
    ]
    columns = [
        say("Structure"),
        say("Kind"),
        say("Province"),
        say("Owner"),
        say("Parcels under it"),
    ]
    return Table([*columns, say("Revenue")], rows)


def _armies(view: View) -> Table:
    camps: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for unit in view.units.values():
        camps[view.provinces[unit.province].name, view.players[unit.owner].name].append(unit)
    rows: list[list[Value]] = [
        [*camp, [unit.name for unit in units], sum(unit.strength for unit in units)]
        for camp, units in sorted(camps.items(), key=lambda entry: entry[0])
    ]
    return Table([say("Troops in"), say("Owner"), say("Units"), say("Strength")], rows)
