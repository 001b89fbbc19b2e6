"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction

from fiefdom.core.tables import Section
from fiefdom.rules.eden.terms import FixedSize, Material


class Sieges(Section, frozen=True):
    plunder: Fraction
    linked_plunder: Fraction
    supplies: int
    smuggled: int
    hunger_dc: int
    breach_margin: int
    breach_defense: int
    engines: dict[str, int]
    wall_dc: dict[Material, int]
    settled_camp: FixedSize
