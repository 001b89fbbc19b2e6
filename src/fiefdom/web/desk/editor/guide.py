"""The state in plain words."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import inspect, structs

from fiefdom.core.events import Edited, Event
from fiefdom.core.game import Game
from fiefdom.core.text import Text, plural, say
from fiefdom.core.wording import Wording
from fiefdom.web.desk.editor.places import Alteration, Place
from fiefdom.web.desk.editor.registers import Registers, kind_of, plain_words
from fiefdom.web.glossary import glossary_of
from fiefdom.web.language import page_wording

_GLANCE = 4
"""How many parts of a record or a list are told in a line."""


class Guide:
    """`word` is for the game's own names."""

    def __init__(self, game: Game, word: Wording) -> None:
        self.root = Place.root(game.state)
        self.registers = Registers(game, self.root, word)
        self._word, self._page = word, page_wording()
        self._labels = glossary_of(game.rules).state

    def label(self, place: Place) -> str:
        holder = place.parent
        if holder is None:
            return self._page(say("The position"))
        if isinstance(record := holder.shape, inspect.StructType):
            return self._labels.get(f"{record.cls.__name__}.{place.key}") or plain_words(place.key)
        if holder.is_mapping:
            register = self.registers.of(holder, keys=True)
            name = self._name(place) or plain_words(place.key)
            return register.name(place.key) if register and place.key in register.ids else name
        if not (place.key.isascii() and place.key.isdecimal()):
            return self._page(say("A new entry"))
        shape, n = place.shape, int(place.key[:9]) + 1
        if isinstance(shape, inspect.StructType):
            return self._name(place) or f"{kind_of(shape)} {n}"
        return self._page(say("No. {n}", n=n))

    def _name(self, place: Place) -> str:
        name = place.part("name").value if place.is_record else None
        return name if isinstance(name, str) else ""

    def whereabouts(self, place: Place) -> str:
        return " › ".join(map(self.label, place.lineage))

    def said(self, place: Place) -> str:
        """The value, or a glance at it."""
        value = place.value
        if isinstance(value, bool):
            return self._page(say("yes") if value else say("no"))
        if value is None or (not value and (value == "" or place.has_entries)):
            return self._page(say("none"))
        if isinstance(value, Text):
            return self._word(value)
        if place.is_simple:
            return self._simple(place)
        if place.is_record:
            unnamed = (part for part in place.parts() if part.key != "name")
            telling = (part for part in unnamed if part.value and part.is_simple)
            return " · ".join(map(self._labelled, islice(telling, _GLANCE)))
        parts = place.parts()
        if len(value) > _GLANCE or not (first := next(parts)).is_simple:
            return self._page(plural("{n} entry", "{n} entries", len(value)))
        return ", ".join(map(self._labelled if place.is_mapping else self.said, (first, *parts)))

    def _simple(self, place: Place) -> str:
        value = place.value
        if isinstance(value, int):
            return self._page(value)
        if isinstance(place.shape, inspect.LiteralType):
            return plain_words(str(value))
        is_id = isinstance(place.shape, inspect.StrType) and place.key != "name"
        if is_id and (register := self.registers.of(place)):
            return register.name(str(value))
        return str(value) if len(str(value)) <= 80 else f"{str(value)[:79]}…"

    def _labelled(self, place: Place) -> str:
        label = self.label(place)
        return label if place.value is True else f"{label}: {self.said(place)}"

    def altered(self, alteration: Alteration) -> Text:
        place = self.root.at(alteration.trail)
        where = self.whereabouts(place)
        if alteration.removes:
            return say("{where} is removed.", where=where)
        value = self.said(place.holding(alteration.value))
        return say("{where} becomes: {value}", where=where, value=value)

    def retold(self, events: Iterable[Event]) -> Iterator[Event]:
        """The events, with the referee's edits in plain words in place of paths and JSON."""
        for event in events:
            yield self._edited(event) if isinstance(event, Edited) else event

    def _edited(self, event: Edited) -> Edited:
        place = self.root.at(event.path.split("."))
        before, after = (self._read(place, text) for text in (event.before, event.after))
        return structs.replace(event, path=self.whereabouts(place), before=before, after=after)

    def _read(self, place: Place, text: str) -> str:
        with suppress(ValueError):
            held = place.holding(json.loads(text))
            return self._name(held) or self.said(held)
        return self._page(say("nothing"))
