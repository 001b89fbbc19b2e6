import pytest

from fiefdom import Refusal
from tests.crown.table import Table

FEAT = 'attempt "Tame the river"'


def outcome(face, modifier=0, house=""):
    table = Table(house=house)
    table.begin("ochita", FEAT, dice=[face])
    table.game.answer("modifiers", str(modifier))
    return table.told().split("For Ochita it is ")[1].split(".")[0]


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        (1, "a critical failure"),
        (2, "a failure"),
        (3, "a minor success"),
        (4, "a success"),
        (5, "a great success"),
        (6, "an overshoot"),
    ],
)
def test_one_die_decides_a_venture(face, expected):
    """C-ROLL-01"""
    assert outcome(face) == expected


@pytest.mark.parametrize(
    ("face", "modifier", "expected"),
    [
        (2, -1, "a failure"),
        (3, -5, "a failure"),
        (5, 1, "a grand success"),
        (4, 4, "a grand success"),
        (2, 1, "a minor success"),
        (5, -1, "a success"),
    ],
)
def test_a_modifier_makes_no_critical_failure_or_overshoot(face, modifier, expected):
    """C-ROLL-02"""
    assert outcome(face, modifier) == expected


def test_natural_rolls_stand_unless_the_table_says_otherwise():
    """C-R-01"""
    assert (outcome(1, 2), outcome(6, -2)) == ("a critical failure", "an overshoot")
    off = "ventures.naturals_stand = false"
    assert (outcome(1, 2, off), outcome(6, -2, off)) == ("a minor success", "a success")
    assert (outcome(1, 0, off), outcome(6, 0, off)) == ("a critical failure", "an overshoot")


def test_two_ducats_buy_each_plus_one():
    """C-ROLL-03, C-R-02: a 2 with +2 is a success, and 4 of 12 ducats are gone."""
    table = Table()
    table.play("heath", f"{FEAT} spending 4", dice=[2])
    assert "For Heath it is a success" in table.told()
    assert "Roll: 4 = 2 on d6, typed in, +2 for ducats spent" in table.told()
    assert table.ducats("heath") == 8


def test_the_ducats_are_spent_whatever_the_roll():
    """C-R-02"""
    table = Table()
    table.play("heath", f"{FEAT} spending 2", dice=[1])
    assert table.ducats("heath") == 10


@pytest.mark.parametrize("ducats", [3, 6])
def test_spending_that_buys_nothing_is_refused(ducats):
    assert "C-R-02" in Table().refusal("heath", f"{FEAT} spending {ducats}")


def test_a_table_can_reprice_the_bonus():
    """C-R-02: at 1 ducat each, 3 ducats lift a 2 to a 5."""
    table = Table(house="[ventures]\nducats_per_bonus = 1\nmost_bonus = 3")
    table.play("heath", f"{FEAT} spending 3", dice=[2])
    assert "a great success" in table.told()


def test_the_referee_sets_a_modifier_then_narrates_and_gives_effects():
    """C-R-03"""
    table = Table()
    table.begin("ochita", FEAT, dice=[3])
    assert table.asked() == {"referee": "0"}
    table.game.answer("modifiers", "+1")
    assert table.asked() == {"referee": "no effects"}
    table.game.answer(
        "outcomes", "narrate The banks hold; the mills turn.; award 2 parcels in Heartland"
    )
    assert table.parcels("ochita") == 2
    assert "The banks hold; the mills turn." in table.told()


def test_by_default_nothing_comes_of_a_venture():
    """C-R-03"""
    table = Table()
    table.play("ochita", FEAT, dice=[5])
    assert (table.ducats("ochita"), table.parcels("ochita"), table.strength("ochita")) == (0, 0, 0)


def test_an_answer_with_one_bad_effect_changes_nothing():
    table = Table()
    table.begin("ochita", FEAT, dice=[5])
    table.game.answer("modifiers", "0")
    with pytest.raises(Refusal, match="only 0 parcels"):
        table.game.answer("outcomes", "award 5 ducats; deduct 1 parcel in Farland")
    assert (table.game.waiting, table.ducats("ochita")) == (True, 0)


def test_a_later_effect_can_name_what_an_earlier_one_made():
    table = Table()
    table.begin("ochita", FEAT, dice=[6])
    table.game.answer("modifiers", "0")
    table.game.answer(
        "outcomes",
        'add power "River Spirits" in Heartland\n'
        'award force "Undine" strength 2 to the River Spirits',
    )
    assert table.strength("river-spirits") == 2


def test_a_kings_venture_can_bring_a_special_force_with_its_own_upkeep():
    """C-ARMY-07, C-ARMY-08: 12 + 15 tax - 3 for the Royal Army - 2 for the knights."""
    table = Table()
    table.begin("heath", 'attempt "Train griffin knights"', dice=[5])
    table.game.answer("modifiers", "0")
    table.game.answer("outcomes", 'award force "Griffin Knights" strength 3 upkeep 2')
    assert table.strength("heath") == 6
    table.pass_year()
    assert table.ducats("heath") == 22


def test_a_subjects_venture_cannot_but_an_event_can():
    """C-ARMY-07"""
    table = Table(ochita="noble")
    table.begin("ochita", FEAT, dice=[5])
    table.game.answer("modifiers", "0")
    with pytest.raises(Refusal, match="C-ARMY-07"):
        table.game.answer("outcomes", 'award force "Healers" strength 2')
    table.finish()
    table.play("referee", 'award force "Healers" strength 2 to Ochita')
    assert table.strength("ochita") == 2


def test_a_secret_venture_is_told_only_to_its_maker():
    """C-R-30"""
    table = Table()
    table.begin("ochita", 'secretly attempt "Poison the wells"', dice=[4])
    assert "Poison" not in table.told("heath")
    table.game.answer("modifiers", "0")
    table.game.answer("outcomes", 'narrate "Nobody saw you."')
    for words in ("Poison the wells", "Nobody saw you."):
        assert words in table.told("ochita")
        assert words in table.told("referee")
        assert words not in table.told("heath") + table.told()


def test_the_referee_can_waive_his_calls():
    table = Table()
    table.post("ochita", FEAT)
    table.begin("referee", "waive calls on modifiers and outcomes")
    assert not table.game.waiting
    table.post("ochita", FEAT)
    table.begin("referee", "resume calls")
    assert table.game.waiting
