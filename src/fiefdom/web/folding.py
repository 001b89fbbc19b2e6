"""What a page leaves out of a report, or shows only on request, since paper has more room."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from fiefdom.core.document import Block, Heading, Picture, Table
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Value, Words
from fiefdom.core.wording import Wording
from fiefdom.reports.workings import terms_of

_Row = list[Value | Sum]


class Rounds(NamedTuple):
    """The earlier part of a scene that is told picture by picture, such as a battle."""

    blocks: list[Block]


def with_rounds_folded(blocks: Iterable[Block]) -> Iterator[Block | Rounds]:
    """A scene keeps its heading, its opening, and all that follows its last picture but one."""
    for scene in _scenes(blocks):
        pictures = [at for at, block in enumerate(scene) if isinstance(block, Picture)]
        if len(pictures) > 2 and isinstance(scene[0], Heading):
            end = pictures[-2] + 1
            yield from (*scene[:2], Rounds(scene[2:end]), *scene[end:])
        else:
            yield from scene


def _scenes(blocks: Iterable[Block]) -> list[list[Block]]:
    scenes: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            scenes.append([])
        scenes[-1].append(block)
    return scenes


def narrowed(table: Table, word: Wording) -> Table:
    """In print a figure has its terms in a column to its right. Here it opens to them instead.

    A column with nothing in it goes too.
    """
    columns, rows = list(table.columns), [list(row) for row in table.rows]
    for at in reversed(range(1, len(columns) if rows else 0)):
        is_empty = all(row[at] in ("", []) for row in rows)
        if is_empty or _fold(rows, at, word, is_working=_is_working(columns[at])):
            del columns[at]
            for row in rows:
                del row[at]
    return Table(columns, rows)


def _is_working(column: Words) -> bool:
    return isinstance(column, Text) and column.say.startswith("Working")


def _fold(rows: list[_Row], how: int, word: Wording, *, is_working: bool) -> bool:
    """Moves a column's sums into the figures that they explain, if there are such."""
    explained = [(row, cell) for row in rows if isinstance(cell := row[how], Sum)]
    remarks = [row[how] for row in rows if row[how] and not isinstance(row[how], Sum)]
    if not explained or (remarks and not is_working):
        return False
    for at in reversed(range(how)):
        counts = [_times(row[at], sum) for row, sum in explained]
        if all(n == 1 or (n and is_working) for n in counts):
            for (row, sum), n in zip(explained, counts, strict=True):
                row[at] = structs.replace(_for_all(sum, n, word), total=row[at])
            return True
    return False


def _times(cell: Value | Sum, sum: Sum) -> int:
    """How many of the sum make the figure, or 0."""
    if not isinstance(cell, int):
        return 0
    if abs(cell) == abs(sum.total):
        return 1
    return abs(cell // sum.total) if sum.total and cell % sum.total == 0 else 0


def _for_all(one: Sum, n: int, word: Wording) -> Sum:
    if n == 1 or not one.terms:
        return one
    each = f"× {word(one.total)} ({terms_of(one, word)})"
    return Sum(one.label, one.total * n, (plus(n, each),))
