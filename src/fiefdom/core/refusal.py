"""The one error that users are meant to see."""

from collections.abc import Iterable

from fiefdom.core.text import Text, say
from fiefdom.core.wording import ENGLISH


class Refusal(Exception):
    """Something asked for cannot be done, and nothing has changed.

    `sure` is false where events still to come could lift the obstacle, such as a gift that
    fills an empty treasury. Checking an order then warns instead of refusing.
    """

    def __init__(self, reason: Text, rule: str = "", *, sure: bool = True) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule
        self.sure = sure

    @property
    def message(self) -> Text:
        if not self.rule:
            return self.reason
        return say("{reason} ({rule})", reason=self.reason, rule=self.rule)

    def __str__(self) -> str:
        return ENGLISH(self.message)


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word most like `word` or a part of it; "" if none is close."""
    from rapidfuzz import fuzz, process, utils

    match = process.extractOne(
        word, list(known), scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=70
    )
    return match[0] if match else ""


def likeness(one: str, other: str) -> float:
    """Of the whole words, out of 100."""
    from rapidfuzz import fuzz

    return fuzz.ratio(one.casefold(), other.casefold())


def unknown(what: Text, word: str, known: Iterable[str]) -> Text:
    """Says that `word` names no `what`, with a suggestion or else the first few choices."""
    choices = list(known)
    missing = say('There is no {what} "{word}".', what=what, word=word)
    if guess := nearest(word, choices):
        return say('{missing} Did you mean "{guess}"?', missing=missing, guess=guess)
    if not choices:
        return missing
    listed = ", ".join(choices[:12]) + (", …" if len(choices) > 12 else "")
    return say("{missing} Choose from: {choices}.", missing=missing, choices=listed)
