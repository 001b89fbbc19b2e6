"""Who chooses the fallen, and what losing strength does to a unit (C-BAT-04, C-R-18)."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice, repeat
from typing import NamedTuple

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.court import Court, ask, name
from fiefdom.rules.crown.phrases import UnitId
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.troops import cheapest_first, existing


class Lose(Order, frozen=True):
    """Choose the fallen: one name for each point of strength, or one unit to bear them all."""

    phrasings = ("lose|sacrifice {units}",)
    rule = "C-BAT-04"
    example = "lose Ochita's Guard"
    units: tuple[UnitId, ...]


class Loss(NamedTuple):
    """`points` of strength must fall among `units`, which fought for `leader`."""

    leader: str
    chooser: str
    units: list[str]
    points: int


class LossesTaken(Event):
    leader: str
    points: int
    slain: list[Words]
    weakened: list[Words]

    def tell(self) -> Text:
        fates: list[Words] = []
        if self.slain:
            fates.append(plural("{units} falls", "{units} fall", len(self.slain), units=self.slain))
        fates += [say("{unit} is weakened", unit=unit) for unit in self.weakened]
        lost = say("The side of {leader} loses strength {points}: {fates}.")
        return self.filling(lost, fates=fates)


def take_losses(step: Court, rule: str, losses: Sequence[Loss]) -> None:
    state = step.state
    losses = [loss for loss in losses if loss.units and loss.points]
    chosen = step.together([partial(_choose, step, rule, loss) for loss in losses])
    for loss, fallen in zip(losses, chosen, strict=True):
        taken = LossesTaken(name(step, loss.leader), fallen.total(), [], [])
        for id, points in fallen.items():
            unit = state.units[id]
            if points < unit.strength:
                unit.strength -= points
                taken.weakened.append(unit.name)
            else:
                del state.units[id]
                state.players[unit.owner].lost_guard |= unit.kind == "guard"
                taken.slain.append(unit.name)
        step.record(rule, taken)


def _choose(step: Court, rule: str, loss: Loss) -> Counter[str]:
    state = step.state
    points = min(loss.points, realm.strength(state, loss.units))
    options = _real_choices(state, loss, points)
    if len(options) == 1:
        return Counter(options[0].units)
    prompt = say(
        "The side of {leader} loses strength {points}. Who falls?",
        leader=name(step, loss.leader),
        points=points,
    )
    question = ask(step, loss.chooser, "casualties", rule, prompt, leader=loss.leader)
    return step.instruct(question, [Lose], options, partial(_vet, state, loss, points))


def _real_choices(state: State, loss: Loss, points: int) -> list[Lose]:
    """One way to bear the loss for each sort of unit. Like regiments are not worth a question."""

    def sort(id: str) -> tuple[object, ...]:
        unit = state.units[id]
        return unit.owner, unit.kind, unit.upkeep, id if unit.strength > 1 else ""

    def worth(id: str) -> tuple[bool, bool]:
        return state.units[id].owner != loss.leader, state.units[id].kind == "special"

    usual = sorted(cheapest_first(state, loss.units), key=worth)
    sorts = {id: sort(id) for id in usual}
    choices: dict[tuple[str, ...], Lose] = {}
    for first in dict.fromkeys(sorts.values()):
        line = sorted(usual, key=lambda id: sorts[id] != first)
        each_point = chain.from_iterable(repeat(id, state.units[id].strength) for id in line)
        fallen = tuple(islice(each_point, points))
        choices.setdefault(tuple(sorted(fallen)), Lose(fallen))
    return list(choices.values())


def _vet(state: State, loss: Loss, points: int, answer: list[Lose]) -> Counter[str]:
    named = [id for order in answer for id in order.units]
    fallen = Counter(named * points if len(named) == 1 else named)
    for id in fallen:
        unit = existing(state, id)  # an edit may have removed it since the options were listed
        if id not in loss.units:
            reason = say("{unit} did not fight on this side.", unit=unit.name)
            raise Refusal(reason, Lose.rule)
    if fallen.total() != points or any(n > state.units[id].strength for id, n in fallen.items()):
        raise Refusal(say("Name units that make up strength {points}.", points=points), Lose.rule)
    return fallen
