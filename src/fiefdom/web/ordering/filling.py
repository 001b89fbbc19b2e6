"""The other direction from `controls`: what a form would send to make a given clause."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import structs

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Kind, OrderText, Phrase, Several
from fiefdom.web.ordering.controls import ROOT, Sent
from fiefdom.web.ordering.menus import Menus
from fiefdom.web.ordering.ways import Way, way_for

Pairs = Iterator[tuple[str, str]]


def filled(menus: Menus, way: Way, values: Mapping[str, Any]) -> Sent:
    """Fields that are not among `values` are left empty."""
    sent: Sent = Sent()
    for name, text in _fields(menus, way, values, ROOT):
        sent.appendlist(name, text)
    return sent


def _fields(menus: Menus, way: Way, values: Mapping[str, Any], path: str) -> Pairs:
    for blank in way.blanks:
        value, name = values.get(blank.field), f"{path}.{blank.field}"
        if value is None or (value == blank.default and not blank.is_required):
            continue
        yield from _field(menus, blank.kind, value, name) if blank.kind else [(name, "on")]


def _field(menus: Menus, kind: Kind, value: Any, path: str) -> Pairs:
    if isinstance(kind, Several) and isinstance(kind.item, Phrase | OrderText):
        for n, item in enumerate(value):
            yield from _field(menus, kind.item, item, f"{path}.{n}")
    elif isinstance(kind, Phrase):
        yield from _clause(menus, value, path)
    elif isinstance(kind, OrderText):
        yield from _clause(menus, menus.scribe.read(value), path)
    elif isinstance(kind, Several) and menus.is_menu(kind.item):
        yield from ((path, item) for item in value)
    elif isinstance(kind, Several):
        yield path, ", ".join(kind.item.write(item, menus.scribe) for item in value)
    else:
        yield path, value if menus.is_menu(kind) else menus.typed(kind, value).removeprefix("+")


def _clause(menus: Menus, clause: Clause, path: str) -> Pairs:
    way, values = way_for(clause, menus.word), structs.asdict(clause)
    variant = next(each for each in menus.variants([type(clause)]) if each.way == way)
    yield path, f"{variant.key}:{values.pop(variant.lead.field)}" if variant.lead else variant.key
    yield from _fields(menus, way, values, path)
