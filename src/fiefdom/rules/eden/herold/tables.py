"""The shape of this chapter's `tables.toml`."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section
from fiefdom.rules.eden.terms import Size

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]


class Room(Section, frozen=True):
    leads: Positive
    stories: Positive
    least_stories: Count
    events_in_story: Positive
    quotes: Count
    quotes_in_story: Count
    notices: Count
    advertisements: Count
    standings: Count


class Herold(Section, frozen=True):
    title: str
    lead_from: int
    story_from: int
    long_battle: Positive
    memory: Positive
    room: Room
    points: dict[Size, Count]
    weights: dict[str, int]
