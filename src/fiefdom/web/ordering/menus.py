"""What a form offers one seat to choose from."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from fiefdom.core.chart import Area
from fiefdom.core.game import Game
from fiefdom.core.orders.declaration import Clause, Order, tag_of, title_of
from fiefdom.core.orders.fields import Choice, Kind, Name
from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.core.text import say
from fiefdom.core.wording import Wording
from fiefdom.web.language import page_wording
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
    """They include what the orders `ahead` will make. No view is made until one is needed."""

    def __init__(self, game: Game, seat: str, word: Wording, ahead: Sequence[Order] = ()) -> None:
        self.game, self.seat, self.rules, self.word = game, seat, game.rules, word
        self._ahead = ahead
        self._items: dict[Kind, list[Item]] = {}

    @cached_property
    def scribe(self) -> Scribe:
        if not self._ahead:
            return self.rules.scribe(self.game.view(self.seat), self.word)
        rehearsal = self.rehearsal()
        for order in self._ahead:
            with suppress(Refusal):
                rehearsal.rehearse(self.seat, order)
        return rehearsal.scribe(self.seat, self.word)

    def rehearsal(self) -> Step[Any, Any]:
        return Step(self.rules, self.rules.assume(self.game.view(self.seat)), self.game.tables)

    @cached_property
    def _areas(self) -> Sequence[Area]:
        chart = self.rules.chart
        return chart(self.game.view(self.seat), self.game.tables).areas if chart else ()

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
            entries = self.scribe.names.entries(kind.kind)
            names = {id: self.word(entry.name) for id, entry in entries.items()}
            yield from self._places(names) if self.is_area(kind) else self._things(kind, names)

    def _places(self, names: dict[str, str]) -> Iterator[tuple[str, str]]:
        """The seat's own come first."""
        own = {area.id for area in self._areas if area.owner == self.seat}
        for id in sorted(names, key=lambda id: (id not in own, names[id])):
            yours = say("{place} (yours)", place=names[id])
            yield id, page_wording()(yours) if id in own else names[id]

    def _things(self, kind: Name, names: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Each with where it stands, if it is on the map."""
        stands = {
            thing.id: self.word(area.settlement.name if area.settlement else area.name)
            for area in self._areas
            for thing in area.things
            if thing.register == kind.kind
        }
        return ((id, f"{n} · {stands[id]}" if id in stands else n) for id, n in names.items())


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
