"""What orders can name, and the names and ids of new things."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import chain, count
from typing import Protocol

from fiefdom.core import custom_actions
from fiefdom.core.audience import REFEREE
from fiefdom.core.geography import short_titles
from fiefdom.core.orders.names import Named, Names, Register, name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown.phrases import ALL_TROOPS, GUARD, ROYAL_ARMY
from fiefdom.rules.crown.state import State, View

_HONORIFICS = ("king", "queen", "lord", "lady", "sir", "dame", "baron", "duke", "count")
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_EVERYBODY = "all troops"
_GROUPS = (
    Named(ALL_TROOPS, _EVERYBODY, ("all", "everything", "army", "troops", "all my troops")),
    Named(ROYAL_ARMY, "the Royal Army"),
    Named(GUARD, "my guard", ("guards", "personal guard")),
)
# A name outranks an alias, so whoever took one of these would spoil everybody's orders.
_GROUP_WORDS = [str(word) for group in _GROUPS for word in (group.id, *group.aliases)]
_RESERVED = frozenset(
    map(name_key, (REFEREE, "public", "king", "kingdom", "crown", "me", "myself", *_GROUP_WORDS))
)
_A_COUNT = re.compile(rf"(?:[0-9]+|{'|'.join(_COUNTING)})regiments?")
_key = lru_cache(maxsize=2**14)(name_key)


class _HasName(Protocol):
    name: str


class _Registers(Mapping[str, Register]):
    """Each is made when it is asked for, since most orders need one or none."""

    def __init__(self, view: View) -> None:
        self._view = view

    def __getitem__(self, kind: str) -> Register:
        if kind == custom_actions.REGISTER:
            return custom_actions.register(self._view.custom_actions)
        what, entries = _LISTINGS[kind]
        return Register(what, partial(entries, self._view))

    def __iter__(self) -> Iterator[str]:
        return chain(_LISTINGS, [custom_actions.REGISTER])

    def __len__(self) -> int:
        return len(_LISTINGS) + 1


class _Directory(Names):
    """No two things of a kind share a name, so a name spelt exactly needs no index of aliases."""

    def __init__(self, view: View) -> None:
        super().__init__(_Registers(view))
        self._things: dict[str, Mapping[str, _HasName]] = {
            "player": view.players,
            "province": view.provinces,
            "site": view.sites,
            "unit": view.units,
            "troops": view.units,
        }
        self._ids: dict[str, dict[str, str]] = {}

    def name_of(self, kind: str, id: str) -> Words:
        if thing := self._things.get(kind, {}).get(id):
            return thing.name
        if kind == "troops" and id == ALL_TROOPS:
            return _EVERYBODY
        return super().name_of(kind, id)

    def find(self, kind: str, name: str) -> list[str]:
        if kind == "troops" and name == _EVERYBODY:
            return [ALL_TROOPS]
        if kind not in self._ids:
            self._ids[kind] = {thing.name: id for id, thing in self._things.get(kind, {}).items()}
        id = self._ids[kind].get(name)
        return [id] if id else super().find(kind, name)


def names(view: View) -> Names:
    return _Directory(view)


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


def _kingdoms(view: View) -> Iterator[Named]:
    return (Named(id, kingdom.name) for id, kingdom in view.kingdoms.items())


_LISTINGS: dict[str, tuple[Text, Callable[[View], Iterable[Named]]]] = {
    "player": (say("player or power"), _players),
    "province": (say("province"), _provinces),
    "site": (say("town, market or port"), _sites),
    "kingdom": (say("kingdom"), _kingdoms),
    "unit": (say("unit"), _units),
    "troops": (say("unit"), lambda view: chain(_units(view), _groups(view))),
}


def player_id(name: str) -> str:
    """Titles come and go, so "Lord Ochita" sits at the seat `ochita`."""
    first, _, rest = slug(name).partition("-")
    return slug(rest) if rest and first in _HONORIFICS else slug(name)


def names_in_use(state: State) -> set[str]:
    """One name means one thing, so `attack X` and `give X` are never in doubt."""
    kinds: tuple[Mapping[str, _HasName], ...]
    kinds = state.players, state.provinces, state.sites, state.units
    called = [thing.name for things in kinds for thing in things.values()]
    return set(map(_key, chain(called, *kinds)))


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
    return next(name for name in series if _key(name) not in used)


def _ordinal(n: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{'th' if 10 < n % 100 < 14 else ending}"
