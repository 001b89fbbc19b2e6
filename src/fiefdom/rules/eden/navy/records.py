"""Ships, their orders, and fleets."""

from typing import Final, Literal, NamedTuple, Self

from msgspec import Struct

from fiefdom.core.hexes import Hex

ShipKind = Literal["transport", "warship"]
PASSAGE: Final = "passage"
"""What a unit is aboard when it is at sea without a ship."""


class Hull(NamedTuple):
    """What a ship is built as."""

    kind: ShipKind
    mab: int
    rab: int
    capacity: int

    @property
    def wounds(self) -> int:
        """E-NAV-10, E-NAV-12."""
        return self.capacity + (self.mab if self.kind == "warship" else 0)


class Errand(Struct, frozen=True, omit_defaults=True):
    """One order to a ship: to sail to `hex` and, unless that is all, to keep a station there.

    It waits for the moment `starts`. A patrol has a `beat`, and a raid a realm as its `prey`.
    """

    kind: Literal["sail", "patrol", "blockade", "raid"]
    hex: Hex
    starts: int = 0
    beat: tuple[Hex, ...] = ()
    prey: str | None = None


class Ship(Struct, omit_defaults=True):
    """`wounds` are those suffered."""

    id: str
    owner: str
    name: str
    hex: Hex
    kind: ShipKind
    mab: int
    rab: int
    capacity: int
    wounds: int = 0
    is_hired: bool = False
    fleet: str | None = None
    errands: list[Errand] = []
    boards: bool = False
    rams: bool | None = None
    """Untold, a Warship rams unless it is trying to board."""
    engages: bool = True
    held_until: int = 0
    """The last moment in which it cannot sail."""
    fought: int | None = None
    """The moment of its last battle."""

    @property
    def hull(self) -> Hull:
        return Hull(self.kind, self.mab, self.rab, self.capacity)

    @property
    def is_warship(self) -> bool:
        return self.kind == "warship"

    @property
    def wounds_left(self) -> int:
        return self.hull.wounds - self.wounds

    def from_afar(self) -> Self:
        figures = self.mab, self.rab, self.capacity, self.wounds
        return type(self)(self.id, self.owner, self.name, self.hex, self.kind, *figures)


class Fleet(Struct, omit_defaults=True):
    """Its ships name it by id. They fight as one after the moment `ready`."""

    name: str
    ready: int = 0


class Admiralty(Struct, omit_defaults=True):
    fleets: dict[str, Fleet] = {}
    passages: dict[str, Hex] = {}
    """The port that each unit on passage is bound for."""
    raided: dict[str, int] = {}
    """By treaty partner: the last turn in which raiders took from their trade."""
    disrupted: dict[str, int] = {}
    """By treaty partner: the last turn in which their trade stood still."""
