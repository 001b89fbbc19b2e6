import hashlib
import hmac
from collections import Counter

import pytest

from fiefdom import Game, Refusal, report
from fiefdom.core.dice import Secret, dice


def venturers(seed=1, **posts):
    game = Game.new("crown", seed=seed)
    for seat, post in posts.items():
        game.file(seat, post)
    return game


def rolls(game):
    return {roll.key: roll.faces for roll in game.head.rolls}


def many(goal):
    return "\n".join(f'attempt "{goal} {n}"' for n in range(12))


def test_anybody_can_check_a_revealed_roll_by_the_documented_formula():
    game = venturers(seed=None, heath='attempt "Fly"')
    game.resolve(defaults=True)
    secret = game.secrets[0].value
    assert len(secret) == 64
    assert hashlib.sha256(secret.encode()).hexdigest() in report(game)
    assert secret not in report(game) + report(game, "referee")
    game.reveal()
    assert secret in report(game)
    (roll,) = game.head.rolls
    digest = hmac.new(secret.encode(), f"{roll.key}/0".encode(), "sha256").hexdigest()
    assert roll.faces == (int(digest, 16) % 6 + 1,)


def test_play_goes_on_under_a_new_secret_after_a_reveal():
    game = venturers(heath='attempt "Fly"')
    (revealed,) = game.reveal()
    assert game.reveal() == [revealed]
    game.resolve(defaults=True)
    assert game.head.commitment != revealed.commitment
    assert game.verify() == []


def test_a_seeded_game_says_so():
    assert "from a seed" in report(Game.new("crown", seed="x"))
    assert "from a seed" not in report(Game.new("crown"))


def test_the_faces_are_fair():
    secret = Secret.new("fair")
    seen = Counter(face for n in range(60) for face in secret.faces(str(n), dice("100d6")))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in seen.values())


def test_one_seats_orders_leave_anothers_rolls_alone():
    alone, together = (
        venturers(maren=many("Sing")),
        venturers(heath=many("Fly"), maren=many("Sing")),
    )
    alone.resolve(defaults=True)
    together.resolve(defaults=True)
    assert rolls(alone).items() <= rolls(together).items()


def test_the_same_deed_in_a_later_step_rolls_afresh():
    game, faces = venturers(), []
    for _ in range(2):
        game.file("heath", many("Fly"))
        game.resolve(defaults=True)
        faces.append(list(rolls(game).values()))
    assert faces[0] != faces[1]


def test_after_an_undo_unchanged_orders_keep_their_dice_and_changed_ones_do_not():
    game = venturers(heath=many("Fly"), maren=many("Sing"))
    game.resolve(defaults=True)
    first = [roll.faces for roll in game.head.rolls]
    game.undo()
    game.file("heath", many("Fly").replace("\n", " spending 0\n"))
    game.resolve(defaults=True)
    assert [roll.faces for roll in game.head.rolls] == first
    game.undo()
    game.edit({"treasuries.heath.ducats": 99}, reason="funds")
    game.file("heath", many("Fly").replace("\n", " spending 2\n") + " spending 2")
    game.resolve(defaults=True)
    again = [roll.faces for roll in game.head.rolls]
    assert again[:12] != first[:12]
    assert again[12:] == first[12:]


def test_typed_dice_are_marked_and_when_they_run_out_the_next_is_asked_for():
    game = venturers(
        heath='attempt "A"\nattempt "B"\nattempt "C"', referee="waive calls on modifiers, outcomes"
    )
    game.resolve(dice=[4])
    (question,) = game.questions
    assert (question.form, question.options) == ("dice", (*"123456", "roll"))
    game.answer(question.id, "2")
    game.answer("dice", "roll")
    assert [roll.typed for roll in game.head.rolls] == [True, True, False]
    assert [roll.total for roll in game.head.rolls[:2]] == [4, 2]
    assert game.verify() == []


@pytest.mark.parametrize("defaults", [True, False])
@pytest.mark.parametrize(
    ("faces", "why"), [([7], "cannot show 7"), ([0], "cannot show 0"), ([3, 5], "no roll for .* 5")]
)
def test_an_impossible_or_surplus_face_is_refused(faces, why, defaults):
    game = venturers(heath='attempt "Fly"')
    with pytest.raises(Refusal, match=why):
        game.resolve(dice=faces, defaults=defaults)
    assert len(game.history) == 1


def test_dice_that_an_answer_leaves_unused_are_set_aside_openly():
    game = venturers(heath="move all troops to Northmarch\nattack Northmarch")
    game.resolve(dice=[6, 1, 2])
    game.answer("powers", "stand aside")
    assert "no roll for the typed dice 1,2" in report(game, "referee")


@pytest.mark.parametrize("expression", ["101d6", "d0", "2x6", "", "d6+"])
def test_a_bad_expression_is_refused(expression):
    with pytest.raises(Refusal):
        dice(expression)
