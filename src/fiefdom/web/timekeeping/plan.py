"""What the referee has chosen, and the calendar that follows from it."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say

MOST_DAYS = 365
MOST_HOURS = 30 * 24


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The next deadline is `day` at the time `at`, by the wall clocks of `zone`."""

    zone: str = "UTC"
    day: date | None = None
    at: time = time(20)
    every: int = 0
    """Days between deadlines, or 0 for a single one."""
    remind_hours: int = 24
    """0 sends no reminder."""
    answer_hours: int | None = None
    """With None, a question stays open until the next deadline."""
    steward_covers: bool = False
    runs_early: bool = False
    calls_wait: bool = True
    whole_turn: bool = False
    """Where a turn has several steps: whether a deadline runs them all, or only the next."""
    on_arrival: bool = False

    def check(self, rules: AnyRules) -> None:
        if self.zone not in zones():
            raise Refusal(unknown(say("time zone"), self.zone[:60], zones()))
        if self.day and not 2000 <= self.day.year < 3000:
            raise Refusal(say("The deadline must be in this millennium."))
        if self.at.tzinfo:
            raise Refusal(say("Give the time as it is in the game's time zone, with no offset."))
        if not 0 <= self.every <= MOST_DAYS:
            raise Refusal(say("Deadlines can be at most {n} days apart.", n=MOST_DAYS))
        if not all(0 <= n <= MOST_HOURS for n in (self.remind_hours, self.answer_hours or 0)):
            raise Refusal(say("A number of hours must be from 0 to {n}.", n=MOST_HOURS))
        if self.on_arrival and not goes_by_arrival(rules):
            raise Refusal(say("These rules do not resolve orders as they arrive."))
        if self.whole_turn and not has_steps(rules):
            raise Refusal(say("Under these rules a turn is always run whole."))

    @property
    def deadline(self) -> datetime | None:
        return self._moment(self.day) if self.day else None

    @property
    def counts_turns(self) -> bool:
        """Whether a deadline belongs to a turn, and not to one step."""
        return self.whole_turn or self.on_arrival

    @property
    def warning(self) -> timedelta:
        """Never so long that the reminder comes with the last turn's results."""
        wanted = timedelta(hours=self.remind_hours)
        return min(wanted, timedelta(days=self.every) / 2) if self.every else wanted

    def moved_on(self, now: datetime) -> Self:
        """With its deadline used up. The next is at least half a period away, so that one turn
        runs after downtime; and turns played in a row do not push it further and further off."""
        if not (self.day and self.every):
            return replace(self, day=None)
        period = timedelta(days=self.every)
        if self._moment(self.day - period) > now:
            return self
        day = self.day + period
        while self._moment(day) < now + period / 2:
            day += period
        return replace(self, day=day)

    def later(self, moment: datetime, hours: int) -> datetime:
        """Whole days keep the time on the wall clock."""
        zone = UTC if hours % 24 else ZoneInfo(self.zone)
        return (moment.astimezone(zone) + timedelta(hours=hours)).astimezone(UTC)

    def _moment(self, day: date) -> datetime:
        """A time that daylight saving skips falls an hour later; of one it repeats, the first."""
        return datetime.combine(day, self.at, ZoneInfo(self.zone)).astimezone(UTC)


def goes_by_arrival(rules: AnyRules) -> bool:
    return rules.closing_order is not None


def has_steps(rules: AnyRules) -> bool:
    return rules.steps_in_a_turn > 1 or goes_by_arrival(rules)
