"""What orders can name, and the names and ids of new things."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from typing import Protocol

from fiefdom.core import custom_actions
from fiefdom.core.audience import REFEREE
from fiefdom.core.geography import short_titles
from fiefdom.core.orders.names import Named, Names, Register, name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.crown.phrases import ALL_TROOPS, GUARD, ROYAL_ARMY
from fiefdom.rules.crown.state import State, View

_HONORIFICS = ("king", "queen", "lord", "lady", "sir", "dame", "baron", "duke", "count")
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_GROUPS = (
    Named(ALL_TROOPS, "all troops", ("all", "everything", "army", "troops", "all my troops")),
    Named(ROYAL_ARMY, "the Royal Army"),
    Named(GUARD, "my guard", ("guards", "personal guard")),
)
# A name outranks an alias, so whoever took one of these would spoil everybody's orders.
_GROUP_WORDS = [str(word) for group in _GROUPS for word in (group.id, *group.aliases)]
_RESERVED = frozenset(
    map(name_key, (REFEREE, "public", "king", "kingdom", "crown", "me", "myself", *_GROUP_WORDS))
)
_A_COUNT = re.compile(rf"(?:[0-9]+|{'|'.join(_COUNTING)})regiments?")
_key_in_use = lru_cache(maxsize=2**14)(name_key)


class _HasName(Protocol):
    name: str


def names(view: View) -> Names:
    def listed(things: Mapping[str, _HasName]) -> Iterator[Named]:
        return (Named(id, thing.name) for id, thing in things.items())

    return Names(
        {
            "player": Register(say("player or power"), lambda: _players(view)),
            "province": Register(say("province"), lambda: _provinces(view)),
            "site": Register(say("town, market or port"), lambda: _sites(view)),
            "kingdom": Register(say("kingdom"), lambda: listed(view.kingdoms)),
            "unit": Register(say("unit"), lambda: _units(view)),
            "troops": Register(say("unit"), lambda: chain(_units(view), _groups(view))),
            custom_actions.REGISTER: custom_actions.register(view.custom_actions),
        }
    )


def _players(view: View) -> Iterator[Named]:
    own = view.players.get(view.seat or "")
    kings = [k.king for id, k in view.kingdoms.items() if not own or own.kingdom == id]
    for id, player in view.players.items():
        yield _player(id, player.name, player.is_power, id in kings, id == view.seat)


@lru_cache(maxsize=4096)
def _player(id: str, name: str, is_power: bool, is_king: bool, is_me: bool) -> Named:
    aliases = [name.split()[-1]] if is_power else [f"{title} {id}" for title in _HONORIFICS]
    aliases += ["king", "queen"] if is_king else []
    aliases += [f"{word}'s" for word in (id, name, *aliases)]
    aliases += ["me", "myself"] if is_me else []
    return Named(id, name, tuple(aliases))


def _units(view: View) -> Iterator[Named]:
    """Lord Ochita's Guard is also Ochita's guard, and so is any guard that he has named."""
    for id, unit in view.units.items():
        aliases = [player_id(unit.name)] if id.startswith(_HONORIFICS) else []
        if unit.kind == "guard":
            aliases += [f"{who}'s guard" for who in (unit.owner, view.players[unit.owner].name)]
        yield Named(id, unit.name, tuple(aliases))


def _groups(view: View) -> Iterator[Named]:
    yield from _GROUPS
    armies = Counter(unit.owner for unit in view.units.values() if unit.kind == "regiment")
    for n in range(1, max(armies.values(), default=0) + 1):
        counts = (str(n), *_COUNTING[n - 1 : n])
        first, *others = (f"{count} regiment{'s' * (n > 1)}" for count in counts)
        yield Named(f"{n}-regiments", first, tuple(others))


def _provinces(view: View) -> Iterator[Named]:
    own = view.players.get(view.seat or "")
    capitals = {k.capital for id, k in view.kingdoms.items() if not own or own.kingdom == id}
    for id, province in view.provinces.items():
        aliases = short_titles(province.name)
        yield Named(id, province.name, (*aliases, "capital") if id in capitals else aliases)


def _sites(view: View) -> Iterator[Named]:
    for id, site in view.sites.items():
        yield Named(id, site.name, (f"{site.kind} of {site.name}",))


def player_id(name: str) -> str:
    """Titles come and go, so "Lord Ochita" sits at the seat `ochita`."""
    first, _, rest = slug(name).partition("-")
    return slug(rest) if rest and first in _HONORIFICS else slug(name)


def names_in_use(state: State) -> set[str]:
    """One name means one thing, so `attack X` and `give X` are never in doubt."""
    kinds: tuple[Mapping[str, _HasName], ...]
    kinds = state.players, state.provinces, state.sites, state.units
    used = (word for things in kinds for id, thing in things.items() for word in (id, thing.name))
    return set(map(_key_in_use, used))


def claim(name: str, id: str, used: set[str]) -> str:
    keys = {name_key(name), name_key(id)}
    if keys & used or keys & _RESERVED or _A_COUNT.fullmatch(name_key(name)):
        raise Refusal(say('The name "{name}" is taken. Choose another.', name=name))
    used |= keys
    return id


def numbered(template: str, used: set[str], start: int = 1) -> str:
    """The first free name of a series such as "{} Royal Regiment"."""
    before, _, after = template.rpartition("{}")
    series = (f"{before}{_ordinal(n)}{after}" for n in count(start))
    return next(name for name in series if name_key(name) not in used)


def _ordinal(n: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{'th' if 10 < n % 100 < 14 else ending}"
