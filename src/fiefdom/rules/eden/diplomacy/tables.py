"""The shape of this chapter's `tables.toml`."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section


class Diplomacy(Section, frozen=True):
    treaty_price: Annotated[int, Meta(ge=0)]
    gift_loss: Annotated[int, Meta(ge=0, le=100)]
    war_bonus_pause: Annotated[int, Meta(ge=0)]
