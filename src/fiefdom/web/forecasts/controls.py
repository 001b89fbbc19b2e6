"""A calculator's form, from the declaration of its keys."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import NODEFAULT, inspect

from fiefdom.core.calculators import Calculator

_KINDS = {inspect.IntType: "number", inspect.VarTupleType: "list"}


class Control(NamedTuple):
    key: str
    kind: str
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
            example = (kind.extra_json_schema or {}).get("examples", [""])[0]
            kind = kind.type
        value = typed.get(field.name, _written(field.default))
        choices = list(_choices(kind))
        shown = "choice" if choices else _KINDS.get(type(kind), "text")
        yield Control(field.name, shown, value, field.required, choices, example)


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
