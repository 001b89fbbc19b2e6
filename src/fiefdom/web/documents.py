"""Reports inside a page. Any number opens to its terms and dice, and any rule to its text."""

from collections.abc import Iterable
from html import escape
from itertools import count

from django.utils.safestring import SafeString, mark_safe
from msgspec import structs

from fiefdom.core.document import Block, Table
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value, say
from fiefdom.core.wording import Wording
from fiefdom.reports.layout import cells, numeric
from fiefdom.reports.markups import HTML
from fiefdom.reports.workings import terms_of
from fiefdom.web.language import page_wording

_WORDY = 40
"""On a phone, a cell of more letters would be squeezed to a word a line."""


class _Fragment(HTML):
    def __init__(self, word: Wording, rulebook: str, depth: int) -> None:
        super().__init__(word)
        self._rulebook, self._depth = escape(rulebook), depth
        self._last_level = depth

    def heading(self, text: str, level: int) -> str:
        # A screen reader finds its way by the levels, so none is skipped.
        self._last_level = level = min(level + self._depth, self._last_level + 1, 6)
        return f"<h{level}>{text}</h{level}>"

    def paragraph(self, text: str, rule: str, workings: list[str]) -> str:
        link = f' <a class="rule" href="{self._rulebook}#{rule}">{rule}</a>' if rule else ""
        if not workings:
            return f"<p>{text}{link}</p>"
        lines = "".join(f"<li>{working}</li>" for working in workings)
        return f'<details class="why"><summary>{text}</summary><ul>{lines}</ul>{link}</details>'

    def listing(self, lines: Iterable[str]) -> str:
        return '<pre class="listing">' + "\n".join(map(self.safe, lines)) + "</pre>"

    def table(self, table: Table) -> str:
        table = _folded(table)
        sums = (any(isinstance(row[at], Sum) for row in table.rows) for at in count())
        kinds = [
            ' class="number"' if a or b else "" for a, b in zip(numeric(table), sums, strict=False)
        ]
        header, *body = cells(table, self.word)
        head = "".join(
            f'<th scope="col"{kind}>{self.safe(text)}</th>' if text else "<td></td>"
            for kind, text in zip(kinds, header, strict=True)
        )
        rows = (
            "".join(map(self._cell, kinds, row, texts))
            for row, texts in zip(table.rows, body, strict=True)
        )
        name = escape(page_wording()(say("Table: {columns}", columns=", ".join(header[:3]))))
        return (
            f'<div class="table" role="group" tabindex="0" aria-label="{name}"><table>'
            f"<thead><tr>{head}</tr></thead><tbody>{''.join(f'<tr>{r}</tr>' for r in rows)}</tbody>"
            "</table></div>"
        )

    def _cell(self, kind: str, cell: Value | Sum, text: str) -> str:
        if not kind and len(text) > _WORDY:
            kind = ' class="wordy"'
        return f"<td{kind}>{self._content(cell, text)}</td>"

    def _content(self, cell: Value | Sum, text: str) -> str:
        if not isinstance(cell, Sum):
            return self.safe(text)
        if not cell.terms:
            return self.word(cell.total)
        total, terms = self.word(cell.total), self.safe(terms_of(cell, self.word))
        return f'<details class="sum"><summary>{total}</summary>{terms}</details>'


def _folded(table: Table) -> Table:
    """In print a figure has its terms in a column to its right. Here it opens to them instead."""
    columns, rows = list(table.columns), [list(row) for row in table.rows]
    for how in reversed(range(len(columns))):
        explained = [(row, cell) for row in rows if isinstance(cell := row[how], Sum)]
        if not explained or any(row[how] and not isinstance(row[how], Sum) for row in rows):
            continue
        fits = (at for at in reversed(range(how)) if all(_is(r[at], sum) for r, sum in explained))
        if (figure := next(fits, None)) is not None:
            for row, sum in explained:
                row[figure] = structs.replace(sum, total=row[figure])
            del columns[how]
            for row in rows:
                del row[how]
    return Table(columns, rows)


def _is(cell: Value | Sum, sum: Sum) -> bool:
    return isinstance(cell, int) and abs(cell) == abs(sum.total)


def as_html(blocks: Iterable[Block], word: Wording, rulebook: str, depth: int = 1) -> SafeString:
    """`depth` is the level of the page's heading above it, and `rulebook` an address."""
    markup = _Fragment(word, rulebook, depth)
    body = "\n".join(map(markup.block, blocks))
    return mark_safe(f'<div class="document" lang="{word.lang}">{body}</div>')
