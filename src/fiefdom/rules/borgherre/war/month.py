"""What a month of war must remember until it is over. None of it is part of the position."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fiefdom.rules.borgherre.council import Council
from fiefdom.rules.borgherre.state import State


@dataclass
class Month:
    phase: int
    declarations: list[tuple[str, str]] = field(default_factory=list)
    """Who declared war on whom."""
    mp: dict[str, int] = field(default_factory=dict)
    """What each regent has bought and not yet spent (B-R-52)."""
    arrivals: dict[str, int] = field(default_factory=dict)
    """For each unit that has moved, a number that is higher the later it came."""
    attacks: dict[str, str] = field(default_factory=dict)
    """Who is to open the next battle in a province."""
    assaults: list[tuple[str, str]] = field(default_factory=list)
    """Who is to storm the castle of which province."""
    # The rest starts afresh each week.
    newcomers: set[str] = field(default_factory=set)
    sallied: set[str] = field(default_factory=set)

    def note_arrival(self, column: Sequence[str]) -> None:
        self.arrivals |= dict.fromkeys(column, max(self.arrivals.values(), default=0) + 1)
        self.newcomers.update(column)
        self.sallied.difference_update(column)


def this_month(step: Council) -> Month:
    if "war" not in step.memo:
        step.memo["war"] = Month(step.state.phase)
    month: Month = step.memo["war"]
    if month.phase < step.state.phase:  # a rehearsal runs on through the quarter
        end_campaigns(step.state)
        month = step.memo["war"] = Month(step.state.phase)
    return month


def end_campaigns(state: State) -> None:
    """Declarations and march orders last one month (B-R-50, B-R-104)."""
    for war in state.wars:
        war.campaigning = False
    for unit in state.units.values():
        unit.goal, unit.pace, unit.compelled_by = None, 0, None
