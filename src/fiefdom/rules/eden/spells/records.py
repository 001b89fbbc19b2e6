"""Spells that last."""

from typing import Literal, Self

from msgspec import Struct, structs

from fiefdom.core.audience import Viewer
from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.terms import WILD, Blessing, title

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
Energy = Literal["positive", "negative"]


def spell_name(spell: Spell) -> str:
    spelt = {"earths_wrath": "Earth's Wrath", "mist_filled_realm": "Mist-Filled Realm"}
    return spelt.get(spell) or title(spell).replace(" Of ", " of ")


class Watch(Struct, frozen=True, omit_defaults=True):
    """What sets off a Border Watch: so many units of a race, of monsters, or of any kind."""

    count: int = 1
    race: str | None = None
    monsters: bool = False


class Enchantment(Struct, omit_defaults=True):
    """A spell on one hex. `ends` is its last moment; a Portal has none until an end falls."""

    spell: Spell
    caster: str
    ends: int | None = None
    is_public: bool = False
    is_from_afar: bool = False
    """Then those who see it cannot tell whose it is, and their views name the wild."""
    terrain: str | None = None
    """What the hex is meanwhile."""
    leads_to: Hex | None = None
    """A Portal's other end."""
    energy: Energy | None = None
    blessing: Blessing | None = None
    watch: Watch | None = None
    begins: int = 0

    def seen_by(self, viewer: Viewer) -> Self | None:
        if viewer == self.caster:
            return self
        if not self.is_public:
            return None
        return structs.replace(self, caster=WILD) if self.is_from_afar else self
