"""A game's deadlines, as its referee sets them."""

from datetime import date, datetime, time

from ninja import Field, Router

from fiefdom.core.audience import REFEREE
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.shapes import Given, Shape
from fiefdom.web.language import page_wording
from fiefdom.web.models import Hall
from fiefdom.web.timekeeping import operations, plan

router = Router(tags=["Deadlines"])


class Plan(Given):
    """The next deadline is `day` at the time `at`, by the wall clocks of `zone`."""

    zone: str = plan.Plan.zone
    day: date | None = None
    at: str = Field(f"{plan.Plan.at:%H:%M}", pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$")
    every: int = plan.Plan.every
    """Days between deadlines, or 0 for a single one."""
    remind_hours: int = plan.Plan.remind_hours
    answer_hours: int | None = plan.Plan.answer_hours
    """With null, a question stays open until the next deadline."""
    steward_covers: bool = plan.Plan.steward_covers
    """Whether the steward gives orders for the absent."""
    runs_early: bool = plan.Plan.runs_early
    """Whether the turn runs once all are ready."""
    calls_wait: bool = plan.Plan.calls_wait
    """Whether the referee's own questions outlast a deadline."""
    whole_turn: bool = plan.Plan.whole_turn
    """Whether a deadline runs all of a turn's steps."""
    on_arrival: bool = plan.Plan.on_arrival
    """Whether each order is resolved as it arrives, where the rules allow."""


class Planning(Given):
    plan: Plan
    version: int | None = None
    """From the schedule. If it has changed since: 409."""


class Extension(Given):
    due: datetime
    """The schedule's `due` or `answers_due`, so that asking twice extends once."""
    hours: int


class Schedule(Shape):
    plan: Plan
    version: int
    due: datetime | None
    answers_due: datetime | None
    is_stopped: bool
    """After a turn that failed, or an undo, until it is resumed."""
    trouble: str | None


def _schedule(hall: Hall) -> Schedule:
    now = operations.outlook(hall, REFEREE)
    chosen = {field: getattr(now.plan, field) for field in Plan.model_fields}
    return Schedule(
        plan=Plan.model_validate(chosen | {"at": f"{now.plan.at:%H:%M}"}),
        version=now.version,
        due=now.due,
        answers_due=now.answers_due,
        is_stopped=now.is_stopped or now.is_held,
        trouble=page_wording()(now.trouble) if now.trouble else None,
    )


@router.get("", response=Schedule)
def schedule(request: Call) -> Schedule:
    """The plan, and what is due."""
    return _schedule(request.visit.hall)


@router.put("", response=Schedule)
def set_schedule(request: Call, given: Planning) -> Schedule:
    """Replaces the plan. What is left out takes its default."""
    hall = request.visit.hall
    chosen = given.plan.model_dump()
    chosen["at"] = time.fromisoformat(given.plan.at)
    operations.set_plan(hall, plan.Plan(**chosen), against=given.version)
    return _schedule(hall)


@router.post("extend", response=Schedule)
def extend_deadline(request: Call, given: Extension) -> Schedule:
    """Puts off one deadline. Later ones stay where they are."""
    operations.extend(request.visit.hall, given.hours, seen=given.due)
    return _schedule(request.visit.hall)


@router.post("resume", response=Schedule)
def resume_clock(request: Call) -> Schedule:
    """Starts a stopped clock again."""
    operations.resume(request.visit.hall)
    return _schedule(request.visit.hall)
