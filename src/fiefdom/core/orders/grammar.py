"""Reads and writes a rule set's orders, from their declarations alone."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from fiefdom.core import limits
from fiefdom.core.orders.declaration import Clause, Order
from fiefdom.core.orders.fields import Misreading, Phrase, Prose
from fiefdom.core.orders.names import Names, name_key
from fiefdom.core.orders.phrasing import Keyword, Optional, Phrasing, Slot, phrasings_of
from fiefdom.core.orders.tokens import Span, first_word, tokenise
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.core.wording import ENGLISH, Wording

_MOST_FITS = 200
_MOST_FORMS = 5
_FEW_ORDERS = 3
_CERTAIN = 100
_DEEPEST_CLAUSE = 4
_AFTERTHOUGHT = re.compile(r" (?=\(|[-–—] |//)| and (?=(\w+))")
# Words that end a name in some phrasing. A name that holds one is written in quotation marks.
JOINING_WORDS = "and to in with for from by at against on of"


class Grammar:
    """The part of the language that is the same for every seat. It reads all of `wordings`."""

    def __init__(
        self, orders: Sequence[type[Order]], wordings: Sequence[Wording] = (ENGLISH,)
    ) -> None:
        self.orders = tuple(orders)
        self.wordings = wordings
        self._spellings: dict[str, set[str]] = {}
        self._kindred: dict[tuple[type[Order], ...], Grammar] = {}
        joining = (line for word in wordings for line in word.variants(JOINING_WORDS))
        self.joining_words = frozenset(" ".join(joining).split())
        self.write_nameless = lru_cache(maxsize=256)(Scribe(self, Names({})).write)
        """For a clause that names nothing, and so is the same to every seat."""

    @cached_property
    def by_verb(self) -> dict[str, list[Phrasing]]:
        by_verb: dict[str, list[Phrasing]] = {}
        for declared in self.orders:
            for phrasing in self.phrasings(declared):
                for verb in sorted(phrasing.verbs):
                    by_verb.setdefault(verb, []).append(phrasing)
        return by_verb

    @cached_property
    def _players_verbs(self) -> set[str]:
        players = (declared for declared in self.orders if not declared.for_referee)
        return {verb for each in players for way in self.phrasings(each) for verb in way.verbs}

    def of(self, *orders: type[Order]) -> "Grammar":
        """That of other orders in the same languages, such as the answers to a question."""
        if orders not in self._kindred:
            self._kindred[orders] = Grammar(orders, self.wordings)
        return self._kindred[orders]

    def phrasings(self, declared: type[Clause]) -> list[Phrasing]:
        return [phrasing for word in self.wordings for phrasing in phrasings_of(declared, word)]

    def spellings(self, english: str) -> set[str]:
        """The keys of every way to write a choice or an option."""
        if english not in self._spellings:
            variants = (variant for word in self.wordings for variant in word.variants(english))
            self._spellings[english] = set(map(name_key, variants))
        return self._spellings[english]

    def starts_like_an_order(self, line: str) -> bool:
        first = first_word(line)
        return first is not None and first.word in self.by_verb

    def starts_like_a_players_order(self, line: str) -> bool:
        first = first_word(line)
        return first is not None and first.word in self._players_verbs

    def split(self, line: str) -> list[str]:
        """The orders that semicolons part on one line. Other semicolons are left alone."""
        first, *pieces = re.findall(r'(?:"[^"]*"|[^;])++|^', line)
        orders = [[first]]
        for piece in pieces:
            if self.starts_like_an_order(piece) or not orders[-1][0]:
                orders.append([])
                limits.ORDERS.check(len(orders))
            orders[-1].append(piece)
        return list(filter(None, (";".join(order).strip() for order in orders)))


class _Reading(NamedTuple):
    declared: type[Clause]
    keywords: int
    clause: Clause | None
    faults: list[Misreading]
    is_all_prose: bool


class Scribe:
    """The language of one seat at one moment: the grammar, and the names that the seat knows."""

    def __init__(self, grammar: Grammar, names: Names, word: Wording = ENGLISH) -> None:
        self.grammar = grammar
        self.names = names
        self.word = word
        self.keywords = grammar.joining_words
        self._depth = 0
        names.wordings = grammar.wordings

    def spellings(self, word: str) -> set[str]:
        return self.grammar.spellings(word)

    def write(self, clause: Clause) -> str:
        """The canonical text in this scribe's language, which reads back as the same clause."""
        for phrasing in phrasings_of(type(clause), self.word):
            if text := phrasing.write(clause, self):
                return text
        raise ValueError(f"No phrasing can say {clause!r}")

    def read(self, line: str) -> Order:
        try:
            order = self.read_clause(tokenise(line), None)
        except Misreading as misreading:
            raise Refusal(self.correction(line) or self._advice(line, misreading)) from None
        assert isinstance(order, Order)
        return order

    def read_clause(self, span: Span, among: Sequence[type[Clause]] | None) -> Clause:
        phrasings = self._phrasings(span, among)
        readings = self._readings(span, phrasings)
        clean = [reading for reading in readings if reading.clause is not None]
        if not clean:
            shown = [p for p in phrasings if p.wording is self.word] or phrasings
            raise Misreading(lambda: _best_explanation(span, shown, readings))
        most = max(reading.keywords for reading in clean)
        meanings = list({r.clause: None for r in clean if r.keywords == most and r.clause})
        if len(meanings) > 1:
            one, other = map(self.write, meanings[:2])
            doubt = say("That could mean “{one}” or “{other}”. Say which.", one=one, other=other)
            raise Misreading(lambda: (doubt, 100))
        return meanings[0]

    def correction(self, line: str) -> Text | None:
        """If mending one misspelt keyword makes `line` an order, the suggestion to do so.

        Role-play often starts with a word that is nearly a verb ("Rain falls on the fields"),
        so the mended line must also have an order's shape and names.
        """
        try:
            span = tokenise(line)
        except Refusal:
            return None
        for at, keyword in self._near_keywords(span):
            token = span.tokens[at]
            mended = line[: token.start] + keyword + line[token.end :]
            respelt = tokenise(mended)
            readings = self._readings(respelt, self._phrasings(respelt, None))
            if any(_is_convincing(reading, misspelt_verb=at == 0) for reading in readings):
                word = line[token.start : token.end]
                return say(
                    'Is "{word}" a slip for "{keyword}"? If so, write: {mended}',
                    word=word,
                    keyword=keyword,
                    mended=mended,
                )
        return None

    def _advice(self, line: str, misreading: Misreading) -> Text:
        reason, nearness = misreading.explain()
        return reason if nearness >= _CERTAIN else self._overrun(line) or reason

    def _overrun(self, line: str) -> Text | None:
        """If a remark or a second order is all that spoils `line`, the advice to part them.

        A remark is never just dropped, as it may be a condition: "(only if he pays)".
        """
        cuts = _AFTERTHOUGHT.finditer(line)
        cut = next((c for c in cuts if not c[1] or c[1].casefold() in self.grammar.by_verb), None)
        if cut is None:
            return None
        try:
            order = self.write(self.read_clause(tokenise(line[: cut.start()]), None))
        except (Misreading, Refusal):
            return None
        return say(
            "Put “{rest}” on a line of its own, and write: {order}",
            rest=line[cut.end() :],
            order=order,
        )

    def invent(self, among: Sequence[type[Clause]] | None, chance: Random) -> Clause:
        """A well-formed clause chosen at random, legal or not."""
        declared: type[Clause] = chance.choice(among or self.grammar.orders)
        values = {}
        for part in chance.choice(phrasings_of(declared)).parts:
            if isinstance(part, Optional) and chance.random() < 0.6:
                continue
            for leaf in part.parts if isinstance(part, Optional) else [part]:
                if isinstance(leaf, Slot):
                    values[leaf.field] = leaf.kind.invent(self, chance)
                elif leaf.switch:
                    values[leaf.switch] = True
        return declared(**values)

    def _phrasings(self, span: Span, among: Sequence[type[Clause]] | None) -> list[Phrasing]:
        if among is not None:
            return [phrasing for declared in among for phrasing in self.grammar.phrasings(declared)]
        return self.grammar.by_verb.get(span.tokens[0].word, []) if span.tokens else []

    def _readings(self, span: Span, phrasings: list[Phrasing]) -> list[_Reading]:
        if self._depth >= _DEEPEST_CLAUSE:
            return []
        self._depth += 1
        try:
            return [reading for p in phrasings for reading in self._readings_as(p, span)]
        finally:
            self._depth -= 1

    def _readings_as(self, phrasing: Phrasing, span: Span) -> Iterator[_Reading]:
        for fit in islice(phrasing.fits(span), _MOST_FITS):
            values = {keyword.switch: True for keyword in fit.keywords if keyword.switch}
            faults = []
            for slot, filling in fit.slots:
                try:
                    values[slot.field] = slot.kind.read(filling, self)
                except Misreading as fault:
                    faults.append(fault)
            clause = None if faults else phrasing.declared(**values)
            unquoted = (
                isinstance(s.kind, Prose) and f.tokens[0].kind != "quoted" for s, f in fit.slots
            )
            is_all_prose = len(fit.keywords) == len(fit.slots) == 1 and any(unquoted)
            yield _Reading(phrasing.declared, len(fit.keywords), clause, faults, is_all_prose)

    def _near_keywords(self, span: Span) -> Iterator[tuple[int, str]]:
        if not span.tokens or span.tokens[0].kind != "word":
            return
        verb = span.tokens[0].word
        if verb not in self.grammar.by_verb:
            yield from ((0, near) for near in _slips_for(verb, list(self.grammar.by_verb)))
            return
        keywords = sorted(_keywords_in(self.grammar.by_verb[verb], nested=True))
        for at, token in enumerate(span.tokens[:20]):
            if at and token.kind == "word" and token.word not in keywords:
                yield from ((at, near) for near in _slips_for(token.word, keywords))


def _keywords_in(phrasings: Sequence[Phrasing], *, nested: bool = False) -> set[str]:
    keywords: set[str] = set()
    for phrasing in phrasings:
        for leaf in phrasing.leaves():
            if isinstance(leaf, Keyword):
                keywords |= leaf.spellings
            elif nested and isinstance(kind := leaf.kind.each, Phrase):
                keywords |= _keywords_in([p for c in kind.among or () for p in phrasings_of(c)])
    return keywords


def _slips_for(word: str, keywords: list[str]) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = 0 if len(word) < 3 else 1 if len(word) < 6 else 2
    found = process.extract(word, keywords, scorer=OSA.distance, score_cutoff=allowed, limit=3)
    return [match[0] for match in found]


def _is_convincing(reading: _Reading, *, misspelt_verb: bool) -> bool:
    if not reading.faults:
        return not reading.is_all_prose  # any sentence at all fits "attempt ..."
    return misspelt_verb and any(fault.explain()[1] >= 80 for fault in reading.faults)


def _best_explanation(
    span: Span, phrasings: list[Phrasing], readings: list[_Reading]
) -> tuple[Text, float]:
    if readings:
        most = max(reading.keywords for reading in readings)
        likeliest = sorted((r for r in readings if r.keywords == most), key=lambda r: len(r.faults))
        explained = (
            reading.faults[0].explain()
            for reading in likeliest[:6]
            if len(reading.faults) == len(likeliest[0].faults)
        )
        reason, nearness = max(explained, key=lambda explanation: explanation[1])
        # "Build a village" fits many orders alike, and what one of them wants would mislead.
        is_toss_up = len({r.declared for r in likeliest if r.keywords == most}) > _FEW_ORDERS
        if nearness or (most and not is_toss_up) or len(phrasings) == 1:
            return reason, nearness
    words = {token.word for token in span.tokens}
    text = span.text if span.tokens else span.line
    if not phrasings:
        return say("“{text}” is not an order.", text=text), 0
    closest = sorted(phrasings, key=lambda phrasing: _distance(phrasing, words))
    forms = list(dict.fromkeys(phrasing.form for phrasing in closest))
    if len(forms) > _MOST_FORMS:
        telling = words - set(JOINING_WORDS.split())
        shared = [len(_keywords_in([phrasing]) & telling) for phrasing in closest]
        best = [p for p, count in zip(closest, shared, strict=True) if count == max(shared)]
        closest, forms = best, list(dict.fromkeys(phrasing.form for phrasing in best))
        if len(openings := _openings(best)) > _MOST_FORMS:
            return say(
                "“{text}” cannot be read. Begin with: {forms}", text=text, forms=", ".join(openings)
            ), 0
    shown = " | ".join(forms[:_MOST_FORMS])
    if example := _example(closest):
        unread = say(
            "“{text}” cannot be read. Write it as: {forms}. For example: {example}",
            text=text,
            forms=shown,
            example=example,
        )
        return unread, 0
    return say("“{text}” cannot be read. Write it as: {forms}", text=text, forms=shown), 0


def _distance(phrasing: Phrasing, words: set[str]) -> tuple[int, int]:
    """Nearest is the phrasing that has most of its keywords there, and then fewest missing."""
    needed = [part.spellings for part in phrasing.parts if isinstance(part, Keyword)]
    present = sum(not spellings.isdisjoint(words) for spellings in needed)
    return -present, len(needed)


def _example(closest: list[Phrasing]) -> str:
    """Examples are in English only."""
    first = closest[0]
    return (
        first.declared.example
        if issubclass(first.declared, Order) and first.wording is ENGLISH
        else ""
    )


def _openings(phrasings: list[Phrasing]) -> list[str]:
    """How each order begins, where one verb has too many to spell out."""
    forms = {phrasing.declared: phrasing.form for phrasing in reversed(phrasings)}
    openings = (re.match(r"\S+(?: \[.*?\])*( \S+(?: [^ \[<]+)*)?", form) for form in forms.values())
    return sorted({opening[0] for opening in openings if opening})
