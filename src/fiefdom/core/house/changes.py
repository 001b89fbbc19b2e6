"""How one set of tables differs from another: as a list, in words, and as a house-rules file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fiefdom.core import codec
from fiefdom.core.house.figures import NONE
from fiefdom.core.house.reading import NEW
from fiefdom.core.house.shapes import Place, Shape, label, parts, place_name, shape_of, spoken
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import Words, say


class Change(NamedTuple):
    """Of a figure or, if `before` or `after` is missing, of a whole entry."""

    place: Place
    shape: Shape
    before: Any
    after: Any
    is_added: bool = False
    is_removed: bool = False

    @property
    def path(self) -> str:
        return ".".join(self.place)

    @property
    def name(self) -> str:
        return place_name(self.place)

    @property
    def was(self) -> Words:
        return "" if self.is_added else in_words(self.before, self.shape)

    @property
    def now(self) -> Words:
        return "" if self.is_removed else in_words(self.after, self.shape)

    def touches(self, path: str) -> bool:
        """Whether it alters the figure at `path`, or one inside it."""
        return f"{self.path}.".startswith(f"{path}.")


def changes(rules: AnyRules, before: Any, after: Any) -> list[Change]:
    return list(_changes(codec.plain(before), codec.plain(after), shape_of(rules), ()))


def own_rules(rules: AnyRules, tables: Any) -> list[Change]:
    """Where a table departs from the rule set as it is shipped."""
    return changes(rules, rules.tables_with({}), tables)


def _changes(before: Any, after: Any, shape: Shape, place: Place) -> Iterator[Change]:
    if before == after:
        return
    if not (shape.is_table and isinstance(before, dict) and isinstance(after, dict)):
        yield Change(place, shape, before, after)
        return
    for key in before | after:
        here, inner, old, new = (*place, key), shape.at(key), before.get(key), after.get(key)
        if key in before and key in after:
            yield from _changes(old, new, inner, here)
        else:
            yield Change(here, inner, old, new, key not in before, key not in after)


def in_words(value: Any, shape: Shape) -> Words:
    """An entry is told by the figures that amount to something."""
    if value in (None, "", []):
        return say("none")
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    told = [(key, in_words(each, inner), each) for key, each, inner in parts(value, shape)]
    if shape.is_table:
        said = [say("{key} {value}", key=label(k), value=w) for k, w, each in told if each]
        return _joined(list(said)) if said else say("nothing special")
    if shape.kind == "list":
        return say("({items})", items=_joined([words for _, words, _ in told]))
    if shape.kind == "choice" or shape.key_of:
        return spoken(value)
    return say("“{text}”", text=value) if shape.kind == "text" else str(value)


def _joined(items: list[Words]) -> Words:
    return items[0] if len(items) == 1 else say("{items}", items=items)


def as_toml(rules: AnyRules, tables: Any) -> str:
    """The table's own rules, as a file that gives these very tables."""
    import tomli_w

    own: dict[str, Any] = {}
    for change in own_rules(rules, tables):
        table, shape = own, shape_of(rules)
        for key in change.place[:-1]:
            table, shape = table.setdefault(key, {}), shape.at(key)
        written = _writable(change.after)
        table[change.place[-1]] = (
            {NEW: True, **written} if change.is_added and shape.takes_additions else written
        )
    return tomli_w.dumps(own)


def _writable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _writable(each) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return list(map(_writable, value))
    return NONE if value is None else value
