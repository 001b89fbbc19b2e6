"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section, key_of
from fiefdom.rules.eden.terms import FixedSize, Material

Count = Annotated[int, Meta(ge=0)]


class Sieges(Section, frozen=True):
    plunder: Fraction
    linked_plunder: Fraction
    supplies: Count
    smuggled: Count
    hunger_dc: int
    breach_margin: Count
    breach_defense: int
    engines: dict[Annotated[str, key_of("units.subtypes")], int]
    wall_dc: dict[Material, int]
    settled_camp: FixedSize
