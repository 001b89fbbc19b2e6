"""What units have been told to do."""

from typing import Literal

from msgspec import Struct

from fiefdom.core.hexes import Hex

TaskKind = Literal[
    "move",
    "scout",
    "stay",
    "fortify",
    "siege",
    "assault",
    "sally",
    "plunder",
    "raze",
    "embark",
    "land",
    "passage",
    "raid",
]


class Task(Struct, frozen=True, omit_defaults=True):
    """One martial order. It waits for the moment `starts`. Units told together share a `party`."""

    kind: TaskKind
    hex: Hex | None = None
    target: str | None = None
    """A ship or fleet to board, or a realm whose trade to raid."""
    starts: int = 0
    party: int = 0
    via: tuple[Hex, ...] = ()
    """The hexes still to be passed on the way to `hex`."""
    route: tuple[Hex, ...] = ()
    """Once it has been found: the rest of the way, from the hex where the march last stopped."""


class Trail(Struct, frozen=True, omit_defaults=True):
    hexes: tuple[Hex, ...]
    by_sea: bool = False


class Contingency(Struct, frozen=True):
    """An order that is kept until a Border Watch gives warning."""

    units: tuple[str, ...]
    tasks: tuple[Task, ...]
    week: int = 1


class StandingOrders(Struct, omit_defaults=True):
    """How a realm reacts without being asked (E-R-18)."""

    avoids_battle: bool = False
    reactions: dict[str, str] = {}
    """By occasion."""
    upon_alarm: list[Contingency] = []
