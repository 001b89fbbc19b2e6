"""The shape of this chapter's `tables.toml`."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section, key_of
from fiefdom.rules.eden.terms import CampSize, FixedSize, UnitType

Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Troop(Section, frozen=True):
    """A design of Regulars."""

    type: UnitType = "infantry"
    armour: Annotated[str, key_of("units.armour")] = "none"
    shield: bool = False
    bows: bool = False
    subtype: Annotated[str, key_of("units.subtypes")] | None = None


class Start(Section, frozen=True):
    bank: Count
    capital: FixedSize
    camp: CampSize
    clearance: Positive
    army: list[str]
    reinforcements: Annotated[list[str], Meta(min_length=1)]
    quarters: FixedSize
    seasons_paid: Count
    troops: dict[str, Troop]

    def __post_init__(self) -> None:
        if odd := sorted({*self.army, *self.reinforcements} - self.troops.keys()):
            raise ValueError(f"`world.start.troops` has no `{odd[0]}`")


class Generator(Section, frozen=True):
    seats: Positive
    hexes_a_seat: Positive
    fewest_hexes_a_seat: Positive
    land: Annotated[int, Meta(ge=30, le=100)]
    mountain: Percent
    hill: Percent
    marsh: Percent
    forest: Percent
    desert: Percent
    hexes_a_river: Positive
    reach: Positive
    homeland: Count
    heights: dict[Annotated[str, key_of("terrains")], Positive]


class World(Section, frozen=True):
    start: Start
    generator: Generator
    letters: dict[str, str]
