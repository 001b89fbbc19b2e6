"""The kinds of field in an order. Each can read, write and invent a value."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, Protocol

from fiefdom.core import limits
from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.markup import survives_posting
from fiefdom.core.orders.names import Names, name_key, proper_name
from fiefdom.core.orders.tokens import Span
from fiefdom.core.refusal import Refusal, likeness, nearest, unknown
from fiefdom.core.text import Text, Words, say
from fiefdom.core.wording import Wording


class Misreading(Exception):
    """Words that do not fit a field. `explain` gives the reason, and out of 100 how near they
    came. It is put off because most misreadings belong to phrasings that lose to a better one."""

    def __init__(self, explain: Callable[[], tuple[Text, float]]) -> None:
        self.explain = explain


class Language(Protocol):
    """What a field needs of the grammar around it."""

    names: Names
    word: Wording
    keywords: frozenset[str]

    def spellings(self, word: str) -> set[str]: ...
    def read_clause(self, span: Span, among: Sequence[type[Clause]] | None) -> Clause: ...
    def write(self, clause: Clause) -> str: ...
    def invent(self, among: Sequence[type[Clause]] | None, chance: Random) -> Clause: ...


class Kind(ABC):
    longest = limits.ORDER_WORDS.most

    @property
    def each(self) -> "Kind":
        """The kind of each item, if this is a list."""
        return self

    def fits(self, span: Span) -> bool:
        """Whether the tokens have this kind's shape, even if their meaning proves wrong."""
        return True

    @abstractmethod
    def read(self, span: Span, language: Language) -> Any: ...

    @abstractmethod
    def write(self, value: Any, language: Language) -> str: ...

    @abstractmethod
    def invent(self, language: Language, chance: Random) -> Any:
        """Any value, for random play. Raises IndexError if there is none to choose."""


def _certain(reason: Text) -> Misreading:
    return Misreading(lambda: (reason, 100))


_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: n for n, word in enumerate(_COUNTING.split())} | {"a": 1, "an": 1}


def whole_number(word: str, least: int, most: int) -> int:
    if word in _NUMBER_WORDS:
        word = str(_NUMBER_WORDS[word])
    digits = re.fullmatch(r"[+-]?[0-9]{1,18}", word.replace(",", "").replace("\u2212", "-"))
    if not digits or not least <= int(digits[0]) <= most:
        wanted = say(
            "{word} will not do: give a whole number from {least} to {most}.",
            word=word,
            least=least,
            most=most,
        )
        raise Refusal(wanted)
    return int(digits[0])


@dataclass(frozen=True)
class Number(Kind):
    least: int = 1
    most: int = 1_000_000
    signed: bool = False
    longest = 1

    def fits(self, span: Span) -> bool:
        token = span.tokens[0]
        return token.kind == "number" or token.word in _NUMBER_WORDS

    def read(self, span: Span, language: Language) -> int:
        try:
            return whole_number(span.tokens[0].word, self.least, self.most)
        except Refusal as refusal:
            raise _certain(refusal.reason) from None

    def write(self, value: int, language: Language) -> str:
        return f"{value:+}" if (self.signed or self.least < 0) and value else str(value)

    def invent(self, language: Language, chance: Random) -> int:
        return chance.randint(max(self.least, -3), min(self.most, max(self.least, 0) + 4))


_SHARE_WORDS = {
    "nothing": Fraction(0),
    "none": Fraction(0),
    "tenth": Fraction(1, 10),
    "fifth": Fraction(1, 5),
    "quarter": Fraction(1, 4),
    "third": Fraction(1, 3),
    "half": Fraction(1, 2),
    "all": Fraction(1),
}


def share_text(share: Fraction) -> str:
    return f"{share * 100}%" if (share * 100).denominator == 1 else str(share)


class Share(Kind):
    """A part of a whole: 25%, 1/3 or "half"."""

    longest = 1

    def fits(self, span: Span) -> bool:
        token = span.tokens[0]
        return token.kind == "number" or token.word in _SHARE_WORDS

    def read(self, span: Span, language: Language) -> Fraction:
        word = span.tokens[0].word
        share = _SHARE_WORDS.get(word)
        if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})? ?%", word):
            share = Fraction(word.rstrip(" %")) / 100
        elif re.fullmatch(r"[0-9]{1,5}/[1-9][0-9]{0,4}", word):
            share = Fraction(word)
        if share is None or share > 1:
            raise _certain(say("Give a share from 0% to 100%, such as 25%, 1/3 or half."))
        return share

    def write(self, value: Fraction, language: Language) -> str:
        return share_text(value)

    def invent(self, language: Language, chance: Random) -> Fraction:
        return chance.choice(list(_SHARE_WORDS.values()))


def _not_among(what: Text, span: Span, known: Callable[[], list[str]]) -> Misreading:
    def explain() -> tuple[Text, float]:
        word, choices = span.text.rstrip(".!"), known()
        return unknown(what, word, choices), likeness(word, nearest(word, choices))

    return Misreading(explain)


@dataclass(frozen=True)
class Choice(Kind):
    """One of a `Literal`'s words. An underscore in a value is typed as a space."""

    values: tuple[str, ...]
    longest = 3

    def read(self, span: Span, language: Language) -> str:
        typed = name_key(span.text)
        for value in self.values:
            if typed in language.spellings(value.replace("_", " ")):
                return value
        raise _not_among(
            say("choice"), span, lambda: [self.write(value, language) for value in self.values]
        )

    def write(self, value: str, language: Language) -> str:
        return language.word.variants(value.replace("_", " "))[0]

    def invent(self, language: Language, chance: Random) -> str:
        return chance.choice(self.values)


@dataclass(frozen=True)
class Name(Kind):
    """Something that exists, held by its id. `kind` is a register of the rule set's `Names`."""

    kind: str
    longest = 12

    def fits(self, span: Span) -> bool:
        # In "Ochita - 2" the dash may be a minus sign, so a name must not swallow it.
        return span.all_tokens[span.end - 1].kind != "stray"

    def read(self, span: Span, language: Language) -> str:
        names = language.names
        found = names.find(self.kind, span.text)
        if not found:
            raise _not_among(
                names.what(self.kind),
                span,
                lambda: [language.word(entry.name) for entry in names.entries(self.kind).values()],
            )
        if len(found) > 1:
            entries = names.entries(self.kind)
            meanings: list[Words] = [
                f"{language.word(entries[id].name)} ({id})" if id in entries else id
                for id in found[:6]
            ]
            raise _certain(
                say('"{name}" fits {meanings}. Say which.', name=span.text, meanings=meanings)
            )
        return found[0]

    def write(self, value: str, language: Language) -> str:
        name = language.word(language.names.name_of(self.kind, value))
        is_clear = language.names.find(self.kind, name) == [value]
        return (is_clear and _posted(name, language.keywords)) or value

    def invent(self, language: Language, chance: Random) -> str:
        return chance.choice(list(language.names.entries(self.kind)))


@lru_cache(maxsize=4096)
def _posted(name: str, keywords: frozenset[str]) -> str | None:
    """A name as a post must have it, or None if the post's markup would swallow some of it."""
    if not survives_posting(name):
        return None
    is_simple = re.fullmatch(r"[^\W_]+(?:[ '-][^\W_]+){0,7}", name)
    return name if is_simple and keywords.isdisjoint(name.casefold().split()) else f'"{name}"'


class Prose(Kind):
    """The player's own words. Quotation marks keep them apart from the order around them."""

    def fits(self, span: Span) -> bool:
        # Words after a closing quotation mark are a clause, perhaps misspelt, and never prose.
        return span.all_tokens[span.end - 1].kind == "quoted" or (
            span.all_tokens[span.start].kind != "quoted"
        )

    def read(self, span: Span, language: Language) -> str:
        text = " ".join(span.text.replace('"', "'").split())
        try:
            return self._vetted(text)
        except Refusal as refusal:
            raise _certain(refusal.reason) from None

    def _vetted(self, text: str) -> str:
        limits.PROSE_LETTERS.check(len(text))
        if not text:
            raise Refusal(say("There is nothing between the quotation marks."))
        return text

    def write(self, value: str, language: Language) -> str:
        return f'"{value}"'

    def invent(self, language: Language, chance: Random) -> str:
        syllables = ("ash", "bel", "cor", "dun", "el", "fen", "gar", "hol", "mar", "wick", "ø")
        return "".join(chance.choices(syllables, k=3)).capitalize()


class NewName(Prose):
    """The name of something that the order creates."""

    longest = Name.longest

    def _vetted(self, text: str) -> str:
        return proper_name(text)


@dataclass(frozen=True)
class Phrase(Kind):
    """A clause of one of these types or, with none given, any whole order."""

    among: tuple[type[Clause], ...] | None = None

    def read(self, span: Span, language: Language) -> Clause:
        return language.read_clause(span, self.among)

    def write(self, value: Clause, language: Language) -> str:
        return language.write(value)

    def invent(self, language: Language, chance: Random) -> Clause:
        return language.invent(self.among, chance)


class OrderText(Kind):
    """An order inside an order, held as its canonical text."""

    def read(self, span: Span, language: Language) -> str:
        return language.write(language.read_clause(span, None))

    def write(self, value: str, language: Language) -> str:
        return value

    def invent(self, language: Language, chance: Random) -> str:
        return language.write(language.invent(None, chance))


@dataclass(frozen=True)
class Several(Kind):
    """Items parted by commas or "and"."""

    item: Kind

    @property
    def each(self) -> Kind:
        return self.item

    def read(self, span: Span, language: Language) -> tuple[Any, ...]:
        pieces = list(self._pieces(span, language.spellings("and")))
        values = []
        while pieces:
            # A name may itself hold a comma or "and", so the longer reading is tried first.
            for taken in range(min(3, len(pieces)), 0, -1):
                try:
                    joined = span.part(pieces[0].start, pieces[taken - 1].end)
                    values.append(self.item.read(joined, language))
                    break
                except Misreading:
                    if taken == 1:
                        raise
            del pieces[:taken]
        if not values:
            raise Misreading(lambda: (say("The list is empty."), 0))
        return tuple(values)

    @staticmethod
    def _pieces(span: Span, conjunctions: set[str]) -> Iterator[Span]:
        start = span.start
        for at, token in enumerate(span.tokens, span.start):
            if token.kind == "comma" or token.word in conjunctions:
                if at > start:
                    yield span.part(start, at)
                start = at + 1
        if start < span.end:
            yield span.part(start, span.end)

    def write(self, value: tuple[Any, ...], language: Language) -> str:
        conjunction = language.word.variants("and")[0]
        *first, last = (self.item.write(item, language) for item in value)
        return f"{', '.join(first)} {conjunction} {last}" if first else last

    def invent(self, language: Language, chance: Random) -> tuple[Any, ...]:
        items = [self.item.invent(language, chance) for _ in range(chance.choice((1, 1, 2)))]
        return tuple(dict.fromkeys(items))
