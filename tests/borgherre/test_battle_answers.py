"""Answers as people write them, and blessed units in a real battle."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.rules.borgherre.battle.log import BattleRound
from tests.borgherre.battlefield import Battle, melee
from tests.borgherre.table import Table
from tests.borgherre.test_battle_odds import attack

TWO_REALMS = """
    regents = [
        {name = "Astrid", gb = 20, rp = 9, rituals = ["bless_army"]},
        {name = "Bjørn"},
    ]
    provinces = [
        {name = "Nordmark", level = 5, ruler = "Astrid", source = 3, borders = ["Utvik"]},
        {name = "Utvik", level = 5, ruler = "Bjørn"},
    ]
    units = [
        {kind = "infantry", owner = "Astrid", province = "Nordmark"},
        {kind = "knights", owner = "Astrid", province = "Nordmark", count = 2},
        {kind = "infantry", owner = "Bjørn", province = "Utvik"},
    ]
"""


def knights_invade(table):
    """Infantry 1 stays at home. Bjørn's steward holds his ground, in the area returned."""
    table.post("bjørn", "stance hold\nalways take defaults on moves")
    table.post("astrid", "command battles\ndeclare war on Bjørn")
    table.post("astrid", "march Knights 2 and Knights 3 to Utvik")
    table.game.resolve(dice=[])
    *_, infantry = rounds(table)[-1].pieces
    return "abcde"[infantry.area % 5]


def rounds(table):
    return [event for event in table.game.head.events if isinstance(event, BattleRound)]


def answer(table, *texts):
    for text in texts:
        table.game.answer(table.game.questions[0].id, text)


@pytest.mark.parametrize(("months_waited", "value"), [(0, 7), (1, 6)])
def test_a_blessing_adds_one_in_next_months_battle_and_no_later(months_waited, value):
    """B-RIT-18, B-R-46, B-R-82: a check of 17 blesses one of the knights, who charge at 6."""
    table = Table(TWO_REALMS, phase=5)
    table.play("astrid", "cast bless army on Knights 2 and Knights 3 check 17")
    for _ in range(months_waited):
        table.step()
    column = knights_invade(table)
    answer(table, f"deploy all to {column}1", f"move all to {column}3")
    answer(table, "charge with all against Bjørn's Infantry 1", "9", "9")
    charges = [e for event in rounds(table) for e in event.entries if e.act == "charge"]
    assert [(e.attack, e.defence) for e in charges] == [(value, 3), (6, 3)]


def test_an_enemy_is_named_bare_though_its_namesake_stayed_at_home():
    """B-BAT-12."""
    table = Table(TWO_REALMS, phase=5)
    column = knights_invade(table)
    with pytest.raises(Refusal, match="Astrid's Infantry 1 cannot be chosen"):
        answer(table, "deploy Infantry 1 to c1")
    answer(table, f"deploy all to {column}1", f"move all to {column}3")
    answer(table, "charge with Knights 2 against Infantry 1", "9")
    assert table.units("bjørn") == []


@pytest.mark.parametrize(
    "text", ["all to c3 and Archers 2 to camp", "Archers 2 to camp and the rest to c3"]
)
def test_all_leaves_out_the_units_named(text):
    """B-BAT-02."""
    battle = Battle("infantry", "infantry archers")
    battle.bjorn("deploy", text)
    assert battle.places() == {"A1": "camp", "D1": "c3", "D2": "camp"}


def test_the_target_may_come_first():
    """B-BAT-12, B-BAT-20: charge 6 against defence 3, where a 1 misses."""
    battle = melee("knights knights", "infantry")
    battle.astrid("charge", "charge Infantry 1 with Knights 1 and Knights 2", 1, 1)
    battle.end_round()
    assert battle.attacks() == [("2B", "A1", "D1", 3, "miss"), ("2B", "A2", "D1", 3, "miss")]


@pytest.mark.parametrize("ground", [{"fort": -2}, {"fort": 4, "feature": "hill"}])
def test_the_calculator_refuses_impossible_ground(ground):
    """B-R-60."""
    with pytest.raises(Refusal):
        attack("infantry", "levy", **ground)
