"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.tables import Roll, Section, key_of
from fiefdom.rules.eden.spells.records import Spell
from fiefdom.rules.eden.terms import GuildKind, Material

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Creature = Annotated[str, key_of("creatures")]
Terrain = Annotated[str, key_of("terrains")]


class SpellRow(Section, frozen=True):
    level: Annotated[int, Meta(ge=1)]
    guilds: Annotated[list[GuildKind], Meta(min_length=1)]
    lasts: Literal["instant", "week", "weeks", "season", "permanent"] = "instant"
    public: bool = False
    yearly: Literal["province", "realm"] | None = None


class DivineWrath(Section, frozen=True):
    wounds: Roll
    steps: Roll
    production: Fraction
    upgrades: Count
    collections: Count


class FuriousWind(Section, frozen=True):
    steps: Count
    wounds: dict[Material, Roll]
    breach_chance: dict[Material, int]


class EarthsWrath(Section, frozen=True):
    wounds: Count
    breaches: Roll
    steps: Roll
    terrain: Terrain
    seasons: Roll


class Spells(Section, frozen=True):
    price: Count
    moderate_attack: int
    potent_attack: int
    strong_attack: int
    breezes_missile: int
    mist_mp: Positive
    woods_weeks: Roll
    hidden_province_dc: int
    thorns_mp: Positive
    wind_mp: Positive
    guidance_mp: Positive
    bounty_morale: int
    shielded_walls: Fraction
    portal_reach: Count
    portal_closing: Count
    stormlord: int
    espionage_die: Roll
    divine_army: Creature
    natural_army: Creature
    army_of_trees: Creature
    woodland: Terrain
    divine_wrath: DivineWrath
    furious_wind: FuriousWind
    earths_wrath: EarthsWrath
    book: dict[Spell, SpellRow]
