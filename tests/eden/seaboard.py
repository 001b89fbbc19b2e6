"""A coast with one of everything, for tables of orders and what comes of them.

Columns 1 and 2 are ocean, and the rest Plains. From north to south the ports are those of Cairn
(Avalon's ally), Avalon, Brill (its enemy) and Dale, which trades with both. Esk is nomadic, Fenn is
a non-player realm, and Gull is still to be founded.
"""

from functools import cache

from tests.eden.table import Table
from tests.verdicts import copied

MAP = 'map = """\n' + "~~PPPPPPPP\n" * 12 + '"""\n'
SETUP = """
roads = ["0403"]
highways = ["0404"]
units = [
    {owner = "Avalon", hex = "0303", name = "Spears", count = 6},
    {owner = "Avalon", hex = "0303", name = "Guards", training = "elite", feats = ["brave"]},
    {owner = "Avalon", hex = "0303", name = "Watch", subtype = "garrison"},
    {owner = "Avalon", hex = "0303", name = "Ogres", creature = "ogres"},
    {owner = "Avalon", hex = "0403", name = "Spears"},
    {owner = "Avalon", hex = "0603", name = "Scouts", subtype = "scout"},
    {owner = "Avalon", hex = "0203", name = "Marines", aboard = true},
    {owner = "Brill", hex = "0307", name = "Axes", fortified = true},
    {owner = "Esk", hex = "0909", name = "Riders"},
]
ships = [
    {owner = "Avalon", hex = "0303", name = "Cog", count = 2},
    {owner = "Avalon", hex = "0303", name = "Ram", kind = "warship"},
    {owner = "Avalon", hex = "0203", name = "Barge"},
]
centres = [
    {hex = "0301", port = true},
    {hex = "0307", port = true, forts = ["keep"], guilds = {criminals = 2}},
    {hex = "0311", port = true},
    {hex = "0403", owner = "Avalon", name = "Lea", size = "village", guilds = {wizards = 3}},
    {hex = "0706", owner = "Avalon", name = "Outpost", size = "hamlet"},
    {hex = "0303", size = "small_city", port = true, forts = ["palisade"], WORKS},
]

[[realms]]
name = "Avalon"
capital = "0303"
bank = 500000
allies = ["Cairn"]
wars = ["Brill"]
treaties = ["Dale"]
explored = ["0305", "0503"]
[[realms]]
name = "Brill"
capital = "0307"
treaties = ["Dale"]
[[realms]]
name = "Cairn"
capital = "0301"
army = false
[[realms]]
name = "Dale"
capital = "0311"
army = false
[[realms]]
name = "Esk"
capital = "0909"
camp = "0910"
civilisation = "nomadic"
[[realms]]
name = "Fenn"
capital = "1002"
npc = true
army = false
[[realms]]
name = "Gull"
"""
WORKS = """utilities = ["market", "watchtower"], guilds = {wizards = 9, druids = 9, \
church = {level = 9, domains = ["war", "sun"]}}"""


@cache
def seaboard():
    """It is shared, so only look at it."""
    return Table(MAP + SETUP.replace("WORKS", WORKS))


def season(post, dice=None, *, seat="avalon", edits=None, **others):
    """A copy on which the posts have been played. No order may fail."""
    table = copied(seaboard())
    if edits:
        table.edit(edits)
    for other, text in others.items():
        table.post(other, text)
    table.play(seat, post, dice)
    return table
