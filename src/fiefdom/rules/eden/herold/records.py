"""An issue of the newspaper, as it was printed. It is plain text, which an edit can correct."""

from msgspec import Struct


class Quote(Struct, omit_defaults=True):
    """`cue` is the sentence that brings in the speaker."""

    realm: str
    words: str
    cue: str = ""


class Story(Struct, omit_defaults=True):
    headline: str
    text: str
    is_lead: bool = False
    quotes: list[Quote] = []


class Standing(Struct, omit_defaults=True):
    """`was` is its rank in the last edition, or 0 if it had none."""

    rank: int
    realm: str
    provinces: int
    points: int
    greatest: str
    was: int = 0


class Edition(Struct, omit_defaults=True):
    """`quotes` are those that belong to no story, and `verdict` is the word on the standings."""

    turn: int
    motto: str = ""
    stories: list[Story] = []
    quotes: list[Quote] = []
    notices: list[str] = []
    advertisements: list[str] = []
    verdict: str = ""
    standings: list[Standing] = []
    ranks: dict[str, int] = {}
    """Of every realm by id, though the table may stop short."""
    worn: list[int] = []
    """The marks of the templates used of late, the oldest first."""
