"""A rule set's rulebook, with the figures and options in force."""

import json
import tomllib
from collections.abc import Iterator
from functools import cache
from string import Formatter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.custom_actions import TABLE as CUSTOM_ACTIONS
from fiefdom.core.document import Block, Document, Heading, Paragraph, Table
from fiefdom.core.house.changes import Change, own_rules
from fiefdom.core.house.shapes import spoken
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.tables import look_up
from fiefdom.core.text import Text, Value, Words, say

Kind = Literal["rule", "supplied", "ruling", "option", "referee"]
OWN_CHAPTER = say("This table's own rules")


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
    cites: list[str]
    """The paths of its figures and options."""
    own: list[Change]
    """Where this table has departed from it."""

    @property
    def usually(self) -> Text:
        told: list[Words] = [
            say("{what} is usually {value}", what=change.name, value=change.was or say("none"))
            for change in self.own
        ]
        return say("{figures}.", figures=told)


@cache
def _chapters(rules: AnyRules) -> list[_Chapter]:
    source = tomllib.loads((rules.folder / "rulebook.toml").read_text("utf-8"))
    return codec.convert(source["chapter"], list[_Chapter])


def rules_in_force(rules: AnyRules, tables: dict[str, Any]) -> list[Rule]:
    """`tables` as plain data."""
    own = own_rules(rules, rules.tables_with(tables))
    return [
        Rule(
            id,
            Text(chapter.title),
            entry.kind or chapter.kind,
            _filled(entry.text, tables),
            {path: look_up(tables, path) for path in entry.options},
            chapter.tables,
            cites,
            [change for change in own if any(map(change.touches, cites))],
        )
        for chapter in _chapters(rules)
        for id, given in chapter.rules.items()
        for entry in [_Entry(given) if isinstance(given, str) else given]
        for cites in [[*entry.options, *_blanks(entry.text)]]
    ]


def _blanks(template: str) -> list[str]:
    return [path for _, path, _, _ in Formatter().parse(template) if path]


def _filled(template: str, tables: dict[str, Any]) -> Text:
    # A dot in a blank would be read as an attribute, so the paths are renamed.
    values: dict[str, Value] = {}
    for path in _blanks(template):
        figure, blank = look_up(tables, path), path.replace(".", "_")
        if isinstance(figure, list):
            figure = list(map(str, figure))
        values[blank] = say("none") if figure in (None, []) else figure
        template = template.replace(f"{{{path}}}", f"{{{blank}}}")
    return Text(template, values)


def find_rule(book: list[Rule], id: str) -> Rule:
    for rule in book:
        if rule.id == id.strip().upper():
            return rule
    raise Refusal(unknown(say("rule"), id, [rule.id for rule in book]))


def rulebook(rules: AnyRules, tables: Any, book: list[Rule]) -> Document:
    """The table's own rules come first, unless `book` is one rule that was looked up."""
    own = own_chapter(rules, tables) if len(book) > 1 else []
    blocks = [*([Heading(OWN_CHAPTER), *own] if own else []), *_blocks(rules, tables, book)]
    return Document(say("The rules of {title}", title=rules.title), blocks)


def own_chapter(rules: AnyRules, tables: Any) -> list[Block]:
    own, blocks = own_rules(rules, tables), list[Block]()
    altered = [(change.name, change.now, change.was) for change in own if not change.is_added]
    if altered:
        blocks.append(Table([say("Changed"), say("At this table"), say("Usually")], altered))
    added = [c for c in own if c.is_added and c.place[0] != CUSTOM_ACTIONS]
    if added:
        blocks.append(Table([say("Added"), say("Figures")], [(c.name, c.now) for c in added]))
    customs: list[list[Value]] = [
        [spoken(key), action.description, action.terms(), action.odds_in_words()]
        for key, action in getattr(tables, CUSTOM_ACTIONS, {}).items()
    ]
    if customs:
        blocks.append(
            Table([say("Perform"), say("What it is"), say("Takes"), say("Roll")], customs)
        )
    return blocks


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
        mark = marks[rule.kind]
        if rule.own:
            mark = say("{id} (THIS TABLE'S OWN)", id=rule.id)
            text = say("{text} ({usually})", text=text, usually=rule.usually)
        yield Paragraph(say("{mark}: {text}", mark=mark, text=text))
