"""A game of `eden` to play rules out on, with real posts and typed dice.

    table = Table('''
        realms = [{name = "Avalon", capital = "0303", bank = 50000}]
        units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 2}]
    ''')
    table.play("avalon", "move Spears 1 to 0305")

The map is 12 by 12 Plains unless the set-up draws one. Random events are off unless `events` is
true. Other keyword arguments are options.
"""

import json

from fiefdom import Game
from fiefdom.core.sums import Sum
from fiefdom.core.wording import ENGLISH
from tests.playing import Playing

PLAINS = 'map = """\n' + f"{'P' * 12}\n" * 12 + '"""\n'


class Table(Playing):
    def __init__(self, setup, *, seed=1, house="", events=False, **options):
        switches = "".join(f"options.{key} = {json.dumps(v)}\n" for key, v in options.items())
        switches += f"options.no_random_events = {json.dumps(not events)}\n"
        setup = setup if "map =" in setup else PLAINS + setup
        self.game = Game.new("eden", seed=seed, setup=setup, house=switches + house)

    def remarks(self, seat, text):
        """The receipt's notes on each order."""
        return [", ".join(map(ENGLISH, a.remarks)) for a in self.game.check(seat, text).accepted]

    def asked(self):
        return {(q.seat, q.topic): q.default for q in self.game.questions}

    def events(self, kind):
        """Those of the last season."""
        return [event for event in self.game.head.events if isinstance(event, kind)]

    def change(self, realm, rule):
        """The RP that a realm gained or lost last season, in the events that cite a rule."""
        workings = (w for e in self.game.head.events if e.rule == rule for w in e.workings)
        return sum(w.change for w in workings if isinstance(w, Sum) and w.account == realm)

    def bank(self, realm):
        return self.state.courts[realm].bank

    def centre(self, hex):
        return self.state.centres.get(hex)

    def unit(self, realm, name):
        return next((unit for unit in self.state.troops.of(realm) if unit.name == name), None)

    def places(self, realm):
        """The hex of each unit, by name."""
        return {unit.name: unit.hex for unit in self.state.troops.of(realm)}
