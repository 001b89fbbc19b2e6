"""Figures that keep their terms, so that every number can explain itself."""

import math
from fractions import Fraction
from typing import Literal, Self

from msgspec import Struct, structs

from fiefdom.core.audience import Audience, Viewer, admits
from fiefdom.core.dice import Roll
from fiefdom.core.text import Text, Value, Words, say

Number = int | Fraction
Operation = Literal["plus", "percent", "times", "at_least", "at_most"]
Rounding = Literal["up", "down"]


def figure(number: Number) -> Value:
    """For a sentence: 3, 2.4 or, where decimals would not be exact, 7/3 or ≈1.23."""
    if number.denominator == 1:
        return int(number)
    is_exact = (number * 1000).denominator == 1
    if not is_exact and number.denominator < 100:
        return str(number)
    digits = f"{float(number):.3f}".rstrip("0") if is_exact else f"≈{float(number):.2f}"
    whole, _, part = digits.partition(".")
    return say("{whole}.{part}", whole=whole, part=part)


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    operation: Operation
    numerator: int
    label: Words
    denominator: int = 1
    roll: Roll | None = None
    audience: Audience = None

    @property
    def amount(self) -> Number:
        if self.denominator == 1:
            return self.numerator
        return Fraction(self.numerator, self.denominator)


def plus(amount: Number, label: Words, *, to: Audience = None) -> Term:
    return Term("plus", amount.numerator, label, amount.denominator, audience=to)


def minus(amount: Number, label: Words, *, to: Audience = None) -> Term:
    return plus(-amount, label, to=to)


def rolled(roll: Roll) -> Term:
    return Term("plus", roll.total, roll.label, roll=roll, audience=roll.audience)


def percent(amount: Number, label: Words) -> Term:
    """Percentages that stand together are summed, then applied once."""
    return Term("percent", amount.numerator, label, amount.denominator)


def times(amount: Number, label: Words) -> Term:
    return Term("times", amount.numerator, label, amount.denominator)


def at_least(amount: int, label: Words) -> Term:
    return Term("at_least", amount, label)


def at_most(amount: int, label: Words) -> Term:
    return Term("at_most", amount, label)


def _part(whole: Number, numerator: int, denominator: int) -> Number:
    """An int wherever it can be, since fractions are many times slower."""
    above, below = whole.numerator * numerator, whole.denominator * denominator
    return Fraction(above, below) if above % below else above // below


class Sum(Struct, frozen=True, omit_defaults=True, tag="sum", gc=False):
    """A whole number and how it came about. `change` to `account` is the money it moved."""

    label: Words
    total: int
    terms: tuple[Term, ...] = ()
    rounded: Rounding | None = None
    account: str = ""
    change: int = 0
    partial: bool = False
    audience: Audience = None

    @classmethod
    def of(
        cls, label: Text, *terms: Term, rounding: Rounding = "down", to: Audience = None
    ) -> Self:
        """Works through the terms in order, exactly. Those that change nothing are left out."""
        value: Number = 0
        before_percentages: Number = 0
        kept = []
        for term in terms:
            was = value
            match term.operation:
                case "plus":
                    value += term.amount
                case "percent":
                    value += _part(before_percentages, term.numerator, term.denominator * 100)
                case "times":
                    value = _part(value, term.numerator, term.denominator)
                case "at_least":
                    value = max(value, term.amount)
                case "at_most":
                    value = min(value, term.amount)
            if term.operation != "percent":
                before_percentages = value
            if value != was or term.roll:
                kept.append(term)
        total = math.floor(value) if rounding == "down" else math.ceil(value)
        return cls(label, total, tuple(kept), None if total == value else rounding, audience=to)

    def paid_to(self, account: str) -> Self:
        return structs.replace(self, account=account, change=self.total)

    def paid_by(self, account: str) -> Self:
        return structs.replace(self, account=account, change=-self.total)

    def seen_by(self, viewer: Viewer) -> Self:
        if self.is_open():
            return self
        terms = tuple(
            structs.replace(
                term, audience=None, roll=term.roll and structs.replace(term.roll, audience=None)
            )
            for term in self.terms
            if admits(term.audience, viewer)
        )
        partial = len(terms) < len(self.terms)
        return structs.replace(self, terms=terms, partial=partial, audience=None)

    def is_open(self) -> bool:
        """Whether no part of it has an audience of its own."""
        for term in self.terms:
            if term.audience is not None or (term.roll and term.roll.audience is not None):
                return False
        return self.audience is None


Working = Sum | Roll
