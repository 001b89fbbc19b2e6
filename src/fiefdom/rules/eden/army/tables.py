"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.tables import Section, Share, key_of
from fiefdom.rules.eden.terms import FixedSize, GuildKind

Count = Annotated[int, Meta(ge=0)]


class Garrisons(Section, frozen=True):
    most: Count
    city: FixedSize
    castles: list[Annotated[str, key_of("fortifications")]]


class Summoner(Section, frozen=True):
    guild: GuildKind
    stage: Annotated[int, Meta(ge=1, le=3)]
    sanctuary: Literal["bleak", "blessed"] | None = None


class Army(Section, frozen=True):
    disband_refund: Share
    penal_share: Fraction
    special_share: Fraction
    monsters_a_season: Count
    new_types_a_season: Count
    light_armour: list[Annotated[str, key_of("units.armour")]]
    light_weapons: list[Annotated[str, key_of("units.weapons")]]
    reform_price: Count
    battles_for_a_name: Count
    garrisons: Garrisons
    summons: dict[Annotated[str, key_of("creatures")], list[Summoner]]
