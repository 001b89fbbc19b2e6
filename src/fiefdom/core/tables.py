"""A rule set's figures and options: shipped as TOML, overridden by a table's house rules."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta, Struct


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of `tables.toml`, typed. The types say what house rules may set."""


def rolls(*, least: int | None = None, or_nothing: bool = False) -> Meta:
    """Marks text as dice, such as 2d8+2, whose total is never under `least`."""
    return Meta(extra={"kind": "dice", "least": least, "may_be_empty": or_nothing})


def key_of(table: str, *, all_of_them: bool = False) -> Meta:
    """Marks text as the name of an entry in another table, which is given by its dotted path.

    An entry that is added `like` another follows it into every list and row of such names.
    """
    return Meta(extra={"key_of": table, "is_exhaustive": all_of_them})


Roll = Annotated[str, rolls(least=1)]
Share = Annotated[Fraction, Meta(extra={"most": 1})]


def declared_spelling(key: str) -> str:
    return key.strip().lower().replace(" ", "_").replace("-", "_")


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(merged.get(key), Mapping) and isinstance(value, Mapping)
        merged[key] = overlay(merged[key], value) if both_tables else value
    return merged


def look_up(tables: Mapping[str, Any], path: str) -> Any:
    found: Any = tables
    for key in path.split("."):
        found = found[key]
    return found
