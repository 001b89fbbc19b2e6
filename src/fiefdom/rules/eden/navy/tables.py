"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section

Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Speed(Section, frozen=True):
    aquatic: Count
    hexes: Positive


class Fitting(Section, frozen=True):
    """What each point of a ship's score costs, and how many it may have."""

    price: Count
    upkeep: Count
    least: Count
    most: Count

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise ValueError("`least` cannot be more than `most`")


class Transport(Section, frozen=True):
    mab: Count
    rab: Count
    capacity: Fitting

    def __post_init__(self) -> None:
        if not self.capacity.least:
            raise ValueError("A transport needs a capacity of 1 at least, or it has no Wounds")


class Warship(Section, frozen=True):
    mab: Fitting
    rab: Fitting
    capacity: Fitting

    def __post_init__(self) -> None:
        if not self.mab.least:
            raise ValueError("A warship needs an MAB of 1 at least, or it has no Wounds")


class Fighting(Section, frozen=True):
    defense: int
    grapple: int
    rounds: Positive
    closing: Positive
    wounds: Positive
    battle_from: Count
    great_battle_from: Count


class Navy(Section, frozen=True):
    hire: Fraction
    fleet_price: Count
    least_fleet: Positive
    passage_price: Count
    passage_wounds: Count
    mending: Count
    open_sea_chance: Count
    raid_percent: Count
    coast_factor: Positive
    speeds: Annotated[list[Speed], Meta(min_length=1)]
    transport: Transport
    warship: Warship
    battle: Fighting
