"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section

Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Marching(Section, frozen=True):
    hex_mp: int
    slower_hex_mp: int
    mp_per_value: int
    most_mp: Positive
    least_mp: Positive
    flying_mp: Positive
    home_rp: Count
    abroad_rp: Count
    road_mp: Annotated[list[Count], Meta(min_length=3, max_length=3)]
    road_rp: Annotated[list[Fraction], Meta(min_length=3, max_length=3)]
    healing: Count
    detour_weeks: Positive
