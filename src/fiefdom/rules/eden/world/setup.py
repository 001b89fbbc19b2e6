"""The shape of a set-up file."""

from typing import Annotated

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


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class RealmEntry(_Entry, frozen=True):
    """With a `capital` it gets the usual start (E-SUP-06), and the usual army unless units are
    listed for it or `army` is false. Without, its player founds it by order."""

    name: str
    capital: str | None = None
    race: str = "human"
    civilisation: Civilisation = "cultured"
    government: Government = "neutral"
    alignment: Alignment = "neutral"
    bank: Count | None = None
    army: bool = True
    explored: list[str] = []
    allies: list[str] = []
    wars: list[str] = []
    treaties: list[str] = []
    npc: bool = False


class CentreEntry(_Entry, frozen=True):
    """At a capital, what is left out stays as the usual start has it."""

    hex: str
    owner: str | None = None
    name: str | None = None
    size: Size | None = None
    race: str | None = None
    garrison: bool | None = None
    port: bool = False
    aquatic: bool = False
    guilds: dict[GuildKind, Guild] = {}
    assets: dict[str, int] = {}
    utilities: list[str] = []
    forts: list[str] = []


class UnitEntry(_Entry, frozen=True):
    owner: str
    hex: str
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


class Setup(_Entry, frozen=True):
    """`map` has a line for each row of hexes, and in it a letter for each column."""

    map: str = ""
    turn: Annotated[int, Meta(ge=1)] = 1
    rivers: list[str] = []
    roads: list[str] = []
    highways: list[str] = []
    realms: list[RealmEntry] = []
    centres: list[CentreEntry] = []
    units: list[UnitEntry] = []
