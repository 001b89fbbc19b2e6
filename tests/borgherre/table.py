"""A game of `borgherre` to play rules out on, with real posts and typed dice.

    table = Table('''
        regents = [{name = "Astrid", gb = 9, rp = 9}]
        provinces = [{name = "Nordmark", level = 5, ruler = "Astrid", law = 2}]
    ''', phase=5)
    table.play("astrid", "rule law in Nordmark +1 rp", dice=[9])

Regents act in the order listed, unless `house` sets `turn_order`. Keyword arguments are options.
"""

import json

from fiefdom import Game, report
from fiefdom.core.events import OrderFailed
from fiefdom.core.wording import ENGLISH


class Table:
    def __init__(self, setup, *, phase=1, seed=1, house="", **options):
        options = {"turn_order": "fixed"} | options
        switches = "".join(f"options.{key} = {json.dumps(v)}\n" for key, v in options.items())
        self.game = Game.new("borgherre", seed=seed, setup=setup, house=switches + house)
        if phase != 1:
            self.edit({"phase": phase})

    @property
    def state(self):
        return self.game.state

    def edit(self, changes):
        self.game.edit(changes, reason="to set the scene")

    def post(self, seat, text):
        """Adds to the seat's orders. Every line must be taken, though perhaps with a warning."""
        receipt = self.game.file(seat, text, append=True)
        assert [ENGLISH(problem.message) for problem in receipt.problems] == []
        assert receipt.ignored == []
        return receipt

    def begin(self, seat, text, dice=None):
        """Files a post and resolves the next phase up to its first question."""
        self.post(seat, text)
        self.game.resolve(dice=dice)

    def step(self, dice=None):
        """Resolves the next phase, or finishes the waiting one, with every default."""
        self.game.resolve(defaults=True, dice=dice)

    def finish(self, dice=None):
        if self.game.waiting:
            self.step(dice)

    def play(self, seat, text, dice=None):
        """Files a post and resolves the next phase with every default. No order may fail."""
        self.post(seat, text)
        self.step(dice)
        assert [ENGLISH(failure.tell()) for failure in self.failures()] == []

    def until(self, phase):
        """Resolves, with the game's own dice, until `phase` is the next one; at least one step."""
        self.step()
        while self.state.phase != phase:
            self.step()

    def refusal(self, seat, text):
        """Why a line is refused on filing."""
        (problem,) = self.game.check(seat, text).problems
        return ENGLISH(problem.message)

    def failure(self, seat, text, dice=None):
        """The rule that stops an order which was filed, perhaps with a warning."""
        self.post(seat, text)
        self.step(dice)
        (failure,) = self.failures()
        return failure.rule

    def failures(self):
        return [event for event in self.game.head.events if isinstance(event, OrderFailed)]

    def remarks(self, seat, text):
        """The receipt's notes on each order."""
        return [", ".join(map(ENGLISH, a.remarks)) for a in self.game.check(seat, text).accepted]

    def asked(self):
        return {
            (question.seat, question.topic): question.default for question in self.game.questions
        }

    def told(self, seat=None, lang="en"):
        """The report, on one line."""
        return " ".join(report(self.game, seat, lang=lang).split())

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
