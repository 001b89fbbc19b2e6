"""All that the clock knows of one game, and the lock under which it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Self

import msgspec
from django.db import transaction
from django.db.models import Q
from msgspec import Struct, field

from fiefdom.campaigns.models import Campaign
from fiefdom.campaigns.store import Store
from fiefdom.core.game import Game
from fiefdom.core.registry import find_rules
from fiefdom.core.text import Text
from fiefdom.web.models import Hall
from fiefdom.web.readiness import occasion
from fiefdom.web.timekeeping.models import Schedule
from fiefdom.web.timekeeping.plan import Plan


class Position(Struct, frozen=True):
    """Enough of a game to tell what has happened since, whoever did it. A step that waits for an
    answer does not count as run."""

    step: int = 0
    turn: int = 0
    undos: int = 0
    occasion: str = ""
    seats: list[str] = []
    questions: dict[str, str] = {}
    """The seat that each open question is put to."""

    @classmethod
    def of(cls, game: Game) -> Self:
        head, now = game.head, occasion(game)
        step, turn = (head.step - 1, head.first_turn) if game.waiting else (head.step, head.turn)
        questions = {f"{now}/{question.id}": question.seat for question in game.questions}
        return cls(step, turn, len(game.undone), now, list(game.seats), questions)


class Run(Struct):
    """What the clock has begun, and takes up again after each question."""

    to_step: int | None = None
    to_turn: int | None = None
    covered: set[str] = set()
    """The absent, whom the steward plays."""
    silent: set[str] = set()
    """Those whose questions take their defaults at once."""

    def is_short_of(self, position: Position) -> bool:
        if self.to_turn is not None:
            return position.turn < self.to_turn
        return position.step < (self.to_step or 0)


class Timetable(Struct):
    plan: Plan
    version: int = 0
    """Rises when the plan or the deadline changes, so that a stale form can be told."""
    due: datetime | None = None
    """The plan's deadline, with any extension."""
    round: int = 0
    """The turn or step that `due` is for. When the game gets past it, the deadline is used up."""
    is_reminded: bool = False
    answers_due: datetime | None = None
    extended_from: datetime | None = None
    line: int = 0
    """The last line of the game's log that the clock has read."""
    seen: Position = Position()
    run: Run = field(default_factory=Run)
    is_held: bool = False
    """After an undo, orders are not resolved as they arrive."""
    trouble: Text | None = None
    """Why the turn could not be run. The clock stands still until the referee has seen to it."""

    @classmethod
    def kept_for(cls, hall: Hall) -> Self | None:
        kept = Schedule.objects.filter(hall=hall).values_list("timetable", flat=True).first()
        return None if kept is None else msgspec.convert(kept, cls)

    @classmethod
    def of(cls, hall: Hall) -> Self:
        """Until the referee says otherwise, nothing runs by itself."""
        steps = find_rules(hall.campaign.rules).steps_in_a_turn
        return cls.kept_for(hall) or cls(Plan(whole_turn=steps > 1))

    def set_due(self, due: datetime | None) -> None:
        self.is_reminded &= due == self.due
        self.due = due
        self.version += 1

    def use_up_deadline(self, now: datetime) -> None:
        self.extended_from = None
        if self.due:
            self.plan = self.plan.moved_on(now)
            self.set_due(self.plan.deadline)

    def coming_round(self) -> int:
        """The first turn or step for which orders are still being taken."""
        if self.plan.counts_turns:
            return max(self.seen.turn, self.run.to_turn or self.seen.turn)
        return max(self.seen.step + bool(self.seen.questions), self.run.to_step or 0) + 1

    def answer_by(self) -> datetime | None:
        """When the open questions take their defaults."""
        return min(filter(None, (self.answers_due, self.due)), default=None)

    def is_past_deadline(self, now: datetime) -> bool:
        return self.due is not None and self.due <= now

    def is_past_answering(self, now: datetime) -> bool:
        return self.answers_due is not None and self.answers_due <= now

    def is_time_to_remind(self, now: datetime) -> bool:
        if self.due is None or self.is_reminded or self.seen.questions:
            return False
        return self.due - self.plan.warning <= now < self.due

    def may_run_early(self, hall: Hall) -> bool:
        """Somebody must have said so, or a game left to the stewards would never stop."""
        if not self.plan.runs_early or self.seen.questions:
            return False
        chairs = hall.chairs.filter(Q(ready_for=self.seen.occasion) | Q(has_steward=True))
        ready = dict(chairs.values_list("seat", "has_steward"))
        seats = self.seen.seats
        return all(seat in ready for seat in seats) and not all(ready[seat] for seat in seats)

    def last_line(self, hall: Hall) -> int:
        """Filings are news only where they are resolved as they arrive."""
        log = hall.campaign.log.order_by("-number")
        news = log if self.plan.on_arrival else log.exclude(kind="filing")
        return int(news.values_list("number", flat=True)[0])


@contextmanager
def locked(hall: Hall) -> Iterator[Timetable]:
    """Saves the timetable with whatever the block does to the game, or neither.

    The lock is the one that the store takes, so no worker or command comes in between.
    """
    with transaction.atomic():
        Campaign.objects.select_for_update().only("pk").get(pk=hall.pk)
        timetable = Timetable.of(hall)
        if not timetable.seen.occasion:
            timetable.seen = Position.of(Store().load(hall.name))
            timetable.round = timetable.coming_round()
        yield timetable
        kept = {"timetable": msgspec.to_builtins(timetable)}
        Schedule.objects.update_or_create(hall=hall, defaults=kept)
