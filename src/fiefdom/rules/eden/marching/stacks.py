"""Giving units their tasks, and gathering them into stacks."""

from collections.abc import Sequence

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.marching.records import Task, TaskKind
from fiefdom.rules.eden.phrases import Troops
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.week import Stack


def gather(season: Season) -> dict[TaskKind, list[Stack]]:
    """The stacks whose first task is due this week."""
    return {}  # TODO


def tell(
    season: Season, realm: str, troops: Troops, tasks: Sequence[Task], week: int, rule: str
) -> list[Unit]:
    """For any martial order: selects the units, and queues the tasks for them as one party.

    The first order of a season, or of an answer, replaces what they had left to do.
    """
    return []  # TODO
