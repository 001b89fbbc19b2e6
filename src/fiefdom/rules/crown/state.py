"""The position of a `crown` game. Things refer to each other by id."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fiefdom.rules.crown.phrases import Stake

Natural = Annotated[int, Meta(ge=0)]
Rank = Literal["commoner", "noble", "independent"]
SiteKind = Literal["town", "market", "port", "revenue"]
UnitKind = Literal["regiment", "guard", "special"]
Favoured = Literal["everyone", "attackers", "defenders"]
PlayersTopic = Literal["sides", "casualties", "tribute", "upkeep", "votes", "fealty"]
RefereesTopic = Literal["modifiers", "outcomes", "events", "powers"]
Topic = Literal[PlayersTopic, RefereesTopic]


class Record(Struct, forbid_unknown_fields=True, gc=False):
    pass


class Player(Record):
    """A king is a noble whom a `Kingdom` names. An independent's `kingdom` is the one he left.

    `levied` counts those of his parcels that have given their recruits this year.
    """

    name: str
    home: str
    kingdom: str | None
    rank: Rank = "commoner"
    is_power: bool = False
    favour: int = 0
    had_free_guard: bool = False
    raised_guard: bool = False
    lost_guard: bool = False
    levied: Natural = 0


class Kingdom(Record):
    """What the king owns is the crown's; his troops other than guards are the Royal Army.

    `extraordinary_taxes` counts those attempted this year.
    """

    name: str
    king: str
    capital: str
    share: Fraction = Fraction(0)
    shares: dict[str, Fraction] = {}
    king_waits: bool = False
    extraordinary_taxes: Natural = 0

    def share_of(self, subject: str) -> Fraction:
        """The part of this subject's tax that the king demands."""
        return self.shares.get(subject, self.share)


class Modifier(Record):
    cause: str
    amount: int
    applies_to: Favoured = "everyone"
    sparing: list[str] = []


class Province(Record):
    """`parcels` is the open land, by owner. Land under a structure is counted with it."""

    name: str
    neighbours: list[str] = []
    parcels: dict[str, Natural] = {}
    fortress: Natural = 0
    distant: bool = False
    modifiers: list[Modifier] = []


class Site(Record):
    """A town, market or port, or another source of revenue, which need not lie anywhere."""

    name: str
    kind: SiteKind
    province: str | None
    owner: str
    revenue: Fraction
    parcels: Natural
    landlord: str


class Unit(Record):
    name: str
    owner: str
    province: str
    kind: UnitKind = "regiment"
    strength: Annotated[int, Meta(ge=1)] = 1
    upkeep: Natural | None = None
    far_afield: bool = False
    has_attacked: bool = False


class Muster(Record):
    """Regiments that are paid for and arrive at the year's end."""

    owner: str
    province: str
    regiments: Annotated[int, Meta(ge=1, le=100_000)]


class Treasury(Record):
    """`debt` is what raiders have taken from next year's revenue."""

    ducats: Natural = 0
    debt: Natural = 0


class Alliance(Record):
    proposer: str
    invited: str
    sealed: bool = False
    known: bool = False


class Offer(Record):
    """A `fresh` offer was made in this step, so its receiver cannot have read it yet."""

    by: str
    to: str
    gives: tuple[Stake, ...]
    asks: tuple[Stake, ...]
    fresh: bool = True


class Policy(Record):
    """A seat's standing orders."""

    backs: str | None = None
    backs_with: list[str] = []
    stands_aside: bool = False
    refuses_tribute: bool = False
    defaults: list[Topic] = []


class State(Record):
    """`units` are in order of age. `round` counts the steps finished in this year."""

    year: int = 1
    round: Natural = 0
    kingdoms: dict[str, Kingdom] = {}
    players: dict[str, Player] = {}
    provinces: dict[str, Province] = {}
    sites: dict[str, Site] = {}
    units: dict[str, Unit] = {}
    musters: list[Muster] = []
    treasuries: dict[str, Treasury] = {}
    alliances: list[Alliance] = []
    offers: list[Offer] = []
    policies: dict[str, Policy] = {}


class View(State, kw_only=True):
    """A state with other seats' secrets left out, so that the same queries serve both."""

    seat: str | None
    custom_actions: list[str]
