"""A realm's provinces, the land that it has explored, and what it is building."""

from collections.abc import Iterator

from msgspec import structs

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value, Words, say
from fiefdom.rules.eden import improvements, land, realms
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.economy import bills, links, production
from fiefdom.rules.eden.navy import blockade
from fiefdom.rules.eden.sheet import words
from fiefdom.rules.eden.sieges.investment import is_besieged
from fiefdom.rules.eden.state import Centre, View, Works
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import GuildKind, title, turn_name


def lands(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    centres = realms.centres_of(view, realm)
    upgrades = {c.hex: prices.upgrade(view, tables, c) for c in centres if can_grow(view, c)}
    colonies = dict.fromkeys(links.colonies(view, realm), say("colony"))
    colonies |= dict.fromkeys(links.unlinked(view, realm), say("unlinked colony"))
    yield Table(
        [say(head) for head in ("Province", "Terrain", "Size", "Yields", "Upkeep", "Upgrade")],
        [_row(view, tables, c, upgrades.get(c.hex), colonies.get(c.hex)) for c in centres],
    )
    built: list[list[Value]] = [
        [land.place(view, centre.hex), has]
        for centre in centres
        if (has := list(_improvements(view, tables, centre)))
    ]
    if built:
        yield Table([say("Province"), say("Has")], built)
    if upgrades:
        same = words.alike(upgrades, lambda hex: repr(upgrades[hex]))
        priced = [structs.replace(upgrades[at[0]], label=words.joined(at)) for at in same]
        yield Paragraph(say("An upgrade takes a full season's Realm actions."), "E-RLM-16", priced)
    yield from _outposts(view, realm)
    yield from _frontier(view, tables, realm)


def can_grow(view: View, centre: Centre) -> bool:
    return prices.next_size(centre.size) is not None and not realms.is_sacked(view, centre)


def _row(
    view: View, tables: Tables, centre: Centre, upgrade: Sum | None, colony: Words | None
) -> list[Value]:
    foreign = [title(centre.race)] if centre.race != view.realms[centre.owner].race else []
    return [
        land.place(view, centre.hex),
        words.noted(title(land.terrain_in_use(view, centre)), list(_features(view, centre.hex))),
        words.noted(
            title(centre.size), [*foreign, *filter(None, [colony]), *_plight(view, centre)]
        ),
        production.collected_from(view, tables, centre).total,
        bills.of_centre(view, tables, centre).total,
        upgrade.total if upgrade else "-",
    ]


def _features(view: View, hex: Hex) -> Iterator[Words]:
    ground = view.land[hex]
    if ground.river:
        yield say("river")
    if ground.road:
        yield say("highway") if ground.road > 1 else say("road")


def _plight(view: View, centre: Centre) -> Iterator[Words]:
    for holds, word in (
        (centre.occupiers, say("occupied")),
        (not centre.occupiers and is_besieged(view, centre.hex), say("besieged")),
        (blockade.blockaders(view, centre.hex), say("blockaded")),
        (view.works[centre.hex].is_cut_off, say("cut off")),
        (realms.is_sacked(view, centre), say("sacked")),
    ):
        if holds:
            yield word


def _improvements(view: View, tables: Tables, centre: Centre) -> Iterator[Words]:
    works = view.works[centre.hex]
    if centre.garrison:
        yield say("garrison")
    if centre.port:
        yield say("port")
    yield from (_guild(view, tables, centre.hex, kind) for kind in sorted(works.guilds))
    for key, steps in sorted(works.assets.items()):
        yield _unless_unpaid(works, key, f"{title(key)} {steps}")
    yield from (_unless_unpaid(works, key, title(key)) for key in works.utilities)
    yield from _forts(view, centre.owner, centre.hex)


def _unless_unpaid(works: Works, key: str, name: Words) -> Words:
    return words.noted(name, [say("unpaid")] if key in works.idle else [])


def _guild(view: View, tables: Tables, hex: Hex, kind: GuildKind) -> Words:
    works = view.works[hex]
    guild, working = works.guilds[kind], improvements.guild_level(view, tables, hex, kind)
    notes: list[Words] = [say("level {n}", n=guild.level), *map(title, guild.domains)]
    if guild.sanctuary:
        notes.append(say("{kind} Sanctuary", kind=title(guild.sanctuary)))
    if kind in works.idle:
        notes.append(say("unpaid"))
    elif guild.subverted_until >= view.turn:
        notes.append(say("infiltrated through {turn}", turn=turn_name(guild.subverted_until)))
    elif working < guild.level:
        notes.append(say("works at level {n}", n=working))
    return words.noted(words.guild(kind, guild.level, tables), notes)


def _forts(view: View, realm: str, hex: Hex) -> Iterator[Words]:
    for fort in view.forts.get(hex, ()):
        if fort.owner != realm:
            yield say(
                "{realm}'s {fort}", realm=realms.name(view, fort.owner), fort=words.fort(fort)
            )
        else:
            yield words.noted(words.fort(fort), [say("unpaid")] if fort.is_idle else [])


def _outposts(view: View, realm: str) -> Iterator[Block]:
    held = dict.fromkeys(hex for hex, _ in bills.forts_by_owner(view)[realm])
    outposts: list[Words] = [
        say("{forts} in {hex}", forts=list(_forts(view, realm, hex)), hex=land.place(view, hex))
        for hex in held
        if land.ruler(view, hex) != realm
    ]
    if outposts:
        yield Paragraph(say("Outside your provinces: {forts}.", forts=outposts), "E-IMP-17")


def _frontier(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    court, own = view.courts[realm], view.realms[realm]
    values = tables.races[own.race]
    free = [hex for hex in sorted(court.explored) if land.is_explored(view, realm, hex)]
    if free:
        price = prices.founding(tables, own.civilisation)
        lead = say("You can settle an Explored hex for {rp} RP.", rp=price.total)
        yield Paragraph(lead, "E-RLM-11", (price,))
        best_first = sorted(free, key=lambda hex: -values[land.terrain(view, hex)])
        rows: list[list[Value]] = [
            [title(terrain), values[terrain], [_site(view, hex) for hex in hexes]]
            for hexes in words.alike(best_first, lambda hex: land.terrain(view, hex))
            for terrain in [land.terrain(view, hexes[0])]
        ]
        yield Table([say("Explored"), say("Value"), say("Hexes")], rows)
    if court.claims:
        claimed = say(
            "You claim {hexes}. Beat the threat there or, if there is none, keep a Scout there "
            "for a whole season.",
            hexes=[*sorted(court.claims)],
        )
        yield Paragraph(claimed, "E-R-25")


def _site(view: View, hex: Hex) -> Words:
    shore = [say("shore")] if land.is_shore(view, hex) else []
    return words.noted(hex, [*_features(view, hex), *shore])


def projects(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    rows: list[list[Value]] = [
        [project.what, land.place(view, project.hex), project.paid, turn_name(project.due)]
        for project in view.courts[realm].projects
    ]
    if rows:
        yield Table([say("Work"), say("Where"), say("Paid"), say("Ready at the end of")], rows)
