"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.tables import Section
from fiefdom.rules.eden.spells.records import Spell
from fiefdom.rules.eden.terms import GuildKind, Material

Count = Annotated[int, Meta(ge=0)]


class SpellRow(Section, frozen=True):
    level: Annotated[int, Meta(ge=1)]
    guilds: Annotated[list[GuildKind], Meta(min_length=1)]
    lasts: Literal["instant", "week", "weeks", "season", "permanent"] = "instant"
    public: bool = False
    yearly: Literal["province", "realm"] | None = None


class DivineWrath(Section, frozen=True):
    wounds: str
    steps: str
    production: Fraction
    upgrades: Count
    collections: Count


class FuriousWind(Section, frozen=True):
    steps: Count
    wounds: dict[Material, str]
    breach_chance: dict[Material, int]


class EarthsWrath(Section, frozen=True):
    wounds: Count
    breaches: str
    steps: str
    terrain: str
    seasons: str


class Spells(Section, frozen=True):
    price: int
    moderate_attack: int
    potent_attack: int
    strong_attack: int
    breezes_missile: int
    mist_mp: int
    woods_weeks: str
    hidden_province_dc: int
    thorns_mp: int
    wind_mp: int
    guidance_mp: int
    bounty_morale: int
    shielded_walls: Fraction
    portal_reach: Count
    portal_closing: Count
    stormlord: int
    espionage_die: str
    divine_army: str
    natural_army: str
    army_of_trees: str
    woodland: str
    divine_wrath: DivineWrath
    furious_wind: FuriousWind
    earths_wrath: EarthsWrath
    book: dict[Spell, SpellRow]
