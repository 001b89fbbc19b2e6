from fractions import Fraction

import pytest

from fiefdom import Game, Refusal, report, save
from fiefdom.core import codec
from fiefdom.core.edits import paths


@pytest.fixture
def game():
    return Game.new("crown", seed=1)


def test_values_can_be_set_added_and_removed(game):
    game.edit(
        {
            "treasuries.maren.ducats": "40",
            "players.maren.name": "1066",
            "sites.saltmouth.revenue": "2.4",
            "units.giants": '{"name": "Giants", "owner": "maren", "province": "heartland"}',
            "units.1st-royal-regiment": "",
            "provinces.heartland.modifiers.+": {"cause": "fog", "amount": -1},
        },
        reason="a windfall",
    )
    state = game.state
    assert (state.treasuries["maren"].ducats, state.players["maren"].name) == (40, "1066")
    assert state.sites["saltmouth"].revenue == Fraction(12, 5)
    assert ("giants" in state.units, "1st-royal-regiment" in state.units) == (True, False)
    assert state.provinces["heartland"].modifiers[0].cause == "fog"
    assert "a windfall" in report(game)
    assert "treasuries.maren.ducats was changed from 0 to 40" in report(game, "referee")


def test_every_path_that_is_shown_can_be_edited():
    game = Game.new("crown", seed=1, seats=3, size=2)
    game.play(2)
    before = codec.plain(game.state)
    game.edit(dict(paths(before)), reason="no change")
    assert codec.plain(game.state) == before


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("treasuries.heth.ducats", "1", 'Did you mean "heath"'),
        ("treasuries.heath.ducat", "1", 'Did you mean "ducats"'),
        ("treasuries.heath.ducats", "-1", ">= 0"),
        ("treasuries.heath.ducats", "lots", "Expected `int`"),
        ("treasuries.heath.ducats", "9" * 30, "limit"),
        ("players.maren.rank", "nobel", 'Did you mean "noble"'),
        ("sites.saltmouth.revenue", "1e999999999", "a fraction"),
        ("units.1st-royal-regiment.province", "atlantis", "does not exist"),
        ("players.heath", "", "does not exist"),
        ("kingdoms.aldermark.king", "maren", "must have the rank"),
        ("year.month", "1", "no key"),
    ],
)
def test_a_bad_edit_is_refused_whole(game, path, value, why):
    before = save(game)
    with pytest.raises(Refusal, match=why):
        game.edit({"players.corvin.favour": 3, path: value}, reason="a slip")
    assert save(game) == before


def test_an_edit_needs_a_reason(game):
    with pytest.raises(Refusal, match="reason"):
        game.edit({"year": 3}, reason=" ")


def test_an_edit_of_a_secret_is_told_only_to_those_who_can_see_it(game):
    pact = {"proposer": "maren", "invited": "corvin", "sealed": True}
    game.edit({"alliances.+": pact}, reason="sworn by private message")
    told = {seat for seat in game.seats if "private message" in report(game, seat)}
    assert told == {"maren", "corvin"}
    assert "private message" not in report(game)


def test_an_edit_cannot_take_away_what_a_waiting_battle_needs(game):
    game.file("heath", "move all troops to Northmarch\nattack Northmarch")
    game.resolve()
    with pytest.raises(Refusal, match="still needs"):
        game.edit({"units.1st-royal-regiment": ""}, reason="desertion")
    game.edit({"units.1st-royal-regiment.strength": 5}, reason="veterans")
    game.resolve(defaults=True)
    assert "+7 strength" in report(game)


def test_an_order_that_an_edit_has_orphaned_fails_and_the_step_goes_on(game):
    game.file("heath", "give Saltmouth to Maren\nennoble Maren")
    game.edit({"sites.saltmouth": ""}, reason="the sea took it")
    game.resolve()
    assert "no longer in the game" in " ".join(report(game, "heath").split())
    assert game.state.players["maren"].rank == "noble"


@pytest.mark.parametrize(
    "change",
    [
        {"alliances.+": '{"proposer": "maren", "invited": "maren", "sealed": true}'},
        {"provinces.heartland.modifiers.+": '{"cause": "\\ud800", "amount": 1}'},
    ],
    ids=["an ally of oneself", "half a surrogate pair"],
)
def test_what_would_fail_later_is_refused_now(change):
    with pytest.raises(Refusal):
        Game.new("crown").edit(change, reason="a slip")
