"""Reads what a form sent: the clause that it makes, and the controls that show it again.

A field's name is its path, such as `o.troops.0.count`. A nested clause's own path holds the key of
its variant. Every list of clauses ends in an empty row, so that it needs no buttons.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any, Literal

from django.utils.datastructures import MultiValueDict

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import (
    Choice,
    Kind,
    Misreading,
    Name,
    Number,
    OrderText,
    Phrase,
    Prose,
    Several,
    Share,
)
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.tokens import tokenise
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web.ordering.menus import Item, Menus, Variant
from fiefdom.web.ordering.ways import Blank, Way

Sent = MultiValueDict[str, str]
Widget = Literal["switch", "menu", "ticks", "number", "text", "prose", "clauses"]

ROOT = "o"
_DEEPEST_PATH = 10
_SHARES = [Item(share, "") for share in ("0%", "10%", "25%", "1/3", "50%", "100%")]


@dataclass
class Row:
    path: str
    chosen: str = ""
    controls: list["Control"] = field(default_factory=list)


@dataclass
class Control:
    """`value` is None until it is filled in soundly."""

    path: str
    blank: Blank
    widget: Widget = "text"
    text: str = ""
    usual: str = ""
    items: Sequence[Item] = ()
    ticked: Sequence[str] = ()
    groups: Sequence[tuple[str, Sequence[Item]]] = ()
    rows: list[Row] = field(default_factory=list)
    is_area: bool = False
    value: Any = None

    @property
    def is_list(self) -> bool:
        return isinstance(self.blank.kind, Several)


class Reader:
    """`missing` names the required fields that are empty, and `faults` the unsound ones."""

    def __init__(self, menus: Menus, sent: Sent) -> None:
        self._menus, self._sent = menus, sent
        self.missing: list[str] = []
        self.faults: list[Text] = []

    def clause(
        self, way: Way, path: str = ROOT, led: tuple[Blank, str] | None = None
    ) -> tuple[Clause | None, list[Control]]:
        """`led` is a field that the menu of variants has filled, and its value."""
        lacks = len(self.missing), len(self.faults)
        values: dict[str, Any] = dict.fromkeys(way.switches, True)
        controls = [
            self.control(blank, f"{path}.{blank.field}")
            for blank in way.blanks
            if not (led and blank is led[0])
        ]
        values |= {each.blank.field: each.value for each in controls if each.value is not None}
        values |= {led[0].field: led[1]} if led else {}
        is_whole = lacks == (len(self.missing), len(self.faults))
        return (way.declared(**values) if is_whole else None), controls

    def control(self, blank: Blank, path: str) -> Control:
        control, kind = Control(path, blank, text=self._text(path)), blank.kind
        lacks = len(self.missing), len(self.faults)
        try:
            if kind is None:
                control.widget, control.value = "switch", bool(control.text)
            elif isinstance(kind.each, Phrase | OrderText):
                self._clauses(control, kind.each)
            elif self._menus.is_menu(kind.each):
                (self._ticks if control.is_list else self._menu)(control, kind.each)
            else:
                self._typed(control, kind)
        except Misreading as misreading:
            self._fault(blank, misreading.explain()[0])
        except Refusal as refusal:
            self._fault(blank, refusal.message)
        is_empty = control.value is None and lacks == (len(self.missing), len(self.faults))
        if is_empty and blank.is_required:
            self.missing.append(blank.label)
        return control

    def _text(self, path: str) -> str:
        return tidy(self._sent.get(path) or "")

    def _fault(self, blank: Blank, reason: Text) -> None:
        self.faults.append(say("{field}: {reason}", field=blank.label, reason=reason))

    def _menu(self, control: Control, kind: Kind) -> None:
        control.widget, control.items = "menu", self._menus.items(kind)
        control.is_area, default = self._menus.is_area(kind), control.blank.default
        control.usual = dict(control.items).get(default, "") if isinstance(default, str) else ""
        if control.blank.is_required and len(control.items) == 1:
            control.text = control.text or control.items[0].value
        if control.text:
            control.value = self._among(kind, control.text)

    def _ticks(self, control: Control, kind: Kind) -> None:
        control.widget, control.items = "ticks", self._menus.items(kind)
        # The order matters to some rules, and a browser sends boxes in that of the page.
        rank = {value: at for at, value in enumerate(self._sent.getlist(f"{control.path}~"))}
        ticked = self._sent.getlist(control.path)
        control.ticked = sorted(ticked, key=lambda value: rank.get(value, len(rank) + len(ticked)))
        control.value = tuple(self._among(kind, value) for value in control.ticked) or None

    def _among(self, kind: Kind, value: str) -> str:
        if value not in dict(self._menus.items(kind)):
            raise Refusal(say("That is no longer among the choices."))
        return value

    def _typed(self, control: Control, kind: Kind) -> None:
        blank = control.blank
        control.is_area = self._menus.is_area(kind.each)
        control.items = _SHARES if isinstance(kind, Share) else self._menus.suggestions(kind.each)
        if isinstance(kind, Number):
            control.widget = "number"
            control.usual = str(blank.default) if isinstance(blank.default, int) else ""
            if blank.is_required and kind.least == 1 and control.path not in self._sent:
                control.text = "1"
        elif isinstance(kind, Prose) and kind.longest == Prose.longest:
            control.widget = "prose"
        if not control.text:
            return
        is_whole = isinstance(kind, Name | Prose | Choice)
        span = tokenise('"' + control.text.replace('"', "'") + '"' if is_whole else control.text)
        if not 0 < len(span.tokens) <= kind.longest:
            raise Refusal(say("“{text}” cannot be read.", text=control.text))
        control.value = kind.read(span, self._menus.scribe)

    def _clauses(self, control: Control, kind: Phrase | OrderText) -> None:
        if control.path.count(".") > _DEEPEST_PATH:
            raise Refusal(say("Orders cannot be nested so deep."))
        control.widget = "clauses"
        variants = self._menus.variants(kind.among if isinstance(kind, Phrase) else None)
        control.groups = self._groups(variants)
        paths = (f"{control.path}.{n}" for n in count())
        sent = takewhile(self._sent.__contains__, paths) if control.is_list else [control.path]
        clauses: list[Any] = []
        for path in sent:
            key, _, led = self._text(path).partition(":")
            if variant := next((each for each in variants if each.key == key), None):
                clauses += self._row(control, variant, path, led)
            elif control.is_list:
                control.rows.append(Row(path))
        # An emptied row keeps its number, so that what is being typed in the others stays put.
        if not control.rows or (control.is_list and control.rows[-1].chosen):
            last = f"{control.path}.{len(control.rows)}"
            control.rows.append(Row(last if control.is_list else control.path))
        if clauses and all(clause is not None for clause in clauses):
            if isinstance(kind, OrderText):
                clauses = [self._menus.scribe.write(clause) for clause in clauses]
            control.value = tuple(clauses) if control.is_list else clauses[0]

    def _row(self, control: Control, variant: Variant, path: str, led: str) -> list[Clause | None]:
        """Room for narration that is left empty gives nothing, and is not missed."""
        lead, missing = variant.lead, len(self.missing)
        is_led = bool(lead and lead.kind and led in dict(self._menus.items(lead.kind)))
        clause, controls = self.clause(variant.way, path, (lead, led) if lead and is_led else None)
        control.rows.append(Row(path, self._text(path), controls))
        if control.is_list and variant.way.is_narration and not any(c.text for c in controls):
            del self.missing[missing:]
            return []
        return [clause]

    def _groups(self, variants: list[Variant]) -> list[tuple[str, list[Item]]]:
        plain = [Item(each.key, each.label) for each in variants if not each.lead]
        led = [
            (each.label, [Item(f"{each.key}:{value}", label) for value, label in items])
            for each in variants
            if each.lead and each.lead.kind and (items := self._menus.items(each.lead.kind))
        ]
        return [("", plain), *led]
