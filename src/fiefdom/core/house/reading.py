"""Lays house rules over a rule set's tables, and refuses what would break the game."""

import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from typing import Any

from fiefdom.core import codec, limits
from fiefdom.core.files import read_toml
from fiefdom.core.house import links
from fiefdom.core.house.figures import figure
from fiefdom.core.house.links import LIKE, Misfit
from fiefdom.core.house.shapes import Place, Shape, shape_of
from fiefdom.core.orders.markup import tidy
from fiefdom.core.refusal import Refusal, nearest, unknown
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.tables import declared_spelling
from fiefdom.core.text import Text, say

PRESET, NEW = "preset", "new"


def presets(rules: AnyRules) -> list[str]:
    return sorted(file.stem for file in rules.folder.glob("presets/*.toml"))


def preset(rules: AnyRules, name: object) -> dict[str, Any]:
    if (known := declared_spelling(str(name))) not in presets(rules):
        raise Refusal(unknown(say("preset"), str(name), presets(rules)))
    return read_toml((rules.folder / f"presets/{known}.toml").read_bytes(), say("The preset"))


def read_house(rules: AnyRules, house: str | bytes | None, *, over: str = "") -> Any:
    """The tables under a house-rules file or a named preset, perhaps laid `over` another preset."""
    if isinstance(house, str) and re.fullmatch(r"[\w-]+", house):
        house = f'{PRESET} = "{house}"'
    limits.POST_BYTES.check(len(house or ""))
    given = read_toml(house or "", say("The house-rules file"))
    named = [given.pop(key) for key in list(given) if declared_spelling(key) == PRESET]
    tables = rules.tables_with({})
    for layer in (*(preset(rules, name) for name in (over, *named) if name), given):
        tables = amended(rules, tables, layer)
    return tables


def amended(rules: AnyRules, tables: Any, given: Mapping[str, Any]) -> Any:
    """`tables` with what is `given`, which has the form of a house-rules file."""
    if not given:
        return tables
    shape, layer = shape_of(rules), _Layer()
    data = layer.lay(codec.plain(tables), given, shape, ())
    for place, model in layer.copies:
        links.follow(data, shape, place, model, but=layer.lists)
    links.check(data, shape)
    return rules.tables_with(data)


class _Layer:
    def __init__(self) -> None:
        self.copies: list[tuple[Place, str]] = []
        """Each entry that was added like another, with that other."""
        self.lists: set[Place] = set()
        """Those that were written out, and so stay as they are."""

    def lay(self, below: Any, given: Any, shape: Shape, place: Place) -> Any:
        if shape.is_table:
            return self._table(dict(below or {}), given, shape, place)
        if shape.kind == "list":
            return self._list(given, shape, place)
        try:
            return figure(given, shape)
        except Refusal as refusal:
            raise Misfit(place, refusal.reason) from None

    def _list(self, given: Any, shape: Shape, place: Place) -> list[Any]:
        if not isinstance(given, list):
            raise Misfit(place, say("Give a list here, in square brackets."))
        least, most = shape.least or 0, shape.most or limits.LIST_ITEMS.most
        if least == most != len(given):
            wrong = say("The list must have {most} items, and has {n}.", most=most, n=len(given))
            raise Misfit(place, wrong)
        if not least <= len(given) <= most:
            wrong = say("The list must have from {least} to {most} items.", least=least, most=most)
            raise Misfit(place, wrong)
        self.lists.add(place)
        items = enumerate(given, 1)
        return [self.lay(None, item, shape.at(""), (*place, str(n))) for n, item in items]

    def _table(self, table: dict[str, Any], given: Any, shape: Shape, place: Place) -> Any:
        if not isinstance(given, Mapping):
            raise Misfit(place, say("This is a table: give its figures by their keys."))
        limits.LIST_ITEMS.check(len(given))
        usual, seen = list(table), set()
        for written, value in given.items():
            key = _key(written, table, shape, place)
            if key in seen:
                raise Misfit(place, say('"{key}" is given twice.', key=written))
            seen.add(key)
            below, here = table.get(key), (*place, key)
            if shape.takes_additions and isinstance(value, Mapping):
                below, value = self._entry(table, usual, value, here)
            table[key] = self.lay(below, value, shape.at(key), here)
            if shape.takes_additions and key not in usual:
                _require_figures(table[key], shape.at(key), here, _advice(key, usual))
        return table

    def _entry(
        self, table: dict[str, Any], usual: list[str], given: Mapping[str, Any], place: Place
    ) -> tuple[Any, dict[str, Any]]:
        """What an entry starts from, and its own figures."""
        marks = {k.lower(): v for k, v in given.items() if k.lower() in (LIKE, NEW)}
        figures = {k: v for k, v in given.items() if k.lower() not in marks}
        if LIKE in marks:
            if not (model := among(str(marks[LIKE]), table)):
                raise Misfit(place, unknown(say("entry"), str(marks[LIKE]), table))
            self.copies.append((place, model))
            return deepcopy(table[model]), figures
        if place[-1] not in table and not marks.get(NEW) and (meant := _slip(place[-1], usual)):
            doubt = say(
                'Did you mean "{meant}"? If it is an addition, give it like = "{meant}" '
                "or new = true.",
                meant=meant,
            )
            raise Misfit(place, doubt)
        return table.get(place[-1]), figures


def among(written: str, keys: Collection[str]) -> str | None:
    """The key that was meant, whatever its case and spacing."""
    bare = {declared_spelling(key).replace("_", ""): key for key in keys}
    return written if written in keys else bare.get(declared_spelling(written).replace("_", ""))


def _key(written: str, table: dict[str, Any], shape: Shape, place: Place) -> str:
    fixed = shape.key.choices if shape.key else list(shape.fields)
    if key := among(written, fixed or table):
        return key
    if fixed:
        raise Misfit(place, unknown(say("key"), written, [*fixed, *([] if place else [PRESET])]))
    key = tidy(written)
    if all(each == declared_spelling(each) for each in table):
        key = declared_spelling(key)
    is_name = re.fullmatch(r"[^\W\d_][\w ]{0,39}", key) and key not in (LIKE, NEW)
    if shape.takes_additions and not is_name:
        unfit = say(
            '"{name}" cannot be a name. Begin with a letter, and use up to 40 letters, digits '
            "and spaces.",
            name=key[:60],
        )
        raise Misfit(place, unfit)
    # A lone figure cannot be marked as new, so only a long name's neighbours are taken for slips.
    long = [each for each in table if len(each) > 4]
    if not (shape.takes_additions or (shape.key and shape.key.key_of)) and _slip(key, long):
        raise Misfit(place, unknown(say("key"), written, long))
    return key


def _slip(key: str, usual: list[str]) -> str | None:
    """The name that `key` is within a slip of the finger from."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extractOne(key, usual, scorer=OSA.distance, score_cutoff=1 + (len(key) > 7))
    return found[0] if found else None


def _advice(key: str, usual: list[str]) -> Text | None:
    if model := nearest(key, usual):
        return say('Did you mean "{model}"? To copy that, add like = "{model}".', model=model)
    return say('To copy another, add like = "{model}".', model=usual[0]) if usual else None


def _require_figures(entry: Any, shape: Shape, place: Place, advice: Text | None) -> None:
    if missing := [key for key in shape.required if key not in entry]:
        lack = say("It is new, and needs {keys}.", keys=list(missing))
        raise Misfit(place, say("{lack} {advice}", lack=lack, advice=advice) if advice else lack)
