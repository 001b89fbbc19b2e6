"""Which thing of the position each row is about."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import Column, Name, Several
from fiefdom.core.text import say
from fiefdom.exchange.sheets.grid import ROWS
from fiefdom.exchange.sheets.rows import AnySheet, Row
from fiefdom.exchange.sheets.vocabulary import COUNT, identity, key_of, name_column

Read = Callable[[Row, Column], Any]


def counted_out(sheet: AnySheet, rows: Sequence[Row], read: Read) -> Iterator[Row]:
    """A row for each of a count. Named ones are numbered, and on from row to row."""
    named, numbers, total = name_column(sheet), Counter[Hashable](), 0
    for row in rows:
        count = read(row, COUNT) if COUNT in row.cells else 1
        ROWS.check(total := total + count)
        if count == 1:
            yield row
        elif named in row.cells:
            series = _likeness(row, [c for c in identity(sheet) if c in row.cells], read)
            for _ in range(count):
                numbers[series] += 1
                yield replace(
                    row, cells=row.cells | {named: f"{read(row, named)} {numbers[series]}"}
                )
        elif count and is_identified(sheet, row):
            raise Refusal(row.about(COUNT, say("This row is about a single one.")))
        else:
            yield from (replace(row) for _ in range(count))


def is_identified(sheet: AnySheet, row: Row) -> bool:
    return all(column in row.cells for column in identity(sheet))


def match(sheet: AnySheet, rows: Sequence[Row], state: Any, read: Read) -> dict[Row, Any]:
    """The key for each row that is not new.

    Twins pair off with their like first, so that sorting a sheet changes nothing. A row that does
    not say which one it is pairs only with its like, so that reading it again changes nothing.
    """
    found: dict[Row, Any] = {}
    free = dict.fromkeys(sheet.keys(state))

    def pair(some: Sequence[Row], telling: Callable[[Row], Sequence[Column]]) -> None:
        groups: defaultdict[tuple[Column, ...], list[Row]] = defaultdict(list)
        for row in some:
            if row not in found:
                groups[tuple(telling(row))].append(row)
        for columns in sorted(groups, key=len, reverse=True):
            alike: defaultdict[Hashable, deque[Any]] = defaultdict(deque)
            for key in free:
                alike[tuple(comparable(c, c.get(state, key)) for c in columns)].append(key)
            for row in groups[columns]:
                if keys := alike.get(_likeness(row, columns, read)):
                    found[row] = keys.popleft()
                    del free[found[row]]

    def given(row: Row) -> list[Column]:
        return [column for column in sheet.columns if column in row.cells and not column.waits]

    identified = [row for row in rows if is_identified(sheet, row)]
    if sheet.has_twins:
        pair(identified, given)
    else:
        _refuse_repeats(sheet, identified, read)
    pair(identified, lambda row: identity(sheet))
    if sheet.has_twins:
        pair([row for row in rows if not is_identified(sheet, row)], given)
    return found


def _refuse_repeats(sheet: AnySheet, rows: Sequence[Row], read: Read) -> None:
    first: dict[Hashable, Row] = {}
    for row in rows:
        if (other := first.setdefault(_likeness(row, identity(sheet), read), row)) is not row:
            twice = say(
                "This is also in {sheet}, row {n}.", sheet=other.source, n=str(other.number)
            )
            raise Refusal(row.about(next(iter(identity(sheet)), None), twice))


def _likeness(row: Row, columns: Sequence[Column], read: Read) -> Hashable:
    return tuple(comparable(column, read(row, column)) for column in columns)


def comparable(column: Column, value: Any) -> Hashable:
    """The order of a list of choices is free, and so is the spelling of a name that identifies."""
    if isinstance(value, dict):
        return frozenset(value.items())
    if isinstance(column.kind, Several):
        return tuple(value) if isinstance(column.kind.of, Name) else frozenset(value)
    is_name = column.identifies and isinstance(column.kind, Name) and value
    return key_of(value) if is_name else value
