"""What goes into a battle and what comes out: plain figures that know nothing of the state."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

Kind = Literal["field", "assault", "sally", "boarding"]


class Scores(Struct, frozen=True, gc=False):
    """A unit's scores on one battlefield. After `command` come those that turn on its foe."""

    melee: int
    missile: int | None
    defense: int
    wounds: int
    morale: int
    command: int
    charge: int = 0
    mount: int | None = None
    """The bonus of its mount's own attack."""
    against_riders: int = 0
    prey: frozenset[str] = frozenset()
    against_prey: int = 0
    marks: frozenset[str] = frozenset()
    """What makes it another's prey."""
    melee_guard: int = 0
    missile_guard: int = 0
    walls: int = 0
    """The part of its Defense that Engineers can cancel."""
    spare_wounds: int = 0
    against_fear: int = 0
    against_magic: int = 0
    thorns: int | None = None
    """The bonus of an attack that it suffers before round 1."""
    flies: bool = False
    rides: bool = False
    causes_fear: bool = False
    never_checks: bool = False
    is_penal: bool = False
    is_medic: bool = False
    is_engineer: bool = False


class Contingent(Struct, frozen=True):
    """One realm's units, each with the Wounds that it has left."""

    realm: str
    units: list[tuple[Scores, int]]
    withdraws_at: Fraction | None = None


class Side(Struct, frozen=True):
    """`foes` are places in the list of sides. The best `claim` above 0 holds an undecided field."""

    contingents: list[Contingent]
    foes: list[int]
    claim: int = 0
    is_halved: bool = False


class Fighter(Struct, eq=False, gc=False):
    """A unit as the battle wears on."""

    scores: Scores
    realm: str
    side: int
    left: int
    spare: int
    is_steady: bool = True
    is_broken: bool = False
    is_treated: bool = False


class Toll(Struct, gc=False):
    """What one side suffers in one round, and how many steady units that leaves it."""

    wounds: int = 0
    healed: int = 0
    killed: int = 0
    broken: int = 0
    withdrawn: int = 0
    steady: int = 0


class Round(Struct, gc=False):
    """Round 0 is what befalls units before they meet. The lists go by side."""

    number: int
    tolls: list[Toll]
    command: dict[int, int] = {}
    favoured: int | None = None

    @property
    def has_news(self) -> bool:
        return bool(self.command) or any(toll.healed or toll.wounds for toll in self.tolls)


class Outcome(Struct, frozen=True):
    """`fighters` are in the order given. `holders` are the realms that stay on the field."""

    fighters: list[Fighter]
    rounds: list[Round]
    holders: list[str]
    is_out_of_time: bool
