"""A rule set is one value that the core is handed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from operator import attrgetter
from pkgutil import walk_packages
from random import Random
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.audience import Viewer
from fiefdom.core.chart import Chart, Journey
from fiefdom.core.document import Block, Document, Table
from fiefdom.core.events import Event
from fiefdom.core.foresight import Foresight
from fiefdom.core.geography import Geography
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.orders.names import Names
from fiefdom.core.questions import Question
from fiefdom.core.reckoner import Reckoner
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sheets import Binder
from fiefdom.core.step import Step
from fiefdom.core.study import Study
from fiefdom.core.terrain import Terrains
from fiefdom.core.text import Text, say
from fiefdom.core.wording import ENGLISH, Wording

S = TypeVar("S")
T = TypeVar("T")
V = TypeVar("V")
D = TypeVar("D")


class Opening(NamedTuple):
    """What the referee asked of a new game. The rule set generates the rest."""

    seats: int | None = None
    size: int | None = None
    units: int | None = None
    setup: dict[str, Any] | None = None
    map: Geography | None = None
    """With every region's terrain settled. Some of it is land."""

    def allow_only(self, *understood: str) -> None:
        """Refuses whatever else was asked for, which would otherwise be ignored in silence."""
        for part, asked in self._asdict().items():
            if asked is not None and part not in understood:
                raise Refusal(say('This rule set has no use for "{part}".', part=part))


class View(Struct, Generic[S], frozen=True):
    """The simplest kind of view: a copy of the state with others' secrets blanked, and whose."""

    state: S
    seat: Viewer


class Demo(NamedTuple):
    """A sample campaign that stewards make worth reading."""

    seed: str = "demo"
    seats: int | None = None
    turns: int = 8


Temperament = Literal["builder", "warlord", "caretaker"]
TEMPERAMENTS: tuple[Temperament, ...] = ("builder", "warlord", "caretaker")


def temperament_called(name: str) -> Temperament:
    for temperament in TEMPERAMENTS:
        if temperament == name.strip().lower():
            return temperament
    raise Refusal(unknown(say("temperament"), name, TEMPERAMENTS))


@dataclass(frozen=True, kw_only=True)
class Steward(Generic[T, V]):
    """The built-in player. It knows only its seat's view. An answer of None takes the default."""

    orders: Callable[[V, T, Random], list[Order]] = lambda *_: []
    answer: Callable[[V, T, Question, Random], str | None] = lambda *_: None
    plan: Callable[[V, T, Random], list[Order]] | None = None
    """Orders for the rest of the turn, if they can be filed ahead. `orders` are for one step."""
    is_idle: Callable[[V], bool] | None = None
    """Whether, from the public view, it is plain that no seat has an order to give in this step."""
    temperaments: Mapping[Temperament, "Steward[T, V]"] = field(default_factory=dict)
    """Its other ways to play. For any that is not given, it plays as usual."""

    @classmethod
    def with_temperaments(
        cls, made: Callable[[Temperament | None], "Steward[T, V]"]
    ) -> "Steward[T, V]":
        """`made` gives the steward of each temperament, and for None the usual one."""
        return replace(made(None), temperaments={each: made(each) for each in TEMPERAMENTS})

    def tempered(self, temperament: str | None) -> "Steward[T, V]":
        if temperament is None:
            return self
        return self.temperaments.get(temperament_called(temperament), self)


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Reckoner[T], Generic[S, T, V]):
    """`S` is the state, `T` the tables and `V` a view. docs/rule-sets.md explains each part."""

    title: Text
    state: type[S]
    orders: Sequence[type[Order]]
    answers: Sequence[type[Order]] = ()
    """Orders that only answer questions. Their verbs do not make a line of a post an order."""
    events: Sequence[type[Event]]
    migrations: Sequence[Callable[[dict[str, Any]], None]] = ()
    """The nth brings a stored revision or filing, as plain data, from version n to n + 1."""

    begin: Callable[[Opening, T, Random], S]
    resolve: Callable[[Step[S, T]], None]
    rehearse: Callable[[Step[S, T], str, Order], None] = lambda *_: None
    """Tries out an order, to check a post. Without it, only the wording is checked."""

    turn: Callable[[S], int] = attrgetter("turn")
    steps_in_a_turn: int = 1
    """At most, where the rules themselves keep time."""
    closing_order: Order | None = None
    """Where orders take effect as they arrive and the referee keeps time: what ends a turn."""
    turn_name: Callable[[int], Text] = lambda turn: say("Turn {turn}", turn=str(turn))
    seats: Callable[[S], dict[str, str]]
    """Each player's id and name."""
    balances: Callable[[S], dict[str, int]] = lambda _: {}
    faults: Callable[[S, T], list[Text]] = lambda *_: []
    """What is unsound in a state: nothing, after any step."""

    view: Callable[[S, T, Viewer], V]
    assume: Callable[[V], S] = lambda view: codec.copy(attrgetter("state")(view))
    """A state that fits a view, for rehearsals to change. The default suits a `View`."""
    names: Callable[[V], Names] = lambda _: Names({})
    sheet: Callable[[V, T], Iterable[Block]]
    template: Callable[[V, T], list[Order]] = lambda *_: []
    """Orders for a seat to copy and adapt."""
    notices: Callable[[V, T], list[Text]] = lambda *_: []
    """What awaits a seat's attention without holding up the game."""

    appendix: Mapping[str, Callable[[T], Table]] = field(default_factory=dict)
    """Tables that the chapters of the rulebook can print."""
    chart: Callable[[V, T], Chart] | None = None
    """The map as a seat knows it, if the game has one."""
    terrains: Callable[[T], Terrains] | None = None
    """What a map's ground can be, if a game can begin on the referee's own map."""
    area_register: str = ""
    """The register of `names` whose ids are those of the chart's areas."""
    plans: Callable[[Step[S, T], str, Sequence[Order]], Iterable[Journey]] | None = None
    """Rehearses a seat's pending orders, and gives the ways that its forces are then to go."""
    newspaper: Callable[[V, T], Document | None] | None = None
    """The latest edition, from the public view, if the game has one."""
    binder: Binder[S, T] | None = None
    """The spreadsheets that a campaign can be exported to, started from and updated by."""

    steward: Steward[T, V] = field(default_factory=Steward)
    foresight: Foresight[S, T] = field(default_factory=Foresight)
    demo: Demo = field(default_factory=Demo)
    score: Callable[[S, T, str], int] | None = None
    """How well a seat stands, for comparing play. It decides nothing in a game."""
    study: Study[S, T] = field(default_factory=Study)

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.orders, [self.wording(lang) for lang in self.languages])

    def scores(self, state: S, tables: T) -> dict[str, int]:
        """Each seat's `score` or else its balances: those named `SEAT` or `SEAT.anything`."""
        if self.score:
            return {seat: self.score(state, tables, seat) for seat in self.seats(state)}
        scores = dict.fromkeys(self.seats(state), 0)
        for account, amount in self.balances(state).items():
            if (seat := account.partition(".")[0]) in scores:
                scores[seat] += amount
        return scores

    def scribe(self, view: V, word: Wording = ENGLISH) -> Scribe:
        return Scribe(self.grammar, self.names(view), word)

    def terrains_in(self, tables: T) -> Terrains:
        if self.terrains is None:
            raise Refusal(say("A game of {rules} cannot begin on a map.", rules=self.name))
        return self.terrains(tables)


AnyRules = RuleSet[Any, Any, Any]


def chapters_beside(module: str) -> list[ModuleType]:
    """Every other module in its package, at any depth and in order of name."""
    package = import_module(module.rpartition(".")[0])
    found = walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(each.name) for each in found if each.name != module]


def declared_in(modules: Iterable[ModuleType], base: type[D]) -> list[type[D]]:
    """The public subclasses of `base` that the modules define, in the order written."""
    return [
        declared
        for module in modules
        for name, declared in vars(module).items()
        if isinstance(declared, type) and declared.__module__ == module.__name__
        if issubclass(declared, base) and not name.startswith("_")
    ]
