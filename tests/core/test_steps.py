"""The step runner, driven by procedures that are larger than any in `crown`."""

from dataclasses import replace
from functools import partial

import pytest

from fiefdom import Game, Refusal, report
from fiefdom.core import codec
from fiefdom.core.archive import read_archive, save
from fiefdom.core.questions import Ask
from fiefdom.core.registry import find_rules
from fiefdom.core.text import say
from fiefdom.rules.crown.effects import Narrated


def game_of(resolve):
    return Game.new(replace(find_rules("crown"), resolve=resolve), seed=1)


def reloaded(game, resolve=None):
    rules = replace(game.rules, resolve=resolve) if resolve else game.rules
    return read_archive(save(game)).open(rules)


def press(step, seat):
    ask = Ask(seat, "stance", "", say("Press on?"))
    return step.choose(ask, {"press": 1, "hold": 0}, "hold")


def long_battle(step):
    for _ in range(300):
        roll = step.roll("d6", "heath", "melee", say("melee"))
        step.state.players["heath"].favour += roll.total * press(step, "heath")
        step.record("", Narrated("A blow"), roll)


def test_a_battle_of_hundreds_of_choices_can_be_handed_over_midway():
    game = game_of(long_battle)
    game.resolve()
    for _ in range(40):
        game = reloaded(game)
        game.answer("stance", "press")
    game.resolve(defaults=True)
    assert len(game.head.events) == 300
    assert game.state.players["heath"].favour == sum(roll.total for roll in game.head.rolls[:40])


def season(step):
    """Each week three clashes run side by side. Ochita's asks twice, and Corvin's never."""

    def clash(seat, questions):
        player = step.state.players[seat]
        for _ in range(questions):
            player.favour += 1
            gain = press(step, seat)
            player.favour += 10 * gain
        player.favour *= 2
        step.record("", Narrated(f"{seat} has {player.favour}"))

    for _ in range(13):
        sides = {"maren": 1, "ochita": 2, "corvin": 0}
        step.together([partial(clash, *side) for side in sides.items()])


def test_independent_branches_ask_in_one_batch_and_resume_together():
    game = game_of(season)
    game.resolve()
    assert [question.seat for question in game.questions] == ["maren", "ochita"]
    game.answer("maren", "press")
    assert (game.state.players["maren"].favour, len(game.questions)) == (1, 1)
    game.answer("ochita", "hold")
    assert game.state.players["maren"].favour == 22
    assert [question.id for question in game.questions] == ["1.stance.ochita.2"]


def test_what_was_shown_at_a_pause_is_how_the_finished_step_begins():
    paused, unattended = game_of(season), game_of(season)
    unattended.resolve(defaults=True)
    paused.resolve()
    while paused.waiting:
        assert paused.head.events == unattended.head.events[: len(paused.head.events)]
        paused = reloaded(paused)
        paused.answer(paused.questions[-1].id, "hold")
    assert codec.encode(paused.state) == codec.encode(unattended.state)


def test_an_edit_during_a_pause_takes_effect_exactly_there():
    """Corvin's clash is over, so his 5 is not doubled this week. Maren's 7 still is."""
    game = game_of(season)
    game.resolve()
    game.edit({"players.corvin.favour": 5, "players.maren.favour": 7}, reason="a ruling")
    game = reloaded(game)
    game.answer("maren", "hold")
    game.answer("ochita", "hold")
    assert [game.state.players[seat].favour for seat in ("corvin", "maren")] == [5, 14]
    game.resolve(defaults=True)
    assert game.verify() == []


def test_orders_filed_during_a_pause_are_for_the_next_step():
    game = Game.new("crown")
    game.file("heath", 'attempt "Fly"')
    game.resolve()
    game.file("heath", "ennoble Maren")
    game.resolve(defaults=True)
    assert game.state.players["maren"].rank == "commoner"
    game.resolve()
    assert game.state.players["maren"].rank == "noble"


@pytest.mark.parametrize(
    ("question", "answer", "why"),
    [
        ("stance", "press", "no single open"),
        ("maren", "pres", '"press"'),
        ("9.x", "hold", "1.stance.maren"),
    ],
)
def test_a_bad_answer_changes_nothing(question, answer, why):
    game = game_of(season)
    game.resolve()
    before = save(game)
    with pytest.raises(Refusal, match=why):
        game.answer(question, answer)
    assert save(game) == before


def told_then_asked(words, step):
    step.record("", Narrated(words))
    step.state.players["heath"].favour = press(step, "heath")


def test_if_an_upgrade_changes_what_was_shown_the_referee_is_asked_and_players_are_told():
    game = game_of(partial(told_then_asked, "The old account"))
    game.resolve()
    game = reloaded(game, partial(told_then_asked, "The new account"))
    game.answer("stance", "press")
    assert [(question.seat, question.topic) for question in game.questions] == [
        ("referee", "upgrade")
    ]
    assert "The old account" in report(game)
    game.answer("upgrade", "accept")
    assert game.state.players["heath"].favour == 1
    assert "differs from what was first reported" in " ".join(report(game).split())


def test_a_finished_game_opens_under_corrected_rules_and_verify_tells_the_difference():
    game = game_of(partial(told_then_asked, "The old account"))
    game.resolve(defaults=True)
    game = reloaded(game, partial(told_then_asked, "The new account"))
    game.resolve(defaults=True)
    assert [difference.step for difference in game.verify()] == [1]


def test_a_seat_is_told_what_was_decided_for_it():
    game = game_of(partial(told_then_asked, "x"))
    game.resolve(defaults=True)
    assert "Press on? Taken as: hold." in report(game, "heath")
    assert "Press on?" not in report(game, "maren")


def test_stewards_play_on_past_a_question_for_a_seat_that_is_gone():
    game = Game.new("crown", seed=1)
    game.edit({"players.maren.rank": "independent"}, reason="x")
    game.file("maren", "swear fealty to Heath")
    game.resolve()
    game.edit({"players.heath.is_power": True}, reason="the player has left")
    game.play(1)
    assert (game.turn, game.waiting) == (2, False)
