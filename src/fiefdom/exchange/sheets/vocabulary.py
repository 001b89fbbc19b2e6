"""The words by which sheets, columns and choices are known, in any language of a rule set."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.sheets import Access, Binder, Column, Figure, Name, Sheet, Switch
from fiefdom.core.text import Text, Words, say

K = TypeVar("K")

_SYNONYMS: dict[str, list[str]] = tomllib.loads(
    Path(__file__).with_name("headings.toml").read_text("utf-8")
)

# These say what to do with a row, and hold nothing of the position.
_NOWHERE = Access(lambda state, key: None)
NEW_NAME = Column(say("New name"), Name(), _NOWHERE)
REMOVE = Column(say("Remove"), Switch(), _NOWHERE)
COUNT = Column(say("Count"), Figure(0, 1000), _NOWHERE, exported=False)
INSTRUCTIONS = (NEW_NAME, REMOVE, COUNT)

YES, NO = say("yes"), say("no")


def binder_of(rules: AnyRules) -> Binder[object, object]:
    if rules.binder is None:
        raise Refusal(say("A game of {rules} has no sheets.", rules=rules.name))
    return rules.binder


def identity(sheet: Sheet[object, object]) -> list[Column]:
    return [column for column in sheet.columns if column.identifies]


def name_column(sheet: Sheet[object, object]) -> Column | None:
    """The one that a row is known by, if that is a name."""
    return next((column for column in identity(sheet) if isinstance(column.kind, Name)), None)


def columns_of(sheet: Sheet[object, object]) -> list[Column]:
    offered = zip(INSTRUCTIONS, (name_column(sheet), sheet.remove, sheet.has_twins), strict=True)
    return [*sheet.columns, *(column for column, is_offered in offered if is_offered)]


def key_of(text: str) -> str:
    return name_key(tidy(text))


class Vocabulary:
    def __init__(self, rules: AnyRules) -> None:
        self._wordings = [rules.wording(lang) for lang in rules.languages]

    def own(self, words: Words) -> list[str]:
        if isinstance(words, str):
            return [key_of(words)]
        return [key_of(word(words)) for word in self._wordings]

    def others(self, title: Text, also: Iterable[str] = ()) -> list[str]:
        return list(map(key_of, (*also, *_SYNONYMS.get(title.say, ()))))

    def every(self, title: Text, also: Iterable[str] = ()) -> list[str]:
        return self.own(title) + self.others(title, also)

    def index(self, options: Mapping[K, Words]) -> dict[str, K]:
        """A name outranks another's id."""
        by_id = {key_of(str(value)): value for value in options}
        return by_id | {key: value for value, name in options.items() for key in self.own(name)}

    def place(self, columns: Iterable[Column], headings: list[str]) -> dict[int, Column]:
        """A column's own title outranks other words for it, and those a heading with a note."""
        keys = list(map(key_of, headings))
        bare = [key_of(re.sub(r"[(\[].*", "", heading)) for heading in headings]
        placed: dict[int, Column] = {}
        for typed, is_exact in ((keys, True), (keys, False), (bare, False)):
            for column in columns:
                if column in placed.values():
                    continue
                known = (
                    self.own(column.title) if is_exact else self.every(column.title, column.also)
                )
                free = [at for word in known for at, key in enumerate(typed) if key == word]
                free = [at for at in free if at not in placed]
                placed |= dict.fromkeys(free if is_exact else free[:1], column)
        return placed
