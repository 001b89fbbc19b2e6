"""One look at one game: noticing what others have done to it, and running what is due."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Min
from msgspec.structs import replace

from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web.models import Hall
from fiefdom.web.readiness import standings
from fiefdom.web.timekeeping.herald import Herald
from fiefdom.web.timekeeping.plan import goes_by_arrival
from fiefdom.web.timekeeping.timetable import Position, Run, Timetable

_AFTER_AN_UNDO = timedelta(hours=1)


@dataclass
class Keeper:
    """It works under the lock, and changes `game` and `timetable` for its caller to save."""

    hall: Hall
    game: Game
    timetable: Timetable
    now: datetime
    done: list[Text] = field(default_factory=list)

    def keep_time(self) -> None:
        timetable, before = self.timetable, self._notice_undos()
        self._notice_progress()
        if not timetable.trouble:
            self._run_what_is_due()
            self._notice_progress()
        self._announce(before)

    def catch_up(self) -> None:
        """Without running anything."""
        before = self._notice_undos()
        self._notice_progress()
        self._announce(before)

    # Noticing

    def _notice_undos(self) -> Position:
        """Gives the position to which they took the game back, though it may have gone on since."""
        timetable, seen = self.timetable, self.timetable.seen
        if undos := self.game.undone[seen.undos :]:
            timetable.run = Run()
            timetable.is_held |= any(undo.kind != "edit" for undo in undos)
            if timetable.due and timetable.due < self.now + _AFTER_AN_UNDO:
                timetable.set_due(self.now + _AFTER_AN_UNDO)
        for undo in undos:
            if undo.kind != "edit" and undo.step <= seen.step:
                seen = replace(seen, step=undo.step - 1, turn=undo.turn)
        timetable.seen = seen
        return seen

    def _notice_progress(self) -> None:
        timetable, position = self.timetable, Position.of(self.game)
        before, timetable.seen = timetable.seen, position
        is_asked_anew = bool(position.questions.keys() - before.questions.keys())
        if position.step > before.step or is_asked_anew:
            timetable.is_held, timetable.trouble = False, None
        if not position.questions:
            timetable.answers_due = None
            if not timetable.run.is_short_of(position):
                timetable.run = Run()
        elif is_asked_anew:
            timetable.answers_due = answers_due(timetable, self.now)
        if (coming := timetable.coming_round()) > timetable.round:
            timetable.use_up_deadline(self.now)
            timetable.round = coming

    def _announce(self, before: Position) -> None:
        timetable, seen = self.timetable, self.timetable.seen
        herald = Herald(self.hall, timetable, self.now)
        if seen.step > before.step and seen.turn != before.turn:
            herald.announce_turn(before.turn)
        elif seen.step > before.step and not timetable.plan.counts_turns:
            herald.announce_step()
        if seen.questions != before.questions:
            herald.ask({seat for id, seat in seen.questions.items() if id not in before.questions})
        if not timetable.is_reminded:
            herald.withdraw("reminder")  # any that is still unsent was for an earlier deadline
        if timetable.is_time_to_remind(self.now):
            timetable.is_reminded = True
            herald.remind(self._absent())

    # Running

    def _run_what_is_due(self) -> None:
        timetable = self.timetable
        if timetable.is_past_deadline(self.now):
            self.done.append(say("The deadline has passed."))
            self._begin()
        elif timetable.is_past_answering(self.now):
            self.done.append(say("The time to answer has run out."))
            self._silence(set(timetable.seen.questions.values()))
        elif timetable.may_run_early(self.hall) and not timetable.run.is_short_of(timetable.seen):
            self.done.append(say("All are ready."))
            self._begin()
        self._carry_on()
        if timetable.plan.on_arrival and not timetable.is_held:
            self._resolve_arrivals()

    def _begin(self) -> None:
        """A step that still waits is finished, but the next does not run on its heels: nobody has
        read its results. Only where orders go by arrival do those that queued behind it follow."""
        game, timetable = self.game, self.timetable
        plan, run, seen = timetable.plan, timetable.run, timetable.seen
        is_only_finished = game.waiting and not goes_by_arrival(game.rules)
        if not run.is_short_of(seen):
            if plan.whole_turn:
                run.to_turn = seen.turn + 1
            else:
                run.to_step = game.head.step if is_only_finished else game.next_step
            if plan.steward_covers and (plan.whole_turn or not is_only_finished):
                run.covered = self._absent()
        self._silence({REFEREE, *seen.questions.values()})
        if plan.answer_hours == 0 or (game.waiting and plan.answer_hours is None):
            self._silence(set(game.seats))
        timetable.use_up_deadline(self.now)
        timetable.round = timetable.coming_round()

    def _silence(self, seats: set[str]) -> None:
        """For the rest of the run, so that one absent player does not cost a day at each blow."""
        timetable = self.timetable
        timetable.run.silent |= seats - {REFEREE} if timetable.plan.calls_wait else seats
        timetable.answers_due = None

    def _carry_on(self) -> None:
        game, run = self.game, self.timetable.run
        self._answer_for_the_absent()
        steps_left = game.rules.steps_in_a_turn
        while not game.waiting and run.is_short_of(Position.of(game)):
            if not steps_left:
                raise Refusal(say("The turn did not come to an end."))
            steps_left -= 1
            run.covered -= {filed.seat for filed in game.pending}
            if run.to_turn is not None:
                self._file_closing_order()
            game.resolve(stewards=self._stewards(), silent=run.silent)

    def _resolve_arrivals(self) -> None:
        """Stewards give no orders here, or each would act as often as all the players together."""
        game = self.game
        if game.pending and not game.waiting:
            self.done.append(say("Orders have arrived."))
            self.timetable.run = Run()
            self._silence({REFEREE, *(game.seats if self.timetable.plan.answer_hours == 0 else ())})
            game.resolve()
            self._answer_for_the_absent()

    def _answer_for_the_absent(self) -> None:
        game, silent = self.game, self.timetable.run.silent
        if game.waiting:
            stewards = self._stewards()
            if any(question.seat in {*stewards, *silent} for question in game.questions):
                game.resolve(stewards=stewards, silent=silent)

    def _file_closing_order(self) -> None:
        game, order = self.game, self.game.rules.closing_order
        if order is not None and all(filed.order != order for filed in game.pending):
            game.file(REFEREE, game.rules.scribe(game.view(REFEREE)).write(order), append=True)

    def _stewards(self) -> dict[str, str | None]:
        covered = dict.fromkeys(self.timetable.run.covered, "caretaker")
        return {**covered, **self.hall.seats_of_the_steward()}

    def _absent(self) -> set[str]:
        """Those who are not ready and have given no orders, nor had any resolved in this turn."""
        game, log = self.game, self.hall.campaign.log
        absent = {s.seat for s in standings(self.hall, game) if not (s.orders or s.is_ready)}
        if self.timetable.plan.counts_turns:
            steps = log.filter(live=True, kind__in=("step", "pause"))
            first = steps.filter(first_turn=self.timetable.seen.turn).aggregate(n=Min("step"))["n"]
            earlier = log.filter(kind="filing", step__gte=first or game.next_step)
            absent -= set(earlier.filter(step__lt=game.next_step).values_list("seat", flat=True))
        return absent


def answers_due(timetable: Timetable, now: datetime) -> datetime | None:
    """For the questions that are open, if they were asked now."""
    plan, asked = timetable.plan, set(timetable.seen.questions.values())
    if plan.answer_hours is None or not (asked - {REFEREE} if plan.calls_wait else asked):
        return None
    return now + timedelta(hours=plan.answer_hours)
