"""From a value of the position to a cell, and back."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from fiefdom.core.orders.markup import tidy
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sheets import Choice, Column, Figure, HexLabel, Kind, Name, Several, Switch, Tally
from fiefdom.core.text import Text, Words, say
from fiefdom.core.wording import ENGLISH, Wording
from fiefdom.exchange.sheets import figures
from fiefdom.exchange.sheets.grid import Cell
from fiefdom.exchange.sheets.vocabulary import NO, YES, Vocabulary, key_of

NOTHING = ("-", "–", "—")

_ITEM = re.compile(r'[^\S\n]*+"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|([^,;\n]+)')
_COUNTED = re.compile(r"(.*?):? (-?\d[\d./]*(?: of \d+)?)")


class Writer:
    """For one position, which does not change meanwhile."""

    def __init__(self, state: Any, tables: Any, word: Wording) -> None:
        self._state, self._tables, self._word = state, tables, word
        self._names: dict[Choice, dict[Any, str]] = {}

    def names(self, kind: Choice) -> Mapping[Any, str]:
        if kind not in self._names:
            options = kind.options(self._state, self._tables)
            self._names[kind] = {value: self._word(name) for value, name in options.items()}
        return self._names[kind]

    def cell(self, kind: Kind, value: Any) -> str | int | Fraction:
        if value is None:
            return ""
        match kind:
            case Figure():
                return figures.shown(value)
            case Switch():
                return self._word(YES if value else NO)
            case Choice():
                return self.names(kind).get(value, str(value))
            case Several(of):
                return ", ".join(_quoted(self.text(of, each)) for each in value)
            case Tally(of, figure):
                counted = (f"{self.text(of, k)} {self.text(figure, n)}" for k, n in value.items())
                return ", ".join(map(_quoted, counted))
        return str(value)

    def text(self, kind: Kind, value: Any) -> str:
        cell = self.cell(kind, value)
        return str(float(cell) if isinstance(cell, Fraction) else cell)


def _quoted(item: str) -> str:
    return '"{}"'.format(item.replace('"', '""')) if re.search('[,;"]', item) else item


def _items(text: str) -> list[str]:
    found = (tidy(quoted.replace('""', '"') or bare) for quoted, bare in _ITEM.findall(text))
    return list(filter(None, found))


class Reader:
    """For a position that is being built. Have it `forget` when there are new things to name."""

    def __init__(self, state: Any, tables: Any, vocabulary: Vocabulary, hex_digits: int) -> None:
        self._state, self._tables, self._vocabulary = state, tables, vocabulary
        self._hex_digits = hex_digits
        self._switch = {key: word is YES for word in (YES, NO) for key in vocabulary.every(word)}
        self._indexes: dict[Choice, dict[str, Any]] = {}

    def forget(self) -> None:
        self._indexes.clear()

    def value(
        self, column: Column, cell: Cell, separator: str, remark: Callable[[Text], None]
    ) -> Any:
        if isinstance(cell, Text):
            raise Refusal(cell)
        if cell in NOTHING:
            return _nothing(column)
        if isinstance(column.kind, Figure):
            typed = tidy(cell) if isinstance(cell, str) else cell
            return figures.read(typed, column.kind, separator, remark)
        text = str(float(cell) if isinstance(cell, Fraction) else cell)
        match column.kind:
            case Several(of, most):
                items = [self._one(of, item) for item in _items(text)]
                if len(items) > most:
                    raise Refusal(say("It can list at most {n}.", n=most))
                return items if isinstance(of, Name) else list(dict.fromkeys(items))
            case Tally(of, figure):
                counted = (_COUNTED.fullmatch(item) or ("", item, "1") for item in _items(text))
                return {
                    self._one(of, c[1]): figures.read(c[2], figure, "", remark) for c in counted
                }
            case kind:
                return self._one(kind, tidy(text))

    def _one(self, kind: Name | Switch | Choice | HexLabel, text: str) -> Any:
        match kind:
            case Name(most):
                if len(text) > most or not key_of(text):
                    unfit = say("A name has a letter or digit, and at most {n} characters.", n=most)
                    raise Refusal(unfit)
                return text
            case Switch():
                if key_of(text) not in self._switch:
                    raise Refusal(say('Write yes or no, not "{cell}".', cell=text[:60]))
                return self._switch[key_of(text)]
            case Choice():
                return self._chosen(kind, text)
            case HexLabel():
                return self._hex(kind, text)

    def _chosen(self, kind: Choice, text: str) -> Any:
        if kind not in self._indexes:
            self._indexes[kind] = self._vocabulary.index(kind.options(self._state, self._tables))
        if (key := key_of(text)) not in self._indexes[kind]:
            names: Mapping[Any, Words] = kind.options(self._state, self._tables)
            raise Refusal(unknown(kind.what, text[:120], map(ENGLISH, names.values())))
        return self._indexes[kind][key]

    def _hex(self, kind: HexLabel, text: str) -> str:
        known = kind.on(self._state)
        if not (digits := hex_digits(text)):
            figures.refuse_a_date(text)
            raise Refusal(say('"{cell}" is no hex. Write one as in 0506.', cell=text[:60]))
        hex = digits.zfill(len(next(iter(known))) if known else self._hex_digits)
        if not (kind.extends or hex in known):
            raise Refusal(say("The hex {hex} is not on the map.", hex=hex))
        return hex


def hex_digits(cell: Cell) -> str:
    """Even where a spreadsheet took the label for a number. Empty if it is no label."""
    found = re.fullmatch(r"'?([0-9]{3,8})(?:[.,]0+)?|([1-9])[., ]([0-9]{3})", str(cell))
    return "".join(filter(None, found.groups())) if found else ""


def _nothing(column: Column) -> Any:
    match column.kind:
        case _ if column.optional:
            return None
        case Several():
            return []
        case Tally():
            return {}
        case Switch():
            return False
        case Figure(least) if least <= 0:
            return 0
    raise Refusal(say("It cannot be cleared."))
