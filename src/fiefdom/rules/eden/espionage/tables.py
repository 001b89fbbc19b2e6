"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Roll, Section
from fiefdom.rules.eden.espionage.records import Mission

Count = Annotated[int, Meta(ge=0)]


class Espionage(Section, frozen=True):
    spy_price: Count
    disruption_price: Count
    scrying: dict[Mission, int]
    scrying_stage: Annotated[int, Meta(ge=1, le=3)]
    lone_scrying: Fraction
    dc: dict[Mission, int]
    partial_margin: Count
    false_count: Roll
    false_scale: Fraction
    distant_thieves: Fraction
    exposed_after_success: int
    exposed_after_failure: int
    disruption: int
    subverted_seasons: Count
