"""What the phases of one week hand on to each other."""

from typing import Literal, NamedTuple

from msgspec import Struct

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.marching.records import Task, TaskKind
from fiefdom.rules.eden.state import State, Unit


class Stack(Struct, frozen=True):
    """Units of one realm in one hex that share the task at the head of their lists."""

    realm: str
    hex: Hex
    task: Task
    units: list[Unit]

    def at_hand(self, state: State) -> list[Unit]:
        """Those of its units that are alive, ashore, in its hex and still at its task."""
        return [
            unit
            for listed in self.units
            if (unit := state.units.get(listed.id))
            if unit.hex == self.hex and not unit.aboard and self.task in unit.tasks[:1]
        ]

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


class Week(Struct):
    number: int
    stacks: dict[TaskKind, list[Stack]]
    """By their task as the week began, so that a unit has one martial order a week (E-R-15).
    Units that have died or fled since are still listed."""
    arrivals: dict[str, float] = {}
    """When in the week each unit that moved entered its hex, by id."""
    alarms: list[Alarm] = []

    def doing(self, kind: TaskKind) -> list[Stack]:
        return self.stacks.get(kind, [])
