"""Workbooks in xlsx, through openpyxl. It refuses XML entities, since defusedxml is installed."""

import warnings
from collections.abc import Iterable, Iterator
from fractions import Fraction
from importlib.util import find_spec
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from fiefdom.core import limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange.sheets.grid import CELLS, ROWS, Cell, Grid, Page

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How xlsx and ods files begin, and the older xls."""

_WIDEST = 48
_LONGEST_MENU = 255  # Excel's limit on a list that is spelt out
_SPARE_ROWS = 200


def is_installed() -> bool:
    return find_spec("openpyxl") is not None


def _require() -> None:
    if not is_installed():
        raise Refusal(
            say('Workbooks need an extra: pip install "fiefdom[workbooks]". CSV works without it.')
        )


def write(pages: Iterable[Page]) -> bytes:
    _require()
    from openpyxl import Workbook

    book, out = Workbook(write_only=True), BytesIO()
    for page in pages:
        _fill(book.create_sheet(page.title), page)
    book.save(out)
    return out.getvalue()


def _fill(sheet: Any, page: Page) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    def written(value: str | int | Fraction) -> Any:
        if not isinstance(value, str):
            return value if isinstance(value, int) else float(value)
        if not value:
            return None
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        # Text now, whatever it begins with, and still text after it has been edited.
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for at, heading in enumerate(page.headings):
        letter, cells = get_column_letter(at + 1), [row[at] for row in page.rows]
        column = sheet.column_dimensions[letter]
        column.width = min(_WIDEST, max([len(heading) + 3, *(len(str(c)) for c in cells)]) + 2)
        if any(cells) and all(isinstance(cell, str) for cell in cells):
            column.number_format = "@"
        words = page.choices.get(at, [])
        is_plain = not any(word[0] in "=+-@" or {",", '"'} & set(word) for word in words)
        if words and is_plain and len(menu := ",".join(words)) <= _LONGEST_MENU:
            last = len(cells) + _SPARE_ROWS
            offer = DataValidation("list", f'"{menu}"', sqref=f"{letter}2:{letter}{last}")
            sheet.data_validations.append(offer)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(page.headings))}{len(page.rows) + 1}"
    headings = list(map(written, page.headings))
    for cell in headings:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", "5B2333")
    sheet.append(headings)
    for row in page.rows:
        sheet.append(list(map(written, row)))


def read(name: str, content: bytes) -> list[Grid]:
    _require()
    try:
        with ZipFile(BytesIO(content)) as archive:
            limits.UNPACKED_BYTES.check(sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            return list(_grids(content))
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        unreadable = say(
            "{file} is not a workbook that can be read. Save it as xlsx or CSV, with no password.",
            file=name,
        )
        raise Refusal(unreadable) from None


def _grids(content: bytes) -> Iterator[Grid]:
    """It is opened twice, since a formula with no saved result looks like an empty cell."""
    from openpyxl import load_workbook

    results, formulas = (
        load_workbook(BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (True, False)
    )
    size = 0
    for saved, typed in zip(results.worksheets, formulas.worksheets, strict=True):
        rows = []
        for number, pair in enumerate(zip(_rows(saved), _rows(typed), strict=True), 1):
            CELLS.check(size := size + len(pair[0]) + 1)
            cells = list(map(_cell, *pair))
            if any(cell != "" for cell in cells):
                rows.append((number, cells))
                ROWS.check(len(rows))
        yield Grid(saved.title, rows)


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs state them wrongly
    return sheet.iter_rows()


def _cell(saved: Any, typed: Any) -> Cell:
    match saved.value:
        case None if typed.data_type == "f" and saved.data_type != "str":
            return say("The formula has no saved result. Open the file and save it again.")
        case None:
            return ""
        case str(error) if saved.data_type == "e":
            return say("The cell shows the error {error}.", error=error)
        case str(text):
            return text.strip()
        case bool(switch):
            return str(switch)
        case int(number) | float(number):
            exact = Fraction(number).limit_denominator(1_000_000)
            return int(exact) if exact.denominator == 1 else exact
    return say("The spreadsheet has made a date of this. Format it as text, and type it again.")
