"""A unit's design (E-UNIT-03), and the scores that follow from it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.tables import Creature, Part, Tables
from fiefdom.rules.eden.terms import Training, UnitType


class Design(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """A creature from the tables, or a `special` unit of the referee's, has no other parts."""

    race: str
    training: Training = "regular"
    type: UnitType = "infantry"
    weapon: str = "regular"
    armour: str = "none"
    shield: bool = False
    bows: bool = False
    subtype: str | None = None
    feats: tuple[str, ...] = ()
    terrain: str | None = None
    """Where a Terrain Fighter is at home."""
    prey: str | None = None
    """A Slayer's: a race, or "creatures"."""
    undead: bool = False
    creature: str | None = None
    special: Creature | None = None

    @property
    def is_monster(self) -> bool:
        return bool(self.creature or self.special)

    @property
    def is_mounted(self) -> bool:
        return self.type in ("cavalry", "aerial_cavalry")


class Profile(NamedTuple):
    """The scores that a unit has anywhere. Its realm, place and enemy can add to them."""

    melee: int
    missile: int
    wounds: int
    move: int
    mp: int
    morale: int
    defense: int
    command: int
    shoots: bool
    flies: bool
    causes_fear: bool


def creature_of(design: Design, tables: Tables) -> Creature | None:
    return tables.creatures[design.creature] if design.creature else design.special


def gear(design: Design, tables: Tables) -> Iterator[tuple[str, Part]]:
    units = tables.units
    yield design.weapon, units.weapons[design.weapon]
    yield f"{design.armour}_armour", units.armour[design.armour]
    if design.shield:
        yield "shield", units.shield
    if design.bows:
        yield "bows", units.bows


@remembered
def profile(design: Design, tables: Tables) -> Profile:
    creature = creature_of(design, tables)
    return _of_creature(creature, tables) if creature else _of_troops(design, tables)


def _of_troops(design: Design, tables: Tables) -> Profile:
    units = tables.units
    parts = [units.training[design.training], units.types[design.type]]
    parts += [part for _, part in gear(design, tables)]
    parts += [units.subtypes[design.subtype]] if design.subtype else []
    parts += [units.feats[feat] for feat in design.feats]
    is_heavy_cavalry = design.is_mounted and design.armour == "heavy"
    return Profile(
        melee=sum(part.melee for part in parts) + is_heavy_cavalry * units.heavy_cavalry_melee,
        missile=sum(part.missile for part in parts),
        wounds=max(1, sum(part.wounds for part in parts)),
        move=sum(part.move for part in parts),
        mp=max(units.least_mp, sum(part.mp for part in parts)),
        morale=sum(part.morale for part in parts),
        defense=sum(part.defense for part in parts),
        command=sum(part.command for part in parts),
        shoots=design.bows or design.subtype == "artillery",
        flies=design.type in ("aerial", "aerial_cavalry"),
        causes_fear=False,
    )


def _of_creature(creature: Creature, tables: Tables) -> Profile:
    foot = tables.units.types["infantry"]
    return Profile(
        melee=creature.melee,
        missile=creature.missile or 0,
        wounds=creature.wounds,
        move=creature.mp * foot.move // max(1, foot.mp),
        mp=creature.mp,
        morale=creature.morale,
        defense=creature.defense,
        command=creature.command,
        shoots=creature.missile is not None,
        flies=creature.flies,
        causes_fear=creature.fear,
    )
