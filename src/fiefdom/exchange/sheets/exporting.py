"""A campaign's sheets, for the referee: they hold every seat's secrets."""

from collections.abc import Iterator
from typing import Any

from fiefdom.core.game import Game
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.sheets import Choice, Sheet, Switch
from fiefdom.exchange.sheets import delimited, workbooks
from fiefdom.exchange.sheets.cells import Writer
from fiefdom.exchange.sheets.grid import Page
from fiefdom.exchange.sheets.vocabulary import NO, YES, binder_of, columns_of, identity


def as_workbook(game: Game, *, lang: str = "en") -> bytes:
    return workbooks.write(_pages(game, lang))


def as_csv(game: Game, *, lang: str = "en") -> dict[str, bytes]:
    """Each file's name and content."""
    from babel.numbers import get_decimal_symbol

    return {
        file_name(page.title): delimited.write(page, get_decimal_symbol(lang))
        for page in _pages(game, lang)
    }


def file_name(title: str) -> str:
    return f"{title.lower().replace(' ', '-')}.csv"


def in_order(rules: AnyRules) -> list[Sheet[Any, Any]]:
    """A sheet of one row is a poor first page."""
    return sorted(binder_of(rules).sheets, key=lambda sheet: not identity(sheet))


def _pages(game: Game, lang: str) -> Iterator[Page]:
    state, word = game.state, game.rules.wording(lang)
    writer = Writer(state, game.tables, word)
    for sheet in in_order(game.rules):
        columns = [column for column in columns_of(sheet) if column.exported]
        choices = {}
        for at, column in enumerate(columns):
            if isinstance(column.kind, Choice):
                choices[at] = list(writer.names(column.kind).values())
            elif isinstance(column.kind, Switch):
                choices[at] = [word(YES), word(NO)]
        rows = [
            [writer.cell(column.kind, column.get(state, key)) for column in columns]
            for key in sheet.keys(state)
        ]
        yield Page(word(sheet.title), [word(column.title) for column in columns], rows, choices)
