"""No choice of name spoils another seat's orders, or the game."""

import pytest

from fiefdom import Game, load, save
from tests.crown.table import Table


@pytest.mark.parametrize("name", ["Army", "The Guards", "Troops", "2 Regiments"])
def test_the_words_for_a_group_of_troops_cannot_be_taken(name):
    assert "is taken" in Table(ochita="noble").refusal("ochita", f"raise guard named {name}")


def test_a_kingdom_cannot_take_the_referees_name():
    table = Table(ochita="independent")
    table.edit({"provinces.farland.parcels.ochita": 5})
    assert "is taken" in table.refusal("ochita", "found kingdom Referee in Farland")


def test_a_title_before_a_small_word_still_gives_a_sound_seat():
    table = Table()
    table.play("referee", "add player Lord the Great")
    assert "great" in load(save(table.game)).seats


def test_taking_the_rioters_name_does_not_prevent_a_riot():
    """C-R-12: an overshoot yields the year's 15 ducats and a riot of strength 2."""
    table = Table()
    table.play("heath", 'raise guard named "Rioters of Heartland"\nlevy a war tax', [6])
    assert (table.ducats("heath"), table.strength("2nd-rioters-of-heartland")) == (27, 2)


def test_a_name_spelt_exactly_means_what_the_index_says():
    game = Game.new("crown", seed=1)
    game.play(4)
    names = game.rules.names(game.view("heath"))
    for kind in names.kinds:
        for id, entry in names.entries(kind).items():
            assert names.name_of(kind, id) == entry.name
            assert names.find(kind, entry.name) == names.find(kind, entry.name.upper()) == [id]
