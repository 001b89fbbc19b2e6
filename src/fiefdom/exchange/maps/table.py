"""A plain table of provinces and their neighbours, as a spreadsheet saves it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice, zip_longest
from typing import NamedTuple

from fiefdom.core import limits
from fiefdom.core.geography import SIZES, Geography, Region, Settlement
from fiefdom.core.orders.names import name_key, proper_name
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import Text, say
from fiefdom.exchange.maps import wording
from fiefdom.exchange.maps.unpacking import damaged

_SPELLINGS = {
    "name": "province provinces name provincename region territory hex provins navn",
    "id": "id provinceid no number nr",
    "terrain": "terrain biome ground terreng",
    "state": " ".join(wording.STATE_WORDS),
    "settlement": "settlement town by",
    "size": "size størrelse",
    "rivers": "rivers river elver elv",
    "capital": "capital hovedstad",
    "castle": "castle borg",
    "coast": "coast coastal kyst",
    "road": "road roads vei veier",
}
_NEIGHBOURS = ("neighbo", "border", "adjacen", "nabo", "grense")
"""How that column's title may begin."""
_COLUMNS = {word: column for column, words in _SPELLINGS.items() for word in words.split()}
_YES, _NO = (
    ("yes", "y", "x", "true", "1", "ja", "sann"),
    ("", "no", "n", "false", "0", "nei", "usann"),
)
_ROWS_ABOVE_THE_HEADER = 30
_ROWS = limits.Limit(1_000_000, say("100,000 provinces, in 1,000,000 rows"))


class _Header(NamedTuple):
    delimiter: str
    row: int
    titles: list[str]
    columns: list[str | None]


class _Row(NamedTuple):
    number: int
    cells: dict[str, list[str]]

    def one(self, column: str) -> str:
        return self.cells.get(column, [""])[0]

    def fault(self, column: str, why: Text) -> Refusal:
        where = say("Row {n}, column {column}", n=str(self.number), column=column)
        return Refusal(say("{where}: {fault}", where=where, fault=why))

    def says_yes(self, column: str) -> bool:
        if (answer := name_key(self.one(column))) not in (*_YES, *_NO):
            raise self.fault(column, say('Write yes or no, not "{word}".', word=self.one(column)))
        return answer in _YES


def is_table(text: str) -> bool:
    return _header(text) is not None


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(
            StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
    except csv.Error as error:
        raise damaged(error) from None


def _column(key: str) -> str | None:
    return "neighbours" if key.startswith(_NEIGHBOURS) else _COLUMNS.get(key)


def _header(text: str) -> _Header | None:
    for delimiter in ",;\t|":
        rows = islice(_split(text[:50_000], delimiter), _ROWS_ABOVE_THE_HEADER)
        for row, titles in enumerate(rows, 1):
            columns = [_column(name_key(title)) for title in titles]
            if "neighbours" in columns and {"name", "id"} & {*columns}:
                return _Header(delimiter, row, titles, columns)
    return None


def _rows(text: str, header: _Header) -> Iterator[_Row]:
    columns = list(header.columns)
    while not header.titles[len(columns) - 1].strip():
        columns.pop()
    for number, row in islice(enumerate(_split(text, header.delimiter), 1), header.row, None):
        _ROWS.check(number)
        if any(cell.strip() for cell in row[len(columns) :]) and columns[-1] != "neighbours":
            long = say(
                "Row {n} has more cells than the header. Put lists in quotes.", n=str(number)
            )
            raise Refusal(long)
        cells: dict[str, list[str]] = {}
        # Neighbours that come last may run on, a cell each.
        for column, cell in zip_longest(columns[: len(row)], row, fillvalue="neighbours"):
            if column and cell.strip():
                cells.setdefault(column, []).append(cell.strip())
        if cells and row != header.titles:
            yield _Row(number, cells)


def _key(name: str) -> str:
    return name_key(name).lstrip("0") or name_key(name)  # spreadsheets make 506 of 0506


def read(text: str) -> Geography:
    header = _header(text)
    assert header
    at = header.columns.index("name" if "name" in header.columns else "id")
    body = islice(_split(text, header.delimiter), header.row, _ROWS.most)
    limits.PROVINCES.check_distinct(row[at] for row in body if row[at:] and row[at])
    return _Table(list(_rows(text, header)), header).geography()


class _Table:
    """A province may have several rows, such as one for each border."""

    def __init__(self, rows: list[_Row], header: _Header) -> None:
        self._header = header
        self._ids: dict[str, str] = {}
        self._first: dict[str, _Row] = {}
        named = [(self._enrol(row), row) for row in rows]
        if not named:
            raise Refusal(say("The table lists no provinces."))
        self._ids |= {_key(row.one("id")): id for id, row in named if row.one("id")}
        self._borders: dict[str, dict[str, bool]] = {id: {} for id in self._first}
        """For each neighbour, whether a river lies between."""
        for id, row in named:
            for column in ("neighbours", "rivers"):
                for other in self._listed(row, column):
                    if other == id:
                        raise row.fault(column, say("{id} cannot border itself.", id=id))
                    is_river = column == "rivers" or self._borders[id].get(other, False)
                    self._borders[id][other] = self._borders[other][id] = is_river

    def _enrol(self, row: _Row) -> str:
        try:
            name = proper_name(row.one("name") or row.one("id"))
        except Refusal as refusal:
            raise row.fault("province", refusal.reason) from None
        id = self._ids.setdefault(_key(name), name)
        limits.PROVINCES.check(len(self._ids))
        first = self._first.setdefault(id, row)
        for column in sorted(row.cells.keys() - {"name", "neighbours", "rivers"}):
            if first.cells.setdefault(column, row.cells[column]) != row.cells[column]:
                twice = say("Row {n} says otherwise of {id}.", n=str(first.number), id=id)
                raise row.fault(column, twice)
        return id

    def _listed(self, row: _Row, column: str) -> Iterator[str]:
        for cell in row.cells.get(column, ()):
            is_one = _key(cell) in self._ids and not re.fullmatch(r"[\d\W]+", cell)
            for name in [cell] if is_one else filter(name_key, re.split(r"[,;|/\n]", cell)):
                words = [_key(word) for word in name.split()]
                are_many = all(word in self._ids for word in words)
                if are_many and (_key(name) not in self._ids or _key(name).isdecimal()):
                    yield from (self._ids[word] for word in words)
                elif _key(name) in self._ids and not re.fullmatch(r"\s*\d+\.\d+\s*", name):
                    yield self._ids[_key(name)]
                else:
                    raise row.fault(column, unknown(say("province"), name.strip(), self._first))

    def geography(self) -> Geography:
        countries: dict[str, str] = {}
        regions = tuple(
            Region(
                id,
                tuple(filter(None, [wording.clean(row.one("terrain"))])),
                tuple(self._borders[id]),
                name=id,
                is_coastal=row.says_yes("coast"),
                has_river=any(self._borders[id].values()),
                across_river=tuple(other for other, wet in self._borders[id].items() if wet),
                has_road=row.says_yes("road"),
                settlement=_settlement(row),
                state=countries.setdefault(name_key(state), state) or None,
            )
            for id, row in self._first.items()
            for state in [wording.clean(row.one("state"))]
        )
        titled = zip(self._header.titles, self._header.columns, strict=True)
        unread = wording.some(title for title, column in titled if title.strip() and not column)
        remarks = (say("These columns are not read: {some}.", some=unread),) if unread else ()
        words = Counter(word for region in regions for word in region.words)
        return Geography("CSV", regions, words=dict(words.most_common()), remarks=remarks)


def _settlement(row: _Row) -> Settlement | None:
    """The capital's column holds a yes, or the town's name."""
    capital = row.one("capital")
    is_named = name_key(capital) not in (*_YES, *_NO)
    name = wording.clean(row.one("settlement") or (capital if is_named else ""))
    is_capital, has_castle = name_key(capital) in _YES, row.says_yes("castle")
    if not (name or is_capital or has_castle):
        return None
    size = next((size for size in SIZES if size == name_key(row.one("size"))), None)
    return Settlement(name, size or ("town" if name else "village"), is_capital, has_castle)
