"""What may stand at each place in a rule set's tables, as their types declare it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal

from msgspec import inspect

from fiefdom.core import limits
from fiefdom.core.ruleset import AnyRules

Place = tuple[str, ...]
"""The keys that lead to a figure. A list's items are counted from 1."""

Kind = Literal[
    "section", "entries", "list", "switch", "number", "fraction", "choice", "dice", "text", "other"
]
_LARGEST_FACTOR = 1000


@dataclass(frozen=True)
class Shape:
    """A section has fixed `fields`. Entries have a `key` and an `item`, and a list an `item`.

    `least` and `most` bound a number, a roll's total, or the length of a list or text.
    """

    kind: Kind
    least: int | None = None
    most: int | None = None
    choices: tuple[str, ...] = ()
    fields: Mapping[str, "Shape"] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    key: "Shape | None" = None
    item: "Shape | None" = None
    key_of: str = ""
    is_exhaustive: bool = False
    is_optional: bool = False
    may_be_empty: bool = False

    def at(self, key: str) -> "Shape":
        return self.item or self.fields[key]

    @cached_property
    def links(self) -> frozenset[str]:
        """The tables whose names can stand anywhere inside it."""
        inside = [each for each in (self.key, self.item, *self.fields.values()) if each]
        return frozenset(table for each in inside for table in (each.key_of, *each.links) if table)

    @property
    def is_table(self) -> bool:
        return self.kind in ("section", "entries")

    @property
    def takes_additions(self) -> bool:
        """Whether it lists things of which a table can have more, such as kinds of unit."""
        is_open = self.key and self.key.kind == "text" and not self.key.key_of
        return bool(is_open and self.item and self.item.is_table)


@cache
def shape_of(rules: AnyRules) -> Shape:
    return _shape(inspect.type_info(rules.tables))


def _shape(declared: inspect.Type) -> Shape:
    far = limits.NUMBER.most
    match declared:
        case inspect.Metadata(type=inner, extra=extra):
            return replace(_shape(inner), **(extra or {}))
        case inspect.UnionType(types=(one, inspect.NoneType()) | (inspect.NoneType(), one)):
            return replace(_shape(one), is_optional=True)
        case inspect.StructType(fields=fields):
            required = tuple(each.encode_name for each in fields if each.required)
            shapes = {each.encode_name: _shape(each.type) for each in fields}
            return Shape("section", fields=shapes, required=required)
        case inspect.DictType(key_type=key, value_type=item):
            return Shape("entries", key=_shape(key), item=_shape(item))
        case inspect.CollectionType(item_type=item, min_length=least, max_length=most):
            return Shape("list", least, most, item=_shape(item))
        case inspect.TupleType(item_types=(first, *rest)) if all(each == first for each in rest):
            return Shape("list", len(rest) + 1, len(rest) + 1, item=_shape(first))
        case inspect.BoolType():
            return Shape("switch")
        case inspect.IntType(ge=least, le=most):
            return Shape("number", -far if least is None else least, far if most is None else most)
        case inspect.CustomType(cls=cls) if cls is Fraction:
            return Shape("fraction", 0, _LARGEST_FACTOR)
        case inspect.LiteralType(values=values) if all(isinstance(each, str) for each in values):
            return Shape("choice", choices=tuple(map(str, values)))
        case inspect.StrType(min_length=least, max_length=most):
            return Shape("text", least, most or limits.PROSE_LETTERS.most)
    return Shape("other")


def parts(data: Any, shape: Shape) -> Iterator[tuple[str, Any, Shape]]:
    """What lies directly inside a table or list."""
    if shape.is_table and data:
        yield from ((key, value, shape.at(key)) for key, value in data.items())
    elif shape.kind == "list" and data:
        yield from ((str(n), value, shape.at("")) for n, value in enumerate(data, 1))


def walk(data: Any, shape: Shape, place: Place = ()) -> Iterator[tuple[Place, Any, Shape]]:
    """Everything in the tables, each before its parts."""
    yield place, data, shape
    for key, value, inner in parts(data, shape):
        yield from walk(value, inner, (*place, key))


def spoken(key: str) -> str:
    return key.replace("_", " ")


def label(key: str) -> str:
    """Two letters and no vowel, such as RP, are an abbreviation."""
    return re.sub(r"\b[b-df-hj-np-tv-xz]{2}\b", lambda found: found[0].upper(), spoken(key))


def place_name(place: Place) -> str:
    name = " › ".join(map(label, place))
    return name[:1].upper() + name[1:]
