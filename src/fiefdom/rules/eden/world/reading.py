"""Makes sense of what a set-up file names, or says which entry is at fault."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from fiefdom.core import hexes, limits
from fiefdom.core.audience import REFEREE
from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import name_key, proper_name, slug
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.tables import declared_spelling
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import Land, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN, WILD
from fiefdom.rules.eden.world.setup import Label

RESERVED = (WILD, REFEREE, "public")


@contextmanager
def entry(section: str, which: Label = "") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        where = f"{section} ({which})" if which != "" else section
        fault = say("The set-up file, in {where}: {fault}", where=where, fault=refusal.reason)
        raise Refusal(fault, refusal.rule) from None


def drawn_map(drawing: str, tables: Tables) -> dict[Hex, Land]:
    terrains = {letter.upper(): terrain for letter, terrain in tables.world.letters.items()}
    rows = [row for line in drawing.splitlines() if (row := "".join(line.split()).upper())]
    limits.PROVINCES.check(sum(map(len, rows)))
    digits = max(2, len(str(max(len(rows), len(rows[0])))))
    drawn = {}
    for y, row in enumerate(rows, 1):
        with entry("map", f"row {y}"):
            if len(row) != len(rows[0]):
                uneven = say("It has {n} hexes, and row 1 has {m}.", n=len(row), m=len(rows[0]))
                raise Refusal(uneven)
            for x, letter in enumerate(row, 1):
                if letter not in terrains:
                    key = ", ".join(f"{each} {terrain}" for each, terrain in terrains.items())
                    raise Refusal(say('"{odd}" is no terrain. Use {key}.', odd=letter, key=key))
                terrain = word("terrain", terrains[letter], [OCEAN, *tables.terrains])
                drawn[hexes.label(x, y, digits)] = Land(terrain)
    return drawn


def word(what: str, typed: str, known: Collection[str]) -> str:
    """One of a table's keys."""
    key = typed if typed in known else declared_spelling(typed)
    if key not in known:
        raise Refusal(unknown(say("{kind}", kind=what), typed, known))
    return key


def hex_of(state: State, label: Label) -> Hex:
    first = next(iter(state.land))
    hex = str(label).strip().zfill(len(first))
    if hex not in state.land:
        off = say(
            'There is no hex "{hex}". The map runs from {first} to {last}: column, then row.',
            hex=str(label),
            first=first,
            last=max(state.land),
        )
        raise Refusal(off, "E-REALM-29")
    return hex


def dry_hex(state: State, label: Label) -> Hex:
    hex = hex_of(state, label)
    if land.is_ocean(state, hex):
        raise Refusal(say("{hex} is in the ocean.", hex=hex), "E-SUP-05")
    return hex


def realm_of(state: State, name: str) -> str:
    if slug(name) not in state.realms:
        raise Refusal(unknown(say("realm"), name, (each.name for each in state.realms.values())))
    return slug(name)


def new_realm_id(state: State, name: str) -> str:
    id, key = slug(proper_name(name)), name_key(name)
    if key in RESERVED:
        raise Refusal(say('A realm cannot be called "{name}".', name=name))
    if id in state.realms or any(name_key(realm.name) == key for realm in state.realms.values()):
        raise Refusal(say('There is already a realm called "{name}".', name=name))
    return id
