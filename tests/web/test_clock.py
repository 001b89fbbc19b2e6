"""Deadlines, and turns that run by themselves."""

from datetime import UTC, date, datetime, time
from functools import partial

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from fiefdom import Game, Refusal
from fiefdom.campaigns.store import Stale
from fiefdom.web import acts
from fiefdom.web.models import Chair
from fiefdom.web.timekeeping import clock, operations, pace
from fiefdom.web.timekeeping.plan import Plan
from tests.web.clockwork import DAY, FRIDAY, HOUR, MONDAY, VENTURE, WEEK, Timed, together
from tests.web.host import Hosted, text_of

NEXT_FRIDAY = FRIDAY + WEEK


@pytest.fixture
def timed(monkeypatch):
    return partial(Timed, monkeypatch)


def by_command(hosted):
    """A change that the web host is not told of."""
    return hosted.store.changing(hosted.name)


@pytest.mark.parametrize(
    ("day", "at", "every", "in_utc"),
    [
        (date(2030, 3, 29), time(20), 7, ["03-29 19:00", "04-05 18:00", "04-12 18:00"]),
        (date(2030, 3, 30), time(2, 30), 1, ["03-30 01:30", "03-31 01:30", "04-01 00:30"]),
        (date(2030, 10, 26), time(2, 30), 1, ["10-26 00:30", "10-27 00:30", "10-28 01:30"]),
    ],
    ids=["weekly", "skipped hour", "repeated hour"],
)
def test_a_deadline_keeps_its_time_across_daylight_saving(day, at, every, in_utc):
    plan = Plan(zone="Europe/Oslo", day=day, at=at, every=every)
    for expected in in_utc:
        assert f"{plan.deadline:%m-%d %H:%M}" == expected
        plan = plan.moved_on(plan.deadline)


@pytest.mark.parametrize("rules", ["crown", "borgherre", "eden"])
def test_a_deadline_runs_a_turn(timed, rules):
    hosted = timed(rules, whole_turn=rules != "eden", answer_hours=0, calls_wait=False)
    turn = hosted.game.turn
    assert hosted.tick(FRIDAY - HOUR) == []
    assert hosted.tick(FRIDAY) == ["Test: The deadline has passed."]
    assert hosted.tick(FRIDAY + HOUR) == []
    assert (hosted.game.turn, hosted.due) == (turn + 1, NEXT_FRIDAY)


@pytest.mark.parametrize("rules", ["crown", "borgherre"])
def test_a_single_deadline_can_run_a_single_step(timed, rules):
    hosted = timed(rules, every=0)
    turn = hosted.game.turn
    hosted.tick(FRIDAY)
    assert (hosted.steps, hosted.game.turn, hosted.due) == (1, turn, None)


def test_after_downtime_one_turn_runs(timed):
    hosted = timed()
    for minutes in range(0, 180, 30):
        hosted.tick(FRIDAY + 5 * WEEK - 2 * HOUR + minutes * HOUR / 60)
    assert (hosted.steps, hosted.due) == (1, FRIDAY + 6 * WEEK - HOUR)


@pytest.mark.usefixtures("either_database")
def test_racing_workers_run_a_turn_once(timed, caplog):
    hosted = timed()
    together(lambda: clock.tick(FRIDAY))
    assert (hosted.steps, hosted.due, caplog.text) == (1, NEXT_FRIDAY, "")


def test_a_double_click_extends_once_and_leaves_later_deadlines(timed):
    hosted = timed()
    form = {"seen": FRIDAY.isoformat(), "hours": 24}
    for _ in range(2):
        assert hosted.referee.post(hosted.url("desk_clock_extend"), form).status_code == 303
    hosted.tick(FRIDAY)
    assert (hosted.steps, hosted.due) == (0, FRIDAY + DAY)
    hosted.tick(FRIDAY + DAY)
    assert (hosted.steps, hosted.due) == (1, NEXT_FRIDAY)
    for gone in (FRIDAY, FRIDAY + DAY):
        with pytest.raises(Stale):
            operations.extend(hosted.hall, 24, seen=gone)


def test_turns_run_by_command_use_up_one_deadline(timed):
    hosted = timed()
    for _ in range(3):
        with by_command(hosted) as game:
            game.resolve()
        hosted.tick(MONDAY)
    hosted.tick(FRIDAY)
    assert (hosted.steps, hosted.due) == (3, NEXT_FRIDAY)


def test_a_phase_run_by_hand_leaves_the_rest_to_the_deadline(timed):
    hosted = timed("borgherre", whole_turn=True, answer_hours=0, calls_wait=False)
    turn = hosted.game.turn
    acts.resolve(hosted.hall, against=None)
    assert (hosted.steps, hosted.due) == (1, FRIDAY)
    hosted.tick(FRIDAY)
    assert (hosted.game.turn, hosted.due) == (turn + 1, NEXT_FRIDAY)


def test_a_turn_of_several_steps_goes_on_after_a_question(timed):
    hosted = timed("borgherre", whole_turn=True, answer_hours=0)
    turn = hosted.game.turn
    hosted.file(hosted.one, 'decree "No sword shall be drawn at the Thing"')
    hosted.tick(FRIDAY)
    [call] = hosted.game.questions
    acts.answer(hosted.hall, "referee", call.id, call.default, seen=None)
    assert (hosted.game.turn, hosted.due) == (turn + 1, NEXT_FRIDAY)


def test_the_turn_runs_early_but_not_again_after_an_undo(timed):
    hosted = timed(runs_early=True)
    acts.call_ready(hosted.hall, hosted.one, is_ready=True, seen=None)
    assert hosted.steps == 0
    hosted.all_ready()
    assert (hosted.steps, hosted.due) == (1, NEXT_FRIDAY)
    with acts.changing(hosted.hall) as game:
        game.undo()
    hosted.tick(FRIDAY + DAY)
    assert hosted.steps == 0
    acts.resolve(hosted.hall, against=None)
    assert hosted.due == NEXT_FRIDAY


def test_an_undo_holds_off_a_deadline_that_is_near(timed):
    hosted = timed()
    hosted.tick(FRIDAY)
    with by_command(hosted) as game:
        game.undo()
    hosted.tick(NEXT_FRIDAY)
    assert (hosted.steps, hosted.due) == (0, NEXT_FRIDAY + HOUR)


def test_stewards_alone_do_not_hurry_a_game(timed):
    hosted = timed(runs_early=True)
    for seat in hosted.game.seats:
        Chair.objects.create(hall=hosted.hall, seat=seat, has_steward=True)
    assert hosted.tick(MONDAY) == []


@pytest.mark.parametrize("covers", [True, False])
def test_the_steward_covers_only_for_the_absent(timed, covers):
    hosted = timed(
        "borgherre", whole_turn=True, steward_covers=covers, answer_hours=0, calls_wait=False
    )
    hosted.file(hosted.one, hosted.game.suggest(hosted.one).splitlines()[0])
    hosted.tick(FRIDAY)
    filers = list(hosted.hall.campaign.log.filter(kind="filing").values_list("seat", flat=True))
    assert (filers.count(hosted.one), hosted.other in filers) == (1, covers)


def test_it_is_the_caretaker_who_covers(timed):
    hosted = timed(steward_covers=True, answer_hours=0, calls_wait=False)
    game = hosted.game
    careful = [game.suggest(seat, temperament="caretaker") for seat in game.seats]
    assert careful != [game.suggest(seat) for seat in game.seats]
    hosted.tick(FRIDAY)
    given = [filed.text for filed in hosted.game.head.orders if filed.seat in game.seats]
    assert given == "".join(careful).splitlines()


def test_orders_are_resolved_as_they_arrive_until_an_undo(timed):
    hosted = timed(on_arrival=True, calls_wait=False)
    hosted.file(hosted.one, VENTURE)
    assert (hosted.steps, hosted.game.waiting, hosted.due) == (1, False, FRIDAY)
    with by_command(hosted) as game:
        game.undo()
    hosted.file(hosted.other, VENTURE)
    assert (hosted.steps, hosted.outlook().is_held) == (0, True)
    hosted.referee.post(hosted.url("desk_clock_resume"))
    assert (hosted.steps, hosted.game.pending) == (1, [])


def test_orders_that_arrive_during_a_call_follow_it(timed):
    hosted = timed(on_arrival=True)
    hosted.file(hosted.one, VENTURE)
    hosted.file(hosted.other, VENTURE)
    assert hosted.steps == 1
    acts.resolve(hosted.hall, against=None, defaults=True)
    assert (hosted.steps, hosted.game.pending) == (2, [])


@pytest.mark.parametrize("calls_wait", [True, False])
def test_the_referees_calls_wait_if_told_to(timed, calls_wait):
    hosted = timed(calls_wait=calls_wait, answer_hours=1)
    hosted.file(hosted.one, VENTURE)
    for now in (FRIDAY, FRIDAY + DAY, NEXT_FRIDAY):
        hosted.tick(now)
        assert hosted.game.waiting == calls_wait


def test_a_question_takes_its_default_when_its_time_is_up(timed):
    hosted = timed(answer_hours=24)
    hosted.ask_a_player()
    hosted.tick(FRIDAY)
    assert hosted.outlook(hosted.one).answers_due == FRIDAY + DAY
    assert hosted.outlook(hosted.other).answers_due is None
    operations.extend(hosted.hall, 1, seen=FRIDAY + DAY)
    assert hosted.tick(FRIDAY + DAY) == []
    assert hosted.tick(FRIDAY + DAY + HOUR) == ["Test: The time to answer has run out."]
    assert (hosted.steps, hosted.game.waiting, hosted.due) == (1, False, NEXT_FRIDAY)


def test_a_deadline_closes_open_questions(timed):
    hosted = timed(whole_turn=True)
    turn = hosted.game.turn
    hosted.ask_a_player()
    hosted.tick(FRIDAY)
    hosted.tick(NEXT_FRIDAY - HOUR)
    assert hosted.game.waiting
    hosted.tick(NEXT_FRIDAY)
    assert (hosted.game.waiting, hosted.game.turn) == (False, turn + 1)


def test_a_failing_turn_stops_only_its_own_clock(timed, monkeypatch):
    broken, sound = timed("borgherre", name="Broken"), timed()
    resolve, tries = Game.resolve, []

    def failing(game, **how):
        if game.rules.name == "borgherre":
            tries.append(1)
            raise KeyError("a secret")
        resolve(game, **how)

    with monkeypatch.context() as patch:
        patch.setattr(Game, "resolve", failing)
        sound.tick(FRIDAY)
        sound.tick(FRIDAY + HOUR)
    assert (len(tries), broken.steps, sound.steps) == (1, 0, 1)
    page = text_of(broken.referee.get(broken.url("desk_clock")))
    assert "the clock has stopped" in page
    assert "a secret" not in page
    operations.resume(broken.hall)
    assert (broken.steps, broken.outlook().is_stopped) == (1, False)


@pytest.mark.parametrize(("error", "steps"), [(KeyError, 0), (OperationalError, 1)])
def test_a_failure_loses_no_filing_and_a_busy_store_is_tried_again(
    timed, monkeypatch, error, steps
):
    hosted = timed(on_arrival=True)

    def failing(*_, **__):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(Game, "resolve", failing)
        hosted.file(hosted.one, VENTURE)
    assert len(hosted.game.pending) == 1
    hosted.tick(MONDAY)
    assert hosted.steps == steps


def test_looking_at_a_quiet_game_takes_three_reads(timed):
    hosted = timed(runs_early=True)
    with CaptureQueriesContext(connection) as queries:
        pace.move_on(hosted.hall)
    assert [query["sql"][:6] for query in queries] == ["SELECT"] * 3


def test_only_rules_that_go_by_arrival_offer_it():
    for rules, offered in (("crown", True), ("borgherre", False)):
        hosted = Hosted(rules, name=rules, seats=2)
        assert ("as it arrives" in hosted.referee.get(hosted.url("desk_clock")).text) == offered
    with pytest.raises(Refusal, match="as they arrive"):
        operations.set_plan(hosted.hall, Plan(on_arrival=True), against=None)


def form_for(hosted, **changes):
    form = {"rhythm": "days", "every": 3, "day": "2030-03-20", "at": "09:15", "remind_hours": 24}
    return form | {"zone": "Asia/Tokyo", "version": hosted.outlook().version} | changes


def test_the_referee_sets_a_deadline_and_the_players_see_it(timed):
    hosted = timed()
    assert hosted.referee.post(hosted.url("desk_clock"), form_for(hosted)).status_code == 303
    assert hosted.due == datetime(2030, 3, 20, 0, 15, tzinfo=UTC)
    page = hosted.player(hosted.one).get(hosted.url("table", hosted.one))
    assert '<time data-local datetime="2030-03-20T09:15:00+09:00">' in page.text
    assert "Extend" not in page.text
    hosted.referee.post(hosted.url("desk_clock"), form_for(hosted, rhythm="none"))
    assert hosted.due is None


def test_a_stale_schedule_is_refused_and_kept(timed):
    hosted = timed()
    form = form_for(hosted, day="2030-05-01")
    hosted.tick(FRIDAY)
    page = hosted.referee.post(hosted.url("desk_clock"), form)
    assert (page.status_code, hosted.due) == (409, NEXT_FRIDAY)
    assert 'value="2030-05-01"' in page.text
    assert f'name="version" value="{hosted.outlook().version}"' in page.text


def test_bad_input_is_refused(timed):
    hosted = timed()
    for bad in (
        *({"day": day} for day in ("", "2030-03-01", "9999-12-31", "0001-01-01", "soon")),
        *({"every": every} for every in ("", "0", "9" * 30)),
        *({"zone": "../x"}, {"at": "25:00"}, {"rhythm": "x"}, {"version": ""}),
    ):
        page = hosted.referee.post(hosted.url("desk_clock"), form_for(hosted, **bad))
        assert page.status_code == 400, bad
    for seen, hours in (("", 1), ("2030-03-22", 1), (FRIDAY.isoformat(), -1), (FRIDAY, "x")):
        page = hosted.referee.post(hosted.url("desk_clock_extend"), {"seen": seen, "hours": hours})
        assert page.status_code == 400
    assert hosted.due == FRIDAY
