"""A declaration's phrasings, compiled: each can match tokens and write a clause."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Struct, structs

from fiefdom.core.orders.declaration import Clause, Order
from fiefdom.core.orders.fields import Choice, Kind, Language, Name, Phrase, Several
from fiefdom.core.orders.tokens import SMALL_WORDS, Span
from fiefdom.core.wording import ENGLISH, Wording


class Keyword(NamedTuple):
    spellings: frozenset[str]
    written: str
    switch: str = ""

    @property
    def shown(self) -> str:
        return _numbered(self.written, one=False)


class Slot(NamedTuple):
    field: str
    kind: Kind


class Optional(NamedTuple):
    parts: tuple[Keyword | Slot, ...]


Part = Keyword | Slot | Optional


class Fit(Struct, frozen=True):
    """One way to lay a phrasing over a line. Its slots are not yet read."""

    keywords: tuple[Keyword, ...]
    slots: tuple[tuple[Slot, Span], ...]


def kind_of(annotation: Any) -> Kind:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return next(note for note in inner if isinstance(note, Kind))
    if origin is Literal:
        return Choice(inner)
    if origin is tuple:
        return Several(kind_of(inner[0]))
    if origin in (Union, UnionType):
        real = tuple(choice for choice in inner if choice is not NoneType)
        return kind_of(real[0]) if len(real) == 1 else Phrase(real)
    return Phrase((annotation,))


class Phrasing:
    def __init__(self, declared: type[Clause], pattern: str, wording: Wording) -> None:
        self.declared = declared
        self.wording = wording
        self._fields = _fields_of(declared)
        self._defaults = [(name, field.default) for name, field in self._fields.items()]
        self.parts: tuple[Part, ...] = tuple(
            Optional(tuple(map(self._part, group.split()))) if group else self._part(word)
            for group, word in re.findall(r"\[([^\]]+)\]|(\S+)", pattern)
        )

    def _part(self, word: str) -> Keyword | Slot:
        switch = ""
        if word.startswith("{"):
            switch, _, word = word.strip("{}").partition(":")
            if not word:
                return Slot(switch, kind_of(self._fields[switch].type))
        choices = word.replace("'", "").casefold().split("|")
        spellings = {_numbered(choice, one=one) for choice in choices for one in (True, False)}
        return Keyword(frozenset(spellings), word.split("|")[0], switch)

    def leaves(self) -> Iterator[Keyword | Slot]:
        for part in self.parts:
            yield from part.parts if isinstance(part, Optional) else [part]

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The words that a line in this phrasing can start with."""
        verbs: set[str] = set()
        for part in self.parts:
            first = part.parts[0] if isinstance(part, Optional) else part
            verbs |= first.spellings if isinstance(first, Keyword) else set()
            if not isinstance(part, Optional):
                break
        return frozenset(verbs)

    @property
    def form(self) -> str:
        """As the reference shows it: `raise guard [in <province>]`."""

        def shown(part: Part) -> str:
            if isinstance(part, Optional):
                return f"[{' '.join(map(shown, part.parts))}]" if _fields_in(part.parts) else ""
            if isinstance(part, Slot):
                return self.wording.variants(f"<{part.field.replace('_', ' ')}>")[0]
            return part.shown

        return " ".join(filter(None, map(shown, self.parts)))

    def fits(self, span: Span) -> Iterator[Fit]:
        return _fits(self.parts, span, span.start)

    def write(self, clause: Clause, language: Language) -> str | None:
        """None if this phrasing cannot say all that the clause holds."""
        stated = [name for name, unsaid in self._defaults if getattr(clause, name) != unsaid]
        parts = _parts_for(self, tuple(stated))
        if parts is None:
            return None
        words, last = [], ""
        for part in parts:
            if isinstance(part, Keyword):
                last = _numbered(part.written, last == "1")
            elif (value := getattr(clause, part.field)) is None or value == ():
                return None
            else:
                last = part.kind.write(value, language)
            words.append(last)
        return " ".join(words)


@cache
def phrasings_of(declared: type[Clause], word: Wording = ENGLISH) -> tuple[Phrasing, ...]:
    patterns = (variant for pattern in declared.phrasings for variant in word.variants(pattern))
    return tuple(Phrasing(declared, pattern, word) for pattern in dict.fromkeys(patterns))


def is_standing(order: type[Order]) -> bool:
    return order.is_standing or any("always" in each.verbs for each in phrasings_of(order))


@cache
def _fields_of(declared: type[Clause]) -> dict[str, structs.FieldInfo]:
    return {field.name: field for field in structs.fields(declared)}


@cache
def _parts_for(phrasing: Phrasing, stated: tuple[str, ...]) -> list[Keyword | Slot] | None:
    """Less the optional parts that would say nothing. None if it says too little or too much."""
    parts: list[Keyword | Slot] = []
    for part in phrasing.parts:
        if not isinstance(part, Optional):
            parts.append(part)
        elif _fields_in(part.parts).intersection(stated):
            parts += part.parts
    switches = _fields_in([part for part in parts if isinstance(part, Keyword)])
    return parts if switches <= set(stated) <= _fields_in(parts) else None


@cache
def _numbered(word: str, one: bool) -> str:
    return re.sub(r"\((?:(\w+)/)?(\w+)\)", r"\1" if one else r"\2", word)


def _fields_in(parts: Sequence[Keyword | Slot]) -> set[str]:
    return {part.field if isinstance(part, Slot) else part.switch for part in parts} - {""}


def _fits(parts: tuple[Part, ...], span: Span, at: int) -> Iterator[Fit]:
    tokens = span.all_tokens
    while at < span.end and tokens[at].kind == "comma":
        at += 1
    if not parts:
        if at == span.end:
            yield Fit((), ())
        return
    part, rest = parts[0], parts[1:]
    if isinstance(part, Optional):
        run = 1
        while run < len(parts) and isinstance(parts[run], Optional):
            run += 1
        yield from _fits(parts[run:], span, at)
        for i, group in enumerate(parts[:run] if at < span.end else ()):
            assert isinstance(group, Optional)
            yield from _fits(group.parts + parts[:i] + parts[i + 1 :], span, at)
        return
    if at == span.end:
        return
    if isinstance(part, Keyword):
        if tokens[at].word in part.spellings:
            for fit in _fits(rest, span, at + 1):
                yield Fit((part, *fit.keywords), fit.slots)
            return
    else:
        for end in range(at + 1, min(span.end, at + part.kind.longest) + 1):
            filling = span.part(at, end)
            if tokens[end - 1].kind != "comma" and part.kind.fits(filling):
                for fit in _fits(rest, span, end):
                    yield Fit(fit.keywords, ((part, filling), *fit.slots))
        if part.kind.longest > 1:
            return  # names and prose deal with their own small words
    if tokens[at].word in SMALL_WORDS:
        yield from _fits(parts, span, at + 1)


def named_in(clause: Clause) -> list[tuple[str, str]]:
    """The register and id of each thing that a clause names."""
    named: list[tuple[str, str]] = []
    for field, is_list, register in _naming_fields(type(clause)):
        value = getattr(clause, field)
        for item in () if value is None else value if is_list else (value,):
            named += [(register, item)] if register else named_in(item)
    return named


@cache
def _naming_fields(declared: type[Clause]) -> list[tuple[str, bool, str | None]]:
    """Each with whether it is a list, and the register of its names unless it holds clauses."""
    return [
        (field, isinstance(kind, Several), kind.each.kind if isinstance(kind.each, Name) else None)
        for field, kind in kinds_of(declared)
        if isinstance(kind.each, Name | Phrase)
    ]


@cache
def kinds_of(declared: type[Clause]) -> list[tuple[str, Kind]]:
    leaves = (leaf for phrasing in phrasings_of(declared) for leaf in phrasing.leaves())
    return list({leaf.field: leaf.kind for leaf in leaves if isinstance(leaf, Slot)}.items())
