"""A campaign from sheets, and what sheets would change in a running one."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from fiefdom.core import codec
from fiefdom.core.document import Block, Heading, Paragraph, Table
from fiefdom.core.files import shaped
from fiefdom.core.game import Game
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.sheets import Column
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.exchange.sheets.cells import Writer
from fiefdom.exchange.sheets.entering import Change, Entry
from fiefdom.exchange.sheets.vocabulary import binder_of, identity

Files = Mapping[str, str | bytes]
"""Each file's name and content."""

_MOST_SHOWN = 300


class Line(NamedTuple):
    """One change, in words."""

    sheet: str
    row: int
    which: str
    change: str


@dataclass(frozen=True)
class Proposal:
    """`edits` are for `Game.edit`, and empty if the sheets change nothing."""

    edits: dict[str, str]
    lines: list[Line]
    remarks: list[Text]

    def blocks(self) -> Iterator[Block]:
        if not self.edits:
            yield Paragraph(say("The sheets change nothing."))
        for sheet in dict.fromkeys(line.sheet for line in self.lines):
            rows = [(str(each.row), *each[2:]) for each in self.lines if each.sheet == sheet]
            yield Heading(sheet)
            yield Table([say("Row"), say("Which"), say("What changes")], rows[:_MOST_SHOWN])
            if more := len(rows[_MOST_SHOWN:]):
                yield Paragraph(plural("And {n} more change.", "And {n} more changes.", more))
        if self.remarks:
            yield Heading(say("Remarks"))
            yield from map(Paragraph, self.remarks[:_MOST_SHOWN])


def start(
    rules: str | AnyRules,
    files: Files,
    *,
    seed: str | int | None = None,
    house: str | bytes | None = None,
) -> tuple[Game, list[Text]]:
    """The new game, and remarks on how the sheets were read."""
    chosen = find_rules(rules) if isinstance(rules, str) else rules
    remarks: list[Text] = []

    def position(tables: Any) -> Any:
        entry = Entry(chosen, tables, None, files)
        remarks.extend(entry.remarks)
        return _fitted(chosen, entry.state)

    game = Game.new(chosen, seed=seed, house=house, position=position)
    if not game.seats:
        raise Refusal(say("The sheets list no player."))
    return game, remarks


def propose(game: Game, files: Files, *, lang: str = "en") -> Proposal:
    """It changes nothing itself."""
    entry, word = Entry(game.rules, game.tables, game.state, files), game.rules.wording(lang)
    before, after = game.state, _fitted(game.rules, entry.state)
    writers = Writer(before, game.tables, word), Writer(after, game.tables, word)

    def shown(writer: Writer, column: Column, value: Any) -> Words:
        return writer.text(column.kind, value) or say("nothing")

    def line(change: Change) -> Line:
        sheet, row, column = change.sheet, change.row, change.column
        which = filter(None, (writers[1].text(c.kind, change.values[c]) for c in identity(sheet)))
        if change.is_removal:
            what = say("Removed")
        elif column:
            what = say(
                "{column}: from {old} to {new}",
                column=column.title,
                old=shown(writers[0], column, column.get(before, change.key)),
                new=shown(writers[1], column, change.new),
            )
        else:
            given = [c for c in sheet.columns if c in row.cells and not c.identifies]
            told = (
                f"{word(c.title)}: {word(shown(writers[1], c, change.values[c]))}" for c in given
            )
            what = say("New. {values}", values="; ".join(told)) if given else say("New")
        return Line(word(sheet.title), row.number, ", ".join(which), word(what))

    order = list(binder_of(game.rules).sheets)
    changes = sorted(entry.changes, key=lambda each: (order.index(each.sheet), each.row.number))
    edits = dict(_differences(codec.spelt_out(before), codec.spelt_out(after), ()))
    return Proposal(edits, list(map(line, changes)), entry.remarks)


def _fitted(rules: AnyRules, state: Any) -> Any:
    return shaped(codec.plain(state), rules.state, say("The sheets do not fit"))


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The least that an edit must set. No path can lead through a key with a dot in it."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and "." not in "".join(old | new):
        yield from ((".".join((*path, key)), "") for key in old if key not in new)
        for key, value in new.items():
            yield from _differences(old.get(key, ...), value, (*path, key))
    else:
        yield ".".join(path), json.dumps(new, ensure_ascii=False)
