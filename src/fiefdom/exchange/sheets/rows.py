"""Finds which sheet each file or tab is, where its headings are, and what its rows hold."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fiefdom.core import limits
from fiefdom.core.files import as_text
from fiefdom.core.orders.markup import tidy
from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import Column, Sheet
from fiefdom.core.text import Text, Words, say
from fiefdom.exchange.sheets import delimited, workbooks
from fiefdom.exchange.sheets.grid import Cell, Grid
from fiefdom.exchange.sheets.vocabulary import Vocabulary, columns_of, identity, key_of

AnySheet = Sheet[Any, Any]

_ROWS_OF_TITLES = 20
_WIDEST = 200


@dataclass(eq=False)
class Row:
    """`cells` are those that are not empty, and `headings` the referee's own words."""

    source: str
    number: int
    cells: dict[Column, Cell]
    headings: Mapping[Column, str]
    separator: str

    def about(self, column: Column | None, what: Text) -> Text:
        sheet, row = self.source, str(self.number)
        if column is None:
            return say("{sheet}, row {row}: {what}", sheet=sheet, row=row, what=what)
        return say(
            '{sheet}, row {row}, column "{column}": {what}',
            sheet=sheet,
            row=row,
            column=self.headings.get(column, column.title),
            what=what,
        )


class _Fit(NamedTuple):
    """A row of a grid, taken as the headings of a sheet."""

    sheet: AnySheet
    at: int
    columns: dict[int, Column]
    score: tuple[bool, int, int]


class Pile:
    """The rows of all the files, by sheet. Several files or tabs may share one sheet."""

    def __init__(
        self, files: Mapping[str, str | bytes], sheets: Sequence[AnySheet], vocabulary: Vocabulary
    ) -> None:
        self._sheets, self._vocabulary = sheets, vocabulary
        self.rows: dict[AnySheet, list[Row]] = {}
        self.remarks: list[Text] = []
        limits.UPLOAD_BYTES.check(sum(map(len, files.values())))
        for name, content in files.items():
            if isinstance(content, bytes) and content.startswith(workbooks.SIGNATURES):
                self._open_workbook(name, content)
            else:
                self._open_text(name, as_text(content).replace("\ufeff", "").replace("\0", ""))

    def _open_workbook(self, name: str, content: bytes) -> None:
        grids = [grid for grid in workbooks.read(name, content) if grid.rows]
        # The only tab of units.xlsx is likely to be called Sheet1.
        fits = [self._fit(grid, name if len(grids) == 1 else "") for grid in grids]
        if not any(fits):
            raise self._unknown(name)
        for grid, fit in zip(grids, fits, strict=True):
            if fit:
                self._take(grid, fit)
            else:
                self.remarks.append(say('The sheet "{sheet}" is ignored.', sheet=grid.name))

    def _open_text(self, name: str, text: str) -> None:
        glimpses = [
            (separator, fit)
            for separator in delimited.SEPARATORS
            for fit in self._fits(delimited.glance(name, text, separator, 2 * _ROWS_OF_TITLES), "")
        ]
        separator, likeliest = max(glimpses, key=lambda each: each[1].score, default=(",", None))
        if likeliest and (limit := likeliest.sheet.limit):
            above = likeliest.at + 1
            limit.check(delimited.count(text, separator, limit.most + above + 1) - above)
        grid = delimited.read(name, text, separator)
        if not (fit := self._fit(grid, "")):
            raise self._unknown(name)
        self._take(grid, fit)

    def _unknown(self, name: str) -> Refusal:
        titles: list[Words] = [sheet.title for sheet in self._sheets]
        return Refusal(
            say(
                "{file} has no row of headings that fits a sheet of this game: {sheets}. "
                "Export a campaign to see their columns.",
                file=name,
                sheets=titles,
            )
        )

    def _fit(self, grid: Grid, file: str) -> _Fit | None:
        fits = sorted(self._fits(grid, file), key=lambda fit: fit.score, reverse=True)
        rivals = {fit.sheet: None for fit in fits if fit.score == fits[0].score}
        if len(rivals) > 1:
            titles: list[Words] = [sheet.title for sheet in rivals]
            unclear = say(
                "The headings of {sheet} fit {sheets}. Name it after the one that it is.",
                sheet=grid.name,
                sheets=titles,
            )
            raise Refusal(unclear)
        return fits[0] if fits else None

    def _fits(self, grid: Grid, file: str) -> Iterator[_Fit]:
        """By its name, or else by two headings or more, with those that a new row needs."""
        names = (re.sub(r"(?i)[\W\d]*(\.[a-z]{3,4})?$", "", n[-200:]) for n in (grid.name, file))
        called = list(map(key_of, names))
        for sheet in self._sheets:
            titles = tuple(self._vocabulary.every(sheet.title, sheet.also))
            is_named = any(name.endswith(titles) for name in called)
            for at, (_, cells) in enumerate(grid.rows[:_ROWS_OF_TITLES]):
                headings = [c[:_WIDEST] if isinstance(c, str) else "" for c in cells[:_WIDEST]]
                columns = self._vocabulary.place(columns_of(sheet), headings)
                found = set(columns.values())
                is_whole = all(c in found for c in identity(sheet) if c.needed)
                if (is_named and found) or (is_whole and len(found) > 1):
                    exact = sum(
                        key_of(headings[place]) in self._vocabulary.own(column.title)
                        for place, column in columns.items()
                    )
                    yield _Fit(sheet, at, columns, (is_named, len(found), exact))

    def _take(self, grid: Grid, fit: _Fit) -> None:
        (number, top), *body = grid.rows[fit.at :]
        headings: dict[Column, str] = {}
        heading_row = Row(grid.name, number, {}, headings, grid.separator)
        for at, column in fit.columns.items():
            if column in headings:
                raise Refusal(heading_row.about(column, say("This column is there twice.")))
            headings[column] = tidy(str(top[at]))
        for column in identity(fit.sheet):
            if column.needed and column not in headings:
                raise Refusal(heading_row.about(column, say("This column is missing.")))
        unread: list[Words] = [
            f'"{tidy(cell)[:60]}"'
            for at, cell in enumerate(top[:_WIDEST])
            if at not in fit.columns and cell and isinstance(cell, str)
        ]
        if unread:
            ignored = say("{sheet}: ignored columns: {columns}.", sheet=grid.name, columns=unread)
            self.remarks.append(ignored)
        rows = self.rows.setdefault(fit.sheet, [])
        for number, cells in body:
            filled = {at: cell for at, cell in enumerate(cells[:_WIDEST]) if cell != ""}
            given = {column: filled[at] for at, column in fit.columns.items() if at in filled}
            row = Row(grid.name, number, given, headings, grid.separator)
            if grid.separator and any(cells[len(top) :]):
                spilt = say("It has more cells than there are headings. Is a separator astray?")
                raise Refusal(row.about(None, spilt))
            if number == body[-1][0] and self._is_total(cells):
                self.remarks.append(row.about(None, say("It looks like a total, and is ignored.")))
            elif given and cells != top:
                rows.append(row)

    def _is_total(self, cells: Sequence[Cell]) -> bool:
        words = [key_of(c) for c in cells if isinstance(c, str) and re.search(r"[^\W\d]", c)]
        return len(words) == 1 and words[0] in self._vocabulary.every(say("Total"))
