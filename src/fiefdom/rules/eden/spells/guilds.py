"""Which guilds can cast what, and at what price (E-SPELL-01, E-R-51). All of it works on a view."""

from collections.abc import Iterator
from typing import NamedTuple

from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden import improvements
from fiefdom.rules.eden.council import price_of
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.spells.records import Spell
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import YEAR, GuildKind


class Caster(NamedTuple):
    """A working guild. `level` is GL."""

    realm: str
    hex: Hex
    kind: GuildKind
    level: int


class Offer(NamedTuple):
    caster: Caster
    spell: Spell
    price: int


@remembered
def price_at(level: int, tables: Tables) -> Sum:
    base, squared = tables.spells.price, say("level {n} squared", n=level)
    return price_of(say("Price"), plus(base, say("base")), times(level**2, squared))


def price(spell: Spell, tables: Tables) -> Sum:
    return price_at(tables.spells.book[spell].level, tables)


def level_needed(spell: Spell, tables: Tables) -> int:
    return 1 if tables.options.no_guild_minimum else tables.spells.book[spell].level


def casters(state: State, tables: Tables, realm: str, spell: Spell) -> Iterator[Caster]:
    """In each province, the highest guild that has the spell within its powers."""
    kinds = tables.spells.book[spell].guilds
    for centre in state.provinces.of(realm):
        levels = {kind: improvements.guild_level(state, tables, centre.hex, kind) for kind in kinds}
        kind = max(kinds, key=levels.__getitem__)
        if levels[kind] >= level_needed(spell, tables):
            yield Caster(realm, centre.hex, kind, levels[kind])


def calendar(state: State, tables: Tables, caster: Caster, spell: Spell) -> dict[str, int] | None:
    """Where the last casting is dated, if the spell is limited to once a year."""
    match tables.spells.book[spell].yearly:
        case "province":
            return state.works[caster.hex].dates
        case "realm":
            return state.courts[caster.realm].dates
    return None


def next_turn(state: State, tables: Tables, caster: Caster, spell: Spell) -> int:
    """The first turn in which the yearly limit lets it be cast."""
    dates = calendar(state, tables, caster, spell)
    return dates[spell] + YEAR if dates and spell in dates else 0


def repertoire(state: State, tables: Tables, realm: str) -> list[Offer]:
    """What the realm's guilds could cast this season, given RP, an action and a fit target."""
    kinds = {
        kind for centre in state.provinces.of(realm) for kind in state.works[centre.hex].guilds
    }
    return [
        Offer(caster, spell, price(spell, tables).total)
        for spell, row in tables.spells.book.items()
        if not kinds.isdisjoint(row.guilds)
        for caster in casters(state, tables, realm, spell)
        if next_turn(state, tables, caster, spell) <= state.turn
    ]
