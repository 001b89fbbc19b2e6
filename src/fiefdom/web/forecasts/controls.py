"""A calculator's form, from the declaration of its keys."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import NODEFAULT, inspect

from fiefdom.core.calculators import Calculator


class Control(NamedTuple):
    key: str
    kind: Literal["number", "choice", "text", "list"]
    value: str
    is_required: bool
    choices: list[str]
    example: str


def controls(calculator: Calculator[object], typed: Mapping[str, str]) -> Iterator[Control]:
    shape = inspect.type_info(calculator.request)
    assert isinstance(shape, inspect.StructType)
    for field in shape.fields:
        kind, example = field.type, ""
        if isinstance(kind, inspect.Metadata):
            kind, example = kind.type, (kind.extra_json_schema or {}).get("examples", [""])[0]
        value = typed.get(field.name, _written(field.default))
        choices = list(_choices(kind))
        if choices:
            yield Control(field.name, "choice", value, field.required, choices, example)
        elif isinstance(kind, inspect.IntType):
            yield Control(field.name, "number", value, field.required, [], example)
        elif isinstance(kind, inspect.CollectionType):
            yield Control(field.name, "list", value, field.required, [], example)
        else:
            yield Control(field.name, "text", value, field.required, [], example)


def _choices(kind: inspect.Type) -> Iterator[str]:
    match kind:
        case inspect.BoolType():
            yield from ("no", "yes")
        case inspect.LiteralType(values=values):
            yield from map(str, values)
        case inspect.UnionType(types=kinds) if choices := [c for k in kinds for c in _choices(k)]:
            yield from ["", *choices] if kind.includes_none else choices


def _written(default: object) -> str:
    if isinstance(default, bool):
        return "yes" if default else "no"
    if isinstance(default, tuple):
        return ", ".join(map(str, default))
    return "" if default in (None, NODEFAULT) else str(default)
