"""Ships and fleets."""

from typing import Literal, Self

from msgspec import Struct

from fiefdom.core.hexes import Hex


class Ship(Struct, omit_defaults=True):
    """`wounds` are those suffered."""

    id: str
    owner: str
    name: str
    hex: Hex
    kind: Literal["transport", "warship"]
    mab: int
    rab: int
    capacity: int
    wounds: int = 0
    is_hired: bool = False
    fleet: str | None = None

    def from_afar(self) -> Self:
        figures = self.mab, self.rab, self.capacity, self.wounds
        return type(self)(self.id, self.owner, self.name, self.hex, self.kind, *figures)


class Fleet(Struct, omit_defaults=True):
    name: str


class Admiralty(Struct, omit_defaults=True):
    fleets: dict[str, Fleet] = {}
