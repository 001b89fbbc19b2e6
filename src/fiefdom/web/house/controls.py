"""A rule set's tables as the controls of a form, and what was typed in them as house rules."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from fiefdom.core import codec
from fiefdom.core.house.changes import own_rules
from fiefdom.core.house.shapes import Place, Shape, parts, place_name, shape_of, spoken
from fiefdom.core.rulebook import Rule, rules_in_force
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.tables import look_up
from fiefdom.core.text import Words
from fiefdom.web.glossary import glossary_of

OPTIONS = "options"
"""The part that gathers every option, wherever in the tables it stands."""

_BLANK = "-"
"""An empty item of a list, such as a level that yields no tax."""


@dataclass
class Control:
    place: Place
    shape: Shape
    label: str
    text: str
    choices: list[tuple[str, str]]
    usually: Words = ""
    rule: Rule | None = None

    @property
    def name(self) -> str:
        return ".".join(("figure", *self.place))

    @property
    def is_grid(self) -> bool:
        return bool(self.shape.item and self.shape.item.kind == "list")

    @property
    def is_long(self) -> bool:
        if item := self.shape.item:
            return item.kind != "number" or len(self.text) > 10
        return self.shape.kind == "text" and not self.choices

    def typed(self, form: Mapping[str, str]) -> str:
        if self.shape.kind == "switch":
            return "yes" if self.name in form else ""
        return form.get(self.name, self.text)


@dataclass
class Group:
    """`models` are the entries that an addition can copy, if it `takes_additions`."""

    place: Place
    title: str
    controls: list[Control] = field(default_factory=list)
    groups: list["Group"] = field(default_factory=list)
    takes_additions: bool = False
    is_added: bool = False
    is_changed: bool = False

    @property
    def path(self) -> str:
        return ".".join(self.place)

    @property
    def models(self) -> list[tuple[str, str]]:
        return [(group.place[-1], group.title) for group in self.groups]

    def every_control(self) -> Iterator[Control]:
        yield from self.controls
        for group in self.groups:
            yield from group.every_control()


class Panel:
    """The form for one set of tables. It is shown a part at a time."""

    def __init__(self, rules: AnyRules, tables: Any) -> None:
        self.data, self.shape = codec.plain(tables), shape_of(rules)
        self._glossary = glossary_of(rules)
        self._own = {change.place: change for change in own_rules(rules, tables)}
        self._book = rules_in_force(rules, self.data)
        self._citing = {path: rule for rule in reversed(self._book) for path in rule.cites}

    @property
    def parts(self) -> dict[str, str]:
        has_options = any(rule.options for rule in self._book)
        keys = *([OPTIONS] if has_options else []), *self.data
        return {key: self._glossary.title((key,)) for key in keys}

    def part(self, key: str) -> Group:
        if key != OPTIONS:
            return self._group((key,), self.data[key], self.shape.at(key))
        options = Group((key,), _title(key))
        paths = {path: rule for rule in reversed(self._book) for path in rule.options}
        for path in dict.fromkeys([*self._listed_options(), *reversed(paths)]):
            place, shape = tuple(path.split(".")), self.shape
            for step in place:
                shape = shape.at(step)
            for control in self._group(place, look_up(self.data, path), shape).every_control():
                keys = " ".join(key for key in control.place if key != OPTIONS)
                control.label = self._glossary.figure(control.place) or _title(keys)
                control.rule = paths.get(path, control.rule)
                options.controls.append(control)
        return options

    def _listed_options(self) -> list[str]:
        return [f"{OPTIONS}.{key}" for key in self.data.get(OPTIONS, ())]

    def _group(self, place: Place, value: Any, shape: Shape) -> Group:
        group = Group(place, self._glossary.title(place), takes_additions=shape.takes_additions)
        group.is_added = place in self._own and self._own[place].is_added
        group.is_changed = any(own[: len(place)] == place for own in self._own)
        inside = parts(value, shape) if _is_group(shape) else [("", value, shape)]
        for key, each, inner in inside:
            here = (*place, key) if key else place
            if _is_group(inner):
                group.groups.append(self._group(here, each, inner))
            elif inner.kind != "other":
                group.controls.append(self._control(here, each, inner))
        return group

    def _control(self, place: Place, value: Any, shape: Shape) -> Control:
        names = look_up(self.data, shape.key_of) if shape.key_of else shape.choices
        choices = [(name, spoken(name)) for name in names]
        usually = self._own[place].was if place in self._own else ""
        rule = self._citing.get(".".join(place))
        label = self._glossary.title(place)
        return Control(place, shape, label, _text(value, shape), choices, usually, rule)

    def filled_in(self, part: str, form: Mapping[str, str]) -> dict[str, Any]:
        """The tables that were touched in this part, in the form of a house-rules file."""
        data, touched = codec.copy(self.data), set()
        for control in self.part(part).every_control():
            if (typed := control.typed(form)) != control.text:
                *trail, last = control.place
                holder: Any = data
                for key in trail:
                    holder = holder[int(key) - 1 if isinstance(holder, list) else key]
                holder[last] = _value(typed, control.shape)
                touched.add(control.place[0])
        return {key: table for key, table in data.items() if key in touched}


def _is_group(shape: Shape) -> bool:
    return shape.is_table or bool(shape.item and shape.item.is_table)


def _title(key: str) -> str:
    return place_name((key,))


def _text(value: Any, shape: Shape) -> str:
    if shape.kind == "switch":
        return "yes" if value else ""
    if item := shape.item:
        if item.kind == "list":
            return "\n".join(_text(row, item) for row in value)
        return ", ".join(_item(each, item) for each in value or ())
    return "" if value is None else str(value)


def _item(value: Any, shape: Shape) -> str:
    return spoken(value) if shape.choices or shape.key_of else str(value) or _BLANK


def _value(text: str, shape: Shape) -> Any:
    if shape.kind == "switch":
        return bool(text)
    if not (item := shape.item):
        return text
    pieces = text.splitlines() if item.kind == "list" else re.split("[,;]", text)
    given = (piece.strip() for piece in pieces if piece.strip())
    return [_value("" if piece == _BLANK else piece, item) for piece in given]
