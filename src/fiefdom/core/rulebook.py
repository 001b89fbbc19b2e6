"""A rule set's rulebook, with the figures and options in force."""

import json
import tomllib
from collections.abc import Iterator
from string import Formatter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.document import Block, Document, Heading, Paragraph
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.tables import look_up
from fiefdom.core.text import Text, Value, Words, say

Kind = Literal["rule", "supplied", "ruling", "option", "referee"]


class _Entry(Struct):
    text: str
    kind: Kind | None = None
    options: list[str] = []


class _Chapter(Struct):
    title: str
    rules: dict[str, str | _Entry]
    kind: Kind = "rule"
    tables: list[str] = []


class Rule(NamedTuple):
    id: str
    chapter: Text
    kind: Kind
    text: Text
    options: dict[str, Any]
    tables: list[str]
    """Those that its chapter prints."""


def rules_in_force(rules: AnyRules, tables: dict[str, Any]) -> list[Rule]:
    """`tables` as plain data."""
    source = tomllib.loads((rules.folder / "rulebook.toml").read_text("utf-8"))
    return [
        Rule(
            id,
            Text(chapter.title),
            entry.kind or chapter.kind,
            _filled(entry.text, tables),
            {path: look_up(tables, path) for path in entry.options},
            chapter.tables,
        )
        for chapter in codec.convert(source["chapter"], list[_Chapter])
        for id, given in chapter.rules.items()
        for entry in [_Entry(given) if isinstance(given, str) else given]
    ]


def _filled(template: str, tables: dict[str, Any]) -> Text:
    # A dot in a blank would be read as an attribute, so the paths are renamed.
    values: dict[str, Value] = {}
    for _, path, _, _ in Formatter().parse(template):
        if path:
            figure = look_up(tables, path)
            is_list = isinstance(figure, list)
            values[path.replace(".", "_")] = list(map(str, figure)) if is_list else figure
            template = template.replace(f"{{{path}}}", f"{{{path.replace('.', '_')}}}")
    return Text(template, values)


def find_rule(book: list[Rule], id: str) -> Rule:
    for rule in book:
        if rule.id == id.strip().upper():
            return rule
    raise Refusal(unknown(say("rule"), id, [rule.id for rule in book]))


def rulebook(rules: AnyRules, tables: Any, book: list[Rule]) -> Document:
    return Document(
        say("The rules of {title}", title=rules.title), list(_blocks(rules, tables, book))
    )


def _blocks(rules: AnyRules, tables: Any, book: list[Rule]) -> Iterator[Block]:
    chapter = None
    for rule in book:
        if rule.chapter != chapter:
            chapter = rule.chapter
            yield Heading(chapter)
            yield from (rules.appendix[name](tables) for name in rule.tables)
        text = rule.text
        if rule.options:
            settings: list[Words] = [f"{k} = {json.dumps(v)}" for k, v in rule.options.items()]
            text = say("{text} In force: {settings}.", text=text, settings=settings)
        marks: dict[Kind, Words] = {
            "rule": rule.id,
            "supplied": say("{id} (our default, in place of a lost table)", id=rule.id),
            "ruling": say("{id} (our ruling)", id=rule.id),
            "option": say("{id} (our ruling, an option)", id=rule.id),
            "referee": say("{id} (the referee's call)", id=rule.id),
        }
        yield Paragraph(say("{mark}: {text}", mark=marks[rule.kind], text=text))
