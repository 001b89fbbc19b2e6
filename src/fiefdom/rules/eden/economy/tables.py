"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section
from fiefdom.rules.eden.terms import Civilisation

Count = Annotated[int, Meta(ge=0)]


class Economy(Section, frozen=True):
    base_income: Count
    sacked: Fraction
    cut_off: Fraction
    druids: int
    treaty: Count
    banking_loss: Annotated[int, Meta(ge=0, le=100)]
    bankers: list[Civilisation]
    garrison: int
    port: int
    guild_upkeep: Count
    garrison_unit_upkeep: Fraction
