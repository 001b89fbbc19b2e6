"""Spells that last."""

from typing import Literal, Self

from msgspec import Struct

from fiefdom.core.audience import Viewer
from fiefdom.core.hexes import Hex

Spell = Literal[
    "border_watch",
    "impenetrable_woods",
    "wall_of_breezes",
    "instill_emotions",
    "teleport_units",
    "alter_terrain",
    "burning_circle",
    "hide_province",
    "portal",
    "benign_aura",
    "realm_augury",
    "bounty_of_heaven",
    "divine_army",
    "hallowed_province",
    "divine_guidance",
    "stormlord",
    "shield_province",
    "divine_wrath",
    "mist_filled_realm",
    "natural_army",
    "forest_of_thorns",
    "army_of_trees",
    "furious_wind",
    "earths_wrath",
]


class Enchantment(Struct, omit_defaults=True):
    """A spell on one hex. `ends` is its last moment; a Portal has none until an end falls."""

    spell: Spell
    caster: str
    ends: int | None = None
    is_public: bool = False
    terrain: str | None = None
    """What the hex is meanwhile."""
    leads_to: Hex | None = None
    """A Portal's other end."""
    energy: Literal["positive", "negative"] | None = None

    def seen_by(self, viewer: Viewer) -> Self | None:
        return self if self.is_public or viewer == self.caster else None
