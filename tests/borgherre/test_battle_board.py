"""The board that a commander's questions carry."""

from random import Random

import pytest

from fiefdom.core.archive import load, save
from fiefdom.core.board import PIECE
from fiefdom.rules.borgherre.battle import board as boards
from tests.borgherre.battlefield import Battle, melee

MIXED = "knights infantry archers cavalry", "pikemen archers militia cavalry"


def lines(board, piece):
    return [board.choices[n].text.replace(PIECE, piece.written) for n in piece.choices]


def offered(battle, seat, topic):
    battle.until(seat, topic)
    board = battle.question.board
    return {piece.id: lines(board, piece) for piece in board.pieces if piece.choices}


def test_a_unit_is_offered_the_areas_in_its_reach():
    """B-BAT-05."""
    battle = Battle("pikemen", "archers")
    battle.deploy("all to a1", "all to c3")
    ways = offered(battle, "astrid", "move")["astrid-1"]
    assert sorted(ways) == [f"move Pikemen 1 to {area}" for area in ("a2", "b1", "camp")]
    board = battle.question.board
    assert [len(row) for row in board.rows] == [1, 5, 5, 5, 1]
    assert [piece.square for piece in board.pieces] == ["a1", "c3"]
    assert board.rows[-1][0].id in {choice.square for choice in board.choices}


def test_only_riders_are_offered_to_evade_and_targets_are_named_with_their_owner():
    """B-BAT-08, B-BAT-17."""
    battle = melee("archers", "pikemen cavalry")
    assert offered(battle, "bjørn", "meet") == {
        "bjørn-1": ["meet with Pikemen 1"],
        "bjørn-2": ["meet with Cavalry 2", "evade with Cavalry 2"],
    }
    battle.bjorn("meet", "meet with Pikemen 1")
    assert offered(battle, "astrid", "melee") == {
        "astrid-1": ["attack with Archers 1 against Bjørn's Pikemen 1"]
    }


def test_features_are_pieces_that_must_all_be_placed():
    """B-R-60, B-R-62."""
    battle = Battle(*MIXED, fort=2, river=True)
    ways = offered(battle, "bjørn", "features")
    assert (len(ways["fort"]), len(ways["river"]), battle.question.board.least) == (5, 40, 2)
    battle.bjorn("features", f"{ways['fort'][2]}\n{ways['river'][0]}")
    squares = {square.id: square for row in battle.question.board.rows for square in row}
    assert (squares["c3"].look, squares["a2"].closed) == ("walls", "north")


def test_a_whole_battle_can_be_played_on_the_board():
    battle, chance = Battle(*MIXED, typed=False, terrain="hills"), Random(1)
    game, played = battle.game, 0
    while game.waiting and (board := battle.question.board) and played < 20:
        able = [piece for piece in board.pieces if piece.choices][: board.most]
        answer = "\n".join(chance.choice(lines(board, piece)) for piece in able)
        game.answer(battle.question.id, answer or battle.question.default)
        played += bool(answer)
    assert played > 8


def test_a_board_survives_saving():
    game = Battle(*MIXED).game
    assert save(load(save(game))) == save(game)
    assert load(save(game)).questions[0].board.pieces[4].written == "Pikemen 1"


def test_no_board_is_drawn_for_questions_that_are_answered_at_once(monkeypatch):
    game = Battle(*MIXED, typed=False).game
    monkeypatch.setattr(boards, "board", lambda *_: pytest.fail("a board was drawn"))
    game.resolve(defaults=True)
    assert not game.waiting
