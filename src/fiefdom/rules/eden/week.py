"""What the phases of one week hand on to each other."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.marching.records import Task, TaskKind
from fiefdom.rules.eden.state import State, Unit


class Stack(NamedTuple):
    """Units of one realm in one hex that share the task at the head of their lists."""

    realm: str
    hex: Hex
    task: Task
    units: list[Unit]

    def at_hand(self, state: State) -> list[Unit]:
        """Those of its units that are alive, ashore, in its hex and still at its task."""
        units = filter(None, (state.units.get(unit.id) for unit in self.units))
        return [u for u in units if u.hex == self.hex and not u.aboard and self.task in u.tasks[:1]]

    def finish(self) -> None:
        for unit in self.units:
            if unit.tasks[:1] == [self.task]:
                unit.tasks = unit.tasks[1:]


Occasion = Literal["victory", "defeat", "centre", "siege", "border_watch"]


class Alarm(NamedTuple):
    """Something that a realm may react to when the week ends (E-R-18).

    It has won or lost a battle, stands before a foreign centre, is newly besieged, or has been
    warned by a Border Watch.
    """

    realm: str
    occasion: Occasion
    hex: Hex


@dataclass
class Week:
    number: int
    stacks: dict[TaskKind, list[Stack]]
    """By their task as the week began, so that a unit has one martial order a week (E-R-15).
    Units that have died or fled since are still listed."""
    arrivals: dict[str, Fraction] = field(default_factory=dict)
    """When in the week each unit that moved entered its hex, by id."""
    alarms: list[Alarm] = field(default_factory=list)

    def doing(self, kind: TaskKind) -> list[Stack]:
        return self.stacks.get(kind, [])
