"""The two fights that other chapters start: on deck, and against magic."""

import pytest

from fiefdom.core.dice import Secret
from fiefdom.core.step import Step
from fiefdom.core.text import say
from fiefdom.rules.eden.battle import boarding, hazards
from fiefdom.rules.eden.rules import RULES
from tests.eden.battlefield import GOR, Battlefield, axes, spears


def season_of(field, dice=()):
    season = Step(RULES, field.state, field.game.tables, secret=Secret.new("1"))
    season.state.week = 1
    if dice:
        season.typed.add(tuple(dice))
    return season


def board(*units, dice=(), halved=(False, False)):
    season = season_of(Battlefield(*units), dice)
    crews = season.state.troops.of("avalon"), season.state.troops.of("brule")
    return boarding.board(season, "0606", *crews, halved=halved), season


def test_boarding_is_melee_from_the_first_round():
    """E-SUP-37, E-NAV-14: 15 + 3 is Defense + 8, whatever the bows."""
    winner, season = board(spears(bows=True), axes(), dice=[1, 20, 15, 1, 6])
    assert (winner, list(season.state.units)) == ("avalon", ["avalon-spears-1"])


def test_a_transport_fields_half_its_units():
    """E-SUP-37, E-NAV-14: three of five, against all four."""
    _, season = board(spears(count=4), axes(count=5), halved=(False, True))
    assert len(season.events[0].dice[1][1]) == 4 + 3


def test_a_draw_has_no_winner_and_an_empty_ship_no_fight():
    """E-SUP-37."""
    assert board(spears(), axes(), dice=[10, 10, 1, 1] * 12)[0] is None
    assert board(spears())[0] == "avalon"


@pytest.mark.parametrize(("divine", "dice", "wounds"), [(True, [3], 0), (False, [3, 20], 1)])
def test_crusaders_resist_divine_attacks(divine, dice, wounds):
    """E-SUP-20, E-UNIT-21: 3 + 10 reaches Defense 10, but not 14."""
    season = season_of(Battlefield(spears(subtype="crusading")), dice)
    (crusaders,) = season.state.troops.of("avalon")
    hazards.strike(season, [crusaders], 10, say("Wrath"), "E-SPELL-20", divine=divine)
    assert crusaders.wounds == wounds


def test_only_its_owner_hears_of_an_attack_on_a_hidden_unit():
    """E-SUP-20, E-R-59."""
    season = season_of(Battlefield(spears(subtype="scout"), centre=GOR))
    (scouts,) = season.state.troops.of("avalon")
    scouts.hidden = True
    hazards.strike(season, [scouts], 4, say("Thorns"), "E-SPELL-25")
    assert [event.audience for event in season.events] == [("avalon",)]
