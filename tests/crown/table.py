"""A small court to play rules out on, with real posts and typed dice."""

from fiefdom import Game
from fiefdom.rules.crown import realm
from tests.playing import Playing

# Heath is king, with the standard estate in Heartland: 8 open parcels, Kingsbury (town, 3),
# Saltmouth (port, 2), 12 ducats and three royal regiments.
WORLD = """
kingdoms = [{name = "Aldermark"}]
powers = [{name = "Trolls", home = "Northmarch"}]
provinces = [
    {name = "Heartland"},
    {name = "Northmarch", borders = ["Heartland"], parcels = {Trolls = 9}},
    {name = "Farland", borders = ["Northmarch"], distant = true},
]
players = [{name = "Heath"}, {name = "Ochita"}, {name = "Maren"}, {name = "Corvin"}]
"""


class Table(Playing):
    def __init__(self, setup="", house="", **ranks):
        self.game = Game.new("crown", seed=1, setup=WORLD + setup, house=house)
        if ranks:
            self.edit({f"players.{player}.rank": rank for player, rank in ranks.items()})

    def pass_year(self):
        self.play("referee", "pass the year")

    def asked(self):
        return {question.seat: question.default for question in self.game.questions}

    def ducats(self, player):
        return self.state.treasuries[player].ducats

    def parcels(self, player):
        return realm.parcels_of(self.state, player)

    def strength(self, player):
        return realm.strength(self.state, realm.troops_of(self.state, player))

    def units(self, player):
        return [unit.name for unit in self.state.units.values() if unit.owner == player]

    def king(self, kingdom="aldermark"):
        return self.state.kingdoms[kingdom].king


def units(*armies):
    """Set-up text for (owner, province, count) or (owner, province, count, kind)."""
    rows = [
        f'{{owner = "{owner}", province = "{province}", count = {count}, kind = "{kind}"}}'
        for owner, province, count, kind in ((*army, "regiment")[:4] for army in armies)
    ]
    return f"units = [{', '.join(rows)}]\n"
