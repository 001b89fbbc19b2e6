"""Renders a document in a format chosen by name."""

import json
from typing import Any

from fiefdom.core import codec
from fiefdom.core.dice import Roll
from fiefdom.core.document import (
    Block,
    Document,
    Heading,
    Listing,
    Paragraph,
    Picture,
    Quotation,
    Table,
)
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sums import Sum, Term, Working
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH, Wording
from fiefdom.reports.layout import cells
from fiefdom.reports.markups import HTML, BBCode, Markdown, Markup, PlainText, RPoL

_MARKUPS: dict[str, type[Markup]] = {
    "text": PlainText,
    "markdown": Markdown,
    "bbcode": BBCode,
    "rpol": RPoL,
    "html": HTML,
}
FORMATS = (*_MARKUPS, "json")


def file_ending(format: str) -> str:
    return {"markdown": "md", "html": "html", "json": "json"}.get(format.lower(), "txt")


def render(document: Document, format: str = "text", word: Wording = ENGLISH) -> str:
    format = format.lower()
    if format not in FORMATS:
        raise Refusal(unknown(say("format"), format, FORMATS))
    if format in _MARKUPS:
        return _MARKUPS[format](word).document(document)
    data = {"title": word(document.title), "blocks": [_block(b, word) for b in document.blocks]}
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def _block(block: Block, word: Wording) -> dict[str, Any]:
    match block:
        case Heading(text, level):
            return {"type": "heading", "text": word(text), "level": level}
        case Paragraph(text, rule, workings):
            shown = [_working(working, word) for working in workings]
            return {"type": "paragraph", "text": word(text), "rule": rule, "workings": shown}
        case Quotation(text):
            return {"type": "quotation", "text": word(text)}
        case Listing(lines):
            return {"type": "listing", "lines": [word(line) for line in lines]}
        case Picture(draw_lines, draw_svg):
            return {"type": "picture", "lines": list(draw_lines(word)), "svg": draw_svg(word)}
        case Table(rows=rows):
            header, *body = cells(block, word)
            typed = [
                [_cell(cell, text, word) for cell, text in zip(*pair, strict=True)]
                for pair in zip(rows, body, strict=True)
            ]
            return {"type": "table", "columns": header, "rows": typed}


def _cell(cell: object, text: str, word: Wording) -> object:
    if isinstance(cell, Sum):
        return _working(cell, word)
    return cell if isinstance(cell, int) else text


def _working(working: Working, word: Wording) -> dict[str, Any]:
    if isinstance(working, Roll):
        return {**codec.plain(working), "label": word(working.label), "typed": working.typed}
    terms = [_term(term, word) for term in working.terms]
    return {**codec.plain(working), "label": word(working.label), "terms": terms}


def _term(term: Term, word: Wording) -> dict[str, Any]:
    shown: dict[str, Any]
    shown = {"operation": term.operation, "amount": str(term.amount), "label": word(term.label)}
    return shown | ({"roll": _working(term.roll, word)} if term.roll else {})
