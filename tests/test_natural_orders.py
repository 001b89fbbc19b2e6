"""Lines as new players typed them: each is understood, or is told what to write instead."""

from functools import cache

import pytest

from fiefdom import Game
from fiefdom.core.wording import ENGLISH

SEATS = {"crown": "heath", "borgherre": "torvald", "eden": "gorgoth"}


@cache
def sample(rules):
    return Game.new(rules, seed=1)


def check(rules, post):
    return sample(rules).check(SEATS[rules], post)


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        ("crown", "Demand 25% tribute from all vassals", "demand 25% from all"),
        ("crown", "Demand half in taxes from Maren", "demand 50% from Maren"),
        ("crown", "Hire two regiments", "recruit 2 regiments"),
        ("crown", "Levy an extra tax", "levy extraordinary tax"),
        ("crown", "Move my army to Northmarch\nConquer Northmarch", "attack Northmarch"),
        ("crown", "Ally Maren", "ally with Maren"),
        ("borgherre", "Set taxes to moderate in all provinces", "tax all moderate"),
        ("borgherre", "Set tax to light in Ravnås", "tax Ravnås light"),
        ("borgherre", "Tax Ravnås at light", "tax Ravnås light"),
        ("borgherre", "Muster 2 units of infantry in Jernvoll", "muster 2 Infantry in Jernvoll"),
        ("borgherre", "March my army to Brufoss", "march all to Brufoss"),
        ("borgherre", "March the whole army to Brufoss", "march all to Brufoss"),
        ("borgherre", "Rule my law holding in Ravnås, spending 3 RP", "rule law in Ravnås +3 rp"),
        ("borgherre", "Raise the law in Ravnås", "rule law in Ravnås"),
        ("eden", "Offer Varkhand a trade treaty", "offer trade treaty to Varkhand"),
        ("eden", "Offer Varkhand an alliance", "offer alliance to Varkhand"),
        ("eden", "Send Varkhand 500 gold", "give 500 rp to Varkhand"),
        ("eden", "Attempt to hold a tourney", 'attempt "hold a tourney"'),
    ],
)
def test_a_natural_phrasing_is_understood(rules, typed, meant):
    assert check(rules, typed).orders[-1:] == [meant]


@pytest.mark.parametrize(
    ("rules", "typed", "advice"),
    [
        (
            "crown",
            "Recruit a regiment (only if he pays)",
            "Put “(only if he pays)” on a line of its own, and write: recruit 1 regiment",
        ),
        ("crown", "Ennoble Maren - she has earned it", "and write: ennoble Maren"),
        ("crown", "Move my army to Northmarch and attack it", "Put “attack it” on a line"),
        ("crown", "Ennoble Maren and Corvn", 'Did you mean "Corvin"?'),
        ("crown", "Recruit 1x regiment", "For example: recruit 2 regiments in Heartland"),
        ("borgherre", "Spy on Eystein", "For example: spy on troops in"),
        ("eden", "Scout 1404", "For example: scout 0709 with Scouts 1"),
        ("eden", "Move Scouts 1 to 1404 // 1 week", "and write: move Scouts 1 to 1404"),
        ("eden", "Build a village at 1506", "build thorpe at"),
        ("eden", "Muster 3 dragons", "Choose from: Infantry"),
    ],
)
def test_a_line_that_is_refused_is_told_what_to_write(rules, typed, advice):
    receipt = check(rules, typed)
    (problem,) = receipt.problems
    assert receipt.orders == []
    assert advice in ENGLISH(problem.message)


def test_a_march_through_another_enemys_land_names_what_closes_the_way():
    """B-R-110."""
    game = Game.new("borgherre", seed=1)
    game.file("torvald", "declare war on Eystein")
    game.resolve_turn(defaults=True)
    receipt = game.check("torvald", "declare war on Sølve\nmarch all to Sølvhavn")
    (warning,) = receipt.warnings
    assert "land held by an enemy who has no war moves" in ENGLISH(warning.message)
