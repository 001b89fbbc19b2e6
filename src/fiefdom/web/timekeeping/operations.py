"""Reading and setting a game's clock, for the pages and the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from fiefdom.campaigns.store import Stale, Store
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.text import Text, say
from fiefdom.web.models import Hall
from fiefdom.web.timekeeping import pace
from fiefdom.web.timekeeping.keeper import Keeper, answers_due
from fiefdom.web.timekeeping.plan import MOST_HOURS, Plan
from fiefdom.web.timekeeping.timetable import Timetable, locked


class Outlook(NamedTuple):
    """What one seat may know of the clock. Only those who are asked learn when answers are due."""

    due: datetime | None
    answers_due: datetime | None
    plan: Plan
    version: int
    is_held: bool
    is_stopped: bool
    trouble: Text | None


def outlook(hall: Hall, seat: Viewer) -> Outlook:
    timetable = Timetable.of(hall)
    plan, asked = timetable.plan, set(timetable.seen.questions.values())
    timed = asked - {REFEREE} if plan.calls_wait else asked
    is_told = seat in timed or (seat == REFEREE and bool(timed))
    return Outlook(
        due=timetable.due,
        answers_due=timetable.answer_by() if is_told else None,
        plan=plan,
        version=timetable.version,
        is_held=timetable.is_held and plan.on_arrival,
        is_stopped=timetable.trouble is not None,
        trouble=timetable.trouble if seat == REFEREE else None,
    )


def plan_of(hall: Hall) -> Plan:
    return Timetable.of(hall).plan


def set_plan(hall: Hall, plan: Plan, *, against: int | None) -> None:
    """`against` is the `version` that was shown. An extension stands unless the deadline moves."""
    plan.check(find_rules(hall.campaign.rules))
    now = timezone.now()
    with _setting(hall, now) as timetable:
        before = timetable.plan
        if against not in (None, timetable.version) and plan != before:
            raise Stale(say("The schedule has changed since you looked. Check it and save again."))
        is_moved = plan.deadline != before.deadline
        if is_moved and plan.deadline and plan.deadline <= now:
            raise Refusal(say("That time has already passed."))
        timetable.plan = plan
        timetable.set_due(plan.deadline if is_moved else timetable.due)
        if is_moved or plan.counts_turns != before.counts_turns:
            timetable.round = timetable.coming_round()
        if (plan.answer_hours, plan.calls_wait) != (before.answer_hours, before.calls_wait):
            timetable.answers_due = answers_due(timetable, now)


def extend(hall: Hall, hours: int, *, seen: datetime) -> None:
    """Puts off the deadline, or the time for answers, that was shown as `seen`. Asking twice
    extends once. Later deadlines stay where they are."""
    if not 1 <= hours <= MOST_HOURS:
        raise Refusal(say("An extension must be from 1 to {n} hours.", n=MOST_HOURS))
    now = timezone.now()
    with _setting(hall, now) as timetable:
        if seen not in (timetable.due, timetable.answers_due, timetable.extended_from):
            raise Stale(say("The deadline has changed since you looked. Look again."))
        later, timetable.extended_from = timetable.plan.later(max(seen, now), hours), seen
        if seen == timetable.answers_due:
            timetable.answers_due = later
        if seen == timetable.due:
            timetable.set_due(later)


def resume(hall: Hall) -> None:
    """After a turn that failed, or an undo."""
    with _setting(hall, timezone.now()) as timetable:
        timetable.trouble, timetable.is_held = None, False


@contextmanager
def _setting(hall: Hall, now: datetime) -> Iterator[Timetable]:
    """What was done to the game before is reckoned by the old settings, and then the new apply."""
    with locked(hall) as timetable:
        Keeper(hall, Store().load(hall.name), timetable, now).catch_up()
        yield timetable
        timetable.line = 0
    pace.move_on(hall, now)
