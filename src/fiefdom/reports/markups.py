"""A document in each markup. Whatever a document says is escaped, so users' text stays text."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import groupby
from typing import Any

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
from fiefdom.core.wording import Wording
from fiefdom.reports.layout import aligned, cells, numeric, wrapped
from fiefdom.reports.workings import explained

_BREAK = "\u200b"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _defused(text: str, triggers: str) -> str:
    """Forums have no escape in common. A zero-width space after `[`, `<` or `@` stops a tag or
    a mention from being read, cannot be seen, and is dropped again if pasted back as orders."""
    return re.sub(f"[{re.escape(triggers)}]", rf"\g<0>{_BREAK}", text)


class Markup(ABC):
    GAP = "\n\n"
    """Between blocks, except from one paragraph to the next."""

    def __init__(self, word: Wording) -> None:
        self.word = word

    def document(self, document: Document) -> str:
        parts = [self.heading(self.safe(self.word(document.title)), 0)]
        for kind, run in groupby(document.blocks, type):
            gap = "\n" if kind is Paragraph else self.GAP
            parts.append(gap.join(self.blocks(list(run))))
        return self.GAP.join(parts) + "\n"

    def blocks(self, run: list[Any]) -> Iterable[str]:
        """They are all of one kind."""
        return map(self.block, run)

    def block(self, block: Block) -> str:
        if isinstance(block, Paragraph):  # most are, and `match` is slow
            workings = explained(block.workings, self.word) if block.workings else ()
            lines = [*map(self.safe, workings)]
            return self.paragraph(self.safe(self.word(block.text)), self.safe(block.rule), lines)
        match block:
            case Table():
                return self.table(block)
            case Heading(text, level):
                return self.heading(self.safe(self.word(text)), level)
            case Quotation(text):
                return self.quotation(self.safe(self.word(text)))
            case Listing(listed):
                return self.listing([self.word(line) for line in listed])
            case Picture():
                return self.picture(block)

    def safe(self, text: str) -> str:
        return self.escape(text if text.isprintable() else _CONTROL.sub(" ", text))

    def table(self, table: Table) -> str:
        return self.listing(aligned(table, self.word, 80))

    def picture(self, picture: Picture) -> str:
        return self.listing(picture.lines(self.word))

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def heading(self, text: str, level: int) -> str: ...

    @abstractmethod
    def paragraph(self, text: str, rule: str, workings: list[str]) -> str: ...

    @abstractmethod
    def quotation(self, text: str) -> str: ...

    @abstractmethod
    def listing(self, lines: Sequence[str]) -> str:
        """The lines are not yet escaped: a code block has its own rules."""


class PlainText(Markup):
    WIDTH = 92

    def blocks(self, run: list[Any]) -> Iterable[str]:
        if not isinstance(run[0], (Paragraph, Table)):
            return super().blocks(run)
        word = self.word
        return [
            block.as_text.get(word) or block.as_text.setdefault(word, self.block(block))
            for block in run
        ]

    def safe(self, text: str) -> str:
        return text if text.isprintable() else super().safe(text)

    def escape(self, text: str) -> str:
        return text

    def heading(self, text: str, level: int) -> str:
        return f"{text}\n{'=-'[level] * len(text)}" if level < 2 else f"* {text} *"

    def paragraph(self, text: str, rule: str, workings: list[str]) -> str:
        lines = [self._fill(f"{text} [{rule}]" if rule else text, "", "  ")]
        for line in workings:
            lines.append(self._fill(line, " " * 6, " " * 8))
        return "\n".join(lines)

    def quotation(self, text: str) -> str:
        return self._fill(text, "  | ", "  | ")

    def listing(self, lines: Sequence[str]) -> str:
        return "\n".join([f"    {self.safe(line)}".rstrip() for line in lines])

    def table(self, table: Table) -> str:
        return self.listing(aligned(table, self.word, self.WIDTH - 4))

    def _fill(self, text: str, first: str, rest: str) -> str:
        if len(first) + len(text) <= self.WIDTH:
            return first + text
        return "\n".join(wrapped(text, self.WIDTH, first, rest, at_hyphens=False))


class Markdown(Markup):
    """What Discord and CommonMark share. Discord has no tables, so they go in code blocks."""

    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_~|\[\]<>#&]|^[-+]", r"\\\g<0>", text)
        return _defused(re.sub(r"^(\d+)([.)])", r"\1\\\2", text), "@<")

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * (level + 1)} {text}"

    def paragraph(self, text: str, rule: str, workings: list[str]) -> str:
        line = f"- {text} `{rule}`" if rule else f"- {text}"
        return "\n".join([line, *(f"  - {working}" for working in workings)])

    def quotation(self, text: str) -> str:
        return f"> {text}"

    def listing(self, lines: Sequence[str]) -> str:
        return "\n".join(["```", *(_defused(_CONTROL.sub(" ", n), "`@<") for n in lines), "```"])


class BBCode(Markup):
    """Only tags that both SMF and phpBB have. They disagree on `size`, and phpBB has no table."""

    def escape(self, text: str) -> str:
        return _defused(text, "[<@")

    def heading(self, text: str, level: int) -> str:
        return f"[b][u]{text}[/u][/b]" if level < 2 else f"[b]{text}[/b]"

    def paragraph(self, text: str, rule: str, workings: list[str]) -> str:
        line = f"{text} [color=gray]({rule})[/color]" if rule else text
        return "\n".join([line, *(f"[color=gray][i]» {w}[/i][/color]" for w in workings)])

    def quotation(self, text: str) -> str:
        return f"[quote]{text}[/quote]"

    def listing(self, lines: Sequence[str]) -> str:
        return "[code]" + "\n".join(map(self.safe, lines)) + "[/code]"


class RPoL(Markup):
    """Only the tags that RPoL's help lists. It shows none for tables, so a row is a line."""

    def escape(self, text: str) -> str:
        return _defused(text, "[<@")

    def heading(self, text: str, level: int) -> str:
        return f"<b><u>{text}</u></b>" if level < 2 else f"<b>{text}</b>"

    def paragraph(self, text: str, rule: str, workings: list[str]) -> str:
        line = f"{text} <small>({rule})</small>" if rule else text
        return "\n".join([line, *(f"<small>» {working}</small>" for working in workings)])

    def quotation(self, text: str) -> str:
        return f"<darkblue><i>{text}</i></darkblue>"

    def listing(self, lines: Sequence[str]) -> str:
        return "\n".join(map(self.safe, lines))

    def table(self, table: Table) -> str:
        header, *rows = ([self.safe(cell) for cell in row] for row in cells(table, self.word))
        return "\n".join(
            f"<b>{row[0]}</b> — "
            + "; ".join(
                f"<i>{h}:</i> {cell}" for h, cell in zip(header[1:], row[1:], strict=True) if cell
            )
            for row in rows
        )


class HTML(Markup):
    """One page that needs no other file."""

    GAP = "\n"

    def document(self, document: Document) -> str:
        style = files(__package__).joinpath("report.css").read_text("utf-8")
        return (
            f'<!doctype html>\n<html lang="{self.word.lang}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{self.safe(self.word(document.title))}</title>\n<style>\n{style}</style>\n"
            f"<main>\n{super().document(document)}</main>\n</html>\n"
        )

    def escape(self, text: str) -> str:
        return html.escape(text)

    def heading(self, text: str, level: int) -> str:
        return f"<h{level + 1}>{text}</h{level + 1}>"

    def paragraph(self, text: str, rule: str, workings: list[str]) -> str:
        mark = f' <span class="rule">{rule}</span>' if rule else ""
        lines = "".join(f'<span class="working">{working}</span>' for working in workings)
        return f"<p>{text}{mark}{lines}</p>"

    def quotation(self, text: str) -> str:
        return f"<blockquote>{text}</blockquote>"

    def picture(self, picture: Picture) -> str:
        return f"<figure>{picture.svg(self.word)}</figure>"

    def listing(self, lines: Sequence[str]) -> str:
        return "<pre>" + "\n".join(map(self.safe, lines)) + "</pre>"

    def table(self, table: Table) -> str:
        classes = [' class="number"' if is_number else "" for is_number in numeric(table)]

        def row(texts: list[str], tag: str) -> str:
            pairs = zip(classes, map(self.safe, texts), strict=True)
            return "<tr>" + "".join(f"<{tag}{c}>{text}</{tag}>" for c, text in pairs) + "</tr>"

        header, *body = cells(table, self.word)
        rows = "\n".join([row(header, "th"), *(row(texts, "td") for texts in body)])
        return f'<div class="table"><table>\n{rows}\n</table></div>'
