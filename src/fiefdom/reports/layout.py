"""Tables in fixed-width type, for places that have no table markup."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import le
from textwrap import wrap

from rich.cells import cell_len

from fiefdom.core.document import Table
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value
from fiefdom.core.wording import Wording
from fiefdom.reports.workings import terms_of

_GAP = "  "
_NARROWEST = 14
_REMEMBERED = 2**14


def cells(table: Table, word: Wording) -> list[list[str]]:
    """The header and the rows as text."""
    return [[_cell(cell, word) for cell in row] for row in [table.columns, *table.rows]]


def _cell(cell: Value | Sum, word: Wording) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, Sum):
        return terms_of(cell, word)
    return ", ".join(map(word, cell)) if isinstance(cell, list) else word(cell)


def numeric(table: Table) -> list[bool]:
    columns = zip(table.columns, *table.rows, strict=True)
    return [not {int, bool}.isdisjoint(map(type, column)) for column in columns]


def aligned(table: Table, word: Wording, width: int) -> list[str]:
    rows = cells(table, word)
    widths = [min(width, max(map(_width, column))) for column in zip(*rows, strict=True)]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > width and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    flush_right = numeric(table)
    header, *body = (_row(row, widths, flush_right) for row in rows)
    rule = _GAP.join("-" * each for each in widths)
    return [*header, rule, *(line for lines in body for line in lines)]


def _row(row: Sequence[str], widths: list[int], flush_right: list[bool]) -> list[str]:
    if all(map(le, map(len, row), widths)):
        return [_line(row, widths, flush_right)]
    columns = [
        [cell] if len(cell) <= width else wrapped(cell, width)
        for cell, width in zip(row, widths, strict=True)
    ]
    return [_line(line, widths, flush_right) for line in zip_longest(*columns, fillvalue="")]


def _line(row: Sequence[str], widths: list[int], flush_right: list[bool]) -> str:
    return _GAP.join(map(_padded, row, widths, flush_right)).rstrip()


# One turn's reports say much the same to every seat, so these three remember their answers.


@lru_cache(_REMEMBERED)
def wrapped(
    text: str, width: int, first: str = "", rest: str = "", *, at_hyphens: bool = True
) -> list[str]:
    return wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=at_hyphens
    )


_width = lru_cache(_REMEMBERED)(cell_len)


@lru_cache(_REMEMBERED)
def _padded(text: str, width: int, flush_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if flush_right else text + padding
