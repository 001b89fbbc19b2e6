"""CSV files, and cells pasted from a spreadsheet."""

import csv
import re
from fractions import Fraction
from io import StringIO
from itertools import islice

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange.sheets.grid import CELLS, ROWS, Grid, Page

SEPARATORS = ",;\t|"

# A spreadsheet that expects another separator starts a cell in the middle of ours.
_CELL_START = r"(^|[,;\t\r\n])"
# The search stops at 20 blanks and quotes, and takes so many for the start of a formula too.
_FORMULA = r"(?=[\s'\"]{0,20}+[=+\-@\s'\"])"


def write(page: Page, decimal: str) -> bytes:
    """Where the comma is the decimal mark, spreadsheets expect semicolons."""

    def written(cell: str | int | Fraction) -> str | int:
        if isinstance(cell, str):
            return re.sub(_CELL_START + _FORMULA, r"\1'", cell)
        return cell if isinstance(cell, int) else str(float(cell)).replace(".", decimal)

    out = StringIO()
    writer = csv.writer(out, delimiter=";" if decimal == "," else ",")
    writer.writerow(map(written, page.headings))
    writer.writerows(map(written, row) for row in page.rows)
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to know UTF-8


def glance(name: str, text: str, separator: str, lines: int) -> Grid:
    """The first rows, each line taken alone, to look for headings in."""
    top = islice(filter(None, (line.strip() for line in StringIO(text, None))), lines)
    rows = (next(csv.reader([line[:10_000]], delimiter=separator)) for line in top)
    return Grid(name, list(enumerate(rows, 1)), separator)


def count(text: str, separator: str, most: int) -> int:
    """The rows with anything in them, up to `most`. A fault is left for `read` to explain."""
    rows = csv.reader(StringIO(text, None), delimiter=separator, skipinitialspace=True)
    try:
        return sum(1 for _ in islice(filter(any, rows), most))
    except csv.Error:
        return 0


def read(name: str, text: str, separator: str) -> Grid:
    CELLS.check(text.count(separator))
    unguarded = re.compile(f"{_CELL_START}'{_FORMULA}")
    lines = StringIO(text, None)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    rows, number = [], 0
    try:
        for number, row in enumerate(reader, 1):
            cells = [unguarded.sub(r"\1", cell).strip() for cell in row]
            if any(cells):
                rows.append((number, cells))
                ROWS.check(len(rows))
    except csv.Error:
        broken = say(
            "{sheet}, row {row}: a quotation mark is out of place, or a cell is far too long.",
            sheet=name,
            row=str(number + 1),
        )
        raise Refusal(broken) from None
    return Grid(name, rows, separator)
