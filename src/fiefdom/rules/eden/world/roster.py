"""The realms of a new game."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import TypeVar, get_args

from fiefdom.core import limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Alignment, Civilisation, Government
from fiefdom.rules.eden.world import reading
from fiefdom.rules.eden.world.names import Namer, realm_names
from fiefdom.rules.eden.world.setup import ANYWHERE, RealmEntry, Setup

T = TypeVar("T")


def all_realms(
    setup: Setup, seats: int | None, size: int | None, tables: Tables, chance: Random
) -> list[RealmEntry]:
    """Those listed, and as many more as make up the seats."""
    generator, players = tables.world.generator, sum(not each.npc for each in setup.realms)
    limits.SEATS.check(len(setup.realms))
    if seats is None and not setup.realms:
        seats = max(1, min(size // generator.hexes_a_seat, limits.SEATS.most)) if size else None
        seats = seats or generator.seats
    if seats is not None and seats < players:
        raise Refusal(say("The set-up file has {n} seats already. Ask for no fewer.", n=players))
    namer = Namer([*reading.RESERVED, *(each.name for each in setup.realms)])
    races, alignments = _dealt(tables.races, chance), _dealt(get_args(Alignment), chance)
    civilisations = _dealt(get_args(Civilisation), chance)
    governments = _dealt(get_args(Government), chance)
    invented = [
        RealmEntry(
            namer.first_of(realm_names(race, chance)),
            ANYWHERE,
            race=race,
            civilisation=next(civilisations),
            government=next(governments),
            alignment=next(alignments),
        )
        for race in islice(races, (seats or players) - players)
    ]
    return [*setup.realms, *invented]


def _dealt(cards: Iterable[T], chance: Random) -> Iterator[T]:
    """Each comes once before any comes again."""
    pack = list(cards)
    while True:
        yield from chance.sample(pack, len(pack))
