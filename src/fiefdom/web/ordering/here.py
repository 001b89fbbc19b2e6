"""The orders that are legal at a place, found by rehearsing a few candidates of each kind."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from fiefdom.core.audience import REFEREE
from fiefdom.core.chart import Area, Thing
from fiefdom.core.orders.declaration import Clause, Order
from fiefdom.core.orders.fields import Choice, Kind, Name, Number, Phrase, Prose, Several, Share
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.web.ordering.menus import Menus
from fiefdom.web.ordering.ways import Blank, Way, ways_of

_TRIES_FOR_A_WAY = 8


class Lead(NamedTuple):
    """`values` are the fields that name the place or the thing."""

    way: Way
    values: dict[str, Any]


class Prospector:
    def __init__(self, menus: Menus, area: Area, thing: Thing | None) -> None:
        self._menus, self._seat, self._area, self._thing = menus, menus.seat, area, thing
        self._rehearsal: Step[Any, Any] | None = None

    def leads(self) -> Iterator[Lead]:
        for declared in self._menus.rules.orders:
            if declared.for_referee == (self._seat == REFEREE):
                found = map(self._lead, ways_of(declared, self._menus.word))
                yield from islice(filter(None, found), 1)

    def _lead(self, way: Way) -> Lead | None:
        for blank in sorted(way.blanks, key=lambda blank: not blank.is_required):
            if blank.kind and (pins := self._pins(blank.kind)):
                for order in islice(self._clauses(way, blank, pins), _TRIES_FOR_A_WAY):
                    assert isinstance(order, Order)
                    if self._is_legal(order):
                        return Lead(way, {blank.field: getattr(order, blank.field)})
                return None
        return None

    def _is_legal(self, order: Order) -> bool:
        self._rehearsal = self._rehearsal or self._menus.rehearsal()
        try:
            self._rehearsal.rehearse(self._seat, order)
        except Refusal:
            return False  # it changed nothing, so the same rehearsal will do for the next
        self._rehearsal = None
        return True

    def _pins(self, kind: Kind) -> list[Any]:
        """The values of a field that name what was chosen."""
        if isinstance(kind, Several):
            return [(item,) for item in self._pins(kind.item)]
        if isinstance(kind, Name) and self._thing:
            entries = self._menus.scribe.names.entries(kind.kind)
            is_it = self._thing.id in entries and not self._menus.is_area(kind)
            return [self._thing.id] if is_it else []
        if isinstance(kind, Phrase) and self._thing:
            return [
                clause
                for way in self._ways(kind)
                for blank in way.blanks
                if isinstance(blank.kind, Name)
                for clause in islice(self._clauses(way, blank, self._pins(blank.kind)), 1)
            ]
        return [self._area.id] if self._menus.is_area(kind) else []

    def _clauses(
        self, way: Way, pinned: Blank | None = None, pins: Sequence[Any] = ()
    ) -> Iterator[Clause]:
        fields = {
            blank.field: pins if blank is pinned else self._guesses(blank.kind)
            for blank in way.blanks
            if blank.kind and (blank.is_required or blank is pinned)
        }
        for values in product(*fields.values()):
            given = dict(zip(fields, values, strict=True))
            yield way.declared(**dict.fromkeys(way.switches, True), **given)

    def _guesses(self, kind: Kind) -> Sequence[Any]:
        """A few likely values, with what is at hand first."""
        match kind:
            case Several():
                return [(item,) for item in self._guesses(kind.item)]
            case Phrase():
                ways = (islice(self._clauses(way), 2) for way in self._ways(kind))
                return [clause for clauses in ways for clause in clauses]
            case Name():
                listed = self._menus.scribe.names.entries(kind.kind)
                near = [*self._area.neighbours, *(thing.id for thing in self._area.things)]
                known = dict.fromkeys([*(id for id in near if id in listed), *listed])
                return list(islice(known, _TRIES_FOR_A_WAY))
            case Choice():
                return kind.values
            case Number():
                return [min(max(kind.least, 1), kind.most)]
            case Share():
                return [Fraction(1, 2)]
            case Prose():
                return ["Anything"]
        return []

    def _ways(self, kind: Phrase) -> list[Way]:
        return [way for each in kind.among or () for way in ways_of(each, self._menus.word)]
