"""The shape of a set-up file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fiefdom.rules.eden.state import Count, Guild
from fiefdom.rules.eden.terms import (
    Alignment,
    Civilisation,
    Government,
    GuildKind,
    Size,
    Training,
    UnitType,
)

Label = str | int
"""A hex, as "0506" or 506."""
ANYWHERE = "anywhere"


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class RealmEntry(_Entry, frozen=True):
    """With a `capital` it gets the usual start (E-SUP-06), and the usual army unless units are
    listed for it or `army` is false. Without, its player founds it by order.

    A fair site is found for a capital that is "anywhere", as all are on a generated map unless
    `founded` is false. `camp` is where nomads have their second camp.
    """

    name: str
    capital: Label | None = None
    capital_name: str | None = None
    camp: Label | None = None
    founded: bool = True
    race: str = "human"
    civilisation: Civilisation = "cultured"
    government: Government = "neutral"
    alignment: Alignment = "neutral"
    bank: Count | None = None
    army: bool = True
    explored: list[Label] = []
    allies: list[str] = []
    wars: list[str] = []
    treaties: list[str] = []
    npc: bool = False


class CentreEntry(_Entry, frozen=True):
    """At a capital, what is left out stays as the usual start has it."""

    hex: Label
    owner: str | None = None
    name: str | None = None
    size: Size | None = None
    race: str | None = None
    garrison: bool | None = None
    port: bool = False
    aquatic: bool = False
    guilds: dict[GuildKind, Guild | Annotated[int, Meta(ge=1)]] = {}
    assets: dict[str, Annotated[int, Meta(ge=1)]] = {}
    utilities: list[str] = []
    forts: list[str] = []


class UnitEntry(_Entry, frozen=True):
    owner: str
    hex: Label
    name: str = "Infantry"
    count: Annotated[int, Meta(ge=1, le=1000)] = 1
    race: str | None = None
    training: Training = "regular"
    type: UnitType = "infantry"
    weapon: str = "regular"
    armour: str = "none"
    shield: bool = False
    bows: bool = False
    subtype: str | None = None
    feats: tuple[str, ...] = ()
    terrain: str | None = None
    prey: str | None = None
    undead: bool = False
    creature: str | None = None
    wounds: Count = 0
    fortified: bool = False
    aboard: bool = False


class ShipEntry(_Entry, frozen=True):
    """A Transport's `mab` and `rab` may be left out."""

    owner: str
    hex: Label
    name: str | None = None
    count: Annotated[int, Meta(ge=1, le=1000)] = 1
    kind: Literal["transport", "warship"] = "transport"
    mab: Count = 2
    rab: Count = 1
    capacity: Count = 2
    wounds: Count = 0
    hired: bool = False


class Setup(_Entry, frozen=True):
    """`map` has a line for each row of hexes, and in it a letter for each column.

    `rivers` are listed from source to mouth, one after another.
    """

    map: str = ""
    turn: Annotated[int, Meta(ge=1)] = 1
    rivers: list[Label] = []
    roads: list[Label] = []
    highways: list[Label] = []
    realms: list[RealmEntry] = []
    centres: list[CentreEntry] = []
    units: list[UnitEntry] = []
    ships: list[ShipEntry] = []
