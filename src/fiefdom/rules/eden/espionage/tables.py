"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction

from fiefdom.core.tables import Section
from fiefdom.rules.eden.espionage.records import Mission


class Espionage(Section, frozen=True):
    spy_price: int
    disruption_price: int
    scrying: dict[Mission, int]
    scrying_stage: int
    lone_scrying: Fraction
    dc: dict[Mission, int]
    partial_margin: int
    false_count: str
    false_scale: Fraction
    distant_thieves: Fraction
    exposed_after_success: int
    exposed_after_failure: int
    disruption: int
    subverted_seasons: int
