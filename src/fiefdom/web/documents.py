"""Reports inside a page. Any number opens to its terms and dice, and any rule to its text."""

from collections.abc import Iterable
from html import escape
from itertools import count

from django.utils.safestring import SafeString, mark_safe

from fiefdom.core.document import Block, Table
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value, say
from fiefdom.core.wording import Wording
from fiefdom.reports.layout import cells, numeric
from fiefdom.reports.markups import HTML
from fiefdom.reports.workings import terms_of
from fiefdom.web.folding import Rounds, narrowed, with_rounds_folded
from fiefdom.web.language import page_wording

_PHRASE, _WORDY = 14, 40
"""On a phone, a cell of more letters would be squeezed to a word a line."""


class _Fragment(HTML):
    def __init__(self, word: Wording, rulebook: str, depth: int) -> None:
        super().__init__(word)
        self._rulebook, self._depth = escape(rulebook), depth
        self._last_level = depth

    def part(self, part: Block | Rounds) -> str:
        if not isinstance(part, Rounds):
            return self.block(part)
        page, inside = page_wording(), "\n".join(map(self.block, part.blocks))
        title = f'<summary lang="{page.lang}">{page(say("The earlier rounds"))}</summary>'
        return f'<details class="rounds">{title}{inside}</details>'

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
        table = narrowed(table, self.word)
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
        if not kind and len(text) > _PHRASE:
            kind = ' class="wordy"' if len(text) > _WORDY else ' class="phrase"'
        return f"<td{kind}>{self._content(cell, text)}</td>"

    def _content(self, cell: Value | Sum, text: str) -> str:
        if not isinstance(cell, Sum):
            return self.safe(text)
        if not cell.terms:
            return self.word(cell.total)
        total, terms = self.word(cell.total), self.safe(terms_of(cell, self.word))
        return f'<details class="sum"><summary>{total}</summary>{terms}</details>'


def as_html(blocks: Iterable[Block], word: Wording, rulebook: str, depth: int = 1) -> SafeString:
    """`depth` is the level of the page's heading above it, and `rulebook` an address."""
    markup = _Fragment(word, rulebook, depth)
    body = "\n".join(map(markup.part, with_rounds_folded(blocks)))
    return mark_safe(f'<div class="document" lang="{word.lang}">{body}</div>')
