"""Where the capitals of a new game lie."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.world import sites
from fiefdom.rules.eden.world.reading import dry_hex, entry, hex_of
from fiefdom.rules.eden.world.setup import ANYWHERE, RealmEntry


def _is_anywhere(given: RealmEntry) -> bool:
    return str(given.capital).strip().lower() == ANYWHERE


def needs_a_site(given: RealmEntry, *, is_drawn: bool) -> bool:
    return given.founded and (_is_anywhere(given) or (given.capital is None and not is_drawn))


def given_capitals(
    state: State, tables: Tables, listed: list[RealmEntry], *, may_reshape: bool
) -> dict[str, Hex]:
    holders: dict[Hex, str] = {}
    for each in listed:
        if each.capital is None or _is_anywhere(each) or not each.founded:
            continue
        with entry("realms", each.name):
            id, hex = slug(each.name), hex_of(state, each.capital)
            if hex in holders:
                holder = state.realms[holders[hex]].name
                raise Refusal(say("{hex} is the capital of {realm}.", hex=hex, realm=holder))
            for near in [hex, *land.around(state, hex)] if may_reshape else ():
                if land.is_ocean(state, near):
                    sites.reshape(state, near, sites.favourite(tables, state.realms[id].race))
            holders[dry_hex(state, hex)] = id
    return {id: hex for hex, id in holders.items()}


def fair_capitals(
    state: State, tables: Tables, waiting: list[str], taken: Iterable[Hex], *, is_drawn: bool
) -> dict[str, Hex]:
    """Sites well apart, of which each realm takes the one that suits its race best."""
    if not waiting:
        return {}
    free = list(islice(sites.spread(state, tables, taken), len(waiting)))
    if len(free) < len(waiting):
        raise Refusal(say("The map has too little land for {n} realms.", n=len(state.realms)))

    @cache
    def worth(race: str, hex: Hex) -> int:
        return sites.worth(state, tables, race, hex)

    capitals = {}
    for id in waiting:
        race = state.realms[id].race
        capitals[id] = max((worth(race, hex), hex) for hex in free)[1]
        free.remove(capitals[id])
        if is_drawn:  # a drawn map keeps all its terrain but the capital's (E-SUP-06)
            sites.reshape(state, capitals[id], sites.favourite(tables, race))
    return capitals
