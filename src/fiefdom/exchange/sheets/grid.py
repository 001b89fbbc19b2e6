"""A sheet as bare cells, whatever file it is in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from fiefdom.core.limits import Limit
from fiefdom.core.text import Text, say

ROWS = Limit(200_000, say("200,000 rows in a sheet"))
CELLS = Limit(5_000_000, say("5,000,000 cells in a file"))

Cell = str | int | Fraction | Text
"""A `Text` says why the cell cannot be used, which matters only if its column is read."""


class Grid(NamedTuple):
    """`rows` are those with anything in them, by the spreadsheet's own numbers."""

    name: str
    rows: Sequence[tuple[int, Sequence[Cell]]]
    separator: str = ""
    """Of a text file."""


class Page(NamedTuple):
    """A sheet to be written. `choices` are the words that some columns, by place, can take."""

    title: str
    headings: list[str]
    rows: list[list[str | int | Fraction]]
    choices: dict[int, list[str]]
