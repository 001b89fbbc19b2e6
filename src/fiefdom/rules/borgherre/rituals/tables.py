"""The types of the rituals' tables.toml."""

from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.tables import Section
from fiefdom.rules.borgherre.rituals.lore import Creature, Ritual

Figure = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Skill = Literal["arcana", "religion"]


class Rite(Section, frozen=True):
    """One ritual's figures. Without a `dc` it needs no check."""

    source: Figure
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1)]
    dc: Figure | None = None
    per: Positive | None = None
    most: Positive | None = None
    unlisted: bool = False
    rp: Figure = 0
    gb: Figure = 0
    gb_each: Figure = 0
    turns: Figure = 0


class Rituals(Section, frozen=True):
    typed_totals: bool
    learning: Figure
    compelled_unit: Figure
    farther_sight: Figure
    unwilling_factor: Figure
    years_for_a_castle: Figure
    rites: dict[Ritual, Rite]
    creatures: dict[Creature, Figure]
