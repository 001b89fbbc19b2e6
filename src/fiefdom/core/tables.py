"""A rule set's figures and options: shipped as TOML, overridden by a table's house rules."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of `tables.toml`, typed."""


def declared_spelling(key: str) -> str:
    return re.sub(r"[ -]", "_", key.strip().lower())


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        key = key if key in merged else declared_spelling(key)
        below = merged.get(key)
        both_tables = isinstance(below, Mapping) and isinstance(value, Mapping)
        merged[key] = overlay(merged[key], value) if both_tables else value
    return merged


def look_up(tables: Mapping[str, Any], path: str) -> Any:
    found: Any = tables
    for key in path.split("."):
        found = found[key]
    return found
