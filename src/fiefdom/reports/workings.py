"""Sums and rolls in words: "7,500 = 5,000 base, -25% Noble, +25% garrison, x2 Civilized"."""

from collections.abc import Iterable

from fiefdom.core import codec
from fiefdom.core.dice import Lots, Roll
from fiefdom.core.sums import Sum, Term, Working, figure
from fiefdom.core.text import Text, say
from fiefdom.core.wording import Wording

_REMEMBERED = 2**13
_said: dict[tuple[bytes, Wording], str] = {}
"""By the sum's whole content, since most are worked alike for many units and seats."""


def explained(workings: Iterable[Working], word: Wording) -> list[str]:
    """A sum without terms only moves money that its event has already named."""
    return [
        _sum(working, word) if isinstance(working, Sum) else _roll(working, word)
        for working in workings
        if isinstance(working, Roll) or working.terms
    ]


def _roll(roll: Roll, word: Wording) -> str:
    if roll.dice == Lots.DICE:  # its faces only seed the draws
        return word(say("{what}: drawn by lot", what=roll.label))
    return f"{word(roll.label)}: {word(roll.total)} {word(_dice(roll))}"


def _dice(roll: Roll) -> Text:
    shown = roll.dice
    if roll.faces != (roll.total,):
        shown += f" ({', '.join(map(str, roll.faces))})"
    return say("on {dice}, typed in", dice=shown) if roll.typed else say("on {dice}", dice=shown)


def _sum(sum: Sum, word: Wording) -> str:
    is_evident = len(sum.terms) == 1 and sum.terms[0].amount == sum.total and not sum.partial
    total = "" if is_evident else f"{word(sum.total)} = "
    return f"{word(sum.label)}: {total}{terms_of(sum, word)}"


def terms_of(sum: Sum, word: Wording) -> str:
    key = codec.encode((sum.terms, sum.partial, sum.rounded)), word
    if (said := _said.get(key)) is None:
        if len(_said) >= _REMEMBERED:
            _said.clear()
        said = _said[key] = _terms(sum, word)
    return said


def _terms(sum: Sum, word: Wording) -> str:
    parts = [_term(term, word) for term in sum.terms]
    if sum.partial:
        parts.append(word(say("and more that you cannot see")))
    if sum.rounded:
        parts.append(word(say("rounded down") if sum.rounded == "down" else say("rounded up")))
    return ", ".join(parts).removeprefix("+")


def _is_a_percentage(term: Term) -> bool:
    """Nobody thinks of 15% as 3/20."""
    return term.denominator > 10 and (term.amount * 100).denominator == 1


def _term(term: Term, word: Wording) -> str:
    amount, label = word(figure(term.amount)), word(term.label)
    signed = amount if term.amount < 0 else f"+{amount}"
    match term.operation:
        case "plus":
            return f"{signed} {word(_dice(term.roll)) if term.roll else label}"
        case "percent":
            return f"{signed}% {label}"
        case "times" if _is_a_percentage(term):
            return f"x{term.amount * 100}% {label}"
        case "times":
            return f"x{term.amount} {label}"
        case "at_least":
            return word(say("at least {amount} {why}", amount=amount, why=label))
        case "at_most":
            return word(say("at most {amount} {why}", amount=amount, why=label))
