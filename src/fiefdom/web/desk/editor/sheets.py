"""The two things that a page of the editor can be: a place as it is, or a new entry."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

from django import forms
from django.core.paginator import Paginator
from msgspec import inspect

from fiefdom.core import codec
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.desk.editor.controls import Values
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.desk.editor.places import Alteration, Place, blank
from fiefdom.web.language import page_wording

_ON_A_PAGE = 40
_KEY = "key"


class Row(NamedTuple):
    """A value's control and, if it is an entry, the box that removes it."""

    value: forms.BoundField
    removal: forms.BoundField | None = None


def _named(control: str, place: Place) -> str:
    """By its place, so that a form that is shown again cannot put a value beside another."""
    return "/".join((control, *(quote(key, safe="") for key in place.trail)))


class Existing:
    """Controls for a page of the simple values in a place. Its other parts are `deeper`."""

    def __init__(self, place: Place, guide: Guide, form: Values, sought: str, page: str) -> None:
        self._place, self._form = place, form
        found = _matching(place, guide, sought) if sought else place.part_keys()
        self.page = Paginator(list(found), _ON_A_PAGE).get_page(page)
        parts = [place.part(key) for key in self.page]
        self._simple = [part for part in parts if part.is_simple]
        self.rows = [self._row(part, guide.label(part)) for part in self._simple]
        self.deeper = [part for part in parts if not part.is_simple]

    def _row(self, part: Place, label: str) -> Row:
        value = self._form.add(_named("set", part), self._form.control(part, label))
        if not part.is_entry:
            return Row(value)
        box = forms.BooleanField(required=False, label=label)
        return Row(value, self._form.add(_named("remove", part), box))

    def alterations(self) -> Iterator[Alteration]:
        form = self._form
        for part in self._simple:
            if form.cleaned_data.get(_named("remove", part)):
                yield Alteration(part.trail, removes=True)
            elif _named("set", part) in form.changed_data:
                yield Alteration(part.trail, form.cleaned_data[_named("set", part)])


def _matching(place: Place, guide: Guide, sought: str) -> list[str]:
    """By name or, if nothing is called that, by what a glance at it tells."""
    words = sought.casefold().split()

    def fits(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    return [part.key for part in place.parts() if fits(guide.label(part))] or [
        part.key for part in place.parts() if fits(f"{guide.label(part)} {guide.said(part)}")
    ]


def sought_everywhere(guide: Guide, sought: str) -> Iterator[Place]:
    """Whatever has a name like that, in any of the state's collections."""
    wanted = sought.casefold()
    for collection in guide.root.parts():
        yield from (part for part in collection.parts() if wanted in guide.label(part).casefold())


class New:
    """A new entry for a collection, or a value for a place that has none.

    It starts as a copy of the entry `like`, or else blank, as the type's `variant`.
    """

    def __init__(self, place: Place, guide: Guide, form: Values, variant: str, like: str) -> None:
        self._place, self._form = place, form
        self._is_entry = place.has_entries and place.value is not None
        slot = slot_in(place)
        shape = dict(zip(map(str, count()), slot.variants, strict=False)).get(variant)
        model = place.part(like)
        fresh = blank(shape or slot.variants[0])
        self._new = slot.holding(codec.spelt_out(model.value) if like and model.exists else fresh)
        self.rows: list[Row] = []
        is_keyed = self._is_entry and place.is_mapping
        if is_keyed and (key := form.key_control(place, page_wording()(say("For")))):
            self.rows.append(Row(form.add(_KEY, key)))
        self._leaves = {_named("set", leaf): leaf for leaf in _leaves(self._new)}
        for name, leaf in self._leaves.items():
            within = leaf.lineage[len(self._new.lineage) :]
            label = " › ".join(map(guide.label, within)) or page_wording()(say("Value"))
            self.rows.append(Row(form.add(name, form.control(leaf, label))))

    def alterations(self) -> Iterator[Alteration]:
        whole, depth = {"new": self._new.value}, len(self._new.trail)
        for name, leaf in self._leaves.items():
            typed = self._form.cleaned_data[name]
            Alteration(("new", *leaf.trail[depth:]), typed).apply(whole)
        value, trail = whole["new"], self._new.trail
        if self._is_entry and self._place.is_mapping:
            key = self._form.cleaned_data.get(_KEY) or self._new_id(value["name"])
            if self._place.part(key).exists:
                raise Refusal(say("There is an entry for that already."))
            if self._new.is_record and "id" in value:
                value["id"] = key
            trail = (*self._place.trail, key)
        yield Alteration(trail, value)

    def _new_id(self, name: str) -> str:
        stem = slug(name) or self._place.key
        ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(id for id in ids if id not in self._place.value)


def slot_in(place: Place) -> Place:
    """Where something new would go."""
    has_room = place.has_entries and place.value is not None
    return Place(None, place.part("+").declared, "+", place) if has_room else place


def _leaves(place: Place) -> Iterator[Place]:
    if place.is_simple:
        yield place
    elif not isinstance(place.shape, inspect.DictType):
        for part in place.parts():
            yield from _leaves(part) if part.exists else ()
