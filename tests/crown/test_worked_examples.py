"""The checklist's worked examples, as games."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from fiefdom import Game, Refusal, report
from fiefdom.core.registry import find_rules
from tests.crown.table import Table, units

TROLLS = Path(__file__).parents[2] / "examples" / "trolls"


def calc(name, **values):
    rules = find_rules("crown")
    typed = {key: str(value) for key, value in values.items()}
    return rules.calculators[name](typed, rules.tables_with({})).figures


def before_the_battle():
    game = Game.new("crown", setup=(TROLLS / "setup.toml").read_bytes())
    for seat in ("ochita", "maren", "corvin", "isolde", "heath"):
        receipt = game.file(seat, (TROLLS / f"{seat}.txt").read_bytes())
        assert (len(receipt.orders), receipt.problems) == (3, [])
    game.resolve()
    return game


def test_1_the_battle_against_the_troll_tribes():
    game = before_the_battle()
    game.answer("powers", "defend", dice=[4, 3])
    game.answer("casualties", "Lord Ochita's Guard", dice=[4])
    told = report(game)
    assert "King Heath: 11 = 4 on d6, typed in, +8 strength, -1 extreme cold" in told
    assert "Polar Ice Trolls: 6 = 3 on d6, typed in, +3 strength" in told
    owners = [unit.owner for unit in game.state.units.values()]
    assert [owners.count(owner) for owner in game.state.players] == [4, 0, 1, 1, 1, 1]
    assert game.state.provinces["troll-valley"].parcels == {"polar-ice-trolls": 6, "heath": 4}


def test_2_the_odds_of_that_battle():
    expected = {"win": Fraction(11, 12), "tie": Fraction(1, 18), "loss": Fraction(1, 36)}
    assert calc("battle", attacker=7, defender=3) == expected
    game, endings = before_the_battle(), []
    for dice in product(range(1, 7), repeat=2):
        trial = Game(game.rules, list(game.history), game.secrets)
        trial.resolve(defaults=True, dice=dice)
        trolls = sum(unit.owner == "polar-ice-trolls" for unit in trial.state.units.values())
        endings.append(
            {(7, 1): "win", (7, 2): "tie", (6, 2): "loss"}[len(trial.state.units) - trolls, trolls]
        )
    assert {ending: Fraction(endings.count(ending), 36) for ending in expected} == expected


def test_3_the_odds_of_a_coup():
    assert calc("coup", pretender=5, king=3) == {"success": Fraction(13, 18)}
    kings = []
    for dice in product(range(1, 7), repeat=2):
        table = Table(units(("Ochita", "Heartland", 5)))
        table.play("ochita", "coup", dice)
        kings.append(table.king())
    assert Fraction(kings.count("ochita"), 36) == Fraction(13, 18)


def test_3_two_against_three_is_no_coup():
    with pytest.raises(Refusal, match="C-COUP-01"):
        calc("coup", pretender=2, king=3)
    table = Table(units(("Ochita", "Heartland", 2)))
    table.play("ochita", "coup")
    assert (table.king(), table.strength("ochita"), table.game.head.rolls) == ("heath", 2, [])


def test_4_a_raid_on_a_poor_owner():
    table = Table(maren="independent")
    table.play("heath", "give 2 ducats, Kingsbury with its land to Maren")
    table.play("heath", "raid Kingsbury", [5])
    assert (table.ducats("heath"), table.ducats("maren")) == (10 + 5, 0)
    table.pass_year()
    assert table.ducats("maren") == 1


def test_the_odds_of_a_venture():
    """At +2, faces 2 to 5 score 4, 5, 6 and 7."""
    sixth = Fraction(1, 6)
    assert calc("venture", modifier=2) == {
        "critical_failure": sixth,
        "failure": 0,
        "minor_success": 0,
        "success": sixth,
        "great_success": sixth,
        "grand_success": 2 * sixth,
        "overshoot": sixth,
    }
