"""Events as the blocks of a chronicle. The news that all share is composed once for all seats."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from inspect import getattr_static
from itertools import groupby
from operator import attrgetter
from typing import Any, Self

from msgspec import Struct

from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.core.document import Block, Heading
from fiefdom.core.events import Event
from fiefdom.core.history import AnyRevision
from fiefdom.core.text import Text, say


class Passage(Struct, frozen=True):
    """What is told of some events in a row, all in one scene."""

    turn: int
    scene: Text | None
    blocks: list[Block]


def passages(told: Iterable[Event | Passage]) -> Iterator[Passage]:
    for (turn, scene, kind), alike in groupby(told, attrgetter("turn", "scene", "__class__")):
        run: list[Any] = list(alike)
        if kind is Passage:
            yield from run
        else:
            yield Passage(turn, scene, list(kind.blocks_for(run)))


def under_headings(told: Iterable[Passage]) -> list[Block]:
    blocks: list[Block] = []
    with_news = (passage for passage in told if passage.blocks)
    for place, (scene, of_scene) in enumerate(groupby(with_news, attrgetter("scene"))):
        if scene or place:
            blocks.append(Heading(scene or say("Meanwhile"), 2))
        for passage in of_scene:
            blocks += passage.blocks
    return blocks


class Annals:
    """A revision's events, sorted so that a seat's share costs little more than its own events.

    The blocks of the common news lie end to end, and are cut wherever a seat has news of its own.
    """

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._own: defaultdict[Viewer, list[int]] = defaultdict(list)
        """The places of the other events, by seat. Those under None admit everybody."""
        self._common: list[int] = []
        self._blocks: list[Block] = []
        self._starts = [0]
        """Where each common event's blocks begin."""
        for place, event in enumerate(events):
            if _is_common(event):
                self._common.append(place)
                self._blocks += event.blocks_for([event.as_told_to(None)])
                self._starts.append(len(self._blocks))
            else:
                for seat in (None,) if event.audience is None else event.audience:
                    self._own[seat].append(place)
        settings = [(events[place].turn, events[place].scene) for place in self._common]
        changes = (n for n in range(1, len(settings)) if settings[n] != settings[n - 1])
        self._scene_ends = [*changes, len(settings)]

    @classmethod
    def of(cls, revision: AnyRevision) -> Self:
        """A revision never changes, so it keeps them."""
        kept = vars(revision)
        annals: Self = kept.get("annals") or kept.setdefault("annals", cls(revision.events))
        return annals

    def told_to(self, viewer: Viewer) -> Iterator[Event | Passage]:
        if viewer == REFEREE:
            yield from [event.as_told_to(viewer) for event in self._events]
            return
        done = 0
        for place in sorted({*self._own.get(None, ()), *self._own.get(viewer, ())}):
            if (before := bisect(self._common, place)) > done:
                yield from self._common_news(done, before)
                done = before
            yield self._events[place].as_told_to(viewer)
        yield from self._common_news(done, len(self._common))

    def _common_news(self, start: int, end: int) -> Iterator[Passage]:
        while start < end:
            first = self._events[self._common[start]]
            stop = min(end, self._scene_ends[bisect(self._scene_ends, start)])
            blocks = self._blocks[self._starts[start] : self._starts[stop]]
            yield Passage(first.turn, first.scene, blocks)
            start = stop


def _is_common(event: Event) -> bool:
    """All see the whole of it, and it is told alike whatever stands beside it."""
    is_public = event.audience is None and _is_told_singly(type(event))
    return is_public and event.as_told_to(None) is event.as_told_to(REFEREE)


@cache
def _is_told_singly(kind: type[Event]) -> bool:
    return bool(getattr_static(kind, "blocks_for") is getattr_static(Event, "blocks_for"))
