"""Enters rows into a copy of a position, and finds the cell to blame if that is then unsound."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from fiefdom.core import codec, limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.sheets import Column, HexLabel, Several
from fiefdom.core.text import Text, plural, say
from fiefdom.exchange.sheets import matching
from fiefdom.exchange.sheets.cells import Reader, hex_digits
from fiefdom.exchange.sheets.rows import AnySheet, Pile, Row
from fiefdom.exchange.sheets.vocabulary import (
    NEW_NAME,
    REMOVE,
    Vocabulary,
    binder_of,
    identity,
    name_column,
)


class Change(NamedTuple):
    """With no `column`, the whole row is new or, if `is_removal`, gone.

    `values` has those of the row's columns that identify it or, if it is new, are given.
    """

    sheet: AnySheet
    row: Row
    key: Any
    values: Mapping[Column, Any]
    column: Column | None = None
    new: Any = None
    is_removal: bool = False


class _Stroke(NamedTuple):
    row: Row | None
    column: Column | None
    make: Callable[[Any], Any]


class Entry:
    """`state` is the position after it. `before` is a running game's, or None to start one."""

    def __init__(
        self, rules: AnyRules, tables: Any, before: Any, files: Mapping[str, str | bytes]
    ) -> None:
        binder, vocabulary = binder_of(rules), Vocabulary(rules)
        pile = Pile(files, binder.sheets, vocabulary)
        self._rules, self._tables, self._is_start = rules, tables, before is None
        self._before = binder.blank(tables) if before is None else before
        self.state = codec.copy(self._before)
        self.remarks = pile.remarks
        self.changes: list[Change] = []
        self._strokes: list[_Stroke] = []
        self._keys: dict[AnySheet, dict[Row, Any]] = {}
        self._new: set[Row] = set()

        hexes = _hexes_named(pile)
        self._reader = Reader(self.state, tables, vocabulary, max(map(len, hexes), default=4))
        self._read = cache(self._read_once)
        for sheet in binder.sheets:
            if sheet in pile.rows:
                self._find_or_add(sheet, pile.rows[sheet])
                self._fill(sheet, [column for column in sheet.columns if not column.waits])
            elif self._is_start and sheet.stand_in:
                self._stand_in(sheet.stand_in, hexes)
        for sheet in self._keys:
            self._fill(sheet, [column for column in sheet.columns if column.waits])
        for sheet in self._keys:
            self._complete(sheet)
        for sheet in reversed(self._keys):
            self._rename(sheet)
            self._remove(sheet)
        self._check()

    def _read_once(self, row: Row, column: Column) -> Any:
        def remark(what: Text) -> None:
            self.remarks.append(row.about(column, what))

        try:
            return self._reader.value(column, row.cells[column], row.separator, remark)
        except Refusal as refusal:
            raise Refusal(row.about(column, refusal.reason)) from None

    def _make(
        self, row: Row | None, column: Column | None, make: Callable[..., Any], *values: Any
    ) -> Any:
        self._strokes.append(_Stroke(row, column, lambda state: make(state, *values)))
        try:
            return make(self.state, *values)
        except Refusal as refusal:
            raise Refusal(row.about(column, refusal.message) if row else refusal.message) from None

    def _stand_in(self, stand_in: Callable[..., Text], hexes: set[str]) -> None:
        self.remarks.append(self._make(None, None, stand_in, self._tables, hexes))
        self._reader.forget()

    def _find_or_add(self, sheet: AnySheet, listed: Sequence[Row]) -> None:
        rows = list(matching.counted_out(sheet, listed, self._read))
        keys = matching.match(sheet, rows, self.state, self._read)
        if left := len(list(sheet.keys(self.state))) - len(keys):
            unlisted = plural(
                "{sheet}: {n} that is not listed stays as it is.",
                "{sheet}: {n} that are not listed stay as they are.",
                left,
                sheet=sheet.title,
            )
            self.remarks.append(unlisted)
        # Those with a name or number come first, so that no other is given it.
        labels = {column for column in identity(sheet) if not column.optional}
        for row in sorted(rows, key=lambda row: not labels <= row.cells.keys()):
            if row not in keys and self._is_to_go(row):
                self.remarks.append(row.about(REMOVE, say("There is no such thing to remove.")))
            elif row not in keys:
                keys[row] = self._add(sheet, row)
        self._keys[sheet] = {row: keys[row] for row in rows if row in keys}
        self._reader.forget()

    def _add(self, sheet: AnySheet, row: Row) -> Any:
        if sheet.add is None:
            raise Refusal(row.about(None, say("This sheet takes no new rows.")))
        columns = [column for column in sheet.columns if column.identifies or column.needed]
        for column in sorted(columns, key=lambda column: not column.identifies):
            if column.needed and column not in row.cells:
                raise Refusal(row.about(column, say("The row is new, and so needs this.")))
        values = [self._read(row, column) if column in row.cells else None for column in columns]
        key = self._make(row, columns[0], sheet.add, self._tables, *values)
        self._new.add(row)
        return key

    def _note(self, sheet: AnySheet, row: Row, key: Any, **what: Any) -> None:
        is_new = row in self._new
        values = {c: c.get(self.state if is_new else self._before, key) for c in identity(sheet)}
        if is_new:
            values |= {c: self._read(row, c) for c in sheet.columns if c in row.cells}
        self.changes.append(Change(sheet, row, key, values, **what))

    def _is_to_go(self, row: Row) -> bool:
        return REMOVE in row.cells and bool(self._read(row, REMOVE))

    def _fill(self, sheet: AnySheet, columns: Sequence[Column]) -> None:
        """Only cells that differ from the old position count, so none undoes another's effect."""
        for column in (column for column in columns if not column.identifies):
            kept = []
            for row, key in self._keys[sheet].items():
                if row in self._new:
                    if column in row.cells:
                        self._put(row, column, key, self._read(row, column), [])
                elif column in row.cells and not self._is_to_go(row):
                    self._update(sheet, row, column, key)
                elif column in row.headings and column.get(self._before, key):
                    kept += [] if self._is_to_go(row) else [row]
            if kept:
                hint = say("An empty cell changes nothing. To clear a value, write a dash.")
                self.remarks.append(kept[0].about(column, hint))

    def _update(self, sheet: AnySheet, row: Row, column: Column, key: Any) -> None:
        old, new = column.get(self._before, key), self._read(row, column)
        if _is_mutual(column) and new:
            new = new + self._held_by_the_other_side(sheet, row, column, set(old) - set(new))
        if matching.comparable(column, old) == matching.comparable(column, new):
            return
        if column.at_start and not self._is_start:
            dated = say(
                "The game differs, and this stays as it is. If the sheets are from earlier in "
                "the game, they may take back what has happened since."
            )
            self.remarks.append(row.about(column, dated))
        else:
            self._put(row, column, key, new, old)
            self._note(sheet, row, key, column=column, new=new)

    def _held_by_the_other_side(
        self, sheet: AnySheet, row: Row, column: Column, dropped: set[Any]
    ) -> list[Any]:
        """Many referees list each border only once."""
        keys = self._keys[sheet]
        listing = (other for other in keys if keys[other] in dropped and column in other.cells)
        held = [keys[o] for o in listing if keys[row] in self._read(o, column)] if dropped else []
        if held:
            stays = say("What the other side still lists stays. To end it, take it out of both.")
            self.remarks.append(row.about(column, stays))
        return held

    def _put(self, row: Row, column: Column, key: Any, new: Any, old: Any) -> None:
        if _is_mutual(column):
            # What the other side of a border or an alliance has changed stays changed.
            now = column.get(self.state, key)
            new = [each for each in new if each in now or each not in old]
            new += [each for each in now if each not in old and each not in new]
        self._make(row, column, column.put, key, new)

    def _complete(self, sheet: AnySheet) -> None:
        new = {row: key for row, key in self._keys[sheet].items() if row in self._new}
        for column in sheet.columns:
            for row, key in new.items():
                if column.usual and column not in row.cells:
                    usual = column.usual(self.state, self._tables, key)
                    self._make(row, column, column.put, key, usual)
        for row, key in new.items():
            self._note(sheet, row, key)

    def _rename(self, sheet: AnySheet) -> None:
        named = name_column(sheet)
        for row, key in self._keys[sheet].items():
            if named and NEW_NAME in row.cells and row not in self._new:
                name = self._read(row, NEW_NAME)
                if name != named.get(self.state, key):
                    self._make(row, NEW_NAME, named.put, key, name)
                    self._note(sheet, row, key, column=named, new=name)

    def _remove(self, sheet: AnySheet) -> None:
        going = {key: row for row, key in self._keys[sheet].items() if self._is_to_go(row)}
        # The last first, since a key can be a place in a list.
        for key in reversed(list(sheet.keys(self.state))):
            if sheet.remove and key in going:
                self._make(going[key], REMOVE, sheet.remove, key)
                self._note(sheet, going[key], key, is_removal=True)

    def _check(self) -> None:
        def faults(state: Any) -> list[Text]:
            return self._rules.faults(state, self._tables)

        def has_the_fault(strokes: int) -> bool:
            state = codec.copy(self._before)
            for stroke in self._strokes[:strokes]:
                stroke.make(state)
            return fault in faults(state)

        limits.SEATS.check(len(self._rules.seats(self.state)))
        # In the middle of a step the position may be unsound already.
        excused = [] if self._is_start else faults(self._before)
        if fault := next((each for each in faults(self.state) if each not in excused), None):
            made = bisect_left(range(len(self._strokes)), True, key=has_the_fault)
            row, column, _ = self._strokes[made - 1] if made else (None, None, None)
            raise Refusal(row.about(column, fault) if row else fault)


def _is_mutual(column: Column) -> bool:
    return isinstance(column.kind, Several) and column.kind.is_mutual


def _hexes_named(pile: Pile) -> set[str]:
    """Each with as many digits as the longest needs."""
    named = {
        hex_digits(cell)
        for rows in pile.rows.values()
        for row in rows
        for column, cell in row.cells.items()
        if isinstance(column.kind, HexLabel)
    } - {""}
    digits = max(map(len, named), default=0)
    return {hex.zfill(digits + digits % 2) for hex in named}
