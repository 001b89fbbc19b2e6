"""Tables in fixed-width type, for places that have no table markup."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, starmap, zip_longest
from operator import le
from textwrap import wrap

from fiefdom.core.document import Table
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value
from fiefdom.core.wording import Wording
from fiefdom.reports.workings import terms_of

_GAP = "  "
_NARROWEST = 14
_NUMBERS = frozenset({int, bool})
_HYPHEN = re.compile(r"[^ ]-")


def cells(table: Table, word: Wording) -> list[list[str]]:
    """The header and the rows as text."""
    return [
        [cell if isinstance(cell, str) else _cell(cell, word) for cell in row]
        for row in [table.columns, *table.rows]
    ]


def _cell(cell: Value | Sum, word: Wording) -> str:
    if isinstance(cell, Sum):
        return terms_of(cell, word)
    return ", ".join(map(word, cell)) if isinstance(cell, list) else word(cell)


def numeric(table: Table) -> list[bool]:
    columns = zip(table.columns, *table.rows, strict=True)
    return [not _NUMBERS.isdisjoint(map(type, column)) for column in columns]


def aligned(table: Table, word: Wording, width: int) -> list[str]:
    rows = cells(table, word)
    everything = "".join(chain.from_iterable(rows))
    is_even = everything.isascii() and everything.isprintable()  # each letter takes one place
    measure = len if is_even else _places
    needed = [max(map(measure, column)) for column in zip(*rows, strict=True)]
    widths, flush_right = _narrowed(needed, width), numeric(table)
    line = (_even_line if is_even else _uneven_line)(widths, flush_right)
    rule = _GAP.join(["-" * each for each in widths])
    if is_even and widths == needed:
        header, *body = map(str.rstrip, starmap(line, rows))
        return [header, rule, *body]
    heads, *others = [_folded(row, widths) for row in rows]
    lines = [line(*row).rstrip() for row in chain(heads, *others)]
    lines.insert(len(heads), rule)
    return lines


def _narrowed(needed: list[int], width: int) -> list[int]:
    """The widest columns give way until the table fits."""
    widths = [min(width, each) for each in needed]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - width):
        if (widest := max(widths)) <= _NARROWEST:
            break
        widths[widths.index(widest)] -= 1
    return widths


def _folded(row: Sequence[str], widths: list[int]) -> list[Sequence[str]]:
    if all(map(le, map(len, row), widths)):
        return [row]
    columns = [
        [cell] if len(cell) <= width else wrapped(cell, width)
        for cell, width in zip(row, widths, strict=True)
    ]
    return list(zip_longest(*columns, fillvalue=""))


def _even_line(widths: list[int], flush_right: list[bool]) -> Callable[..., str]:
    columns = zip(flush_right, widths, strict=True)
    return _GAP.join([f"{{:{'<>'[right]}{width or ''}}}" for right, width in columns]).format


def _uneven_line(widths: list[int], flush_right: list[bool]) -> Callable[..., str]:
    return lambda *row: _GAP.join(map(_padded, row, widths, flush_right))


@lru_cache(maxsize=4096)
def _places(text: str) -> int:
    from rich.cells import cell_len  # slow to load, and seldom needed

    return cell_len(text)


def _padded(text: str, width: int, flush_right: bool) -> str:
    padding = " " * (width - _places(text))
    return padding + text if flush_right else text + padding


def wrapped(
    text: str, width: int, first: str = "", rest: str = "", *, at_hyphens: bool = True
) -> list[str]:
    """As `textwrap` would, which is ten times slower at the common case: whole words."""
    is_plain = text.isprintable() and "  " not in text and text == text.strip() != ""
    if is_plain and not (at_hyphens and _HYPHEN.search(text)):
        lines, left, start = [], first + text, len(first)
        while len(left) > width and (cut := left.rfind(" ", start, width + 1)) > 0:
            lines.append(left[:cut])
            left, start = rest + left[cut + 1 :], len(rest)
        if len(left) <= width:
            return [*lines, left]
    return wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=at_hyphens
    )
