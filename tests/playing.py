"""What every rule set's test table does: real posts, typed dice, and the report."""

from fiefdom import report
from fiefdom.core.events import OrderFailed
from fiefdom.core.wording import ENGLISH


class Playing:
    """A subclass sets `game`."""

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
        """Files a post and resolves the next step up to its first question."""
        self.post(seat, text)
        self.game.resolve(dice=dice)

    def step(self, dice=None):
        """Resolves the next step, or finishes the waiting one, with every default."""
        self.game.resolve(defaults=True, dice=dice)

    def finish(self, dice=None):
        if self.game.waiting:
            self.step(dice)

    def play(self, seat, text, dice=None):
        """Files a post and resolves the next step with every default. No order may fail."""
        self.post(seat, text)
        self.step(dice)
        assert [ENGLISH(failure.tell()) for failure in self.failures()] == []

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

    def told(self, seat=None, lang="en"):
        """The report, on one line."""
        return " ".join(report(self.game, seat, lang=lang).split())
