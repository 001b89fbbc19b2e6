"""An order line cut into words, numbers, commas and quoted text."""

import re
from typing import Literal

from msgspec import Struct

from fiefdom.core import limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say

SMALL_WORDS = frozenset({"the", "a", "an", "my", "our"})

_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*")
      | (?P<number>[+-]?[0-9]+(?:,[0-9]{3}\b|[./][0-9]+)*+(?:\ ?%)?(?![^\W_]))
      | (?P<word>[^\W_]+(?:['-][^\W_]+)*)
      | (?P<comma>[,&])
      | (?P<stray>"|-(?=\s+[0-9]))""",
    re.VERBOSE,
)


class Token(Struct, frozen=True):
    kind: Literal["quoted", "number", "word", "comma", "stray"]
    word: str
    start: int
    end: int


class Span(Struct, frozen=True):
    """Tokens `start` up to `end` of a line."""

    line: str
    all_tokens: list[Token]
    start: int
    end: int

    @property
    def tokens(self) -> list[Token]:
        return self.all_tokens[self.start : self.end]

    @property
    def text(self) -> str:
        """As it was typed, with the punctuation that touches it, less enclosing quotes."""
        left = self.all_tokens[self.start - 1].end if self.start else 0
        more = self.end < len(self.all_tokens)
        right = self.all_tokens[self.end].start if more else len(self.line)
        text = self.line[left:right].strip(" ,:")
        enclosed = re.fullmatch(r"""[-( ]*(["'])(.*)\1[-.!() ]*""", text)
        return (enclosed[2] if enclosed else text).strip()

    def part(self, start: int, end: int) -> "Span":
        return Span(self.line, self.all_tokens, start, end)


def _token(match: re.Match[str]) -> Token:
    word = match[0].casefold().replace("'", "")
    return Token(match.lastgroup, word, *match.span())  # type: ignore[arg-type]


def first_word(line: str) -> Token | None:
    match = _TOKEN.search(line)
    return _token(match) if match and match.lastgroup == "word" else None


def tokenise(line: str) -> Span:
    limits.ORDER_LETTERS.check(len(line))
    tokens = []
    for match in _TOKEN.finditer(line):
        if match[0] == '"':
            raise Refusal(say("A quotation mark is not closed. Close it on the same line."))
        tokens.append(_token(match))
        limits.ORDER_WORDS.check(len(tokens))
    return Span(line, tokens, 0, len(tokens))
