"""A borderland with one of everything, for tables of orders and what comes of them.

Astrid rules Home, Wood, Peak and Port, and is at war with Torvald, who rules Mark and Deep. Sigrid,
her ally, rules Vale. Kari rules Far, beyond Vale, and Nils is a non-player regent on an island.
"""

import json
from functools import cache

from fiefdom.rules.borgherre.rituals.lore import RITUALS
from tests.borgherre.table import Table

LORE = json.dumps(list(RITUALS))
SETUP = f"""
regents = [
    {{name = "Astrid", gb = 90, rp = 90, gp = 6000, arcana = 10, rituals = {LORE}}},
    {{name = "Torvald", gb = 20, rp = 20, ritual_casting = true}},
    {{name = "Sigrid", gb = 5, rp = 5}},
    {{name = "Kari", level = 1}},
    {{name = "Nils", npc = true}},
]
alliances = [{{regents = ["Astrid", "Sigrid"]}}]
wars = [{{attacker = "Astrid", defender = "Torvald"}}]
ley_lines = [
    {{owner = "Astrid", source = "Home", end = "Mark"}},
    {{owner = "Astrid", source = "Home", end = "Wood"}},
]
holdings = [
    {{province = "Home", kind = "temple", owner = "Torvald", level = 1, fortified = true}},
    {{province = "Home", kind = "temple", owner = "Kari", level = 1}},
    {{province = "Mark", kind = "guild", owner = "Astrid", level = 1}},
]
units = [
    {{owner = "Astrid", kind = "archers", garrison = true}},
    {{owner = "Astrid", kind = "infantry", count = 2}},
    {{owner = "Astrid", kind = "merc_cavalry"}},
    {{owner = "Astrid", kind = "infantry", province = "Wood", hits = 1}},
    {{owner = "Torvald", kind = "knights", province = "Deep"}},
    {{owner = "Sigrid", kind = "pikemen"}},
    {{kind = "militia", province = "Wood"}},
]

[[provinces]]
name = "Home"
level = 3
ruler = "Astrid"
borders = ["Wood", "Peak", "Vale", "Mark"]
rivers = ["Port"]
roads = true
castle = 2
law = 3
guild = 2
source = 7
[[provinces]]
name = "Wood"
level = 2
ruler = "Astrid"
terrain = "forest"
[[provinces]]
name = "Peak"
level = 0
ruler = "Astrid"
terrain = "impassable_mountains"
[[provinces]]
name = "Port"
level = 9
ruler = "Astrid"
coastal = true
roads = true
guild = 1
[[provinces]]
name = "Mark"
level = 4
ruler = "Torvald"
borders = ["Deep"]
law = 2
[[provinces]]
name = "Deep"
level = 4
ruler = "Torvald"
castle = 1
[[provinces]]
name = "Vale"
level = 2
ruler = "Sigrid"
borders = ["Far"]
[[provinces]]
name = "Far"
level = 2
ruler = "Kari"
[[provinces]]
name = "Isle"
level = 1
ruler = "Nils"
"""


@cache
def borderland(phase=4):
    """It is shared, so play on a copy."""
    return Table(SETUP, phase=phase)
