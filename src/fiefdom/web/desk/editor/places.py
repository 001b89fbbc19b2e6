"""The state as a tree to walk, with the declared type of each value."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from msgspec import NODEFAULT, Struct, inspect

from fiefdom.core import codec

Trail = tuple[str, ...]

_COMPOUND = (inspect.StructType, inspect.DictType, inspect.CollectionType, inspect.TupleType)
_type_of: Callable[[type], inspect.Type] = cache(inspect.type_info)


@dataclass(slots=True)
class Place:
    """`value` is the state's own or plain data. A place that is gone still has its type."""

    value: Any
    declared: inspect.Type
    key: str = ""
    parent: Place | None = None
    exists: bool = True

    @classmethod
    def root(cls, state: object) -> Place:
        return cls(state, _type_of(type(state)))

    @property
    def lineage(self) -> list[Place]:
        """From the top down to here, without the root."""
        return [*self.parent.lineage, self] if self.parent else []

    @property
    def trail(self) -> Trail:
        return tuple(place.key for place in self.lineage)

    @property
    def is_optional(self) -> bool:
        return isinstance(self.declared, inspect.UnionType) and self.declared.includes_none

    @property
    def variants(self) -> list[inspect.Type]:
        if not isinstance(self.declared, inspect.UnionType):
            return [self.declared]
        return [each for each in self.declared.types if not isinstance(each, inspect.NoneType)]

    @property
    def shape(self) -> inspect.Type:
        """Of a union, the member that the value has."""
        variants = self.variants
        if len(variants) == 1:
            return variants[0]
        return next((each for each in variants if _fits(self.value, each)), variants[0])

    @property
    def is_simple(self) -> bool:
        return not isinstance(self.shape, _COMPOUND)

    @property
    def is_record(self) -> bool:
        return isinstance(self.shape, inspect.StructType)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.shape, inspect.DictType)

    @property
    def has_entries(self) -> bool:
        """Whether things can be added to it and removed."""
        return isinstance(self.shape, inspect.DictType | inspect.CollectionType)

    @property
    def is_entry(self) -> bool:
        return self.parent is not None and self.parent.has_entries

    def part_keys(self) -> Iterable[str]:
        shape = self.shape
        if self.value is None or not isinstance(shape, _COMPOUND):
            return ()
        if isinstance(shape, inspect.StructType):
            # A record's id repeats the key that it is kept under.
            return [field.name for field in shape.fields if field.name != "id" or not self.is_entry]
        return map(str, self.value if self.is_mapping else range(len(self.value)))

    def parts(self) -> Iterator[Place]:
        return map(self.part, self.part_keys())

    def part(self, key: str) -> Place:
        value, found, declared = self.value, NODEFAULT, inspect.Type()
        match self.shape:
            case inspect.StructType(fields=fields):
                if field := next((each for each in fields if each.name == key), None):
                    declared = field.type
                    held = value.get(key, found) if isinstance(value, dict) else found
                    found = getattr(value, key) if isinstance(value, Struct) else held
            case inspect.DictType(value_type=declared, key_type=key_type):
                is_counted = isinstance(key_type, inspect.IntType)
                keyed = {str(k): v for k, v in (value or {}).items()} if is_counted else value
                found = (keyed or {}).get(key, found)
            case inspect.CollectionType(item_type=declared):
                found = _nth(value, key)
            case inspect.TupleType(item_types=types):
                if (found := _nth(value, key)) is not NODEFAULT:
                    declared = types[int(key)]
        exists = found is not NODEFAULT
        return Place(found if exists else None, declared, key, self, exists)

    def at(self, trail: Iterable[str]) -> Place:
        place = self
        for key in trail:
            place = place.part(key)
        return place

    def holding(self, value: object) -> Place:
        return Place(value, self.declared, self.key, self.parent)


def _nth(values: Iterable[Any] | None, key: str) -> Any:
    row = values if isinstance(values, Sequence) else list(values or ())
    is_there = key.isascii() and key.isdecimal() and len(key) < 10 and int(key) < len(row)
    return row[int(key)] if is_there else NODEFAULT


def _fits(value: object, shape: inspect.Type) -> bool:
    match shape:
        case inspect.StructType(cls=cls, tag=tag, tag_field=tag_field):
            return isinstance(value, cls) or (
                isinstance(value, dict) and value.get(tag_field) == tag
            )
        case inspect.CollectionType():
            return isinstance(value, list | tuple)
        case inspect.IntType():
            return isinstance(value, int)
    return isinstance(value, str)


def blank(shape: inspect.Type) -> Any:
    """Plain data for a new value: the defaults, and as little else as the type allows."""
    match shape:
        case inspect.UnionType(types=types):
            return None if shape.includes_none else blank(types[0])
        case inspect.StructType(fields=fields, tag=tag, tag_field=tag_field):
            return ({tag_field: tag} if tag else {}) | {f.name: _default(f) for f in fields}
        case inspect.DictType():
            return {}
        case inspect.CollectionType(item_type=item, min_length=least):
            return [blank(item) for _ in range(least or 0)]
        case inspect.TupleType(item_types=types):
            return list(map(blank, types))
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.BoolType():
            return False
        case inspect.IntType(ge=least):
            return least or 0
        case inspect.CustomType():
            return "0"
    return ""


def _default(field: inspect.Field) -> Any:
    if field.default_factory is not NODEFAULT:
        return codec.spelt_out(field.default_factory())
    return blank(field.type) if field.required else codec.spelt_out(field.default)


class Alteration(NamedTuple):
    """`value` is plain data. A list is added to under the key "+"."""

    trail: Trail
    value: Any = None
    removes: bool = False

    def apply(self, data: Any) -> None:
        *way, last = self.trail
        for key in way:
            data = data[int(key) if isinstance(data, list) else key]
        if isinstance(data, list) and last == "+":
            data.append(self.value)
        elif self.removes:
            del data[int(last) if isinstance(data, list) else last]
        else:
            data[int(last) if isinstance(data, list) else last] = self.value


def as_changes(root: Place, alterations: Iterable[Alteration]) -> dict[str, str]:
    """For `Game.edit`. Every trail means the state as it is, so removals come last, backward."""
    listed = list(alterations)
    removals = {each.trail: each for each in listed if each.removes}
    backward = sorted(removals, key=lambda trail: [(len(key), key) for key in trail], reverse=True)
    changes: dict[str, str] = {}
    wholes: dict[Trail, Any] = {}
    for each in [
        *(each for each in listed if not each.removes),
        *map(removals.__getitem__, backward),
    ]:
        trail = each.trail
        # A path cannot name a key with a dot in it, so all that holds the key is written anew.
        if (cut := next((n for n, key in enumerate(trail) if "." in key), None)) is not None:
            if trail[:cut] not in wholes:
                wholes[trail[:cut]] = codec.spelt_out(root.at(trail[:cut]).value)
            each._replace(trail=trail[cut:]).apply(wholes[trail[:cut]])
            continue
        path, holder = ".".join(trail), root.at(trail[:-1])
        if trail[-1] == "+" and not holder.is_mapping:
            end = len(holder.value)
            while (path := ".".join((*trail[:-1], str(end)))) in changes:
                end += 1
        changes[path] = "" if each.removes else _json(each.value)
    return {".".join(trail): _json(whole) for trail, whole in wholes.items()} | changes


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
