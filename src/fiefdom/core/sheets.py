"""A rule set's spreadsheets, declared once. `fiefdom.exchange.sheets` writes and reads them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, structs

from fiefdom.core import limits
from fiefdom.core.limits import Limit
from fiefdom.core.text import Text, Words

S = TypeVar("S")
T = TypeVar("T")

# What a cell can hold


class Name(NamedTuple):
    most: int = limits.NAME_LETTERS.most


class Figure(NamedTuple):
    least: int = 0
    most: int = limits.NUMBER.most
    is_whole: bool = True


class Switch(NamedTuple):
    """Yes or no."""


@dataclass(frozen=True, eq=False)
class Choice:
    """`options` gives each value, with its name, for a state and its tables."""

    what: Text
    options: Callable[[Any, Any], Mapping[Any, Words]]


class HexLabel(NamedTuple):
    """One of the hexes that `on` gives for a state or, if it `extends` the map, any."""

    on: Callable[[Any], Collection[str]]
    extends: bool = False


class Several(NamedTuple):
    of: Name | Choice
    most: int = limits.NUMBER.most
    is_mutual: bool = False
    """It ties rows together, and it is enough for either of them to list the tie."""


class Tally(NamedTuple):
    """A figure for each of some choices, as in "Mine 2, Market 1"."""

    of: Choice
    figure: Figure


Kind = Name | Figure | Switch | Choice | HexLabel | Several | Tally


class Access(NamedTuple):
    """How to find and change a value that no path leads to. Both take a state and a row's key."""

    get: Callable[[Any, Any], Any]
    put: Callable[[Any, Any, Any], None] | None = None


@dataclass(frozen=True, eq=False)
class Column:
    """`place` is a dotted path into the state, with `*` for each part of the row's key."""

    title: Text
    kind: Kind
    place: str | Access
    _: KW_ONLY
    also: tuple[str, ...] = ()
    """Other headings that referees give it."""
    identifies: bool = False
    """Such columns together tell which thing a row is about."""
    needed: bool = False
    """By a new row."""
    optional: bool = False
    """Its value can be None."""
    usual: Callable[[Any, Any, Any], Any] | None = None
    """For a new row that leaves it empty: from the state, tables and key, once all else is read."""
    waits: bool = False
    """It is read after all sheets, since it depends on a later one."""
    at_start: bool = False
    """Only a new campaign takes it."""
    exported: bool = True

    def get(self, state: Any, key: Any) -> Any:
        if isinstance(self.place, Access):
            return self.place.get(state, key)
        for step in _steps(self.place, key):
            state = _inside(state, step)
        return state

    def put(self, state: Any, key: Any, value: Any) -> None:
        if isinstance(self.place, str):
            _changed(state, _steps(self.place, key), copy(value))
        elif self.place.put:
            self.place.put(state, key, value)


@dataclass(frozen=True, eq=False)
class Sheet(Generic[S, T]):
    """A row for each of `keys`. With no column that identifies, it has a single row."""

    title: Text
    keys: Callable[[S], Iterable[Any]]
    columns: Sequence[Column]
    _: KW_ONLY
    also: tuple[str, ...] = ()
    add: Callable[..., Any] | None = None
    """Takes the state, the tables and each column that identifies or is needed. Gives the key."""
    remove: Callable[[S, Any], object] | None = None
    has_twins: bool = False
    """Rows can be alike, as units are, and one row can stand for several."""
    limit: Limit | None = None
    """On its rows, which are then counted before any is read."""
    stand_in: Callable[[S, T, Collection[str]], Text] | None = None
    """Makes up for its absence from a new campaign, given the hexes named, and says how."""


class Binder(NamedTuple, Generic[S, T]):
    """`sheets` are read in order, into a running game's state or into a `blank` one."""

    sheets: Sequence[Sheet[S, T]]
    blank: Callable[[T], S]


def one_of(what: Text, options: Mapping[Any, Words]) -> Choice:
    return Choice(what, lambda state, tables: options)


def names_of(things: Mapping[str, Any]) -> dict[str, Words]:
    return {id: thing.name for id, thing in things.items()}


def mutual(listed: Callable[[Any, str], list[str]]) -> Access:
    """A list, such as of neighbours, in which each side names the other."""

    def put(state: Any, id: str, others: list[str]) -> None:
        for other in set(listed(state, id)) - {id, *others}:
            listed(state, other).remove(id)
        listed(state, id)[:] = others
        for other in others:
            if id not in listed(state, other):
                listed(state, other).append(id)

    return Access(listed, put)


def _steps(path: str, key: Any) -> list[Any]:
    parts = iter(key if isinstance(key, tuple) else [key])
    return [next(parts) if step == "*" else step for step in path.split(".")]


def _inside(holder: Any, step: Any) -> Any:
    return getattr(holder, step) if isinstance(holder, Struct) else holder[step]


def _changed(holder: Any, steps: list[Any], value: Any) -> Any:
    """`holder` itself or, where it is frozen, a changed copy."""
    step, *rest = steps
    value = _changed(_inside(holder, step), rest, value) if rest else value
    if not isinstance(holder, Struct):
        holder[step] = value
    elif holder.__struct_config__.frozen:
        return structs.replace(holder, **{step: value})
    else:
        setattr(holder, step, value)
    return holder
