"""The types of tables.toml."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.custom_actions import CustomAction
from fiefdom.core.tables import Section
from fiefdom.core.text import Text, plural

Figure = Annotated[int, Meta(ge=0, le=1000)]
Divisor = Annotated[int, Meta(ge=1, le=1000)]


class Start(Section, frozen=True):
    ducats: Figure
    royal_army: Figure
    open_parcels: Figure
    town_revenue: Figure
    port_revenue: Figure


class Ventures(Section, frozen=True):
    ducats_per_bonus: Divisor
    most_bonus: Figure
    naturals_stand: bool


class Armies(Section, frozen=True):
    guard_price: Figure
    free_guard: Literal["once", "whenever_none"]
    regiment_price: Figure
    parcels_per_regiment: Divisor
    upkeep_per_strength: Figure
    movement: Literal["neighbours", "anywhere"]
    distance_holds_troops: bool


class ExtraordinaryTax(Section, frozen=True):
    minor_success: Fraction
    success: Fraction
    great_success: Fraction
    grand_success: Fraction
    overshoot: Fraction


class Taxes(Section, frozen=True):
    per_parcel: Figure
    riot_strength: Divisor
    extraordinary: ExtraordinaryTax


class Battles(Section, frozen=True):
    winner_loses: Figure
    loser_loses: Figure
    tie_loses: Figure
    looting_percent: Annotated[int, Meta(ge=0, le=100)]
    fortress_price: Figure
    most_fortress: Figure
    attacks: Literal["once_a_step", "once_a_year"]
    kings_peace: bool


class Coups(Section, frozen=True):
    each_loses: Figure
    troops: Literal["not_distant", "capital"]
    deposed_rank: Literal["commoner", "noble", "independent"]
    deposed_keeps_estate: bool
    parcels_for_a_kingdom: Divisor


class Secrets(Section, frozen=True):
    hide_treasuries: bool


class Custom(CustomAction, frozen=True):
    def terms(self) -> Text:
        return plural("{n} ducat", "{n} ducats", self.cost)


class Tables(Section, frozen=True):
    start: Start
    ventures: Ventures
    armies: Armies
    taxes: Taxes
    battles: Battles
    coups: Coups
    secrets: Secrets
    custom_actions: dict[str, Custom]
