"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Callable
from fractions import Fraction

from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import Figure
from fiefdom.core.text import Text, say

_DECIMAL_MARKS = {",": ".", ";": ","}
"""What a file's separator tells of its numbers."""

_PLAIN = re.compile(r"(?P<whole>\d*)(?:[.,](?P<part>\d+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[., '])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<part>\d+))?"
)
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE][-+]?\d\d?")
_RATIO = re.compile(r"(\d+) ?(?:/| of ) ?([1-9]\d*)")
_DATE = re.compile(r"\d+([-./])\d+\1\d+.*|\d+[-. ]+[^\W\d]{3}\b.*|[^\W\d]{3}[-. ]+\d+")
_LONGEST = 40


def shown(number: int | Fraction) -> str | int | Fraction:
    """A third is "1 of 3", since a spreadsheet would take 1/3 for a date."""
    if number.denominator == 1:
        return int(number)
    return number if 100 % number.denominator == 0 else str(number).replace("/", " of ")


def read(
    cell: str | int | Fraction, kind: Figure, separator: str, remark: Callable[[Text], None]
) -> int | Fraction:
    number = _parsed(cell, kind, separator, remark) if isinstance(cell, str) else Fraction(cell)
    if kind.is_whole and number.denominator != 1:
        typed = cell if isinstance(cell, str) else str(float(cell))
        raise Refusal(say('"{cell}" is not a whole number.', cell=typed))
    if not kind.least <= number <= kind.most:
        raise Refusal(say("It must be from {least} to {most}.", least=kind.least, most=kind.most))
    return int(number) if kind.is_whole else number


def _parsed(text: str, kind: Figure, separator: str, remark: Callable[[Text], None]) -> Fraction:
    scale = Fraction(-1 if text.startswith(("-", "−")) else 1)
    digits = re.sub("^[-−+] ?", "", text)
    if digits.endswith("%") and not kind.is_whole:
        digits, scale = digits[:-1].strip(), scale / 100
    if either := _EITHER.fullmatch(digits):
        decimal, thousands = _DECIMAL_MARKS.get(separator), digits.replace(either[1], "")
        if not kind.is_whole or either[1] == decimal:
            unclear = say(
                '"{cell}" can be read in two ways. Write {thousands}, or {decimal} for decimals.',
                cell=text,
                thousands=thousands,
                decimal=f"{digits}0",
            )
            raise Refusal(unclear)
        if decimal is None:
            remark(say('"{cell}" is read as {thousands}.', cell=text, thousands=thousands))
    if 0 < len(digits) <= _LONGEST:
        if _SCIENTIFIC.fullmatch(digits):
            return scale * Fraction(digits.replace(",", "."))
        if ratio := _RATIO.fullmatch(digits):
            return scale * Fraction(int(ratio[1]), int(ratio[2]))
        if found := _GROUPED.fullmatch(digits) or _PLAIN.fullmatch(digits):
            whole = re.sub(r"\D", "", found["whole"])
            return scale * Fraction(f"0{whole}.{found['part'] or 0}")
    refuse_a_date(text)
    raise Refusal(say('"{cell}" is not a number.', cell=text[:_LONGEST]))


def refuse_a_date(text: str) -> None:
    if _DATE.fullmatch(text):
        dated = say(
            'The spreadsheet seems to have made a date of this: "{cell}". Format the cell as '
            "text, and type it again.",
            cell=text[:_LONGEST],
        )
        raise Refusal(dated)
