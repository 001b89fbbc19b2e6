"""A game of `borgherre` to play rules out on, with real posts and typed dice.

    table = Table('''
        regents = [{name = "Astrid", gb = 9, rp = 9}]
        provinces = [{name = "Nordmark", level = 5, ruler = "Astrid", law = 2}]
    ''', phase=5)
    table.play("astrid", "rule law in Nordmark +1 rp", dice=[9])

Regents act in the order listed, unless `house` sets `turn_order`. Keyword arguments are options.
"""

import json

from fiefdom import Game
from fiefdom.core.wording import ENGLISH
from tests.playing import Playing


class Table(Playing):
    def __init__(self, setup, *, phase=1, seed=1, house="", **options):
        options = {"turn_order": "fixed"} | options
        switches = "".join(f"options.{key} = {json.dumps(v)}\n" for key, v in options.items())
        self.game = Game.new("borgherre", seed=seed, setup=setup, house=switches + house)
        if phase != 1:
            self.edit({"phase": phase})

    def until(self, phase):
        """Resolves, with the game's own dice, until `phase` is the next one; at least one step."""
        self.step()
        while self.state.phase != phase:
            self.step()

    def remarks(self, seat, text):
        """The receipt's notes on each order."""
        return [", ".join(map(ENGLISH, a.remarks)) for a in self.game.check(seat, text).accepted]

    def asked(self):
        return {
            (question.seat, question.topic): question.default for question in self.game.questions
        }

    def purse(self, regent):
        """GB and RP."""
        return self.state.realms[regent].gb, self.state.realms[regent].rp

    def province(self, id):
        return self.state.provinces[id]

    def holding(self, province, kind, owner):
        held = self.state.holdings.get(province, [])
        return next((h for h in held if (h.kind, h.owner) == (kind, owner)), None)

    def units(self, owner):
        """The kind and province of each unit."""
        return [(u.kind, u.province) for u in self.state.units.values() if u.owner == owner]
