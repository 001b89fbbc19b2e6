"""Every realm in a line: what all may know, and the secrets for those who may know them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Heading, Paragraph, Table
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value, Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.army import limits
from fiefdom.rules.eden.sheet import court, treasury, words
from fiefdom.rules.eden.state import Realm, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD


def realms_of_the_world(view: View) -> Iterator[Block]:
    yield Heading(say("The realms"))
    holdings = {
        id: (realm, land.place(view, realm.capital or ""), view.provinces.count_of(id))
        for id, realm in view.realms.items()
    }
    yield _roll_of_realms(codec.encode(holdings))
    sieges: list[Words] = [
        say(
            "{place} by {besiegers}",
            place=land.place(view, hex),
            besiegers=[realms.name(view, id) for id in siege.besiegers] or say("a Burning Circle"),
        )
        for hex, siege in sorted(view.sieges.items())
    ]
    if sieges:
        besieged = say("Under siege: {sieges}.", sieges=words.joined(sieges, "{first}; {rest}"))
        yield Paragraph(besieged, "E-MAR-16")
    yield from court.in_force(view, view.seat, own=False)


@lru_cache(maxsize=4)
def _roll_of_realms(holdings: bytes) -> Table:
    """Every seat reads the same table, so it is drawn up once for the same public facts."""
    known = codec.decode(holdings, dict[str, tuple[Realm, str, int]])
    world = {id: realm for id, (realm, _, _) in known.items()}
    heads = "Realm", "People", "Capital", "Provinces", "Ties"
    return Table(
        [say(head) for head in heads], [_public(world, *known[id]) for id in sorted(known)]
    )


def _public(world: dict[str, Realm], realm: Realm, capital: str, provinces: int) -> list[Value]:
    if not realm.capital:
        return [realm.name, say("fallen") if realm.is_out else say("not yet founded"), "", 0, ""]
    return [
        words.noted(realm.name, [say("non-player")] if realm.is_npc else []),
        words.people(realm),
        capital,
        provinces,
        words.joined(list(words.ties(world, realm)), "{first}; {rest}"),
    ]


def secrets(view: View, tables: Tables) -> Iterator[Block]:
    """For the referee, and for everybody in an open game."""
    yield Heading(say("Treasuries and forces"))
    if playing := realms.playing(view):
        yield Table(
            [say("Realm"), say("Treasury"), say("Next season"), say("Working")],
            [_books(view, tables, id) for id in playing],
        )
        yield Table(
            [say("Realm"), say("Units"), say("Cap"), say("Ships"), say("Where"), say("Secrets")],
            [_forces(view, tables, id) for id in playing],
        )
    threats: list[Words] = [
        say("{units} in {place}", units=troops.described(lair), place=land.place(view, lair[0].hex))
        for lair in words.alike(view.troops.of(WILD), lambda unit: unit.hex)
    ]
    if threats:
        yield Paragraph(say("Threats: {threats}.", threats=threats), "E-SUP-15")
    if view.seat == REFEREE:
        topics: list[Words] = [topic.replace("_", " ") for topic in view.reviews]
        yield Paragraph(say("You review {topics}.", topics=topics or say("nothing")), "E-UNIT-01")


def _books(view: View, tables: Tables, realm: str) -> list[Value | Sum]:
    expected = treasury.outlook_of(view, tables, realm)
    net = treasury.net(expected)
    return [view.realms[realm].name, expected.funds, net.total, net]


def _forces(view: View, tables: Tables, realm: str) -> list[Value]:
    units = view.troops.of(realm)
    stacks = sorted(Counter(unit.hex for unit in units).items())
    return [
        view.realms[realm].name,
        len(units),
        limits.unit_cap(view, tables, realm),
        len(view.shipping.of(realm)),
        [say("{n} in {hex}", n=n, hex=hex) for hex, n in stacks],
        list(_hidden_things(view, tables, realm)),
    ]


def _hidden_things(view: View, tables: Tables, realm: str) -> Iterator[Words]:
    for centre in view.provinces.of(realm):
        for kind, guild in sorted(view.works[centre.hex].guilds.items()):
            name = words.guild_with_level(kind, guild.level, tables)
            yield say("{guild} in {hex}", guild=name, hex=centre.hex)
    for project in view.courts[realm].projects:
        yield say("{work} begun in {hex}", work=project.what, hex=project.hex)
    yield from (say("claims {hex}", hex=hex) for hex in sorted(view.courts[realm].claims))
    for hex in sorted({unit.hex for unit in view.troops.of(realm) if unit.hidden}):
        yield say("Scouts hidden in {hex}", hex=hex)
