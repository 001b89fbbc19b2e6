"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction

from fiefdom.core.tables import Section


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
