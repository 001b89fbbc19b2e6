"""The shape of a set-up file. Things are named here, not given ids."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core import limits
from fiefdom.core.tables import Section
from fiefdom.rules.borgherre.rituals.lore import Ritual
from fiefdom.rules.borgherre.state import Bridge, HoldingKind, Level, Loyalty, Rate

Figure = Annotated[int, Meta(ge=0, le=limits.NUMBER.most)]
Skill = Annotated[int, Meta(ge=-100, le=1000)]


class Regent(Section, frozen=True):
    name: str
    level: Annotated[int, Meta(ge=1, le=1000)] = 5
    main: Annotated[tuple[HoldingKind, ...], Meta(min_length=1, max_length=2)] = ("law",)
    gb: Figure = 0
    rp: Figure = 0
    gp: Figure = 0
    arcana: Skill = 0
    religion: Skill = 0
    ritual_casting: bool | None = None
    rituals: tuple[Ritual, ...] = ()
    location: str | None = None
    npc: bool = False
    lieutenants: list[str] = []


class Province(Section, frozen=True):
    """`law`, `temple`, `guild` and `source` are the levels of its ruler's holdings."""

    name: str
    level: Level
    terrain: str = "plains"
    ruler: str | None = None
    borders: list[str] = []
    rivers: list[str] = []
    bridges: dict[str, Bridge] = {}
    coastal: bool = False
    roads: bool = False
    castle: Annotated[int, Meta(ge=0, le=100)] = 0
    loyalty: Loyalty = "average"
    tax: Rate = "moderate"
    law: Level | None = None
    temple: Level | None = None
    guild: Level | None = None
    source: Level | None = None
    outline: str = ""


class Holding(Section, frozen=True):
    """`fortified = true` is the holding's own level (B-R-38)."""

    province: str
    kind: HoldingKind
    owner: str
    level: Level = 0
    fortified: Level | bool = 0


class Unit(Section, frozen=True):
    kind: str
    province: str | None = None
    owner: str | None = None
    count: Annotated[int, Meta(ge=0, le=limits.STARTING_UNITS.most)] = 1
    hits: Figure = 0
    garrison: bool = False
    name: str | None = None


class Route(Section, frozen=True):
    owner: str
    origin: str
    end: str | None = None
    partner: str | None = None


class LeyLine(Section, frozen=True):
    owner: str
    source: str
    end: str


class Alliance(Section, frozen=True):
    regents: tuple[str, str]


class War(Section, frozen=True):
    attacker: str
    defender: str


class Setup(Section, frozen=True):
    turn: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    regents: list[Regent] = []
    provinces: list[Province] = []
    holdings: list[Holding] = []
    units: list[Unit] = []
    routes: list[Route] = []
    ley_lines: list[LeyLine] = []
    alliances: list[Alliance] = []
    wars: list[War] = []
