"""Sentences kept as data, so that each reader gets them in their own language."""

from __future__ import annotations

from msgspec import Struct


class Text(Struct, frozen=True, omit_defaults=True, gc=False):
    """An English template and its values. What users typed is only ever a value."""

    say: str
    values: dict[str, str | int | Text | list[str | Text]] = {}
    plural: str = ""


Words = str | Text
"""A plain string is shown as it is: a name, or something a user wrote."""

Value = str | int | Text | list[Words]


def say(template: str, /, **values: Value) -> Text:
    """A list among the values is worded as "A, B and C"."""
    return Text(template, values)


def plural(one: str, many: str, n: int, /, **values: Value) -> Text:
    return Text(one, {"n": n, **values}, many)
