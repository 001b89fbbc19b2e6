"""A small court to play rules out on, with real posts and typed dice."""

from fiefdom import Game, report
from fiefdom.core.events import OrderFailed
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.crown import realm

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


class Table:
    def __init__(self, setup="", house="", **ranks):
        self.game = Game.new("crown", seed=1, setup=WORLD + setup, house=house)
        if ranks:
            self.edit({f"players.{player}.rank": rank for player, rank in ranks.items()})

    @property
    def state(self):
        return self.game.state

    def edit(self, changes):
        self.game.edit(changes, reason="to set the scene")

    def post(self, seat, text):
        receipt = self.game.file(seat, text, append=True)
        assert [ENGLISH(problem.message) for problem in receipt.problems] == []
        assert receipt.ignored == []
        return receipt

    def begin(self, seat, text, dice=None):
        """Files a post and resolves up to the first question."""
        self.post(seat, text)
        self.game.resolve(dice=dice)

    def play(self, seat, text, dice=None):
        """Files a post and resolves it with every default. No order may fail."""
        self.post(seat, text)
        self.game.resolve(defaults=True, dice=dice)
        assert self._failures() == []

    def finish(self, dice=None):
        if self.game.waiting:
            self.game.resolve(defaults=True, dice=dice)

    def pass_year(self):
        self.play("referee", "pass the year")

    def refusal(self, seat, text):
        """Why a line is refused on filing."""
        (problem,) = self.game.check(seat, text).problems
        return ENGLISH(problem.message)

    def failure(self, seat, text, dice=None):
        """The rule that stops an order which was filed, perhaps with a warning."""
        self.post(seat, text)
        self.game.resolve(defaults=True, dice=dice)
        (failure,) = self._failures()
        return failure.rule

    def _failures(self):
        return [event for event in self.game.head.events if isinstance(event, OrderFailed)]

    def asked(self):
        return {question.seat: question.default for question in self.game.questions}

    def told(self, seat=None):
        """The report, on one line."""
        return " ".join(report(self.game, seat).split())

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
