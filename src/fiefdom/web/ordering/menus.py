"""What a form offers one seat to choose from."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fiefdom.core.orders.declaration import Clause, Order, tag_of, title_of
from fiefdom.core.orders.fields import Choice, Kind, Name
from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.wording import Wording
from fiefdom.web.ordering.ways import Blank, Way, ways_of

LONGEST_MENU = 80
MOST_SUGGESTIONS = 300


class Item(NamedTuple):
    value: str
    label: str


class Variant(NamedTuple):
    """One way to fill in a nested clause. Where it turns on one choice, its `lead`, the menu of
    variants offers that choice too: "Infantry 4" is one tap, and not "a unit" and then which."""

    key: str
    label: str
    way: Way
    lead: Blank | None


class Menus:
    """`scribe` is called only when a name is needed, since it takes a view to make one."""

    def __init__(self, rules: AnyRules, word: Wording, scribe: Callable[[], Scribe]) -> None:
        self.rules, self.word, self._scribe = rules, word, scribe
        self._items: dict[Kind, list[Item]] = {}

    @cached_property
    def scribe(self) -> Scribe:
        return self._scribe()

    def is_area(self, kind: Kind) -> bool:
        return isinstance(kind, Name) and kind.kind == self.rules.area_register

    def is_menu(self, kind: Kind | None) -> bool:
        """If not, it is typed."""
        if isinstance(kind, Name):
            names = self.scribe.names
            return not names.is_partial(kind.kind) and len(names.entries(kind.kind)) <= LONGEST_MENU
        return isinstance(kind, Choice)

    def items(self, kind: Kind) -> list[Item]:
        if kind not in self._items:
            self._items[kind] = [Item(id, _capital(label)) for id, label in self._listed(kind)]
        return self._items[kind]

    def suggestions(self, kind: Kind) -> list[Item]:
        """Each as it would be typed, with what else it is called."""
        if not isinstance(kind, Name):
            return []
        entries = list(self.scribe.names.entries(kind.kind).values())[:MOST_SUGGESTIONS]
        return [
            Item(self.typed(kind, entry.id), self.word(also[0]) if also else "")
            for entry in entries
            for also in [entry.aliases if entry.name == entry.id else ()]
        ]

    def typed(self, kind: Kind, value: object) -> str:
        return kind.write(value, self.scribe).strip('"')

    def variants(self, among: Sequence[type[Clause]] | None) -> list[Variant]:
        """With no `among`, those of any order: the players' first."""
        clauses = among or sorted(self.rules.orders, key=lambda order: order.for_referee)
        return [
            Variant(f"{tag_of(declared)}.{way.number}", self._label(way), way, self._lead(way))
            for declared in clauses
            for way in ways_of(declared, self.word)
        ]

    def _label(self, way: Way) -> str:
        is_plain = issubclass(way.declared, Order) and len(ways_of(way.declared, self.word)) == 1
        return self.word(title_of(way.declared)) if is_plain else _capital(way.outline)

    def _lead(self, way: Way) -> Blank | None:
        if issubclass(way.declared, Order):
            return None
        return next((b for b in way.blanks if b.is_required and self.is_menu(b.kind)), None)

    def _listed(self, kind: Kind) -> Iterator[tuple[str, str]]:
        if isinstance(kind, Choice):
            yield from ((value, kind.write(value, self.scribe)) for value in kind.values)
        elif isinstance(kind, Name):
            entries = self.scribe.names.entries(kind.kind).values()
            yield from ((entry.id, self.word(entry.name)) for entry in entries)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
