"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.tables import Section, key_of
from fiefdom.rules.eden.terms import FixedSize

Count = Annotated[int, Meta(ge=0)]
Sanctuary = Literal["bleak", "blessed"]


class Port(Section, frozen=True):
    price: Count
    needs: FixedSize
    aquatic: Fraction


class Road(Section, frozen=True):
    price: Count
    ease: int
    least: Count


class Sanctuaries(Section, frozen=True):
    surcharge: Count
    domains: dict[Sanctuary, list[str]]


class Fair(Section, frozen=True):
    price: Count
    needs: FixedSize
    utility: Annotated[str, key_of("utilities")]
    production: int
    with_port: int


class Building(Section, frozen=True):
    thorpe: Count
    camp: Count
    colony_limit: FixedSize
    garrison: Fraction
    church: int
    settlers: int
    ruins: Fraction
    repair: Fraction
    port: Port
    road: Road
    sanctuary: Sanctuaries
    fair: Fair
