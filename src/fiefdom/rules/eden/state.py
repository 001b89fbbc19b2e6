"""The position. What all may know is kept apart from secrets, so that a view can share it.

A `moment` counts weeks from the start of the game.
"""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from fiefdom.core.audience import Viewer
from fiefdom.core.hexes import Hex, Layout
from fiefdom.rules.eden.battle.records import Doctrine, Third
from fiefdom.rules.eden.building.records import Project
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.espionage.records import Dossier
from fiefdom.rules.eden.herold.records import Edition
from fiefdom.rules.eden.index import Index
from fiefdom.rules.eden.marching.records import StandingOrders, Task, Trail
from fiefdom.rules.eden.navy.records import Admiralty, Ship
from fiefdom.rules.eden.sieges.records import Siege
from fiefdom.rules.eden.spells.records import Enchantment
from fiefdom.rules.eden.terms import (
    CAMP_SIZES,
    WEEKS,
    Alignment,
    Blessing,
    Civilisation,
    Emotion,
    FormationKind,
    Government,
    GuildKind,
    RealmRoll,
    Review,
    Size,
    season_of,
)

Count = Annotated[int, Meta(ge=0)]


class Land(Struct, frozen=True, omit_defaults=True):
    """`road` is 2 for a highway. `flows_to` only helps to draw the river."""

    terrain: str
    river: bool = False
    flows_to: Hex | None = None
    road: Annotated[int, Meta(ge=0, le=2)] = 0
    name: str = ""
    """From the referee's own map. A centre's name replaces it."""


class Centre(Struct, omit_defaults=True, gc=False):
    """`founded` is a turn. `occupiers` are the foreign realms whose units have entered it."""

    hex: Hex
    owner: str
    name: str
    size: Size
    race: str
    founded: int = 0
    aquatic: bool = False
    garrison: bool = False
    port: bool = False
    occupiers: list[str] = []

    @property
    def id(self) -> str:
        return self.hex

    @property
    def is_camp(self) -> bool:
        return self.size in CAMP_SIZES

    @property
    def is_garrisoned(self) -> bool:
        return self.garrison or self.is_camp


class Guild(Struct, omit_defaults=True):
    """`subverted_until` is the last turn in which infiltrators keep it idle."""

    level: Annotated[int, Meta(ge=1)] = 1
    domains: list[str] = []
    sanctuary: Literal["bleak", "blessed"] | None = None
    subverted_until: int = 0


class Influence(Struct, omit_defaults=True):
    """Changes a province's production for so many collections, and meanwhile its upgrade price."""

    cause: str
    percent: int = 0
    factor: Fraction = Fraction(1)
    upgrade_factor: int = 1
    collections: int = 1


class Works(Struct, omit_defaults=True):
    """What only its owner knows of a centre.

    `idle` names the improvements that went unpaid this season. `produced` is the production at
    the last collection, siege aside. `dates` has the turn in which each rare thing last happened
    here, such as "plunder", "trade_fair", "settlers" or a spell. In a siege, `eaten` counts the
    weeks lived on stores, and `hunger` those without food.
    """

    guilds: dict[GuildKind, Guild] = {}
    assets: dict[str, Annotated[int, Meta(ge=1)]] = {}
    utilities: list[str] = []
    idle: list[str] = []
    influences: list[Influence] = []
    produced: Count = 0
    is_cut_off: bool = False
    eaten: Count = 0
    hunger: Count = 0
    dates: dict[str, int] = {}


class Fort(Struct, omit_defaults=True):
    """`wounds` are those suffered."""

    kind: str
    owner: str
    wounds: Count = 0
    breaches: Count = 0
    is_idle: bool = False
    """Its upkeep went unpaid this season (E-R-09), which only its owner knows."""


class Unit(Struct, omit_defaults=True, gc=False):
    """`wounds` are those suffered."""

    id: str
    owner: str
    name: str
    design: Design
    hex: Hex
    wounds: Count = 0
    raised: int = 0
    """The turn, by which the oldest is known."""
    formation: str | None = None
    fortified: bool = False
    hidden: bool = False
    conjured: bool = False
    """Made by a spell, so outside the unit cap and the limit on special units."""
    aboard: str | None = None
    """A ship's id, or "passage" for a unit that is at sea without one."""
    tasks: list[Task] = []
    came_from: Hex | None = None
    arrived: int = 0
    """The moment at which it entered its hex."""
    held_until: int = 0
    """The last moment in which it cannot move."""
    exerted: int = 0
    """The last moment in which it moved or fought."""
    training_as: Design | None = None
    emotion: Emotion | None = None
    guided_to: Hex | None = None


class Formation(Struct, omit_defaults=True):
    """Its members name it by id. It acts as one after the moment `ready`."""

    kind: FormationKind
    name: str
    ready: int = 0
    battles: Count = 0
    is_named: bool = False


class Realm(Struct, omit_defaults=True):
    """`wars` and `treaties` have the turn in which each began. Both sides list every tie.

    With no capital, it is either out of the game or still to be founded by its player.
    """

    name: str
    race: str = "human"
    civilisation: Civilisation = "cultured"
    government: Government = "neutral"
    alignment: Alignment = "neutral"
    capital: Hex | None = None
    is_npc: bool = False
    is_out: bool = False
    allies: list[str] = []
    wars: dict[str, int] = {}
    treaties: dict[str, int] = {}


class Court(Struct, omit_defaults=True):
    """A realm's secrets. `purse` holds this season's new RP, which are spent before the `bank`."""

    bank: Count = 0
    purse: Count = 0
    explored: dict[Hex, int] = {}
    """With the turn of each."""
    claims: dict[Hex, int] = {}
    """Hexes that it is annexing, with the turn in which it began."""
    projects: list[Project] = []
    pay_first: list[str] = []
    """Hexes and unit ids, in the order in which their upkeep is paid (E-R-09)."""
    designs: dict[str, Design] = {}
    numbered: dict[str, int] = {}
    """How many have been raised under each name, which numbers the next."""
    formations: dict[str, Formation] = {}
    thirds: list[Third] = []
    standing: StandingOrders = field(default_factory=StandingOrders)
    doctrine: Doctrine = field(default_factory=Doctrine)
    admiralty: Admiralty = field(default_factory=Admiralty)
    overtures: list[tuple[str, str]] = []
    """Last season's offers that it left unanswered: each pact, and who offered it."""
    counter_scrying: bool = False
    dossiers: dict[Hex, Dossier] = {}
    blessing: Blessing | None = None
    foreseen: dict[RealmRoll, int] = {}
    dates: dict[str, int] = {}
    """The turn in which each rare thing was last done, such as "war_bonus" or a spell."""
    trails: list[Trail] = []
    """The season's marches, for the map."""


class Wilderness(Struct, omit_defaults=True):
    """A hex whose threat has been rolled. Its units belong to the wild."""

    bounty: Count = 0
    is_cleared: bool = False


class State(Struct, dict=True):
    """`week` is 0 between seasons."""

    layout: Layout
    land: dict[Hex, Land]
    turn: Annotated[int, Meta(ge=1)] = 1
    week: Annotated[int, Meta(ge=0, le=WEEKS)] = 0

    # Known to all (E-R-59)
    realms: dict[str, Realm] = {}
    centres: dict[Hex, Centre] = {}
    forts: dict[Hex, list[Fort]] = {}
    ruins: dict[Hex, Size] = {}
    """The size that each razed centre had."""
    sieges: dict[Hex, Siege] = {}
    battlefields: list[Hex] = []
    """Where this season's public battles were fought."""
    herold: Edition | None = None

    # Secrets
    courts: dict[str, Court] = {}
    works: dict[Hex, Works] = {}
    units: dict[str, Unit] = {}
    ships: dict[str, Ship] = {}
    enchantments: dict[Hex, list[Enchantment]] = {}
    wilds: dict[Hex, Wilderness] = {}
    reviews: list[Review] = field(default_factory=lambda: ["battles", "spies"])

    @property
    def season(self) -> int:
        return season_of(self.turn)

    @property
    def now(self) -> int:
        return self.moment(self.week)

    def moment(self, week: int) -> int:
        """Of a week of this season. Week 0 is the last of the season before."""
        return (self.turn - 1) * WEEKS + week

    @cached_property
    def provinces(self) -> Index[Centre]:
        return Index(self.centres)

    @cached_property
    def troops(self) -> Index[Unit]:
        return Index(self.units)

    @cached_property
    def shipping(self) -> Index[Ship]:
        return Index(self.ships)


class View(State):
    """The part of the position that a seat may know. Any query on a state works on it."""

    seat: Viewer = None
    vocabulary: dict[str, list[str]] = {}
