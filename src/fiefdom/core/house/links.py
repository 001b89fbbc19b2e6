"""Where one table names the entries of another: races their terrains, or threats a creature."""

from collections.abc import Container, Iterator
from copy import deepcopy
from typing import Any

from fiefdom.core.house.shapes import Place, Shape, parts, walk
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.tables import look_up
from fiefdom.core.text import Text, say

LIKE = "like"
_WHOLE = say("House rules")


class Misfit(Refusal):
    """A refusal that knows where in the tables the fault lies."""

    def __init__(self, place: Place, fault: Text) -> None:
        where = say("House rules, at {place}", place=".".join(place))
        super().__init__(say("{what}: {fault}", what=where if place else _WHOLE, fault=fault))
        self.place, self.fault = place, fault


def _mentions(
    data: Any, shape: Shape, table: Place, place: Place = ()
) -> Iterator[tuple[Place, Any, Shape]]:
    """The lists of that table's names, and the rows that they are the keys of."""
    path = ".".join(table)
    if path in shape.links:
        if (names := shape.key or shape.item) and names.key_of == path:
            yield place, data, shape
        for key, value, inner in list(parts(data, shape)):
            yield from _mentions(value, inner, table, (*place, key))


def follow(data: Any, shape: Shape, added: Place, model: str, *, but: Container[Place]) -> None:
    """Gives an addition whatever the other tables give its model, unless they say otherwise."""
    name = added[-1]
    for place, value, inner in _mentions(data, shape, added[:-1]):
        if model not in value or name in value or place in but:
            continue
        if inner.kind == "list":
            value.append(name)
        elif not inner.at(model).is_table:  # a second set of figures would overrule its own
            value[name] = deepcopy(value[model])


def remove(data: Any, shape: Shape, added: Place) -> None:
    """Takes an addition out of its table, and out of the lists and rows that mention it."""
    table, name = added[:-1], added[-1]
    del look_up(data, ".".join(table))[name]
    for _, value, inner in _mentions(data, shape, table):
        if inner.kind == "list":
            value[:] = [each for each in value if each != name]
        else:
            value.pop(name, None)


def check(data: Any, shape: Shape) -> None:
    for place, value, inner in walk(data, shape):
        names = inner.key or inner
        if not names.key_of or value is None:
            continue
        known = look_up(data, names.key_of)
        for name in value if inner.key else [value]:
            if name not in known:
                raise Misfit(place, unknown(say("entry"), name, known))
        if names.is_exhaustive and (missing := [name for name in known if name not in value]):
            lack = say(
                "It needs a figure for {keys}. Give those, or let what you add copy another "
                'entry, with like = "…".',
                keys=list(missing),
            )
            raise Misfit(place, lack)
