"""The rituals by name, and the rule that each follows."""

from typing import Literal

from fiefdom.core.text import Text, say

Ritual = Literal[
    "alchemy",
    "warding",
    "compel",
    "demagogue",
    "undead_legion",
    "death_plague",
    "far_sight",
    "conjure_castle",
    "mass_destruction",
    "dispel",
    "summon",
    "raze",
    "transport",
    "drought",
    "bless_army",
    "bless_land",
    "honesty",
]
Lasting = Literal[
    "warding",
    "undead_legion",
    "death_plague",
    "conjure_castle",
    "shield",
    "summon",
    "drought",
    "bless_army",
    "bless_land",
    "honesty",
]
"""What can be at work after its casting. A shield is raised with `dispel`."""
Creature = Literal[
    "goblin_warriors",
    "gnoll_bandits",
    "goblin_riders",
    "hobgoblin_warriors",
    "gnoll_infantry",
    "giants",
]

RITUALS: dict[str, Text] = {
    "alchemy": say("Alchemy"),
    "warding": say("Warding"),
    "compel": say("Compel"),
    "demagogue": say("Demagogue"),
    "undead_legion": say("Undead Legion"),
    "death_plague": say("Death Plague"),
    "far_sight": say("Far Sight"),
    "conjure_castle": say("Conjure Castle"),
    "mass_destruction": say("Mass Destruction"),
    "dispel": say("Dispel"),
    "summon": say("Summon"),
    "raze": say("Raze"),
    "transport": say("Transport"),
    "drought": say("Drought"),
    "bless_army": say("Bless Army"),
    "bless_land": say("Bless Land"),
    "honesty": say("Honesty"),
}
SKILLS = {"arcana": say("Arcana"), "religion": say("Religion")}
RULES: dict[Lasting, str] = {
    "warding": "B-RIT-04",
    "undead_legion": "B-RIT-07",
    "death_plague": "B-RIT-08",
    "conjure_castle": "B-RIT-10",
    "shield": "B-RIT-13",
    "summon": "B-RIT-14",
    "drought": "B-RIT-17",
    "bless_army": "B-RIT-18",
    "bless_land": "B-RIT-19",
    "honesty": "B-RIT-20",
}


def spell_name(ritual: Lasting) -> Text:
    return say("Shield") if ritual == "shield" else RITUALS[ritual]


def cast_as(ritual: Lasting) -> Ritual:
    return "dispel" if ritual == "shield" else ritual
