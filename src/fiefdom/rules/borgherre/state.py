"""The position of a `borgherre` game. Things refer to each other by id."""

from fractions import Fraction
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from fiefdom.rules.borgherre.rituals.records import Spell

Natural = Annotated[int, Meta(ge=0)]
Level = Annotated[int, Meta(ge=0, le=10)]
HoldingKind = Literal["law", "temple", "guild", "source"]
Rate = Literal["none", "light", "moderate", "heavy"]
Loyalty = Literal["rebellious", "weak", "average", "strong"]
Bridge = Literal["wooden_bridge", "stone_bridge"]
Work = Literal["roads", "wooden_bridge", "stone_bridge", "palace", "castle", "walls", "other"]
Grip = Literal["hold", "plunder", "occupy"]
Stance = Literal["press", "hold", "withdraw"]
Bill = Literal["mercenaries", "units", "fortifications", "occupation", "realm"]
Cause = Literal["agitation", "levies", "victory"]

GRADES: Final[tuple[Loyalty, ...]] = ("rebellious", "weak", "average", "strong")
RESTLESS: Final = ("rebellious", "weak")
BILLS: Final[tuple[Bill, ...]] = ("mercenaries", "units", "fortifications", "occupation", "realm")

# The owners of troops that obey no regent.
REBELS: Final = "rebels"
OUTLAWS: Final = "outlaws"

# The phases of a turn (B-TURN-02).
REGENT_POINTS: Final = 1
INCOME: Final = 2
UPKEEP: Final = 3
FREE_ACTIONS: Final = 4
ACTION_ROUNDS: Final = (5, 6, 7)
LOYALTY: Final = 8
ORDERING_PHASES: Final = (INCOME, FREE_ACTIONS, *ACTION_ROUNDS)
"""Those in which a steward has anything to decide."""


class Record(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Every step copies the position, and the less is written the sooner that is done."""


class Regent(Record):
    """What everybody knows of a ruler. The steward plays one that `is_npc`."""

    name: str
    level: Annotated[int, Meta(ge=1, le=1000)]
    main: Annotated[list[HoldingKind], Meta(min_length=1, max_length=2)]
    is_npc: bool = False


class Lieutenant(Record):
    name: str
    province: str | None = None


class Policy(Record):
    """Standing orders. With `commands`, the regent is asked each choice in battle."""

    pay_first: list[Bill] = []
    rp_for_wages: bool = False
    stance: Stance = "press"
    withdraw_at: Fraction = Fraction(1, 2)
    commands: bool = False
    defaults: list[str] = []


class Realm(Record):
    """A regent's secrets. `tax` is by province, and moderate where it is not given."""

    location: str
    gb: Natural = 0
    rp: Natural = 0
    gp: Natural = 0
    arcana: int = 0
    religion: int = 0
    ritual_casting: bool = False
    rituals: list[str] = []
    years_aged: Natural = 0
    lieutenants: list[Lieutenant] = []
    tax: dict[str, Rate] = {}
    arrears: Natural = 0
    units_raised: Natural = 0
    policy: Policy = field(default_factory=Policy)
    intents: dict[str, Grip] = {}
    # The rest starts afresh each turn.
    free_actions: Natural = 0
    converted: Natural = 0
    used_alchemy: bool = False
    mustered: dict[str, Natural] = {}
    taxed: dict[str, Rate] = {}
    collected: dict[str, int] = {}
    """The tax and dues that each province gave in phase 2."""


class Castle(Record):
    """A siege wears `level` down from `full`. A conjured castle has no upkeep."""

    level: Natural
    full: Natural
    besieger: str | None = None
    conjured: bool = False


class Conquest(Record):
    by: str
    grip: Grip = "hold"


class Levy(Record):
    """One order of levies, which lowers its province by a level while any of them serves."""

    units: list[str]
    any_disbanded: bool = False
    sent_to_war: bool = False


class Province(Record):
    """`rivers` are the neighbours across one. `outline` is "x,y x,y ...", and may be empty."""

    name: str
    terrain: str
    level: Level
    ruler: str | None = None
    neighbours: list[str] = []
    rivers: list[str] = []
    bridges: dict[str, Bridge] = {}
    coastal: bool = False
    roads: bool = False
    works: list[str] = []
    """Palaces and other buildings with no effect in the rules."""
    castle: Castle | None = None
    loyalty: Loyalty = "average"
    contested_by: str | None = None
    conquest: Conquest | None = None
    levies: list[Levy] = []
    squeezed: bool = False
    """Plundered, or taxed by an occupier, in this turn (B-R-58)."""
    just_rose: bool = False
    """It turned rebellious before phase 4, so its rebels gather only next turn (B-LOY-12)."""
    standoff: bool = False
    """Enemies stand here after a stalemate, and fight again only if one attacks (B-BAT-34)."""
    outline: str = ""


class Holding(Record):
    kind: HoldingKind
    owner: str
    level: Level = 0
    fortified: Natural = 0
    contested_by: str | None = None


class Unit(Record):
    """`number` counts its owner's units. When war moves allow, it marches toward `goal`, at the
    `pace` of the slowest unit that was ordered with it."""

    kind: str
    owner: str
    province: str
    number: int
    name: str = ""
    hits: Natural = 0
    garrison: bool = False
    looting: bool = False
    blessed: bool = False
    came_from: str | None = None
    goal: str | None = None
    pace: Natural = 0
    compelled_by: str | None = None


class Route(Record):
    """A sea route has no `end`. `partner` owns the guild at the end of a land route."""

    owner: str
    origin: str
    end: str | None = None
    partner: str | None = None


class LeyLine(Record):
    """It was drawn from `source` to `end`, and carries both ways (B-R-44)."""

    owner: str
    source: str
    end: str

    @property
    def ends(self) -> tuple[str, str]:
        return self.source, self.end


class Project(Record):
    """`detail` is a bridge's far bank, the kind of holding being walled, or a work's name."""

    owner: str
    province: str
    work: Work
    price: Natural
    pace: str
    paid: Natural = 0
    levels: Natural = 0
    detail: str = ""


class Loan(Record):
    """With no `lender`, it is owed outside the game."""

    borrower: str
    lender: str | None
    principal: Natural
    owed: Natural
    due: int


class Treaty(Record):
    """Tribute is `gb` a turn, from the second party to the first."""

    kind: Literal["alliance", "trade", "tribute"]
    parties: tuple[str, str]
    terms: str = ""
    gb: Natural = 0


class War(Record):
    """`campaigning` while a declaration gives war moves in this action round.

    A war on OUTLAWS opens the provinces that have no ruler.
    """

    attacker: str
    defender: str
    campaigning: bool = False


class Shift(Record):
    """A change of loyalty that waits for phase 8."""

    province: str
    grades: int
    cause: Cause
    by: str


class Plot(Record):
    """Espionage that can later be traced."""

    spy: str
    province: str
    turn: int


class State(Record):
    """`phase` is the one to be resolved next or, if `begun`, the one that a question holds up.

    `order` is this turn's order of play. Units, and a province's holdings, are in order of age.
    """

    turn: int = 1
    phase: Annotated[int, Meta(ge=1, le=8)] = REGENT_POINTS
    begun: bool = False
    order: list[str] = []
    regents: dict[str, Regent] = {}
    realms: dict[str, Realm] = {}
    provinces: dict[str, Province] = {}
    holdings: dict[str, list[Holding]] = {}
    units: dict[str, Unit] = {}
    routes: list[Route] = []
    ley_lines: list[LeyLine] = []
    projects: list[Project] = []
    loans: list[Loan] = []
    treaties: list[Treaty] = []
    wars: list[War] = []
    spells: list[Spell] = []
    shifts: list[Shift] = []
    plots: list[Plot] = []
    ownerless_raised: Natural = 0
    miniatures: bool = False
    """The table fights its battles itself, and the referee types in the result."""
    waived: list[str] = []
    """Topics on which the referee takes the default unasked."""


class View(State, kw_only=True):
    """A state with other seats' secrets left out, so that the same queries serve both."""

    seat: str | None
    unit_kinds: list[str]
    custom_actions: list[str]
