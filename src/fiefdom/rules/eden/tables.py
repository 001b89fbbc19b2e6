"""The shape of `tables.toml`. A chapter with figures of its own keeps them in its folder."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.chart import Look
from fiefdom.core.custom_actions import REGISTER, CustomAction
from fiefdom.core.orders.names import name_key
from fiefdom.core.tables import Section, key_of
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import memory
from fiefdom.rules.eden.army.tables import Army
from fiefdom.rules.eden.battle.tables import Battle
from fiefdom.rules.eden.building.records import OTHER_WORKS
from fiefdom.rules.eden.building.tables import Building
from fiefdom.rules.eden.diplomacy.tables import Diplomacy
from fiefdom.rules.eden.economy.tables import Economy
from fiefdom.rules.eden.espionage.tables import Espionage
from fiefdom.rules.eden.fortune.tables import Fortune
from fiefdom.rules.eden.herold.tables import Herold
from fiefdom.rules.eden.marching.tables import Marching
from fiefdom.rules.eden.navy.tables import Navy
from fiefdom.rules.eden.sieges.tables import Sieges
from fiefdom.rules.eden.spells.tables import Spells
from fiefdom.rules.eden.terms import (
    OCEAN,
    Civilisation,
    FixedSize,
    FormationKind,
    Government,
    GuildKind,
    Material,
    Size,
    Training,
    UnitType,
)
from fiefdom.rules.eden.world.tables import World

Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Options(Section, frozen=True):
    lean_centres: bool
    no_random_events: bool
    flat_government_upkeep: bool
    swap_noble_and_neutral: bool
    multiply_percentages: bool
    only_cultured_bank: bool
    loss_on_whole_treasury: bool
    guarded_war_bonus: bool
    odd_columns_lower: bool
    no_free_garrison: bool
    avoid_battles: bool
    never_pause: bool
    only_proposer_spends: bool
    thorpes_never_drop: bool
    one_action_in_all: bool
    limit_new_types: bool
    druids_by_camp_size: bool
    long_roads: bool
    slower_marches: bool
    travel_per_stack: bool
    lasting_ruins: bool
    best_of_two_recovery: bool
    multiply_gear: bool
    no_guild_minimum: bool
    flat_transport_upkeep: bool
    open_game: bool


class Actions(Section, frozen=True):
    allowance: Positive


class Terrain(Section, frozen=True):
    look: Look = "plain"
    wet: bool = False
    rough: bool = False


class SizeRow(Section, frozen=True):
    multiplier: Fraction
    lean: Fraction
    cap: Count
    upkeep: Count
    upgrade: Count
    guard: Positive


class CivilisationRow(Section, frozen=True):
    production: int = 0
    large_centres: int = 0
    small_centres: Positive = 1
    druids: Positive = 1
    wartime_irregulars: int = 0
    warlike: bool = False


class GovernmentRow(Section, frozen=True):
    upkeep: Annotated[list[Count], Meta(min_length=1)]
    further: Count = 0
    most: Count = 0
    production: int = 0
    command: int = 0
    home_morale: int = 0
    upgrades: int = 0
    irregulars: int = 0
    wartime_irregulars: int = 0


class GuildRow(Section, frozen=True):
    price: Count
    stages: Annotated[list[str], Meta(min_length=3, max_length=3)]


class GuildStages(Section, frozen=True):
    levels: Positive
    needs: Annotated[list[FixedSize], Meta(min_length=3, max_length=3)]


class Asset(Section, frozen=True):
    terrains: list[Annotated[str, key_of("terrains")]]
    price: Count
    upkeep: Count
    production: int
    steps: Positive


class Utility(Section, frozen=True):
    price: Count
    upkeep: Count
    needs: FixedSize = "thorpe"
    production: int = 0
    with_port: int | None = None
    supplies: Count = 0
    watches: bool = False


class Fortification(Section, frozen=True):
    material: Material
    price: Count
    upkeep: Count
    wounds: Positive
    defense: Count
    shelters: Count | None = None
    needs: FixedSize | None = None


class Part(Section, frozen=True):
    """What one choice in a design adds to a unit. `factor` multiplies a price (E-R-43)."""

    melee: int = 0
    missile: int = 0
    wounds: int = 0
    move: int = 0
    mp: int = 0
    morale: int = 0
    defense: int = 0
    command: int = 0
    price: int = 0
    warlike_price: Count = 0
    factor: Fraction = Fraction(1)
    feats: Count = 0
    training: list[Training] = []


class Units(Section, frozen=True):
    upkeep: Fraction
    fortified_upkeep: int
    foreign: Positive
    least_mp: Positive
    heavy_cavalry_melee: int
    bows: Part
    shield: Part
    training: dict[Training, Part]
    types: dict[UnitType, Part]
    weapons: dict[str, Part]
    armour: dict[str, Part]
    subtypes: dict[str, Part]
    feats: dict[str, Part]

    def __post_init__(self) -> None:
        base = min(min(level.price, level.warlike_price) for level in self.training.values())
        base_at_least = base * min(Fraction(1), *(kind.factor for kind in self.types.values()))
        one_of_each = self.weapons, self.armour, self.subtypes
        extras = [min(part.price for part in choice.values()) for choice in one_of_each]
        extras += [part.price for part in (self.bows, self.shield, *self.feats.values())]
        if base_at_least + sum(min(0, price) for price in extras) < 0:
            raise ValueError("The cheapest unit would cost less than nothing")


class FormationRow(Section, frozen=True):
    units: Positive
    price: Count
    naming: Count
    attacks: int
    morale: int
    dread: int


class Creature(Section, frozen=True):
    """With no `missile` it cannot shoot. `upkeep` multiplies the usual share of its value."""

    melee: int
    defense: int
    wounds: Positive
    morale: int = 0
    command: int = 0
    missile: int | None = None
    mp: Positive = 42
    value: Count = 0
    upkeep: Fraction = Fraction(1)
    fear: bool = False
    flies: bool = False


class Custom(CustomAction, frozen=True):
    takes: Literal["free", "standard", "full"] = "standard"

    def terms(self) -> Text:
        return {
            "free": say("{cost} RP and no action", cost=self.cost),
            "standard": say("{cost} RP and a Standard Regent action", cost=self.cost),
            "full": say("{cost} RP and a full-season Regent action", cost=self.cost),
        }[self.takes]


class Tables(Section, frozen=True, dict=True):
    options: Options
    actions: Actions
    terrains: dict[str, Terrain]
    races: dict[str, dict[Annotated[str, key_of("terrains", all_of_them=True)], Positive]]
    sizes: dict[Size, SizeRow]
    civilisations: dict[Civilisation, CivilisationRow]
    governments: dict[Government, GovernmentRow]
    guilds: dict[GuildKind, GuildRow]
    guild_stages: GuildStages
    assets: dict[str, Asset]
    utilities: dict[str, Utility]
    fortifications: dict[str, Fortification]
    units: Units
    formations: dict[FormationKind, FormationRow]
    creatures: dict[str, Creature]
    world: World
    economy: Economy
    building: Building
    fortune: Fortune
    diplomacy: Diplomacy
    army: Army
    espionage: Espionage
    spells: Spells
    marching: Marching
    battle: Battle
    sieges: Sieges
    navy: Navy
    herold: Herold
    custom_actions: dict[str, Custom]

    def __post_init__(self) -> None:
        if OCEAN in self.terrains:
            raise ValueError(f"`{OCEAN}` is the open sea, and cannot be a terrain")
        if odd := sorted({*self.world.letters.values()} - {OCEAN, *self.terrains}):
            raise ValueError(f"`world.letters` names `{odd[0]}`, which is no terrain")
        for race, values in self.races.items():
            if odd := sorted(values.keys() ^ self.terrains.keys()):
                raise ValueError(f"`races.{race}` and `terrains` differ over `{odd[0]}`")
        self._require_distinct_buildings()
        memory.forget()  # or its results would keep every earlier set of tables alive

    # What is `remembered` belongs to these very tables, so house rules never see another's.
    __hash__ = object.__hash__

    def _require_distinct_buildings(self) -> None:
        """Or an order to build one could mean two things."""
        taken = {name_key(word).removesuffix("s") for word in (*self.guilds, *OTHER_WORKS)}
        for key in (*self.assets, *self.utilities, *self.fortifications):
            if (word := name_key(key).removesuffix("s")) in taken:
                raise ValueError(f"Two things to build are called `{key}`. Rename one")
            taken.add(word)

    @cached_property
    def vocabulary(self) -> dict[str, list[str]]:
        """The words that orders can use, by kind."""
        return {
            "race": list(self.races),
            "terrain": list(self.terrains),
            "asset": list(self.assets),
            "utility": list(self.utilities),
            "fortification": list(self.fortifications),
            "equipment": [
                *(weapon for weapon in self.units.weapons if weapon != "regular"),
                *(f"{armour}_armour" for armour in self.units.armour if armour != "none"),
                "shield",
                "bows",
                *self.units.feats,
            ],
            "prey": [*self.races, "creatures"],
            "subtype": list(self.units.subtypes),
            "feat": list(self.units.feats),
            "creature": [key for key, creature in self.creatures.items() if creature.value],
            REGISTER: list(self.custom_actions),
        }
