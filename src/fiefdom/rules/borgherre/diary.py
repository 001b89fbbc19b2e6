"""Which phase each of a seat's orders belongs to, so that a whole quarter can be filed ahead."""

from dataclasses import dataclass

from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.borgherre.council import TIMED, Action, Errand, Whim
from fiefdom.rules.borgherre.state import ACTION_ROUNDS, FREE_ACTIONS, LOYALTY
from fiefdom.rules.borgherre.tables import Options


def comes_first(order: Order, phase: int) -> bool:
    """Whether it is obeyed before the phase's own business."""
    return phase not in ACTION_ROUNDS if isinstance(order, Whim) else not isinstance(order, TIMED)


@dataclass
class Diary:
    """`now` is the first phase that the orders can reach."""

    now: int
    options: Options
    actions: int = 0

    @property
    def months(self) -> list[int]:
        return [month for month in ACTION_ROUNDS if month >= self.now]

    @property
    def actions_left(self) -> int:
        return len(self.months) - self.actions

    def enter(self, order: Order) -> int:
        if not isinstance(order, TIMED) or (isinstance(order, Whim) and not self.actions):
            return self.now
        if isinstance(order, Errand) and self.now <= FREE_ACTIONS:
            if not (self.actions and self.options.free_actions_any_round):
                return FREE_ACTIONS
        elif isinstance(order, Errand) and not self.options.free_actions_any_round:
            late = say("Free actions belong to phase 4, which is past. File it next quarter.")
            raise Refusal(late, "B-R-09")
        if self.now == LOYALTY:
            raise Refusal(
                say("The quarter's three months are over. File it next quarter."), "B-TURN-01"
            )
        if isinstance(order, Action):
            if not self.actions_left:
                full = say("There is one action a month, and none is left. Drop an earlier one.")
                raise Refusal(full, "B-TURN-01")
            self.actions += 1
        return self.months[max(0, self.actions - 1)]
