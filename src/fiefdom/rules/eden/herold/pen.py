"""Chooses words from the templates in `prose/`.

A topic there has lists of templates, by part:

    headline     over a story whose weightiest news is of this topic
    roundup      the headline when a story gathers several of them
    lede         the news itself, in a sentence
    more         the same, for the second and later of a roundup
    aside        colour, which tells nothing new

Any other part holds more asides, for when that flavour applies: a season, a terrain, a race, a
government or whatever the desk adds. A template is passed over unless all its blanks can be filled.
"""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from string import Formatter
from typing import TypeVar

Facts = Mapping[str, str]
T = TypeVar("T")


@cache
def prose() -> dict[str, dict[str, list[str]]]:
    files = sorted((Path(__file__).parent / "prose").glob("*.toml"))
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


@cache
def blanks(template: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(template) if name)


def has_roundup(topic: str) -> bool:
    return "roundup" in prose()[topic]


@lru_cache(maxsize=4096)
def _mark(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=3).digest())


class Pen:
    """It varies its words by a hash of `seed`, which must be made of public facts (E-R-61)."""

    def __init__(self, seed: str, worn: Iterable[int] = ()) -> None:
        self._seed = _mark(seed)
        self._last_used = {mark: when for when, mark in enumerate(worn)}
        self._clock = self._began = max(self._last_used.values(), default=-1) + 1

    def worn(self, most: int) -> list[int]:
        return sorted(self._last_used, key=self._last_used.__getitem__)[-most:]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda thing: _mark(f"{self._seed}/{thing}"))

    def write(self, topic: str, part: str, facts: Facts) -> str:
        """Repeats itself if it must. Gives "" if no template fits."""
        return self._fill(_fitting(topic, [part], facts), facts)

    def aside(self, topic: str, flavours: Sequence[str], facts: Facts) -> str:
        return self.fresh(topic, ["aside", *flavours], facts)

    def fresh(self, topic: str, parts: Sequence[str], facts: Facts) -> str:
        """Gives "" if every template that fits is already in this edition."""
        fitting = _fitting(topic, parts, facts)
        return self._fill([each for each in fitting if self._age(each) < self._began], facts)

    def _age(self, template: str) -> int:
        return self._last_used.get(_mark(template), -1)

    def _fill(self, templates: list[str], facts: Facts) -> str:
        if not templates:
            return ""
        ages = {each: self._age(each) for each in templates}
        oldest = min(ages.values())
        template = self.shuffled(each for each in ages if ages[each] == oldest)[0]
        self._last_used[_mark(template)] = self._clock
        self._clock += 1
        sentence = template.format_map(facts)
        return sentence[0].upper() + sentence[1:]


def _fitting(topic: str, parts: Sequence[str], facts: Facts) -> list[str]:
    templates = (template for part in parts for template in prose()[topic].get(part, ()))
    return [each for each in templates if all(map(facts.get, blanks(each)))]
