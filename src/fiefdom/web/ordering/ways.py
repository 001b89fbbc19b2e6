"""The ways to fill in a clause: those of its phrasings that ask for different things."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec import structs

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Kind, Prose
from fiefdom.core.orders.phrasing import Keyword, Optional, Part, Phrasing, Slot
from fiefdom.core.wording import Wording


class Blank(NamedTuple):
    """A field of a form. One with no `kind` is a switch. `cue` is its words in the order."""

    field: str
    kind: Kind | None
    label: str
    cue: str
    is_required: bool
    default: Any


class Way(NamedTuple):
    """`switches` are those that its very words turn on."""

    declared: type[Clause]
    number: int
    outline: str
    blanks: tuple[Blank, ...]
    switches: frozenset[str]

    @property
    def fields(self) -> frozenset[str]:
        return self.switches | {blank.field for blank in self.blanks}

    @property
    def required(self) -> frozenset[str]:
        return self.switches | {blank.field for blank in self.blanks if blank.is_required}

    @property
    def is_narration(self) -> bool:
        return len(self.required) == 1 and any(
            blank.is_required and type(blank.kind) is Prose for blank in self.blanks
        )

    def covers(self, other: "Way") -> bool:
        return self.required <= other.required and other.fields <= self.fields

    def can_say(self, clause: Clause) -> bool:
        values = structs.asdict(clause)
        stated = {f.name for f in structs.fields(clause) if values[f.name] != f.default}
        is_filled = all(values[name] not in (None, ()) for name in self.required)
        return is_filled and self.switches <= stated <= self.fields


@cache
def ways_of(declared: type[Clause], word: Wording) -> tuple[Way, ...]:
    ways: list[Way] = []
    for number, pattern in enumerate(declared.phrasings):
        way = _way(Phrasing(declared, word.variants(pattern)[0], word), number)
        if not any(earlier.covers(way) for earlier in ways):
            ways.append(way)
    return tuple(ways)


def way_for(clause: Clause, word: Wording) -> Way:
    return next(way for way in ways_of(type(clause), word) if way.can_say(clause))


def _way(phrasing: Phrasing, number: int) -> Way:
    fixed = [part for part in phrasing.parts if not isinstance(part, Optional)]
    outline = " ".join(
        f"‹{_name(part.field, phrasing.wording)}›" if isinstance(part, Slot) else part.shown
        for part in fixed
    )
    switches = frozenset(p.switch for p in fixed if isinstance(p, Keyword) and p.switch)
    return Way(phrasing.declared, number, outline, tuple(_blanks(phrasing)), switches)


def _blanks(phrasing: Phrasing) -> Iterator[Blank]:
    defaults = {field.name: field.default for field in structs.fields(phrasing.declared)}
    for at, part in enumerate(phrasing.parts):
        is_required = not isinstance(part, Optional)
        words = part.parts if isinstance(part, Optional) else _lead_in(phrasing.parts, at)
        for leaf in part.parts if isinstance(part, Optional) else [part]:
            if isinstance(leaf, Slot):
                name, cue = _name(leaf.field, phrasing.wording), _cue(words)
                label = name.upper() if len(name) < 3 else name.capitalize()
                cue = "" if cue.replace("…", "").strip() in ("", name) else cue
                yield Blank(leaf.field, leaf.kind, label, cue, is_required, defaults[leaf.field])
            elif leaf.switch and not is_required:
                yield Blank(leaf.switch, None, _cue(words).capitalize(), "", False, False)


def _lead_in(parts: Sequence[Part], at: int) -> list[Keyword | Slot]:
    """A required part and, unless that is the verb, the word before it."""
    return [part for part in parts[max(at - 1, 1) : at + 1] if not isinstance(part, Optional)]


def _cue(parts: Sequence[Keyword | Slot]) -> str:
    return " ".join("…" if isinstance(part, Slot) else part.shown for part in parts)


def _name(field: str, word: Wording) -> str:
    return word.variants(f"<{field.replace('_', ' ')}>")[0].strip("<>")
