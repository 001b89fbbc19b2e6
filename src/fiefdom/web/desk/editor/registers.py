"""Which strings in a state are ids, and of what.

Types do not say so. The state does: where nearly all the values of a field are keys of one
collection, the field names things of that collection.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import Any

from msgspec import Struct, inspect, structs

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.text import Words
from fiefdom.core.wording import Wording
from fiefdom.web.desk.editor.places import Place

_SAMPLES_AT_THE_TOP, _SAMPLES_BELOW = 30, 4


def plain_words(key: str) -> str:
    """`is_npc` is "Is NPC". A key with capitals is a name that somebody wrote, and stays."""
    if key != key.lower():
        return key
    words = re.sub("[_-]", " ", key).split()
    said = " ".join(w.upper() if re.fullmatch("[^\\Waeiouyæøå0-9]+", w) else w for w in words)
    return said[:1].upper() + said[1:]


def kind_of(record: inspect.StructType) -> str:
    return plain_words(codec.tag(record.cls.__name__))


@dataclass(frozen=True)
class Register:
    ids: Collection[str]
    names: Callable[[], Mapping[str, Words]]
    word: Wording

    @cached_property
    def _names(self) -> Mapping[str, Words]:
        return self.names()

    def name(self, id: str) -> str:
        name = self.word(self._names.get(id, ""))
        if id.isdecimal():  # a place on a map, which players know by its number
            return f"{name} ({id})" if name not in ("", id) else id
        return name or plain_words(id)


class Registers:
    def __init__(self, game: Game, root: Place, word: Wording) -> None:
        self._game, self._root, self._word = game, root, word
        self._found: dict[tuple[str, ...], Register | None] = {}

    def of(self, place: Place, *, keys: bool = False) -> Register | None:
        """What the string at `place` names or, with `keys`, what the keys of a mapping do."""
        role = _role(place, keys)
        if role not in self._found:
            self._found[role] = self._best(self.samples(place, keys=keys))
        return self._found[role]

    def samples(self, place: Place, *, keys: bool = False) -> Counter[str]:
        """Strings in the same field of the same type or, failing that, of any type."""
        role = _role(place, keys)
        own = islice(place.part_keys(), _SAMPLES_AT_THE_TOP) if keys else [place.value]
        found = self._samples[role] + Counter(
            each for each in own if each and isinstance(each, str)
        )
        return found or self._samples[role[1:]]

    def _best(self, samples: Counter[str]) -> Register | None:
        def fit(register: Register) -> tuple[int, int]:
            return sum(n for id, n in samples.items() if id in register.ids), len(register.ids)

        # Of equals the largest: troops that all stand in towns today can go to any hex tomorrow.
        for registers in (self._of_the_state, self._of_the_tables):
            best = max(registers, key=fit, default=None)
            if best and fit(best)[0] * 2 > samples.total():
                return best
        return None

    @cached_property
    def named(self) -> list[dict[str, Words]]:
        """The names in each collection whose records have any."""
        return [names for things in self._collections if (names := _own_names(things))]

    @cached_property
    def _collections(self) -> list[dict[str, Any]]:
        """Those at the top, and the named things that their records keep, each kind together."""
        found = []
        for part in self._root.parts():
            if isinstance(shape := part.shape, inspect.DictType) and part.value:
                found.append(part.value)
                for kept in map(attrgetter, _named_mappings(shape.value_type)):
                    found.append(
                        {k: v for each in part.value.values() for k, v in kept(each).items()}
                    )
        return list(filter(None, found))

    @cached_property
    def _of_the_state(self) -> list[Register]:
        def register(things: dict[str, Any]) -> Register:
            return Register(things, lambda: self._names_for(things), self._word)

        return list(map(register, self._collections))

    @cached_property
    def _of_the_tables(self) -> list[Register]:
        return [Register(table, dict, self._word) for table in _mappings(self._game.tables)]

    def _names_for(self, things: dict[str, Any]) -> Mapping[str, Words]:
        """Their own, those of another collection with the same ids, or those that orders use."""

        def shared(names: Mapping[str, Words]) -> int:
            return len(names.keys() & things.keys())

        own = _own_names(things)
        best = own or max(self.named, key=shared, default={})
        is_nameable = hasattr(next(iter(things.values())), "name")
        if len(own) == len(things) or (shared(best) and not is_nameable):
            return best
        return max(self._in_orders, key=shared, default={}) | own

    @cached_property
    def _in_orders(self) -> list[dict[str, Words]]:
        names = self._game.rules.names(self._game.view(REFEREE))
        return [{id: each.name for id, each in names.entries(kind).items()} for kind in names.kinds]

    @cached_property
    def _samples(self) -> defaultdict[tuple[str, ...], Counter[str]]:
        found = defaultdict[tuple[str, ...], Counter[str]](Counter)

        def note(role: tuple[str, ...], text: str) -> None:
            found[role][text] += 1
            found[role[1:]][text] += 1

        def gather(place: Place, most: int) -> None:
            if isinstance(place.value, str) and isinstance(place.shape, inspect.StrType):
                note(_role(place, keys=False), place.value)
            keys = list(place.part_keys())
            if place.has_entries:
                keys, most = keys[:: len(keys) // most + 1], _SAMPLES_BELOW
            for key in keys:
                if place.is_mapping:
                    note(_role(place, keys=True), key)
                gather(place.part(key), most)

        gather(self._root, _SAMPLES_AT_THE_TOP)
        return found


def _role(place: Place, keys: bool) -> tuple[str, ...]:
    """The type of record and the field that a place belongs to, and how it lies in that field."""
    within = "keys" if keys else "values"
    while place.parent and not isinstance(place.parent.shape, inspect.StructType):
        place, within = place.parent, f"inner {within}"
    record = place.parent.shape if place.parent else None
    return record.cls.__name__ if isinstance(record, inspect.StructType) else "", place.key, within


def has_name(shape: inspect.Type) -> bool:
    return isinstance(shape, inspect.StructType) and any(f.name == "name" for f in shape.fields)


def _named_mappings(record: inspect.Type) -> Iterator[str]:
    for field in record.fields if isinstance(record, inspect.StructType) else ():
        if isinstance(field.type, inspect.DictType) and has_name(field.type.value_type):
            yield field.name
        yield from (f"{field.name}.{inner}" for inner in _named_mappings(field.type))


def _own_names(things: dict[str, Any]) -> dict[str, Words]:
    return {id: name for id, thing in things.items() if (name := getattr(thing, "name", ""))}


def _mappings(tables: object) -> Iterator[dict[str, Any]]:
    if isinstance(tables, dict):
        yield tables
    elif isinstance(tables, Struct):
        for each in structs.astuple(tables):
            yield from _mappings(each)
