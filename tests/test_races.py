"""One user's write is under way, and holds the game, as another's arrives."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection
from django.utils import timezone

from fiefdom import Game
from fiefdom.campaigns.models import Line
from tests.shell import data, run
from tests.web.bots import Bot
from trials import races
from trials.crashes.children import Outcome

pytestmark = pytest.mark.usefixtures("migrated")

FIRST = {
    "resolve": Game.resolve,
    "undo": Game.undo,
    "edit": lambda game: game.edit({"players.maren.favour": 3}, reason="A ruling"),
    "file": lambda game: game.file("maren", races.ORDER),
}


def during(hosted, first, second):
    """`first` commits only once `second` has asked for the lock."""
    holding, waiting = Event(), Event()

    def hold():
        with closing(connection), hosted.store.changing(hosted.name) as game:
            first(game)
            holding.set()
            assert waiting.wait(60)

    def announce(execute, sql, *rest):
        locks = ("IMMEDIATE", "UPDATE", "INSERT") if connection.vendor == "sqlite" else ("FOR UP",)
        if any(word in sql for word in locks):
            waiting.set()
        return execute(sql, *rest)

    with ThreadPoolExecutor(1) as thread:
        held = thread.submit(hold)
        assert holding.wait(60)
        with connection.execute_wrapper(announce):
            outcome = second()
        held.result()
    return outcome


@pytest.mark.parametrize("way", races.WAYS)
@pytest.mark.usefixtures("either_database")
def test_the_first_wins_and_the_second_is_told(way):
    for acts in [*races.PAIRS, ("undo", "undo")]:
        hosted = races.new_game()
        outcome = during(hosted, FIRST[acts[0]], getattr(way(hosted), acts[1])())
        assert outcome.status, acts
        assert list(races.judge(hosted, acts, [Outcome(0), outcome])) == []


@pytest.mark.parametrize("way", [races.Commands, races.Pages])
@pytest.mark.usefixtures("either_database")
def test_a_step_that_waited_for_a_filing_takes_its_orders(way):
    hosted = races.new_game()
    outcomes = [Outcome(0), during(hosted, FIRST["file"], way(hosted).resolve())]
    assert list(races.judge(hosted, ("file", "resolve"), outcomes)) == []


@pytest.mark.parametrize("way", [races.Pages, races.Api])
@pytest.mark.usefixtures("either_database")
def test_orders_written_before_an_undo_are_refused_though_the_step_was_run_again(way):
    hosted = races.new_game()
    file = way(hosted).file()
    for act in (Game.undo, Game.resolve):
        with hosted.store.changing(hosted.name) as game:
            act(game)
    status, said = file()
    assert (status, "changed since you looked" in said) == (409, True)
    assert [filed.text for filed in hosted.game.pending] == [races.EARLIER]


def test_an_undo_says_that_later_orders_are_kept_and_a_receipt_names_its_step():
    hosted = races.new_game()
    assert "filed for step 2 are kept" in run(["undo", hosted.name]).stdout
    assert "for step 1" in run(["orders", hosted.name, "maren", "-"], stdin=races.ORDER).stdout
    assert data(f"resolve '{hosted.name}'")["filed"] == ["heath"]


def test_answers_to_one_batch_do_not_make_each_other_stale():
    hosted = races.new_game()
    with hosted.store.changing(hosted.name) as game:
        game.file("maren", 'attempt "Fly"')
        game.resolve()
    asked, bot = game.questions[0], Bot.of_referee().at(f"games/{hosted.hall.pk}/as/referee")
    answer = {"question": asked.id, "answer": asked.default}
    response = during(hosted, FIRST["edit"], lambda: bot.send("post", "answer", answer))
    assert response.status_code == 200


def test_a_line_from_a_clock_that_ran_fast_locks_nobody_out():
    hosted = races.new_game()
    Line.objects.update(at=timezone.now() + timedelta(days=1))
    assert data(f"resolve '{hosted.name}'")["step"] == 2
