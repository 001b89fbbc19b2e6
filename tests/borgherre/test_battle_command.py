"""Who fights a battle: the steward by a stance, a regent, or a table with miniatures."""

from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest

from fiefdom import report
from fiefdom.core.archive import load, save
from fiefdom.core.document import Picture
from fiefdom.core.wording import ENGLISH
from fiefdom.lab.random_play import answer_at_random
from fiefdom.rules.borgherre.battle.log import BattleRound
from fiefdom.rules.borgherre.battle.outcome import BattleEnded
from tests.borgherre.battlefield import Battle, melee, world
from tests.borgherre.table import Table

MIXED = "knights infantry archers cavalry", "pikemen archers militia cavalry"


def stewards(attackers, defenders, astrid="", bjorn="", **setting):
    return Battle(attackers, defenders, astrid=astrid, bjorn=bjorn, typed=False, **setting)


def is_over(battle):
    return any(isinstance(event, BattleEnded) for event in battle.game.head.events)


def test_standing_orders():
    """B-BAT-04, B-BAT-26."""
    table = Table(world("infantry", "infantry"))
    assert "Only a withdrawal" in table.refusal("astrid", "stance hold at 50%")
    table.play("astrid", "stance withdraw at 25%\ncommand battles")
    policy = table.state.realms["astrid"].policy
    assert (policy.stance, policy.withdraw_at, policy.commands) == (
        "withdraw",
        Fraction(1, 4),
        True,
    )
    assert "25% of the units" in table.told("astrid")
    assert "25%" not in table.told("bjørn")
    table.play("astrid", "leave battles to the steward")
    assert not table.state.realms["astrid"].policy.commands


def test_stewards_ask_nothing_and_everyone_sees_the_battle():
    """B-R-100."""
    battle = stewards(*MIXED)
    assert is_over(battle)
    assert "▲Knights 1" in battle.told()


@pytest.mark.parametrize("seed", range(2))
def test_a_commanders_defaults_are_the_stewards_battle(seed):
    setting = {"terrain": "hills", "river": True, "seed": seed}
    left, commanded = stewards(*MIXED, **setting), Battle(*MIXED, typed=False, **setting)
    while not is_over(commanded):
        assert "hand over" in commanded.question.options
        # In capitals it is no longer the listed option, and has to be read as an order.
        commanded.game.answer(commanded.question.id, commanded.question.default.upper())
    assert (commanded.attacks(), commanded.end) == (left.attacks(), left.end)


def test_a_commander_hands_over_midway():
    battle = Battle("militia", "infantry", bjorn="stance hold", typed=False)
    battle.astrid("deploy", "all to a1")
    battle.astrid("move", "move all to a2; hand over stance press")
    assert is_over(battle)
    assert battle.entries("move")[0] == ("1A", "A1", "a2")
    assert battle.state.realms["astrid"].policy.commands


@pytest.mark.parametrize("seed", range(4))
def test_any_answers_bring_a_battle_to_its_end(seed):
    """B-BAT-30."""
    battle = Battle(*MIXED, terrain="low_mountains", fort=seed % 2, typed=False, seed=seed)
    chance = Random(seed)
    while not is_over(battle):
        answer_at_random(battle.game, battle.question, chance)
    battle.finish()
    assert battle.game.rules.faults(battle.state, battle.game.tables) == []


def test_the_referee_may_change_a_unit_while_a_battle_waits():
    battle = melee("militia", "infantry infantry", meeting="Infantry 1")
    battle.end_round()
    battle.edit({"units.bjørn-2": "", "units.astrid-1.hits": 1})
    battle.astrid("melee", "attack with all against Infantry 1", 1)
    assert battle.attacks() == [("2C", "A1", "D1", 1 - 3, "miss")]
    assert "D2" not in battle.places()


def test_the_steward_charges_and_shoots():
    battle = stewards("knights", "levy", bjorn="stance hold")
    assert battle.attacks()[0][:3] == ("2B", "A1", "D1")
    battle = stewards("infantry infantry", "archers infantry")
    assert battle.attacks()[0][:2] == ("2A", "D1")


def test_the_steward_keeps_to_his_fort():
    battle = stewards("infantry infantry", "infantry militia", fort=3)
    assert [move for move in battle.entries("move") if move[1][0] == "D"] == []


def test_holding_stewards_wait_for_the_stalemate():
    """B-BAT-34."""
    battle = stewards("infantry", "infantry", "stance hold", "stance hold")
    assert (battle.end.winner, battle.attacks()) == (None, [])


def test_a_withdrawing_steward_leaves_nobody_on_the_field():
    """B-BAT-27, B-BAT-28."""
    battle = stewards("elite_infantry " * 4, "levy " * 4, bjorn="stance withdraw at 0%")
    assert (battle.end.ending, battle.end.fallen) == ("flight", ([], []))
    battle = stewards("elite_infantry " * 3, "militia " * 8, bjorn="stance withdraw at 1/8")
    assert (battle.end.ending, battle.end.winner, battle.end.abandoned) == (
        "flight",
        "attacker",
        [],
    )
    assert battle.end.fallen[1]


def test_the_steward_spares_a_spent_unit_that_he_does_not_need():
    battle = stewards("elite_infantry " * 3 + "infantry", "levy", edits={"units.astrid-4.hits": 1})
    assert battle.places()["A4"] == "camp"


def at_the_table():
    return stewards("knights infantry", "archers infantry", referee="miniatures on")


def test_a_result_from_the_table_is_typed_in():
    """B-BAT-30, B-R-46."""
    battle = at_the_table()
    assert "Give one of" in battle.refusal("referee", "result", "hit Knights 1")
    wiped_out = "winner attacker; destroy Knights 1, Astrid's Infantry 2"
    assert "has lost" in battle.refusal("referee", "result", wiped_out)
    battle.say("referee", "result", "winner attacker; hit Knights 1 for 2; destroy Archers 1")
    assert battle.hits() == {"A1": 2, "A2": 0, "D2": 0}
    assert battle.units("bjørn") == [("infantry", "heim")]
    assert "fought at the table, and won by Astrid" in battle.told()


def test_miniatures_can_end_in_a_stalemate_or_be_left_to_the_program():
    battle = at_the_table()
    battle.say("referee", "result", "stalemate; hit Archers 1 for 2")
    assert (battle.end.winner, set(battle.hits())) == (None, {"A1", "A2", "D2"})
    battle = at_the_table()
    assert battle.question.default == "fight it here"
    battle.say("referee", "result", "fight it here")
    assert battle.attacks()
    battle.finish()
    battle.play("referee", "miniatures off")
    assert not battle.state.miniatures


def test_the_pictures_keep_their_shape_and_escape_names():
    name = '<script>&"Ærlige riddere av Østmark'
    battle = stewards(
        "knights " + "levy " * 13, "archers", river=True, edits={"units.astrid-1.name": name}
    )
    first = next(event for event in battle.game.head.events if isinstance(event, BattleRound))
    (picture,) = (block for block in first.blocks() if isinstance(block, Picture))
    grid = [line for line in picture.lines(ENGLISH) if line[0] in "+|#"]
    assert {len(line) for line in grid} == {81}
    assert "▲13 Levy" in "".join(grid)
    assert "#" * 15 in "".join(grid)

    battle = stewards("knights", "archers", edits={"units.astrid-1.name": name})
    page = report(battle.game, format="html")
    assert "<script" not in page
    drawing = ElementTree.fromstring(page[page.index("<svg") : page.index("</svg>") + 6])
    assert name in drawing.itertext()


def test_a_leader_commands_his_allys_units_but_cannot_give_them_away():
    """B-R-76."""
    battle = Battle("militia", "infantry", allies="infantry")
    battle.deploy("all to c1", "Infantry 1 to a3 and Kari's Infantry 1 to c3")
    battle.astrid("move", "move all to c3")
    battle.astrid("melee", "attack with Militia 1 against Kari's Infantry 1", 1)
    assert "fights ▼Kari's Infantry 1" in battle.told()
    offer = "surrender yielding Kari's Infantry 1"
    assert "Choose among Bjørn's Infantry 1." in battle.refusal("bjørn", "flight", offer)


def test_a_battle_survives_saving_at_a_question():
    battle = Battle(*MIXED, allies="levy", terrain="low_mountains", river=True, typed=False)
    battle.until("astrid", "flight")
    opened = load(save(battle.game))
    assert report(opened, "astrid") == report(battle.game, "astrid")
    opened.resolve(defaults=True)
    assert opened.verify() == []
