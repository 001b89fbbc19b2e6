"""The rounds of a battle, who takes part, and what the report tells of it.

A bare Regular has Melee +3, Missile +1, Defense 10, Wounds 2, Morale +2 and Command +2. Each
round's dice go Command, attacks, Morale; Avalon's come first.
"""

from random import Random

import pytest

from fiefdom import report
from fiefdom.rules.eden.battle import lineup, sides
from fiefdom.rules.eden.battle.dice import ThrowawayDice
from fiefdom.rules.eden.battle.report import BattleTold
from fiefdom.rules.eden.tidings import BattleFought
from tests.eden.battlefield import GOR, MISSES, Battlefield, axes, spears, unit


def test_worked_example_6():
    """E-UNIT-01, E-SUP-23, E-SUP-24, E-SUP-25, E-SUP-26, E-SUP-29."""
    field = Battlefield(spears(training="elite", armour="light"), axes(armour="light", shield=True))
    battle = field.fight([*MISSES, 9, 12, 10, 16, 7, 8])
    third = battle.rounds[-1]
    assert (third.number, third.command, third.favoured) == (3, {0: 13, 1: 14}, 1)
    assert field.tolls(3) == [2, 1]
    assert field.tolls(3, "broken") == [0, 1]
    elite = field.unit("avalon", "Spears 1")
    assert (elite.hex, elite.wounds, battle.holders) == ("0606", 2, ["Avalon"])
    assert "3: 9 12 / 10 16 / 7 8" in field.told("avalon")


@pytest.mark.parametrize(
    ("design", "foe", "die", "wounds"),
    [
        ({}, {}, 6, 0),
        ({}, {}, 7, 1),
        ({}, {}, 14, 1),
        ({}, {}, 15, 2),
        ({"creature": "monster"}, {}, 1, 0),
        (
            {"training": "irregular", "subtype": "penal"},
            {"type": "aerial", "armour": "heavy"},
            20,
            1,
        ),
        ({"type": "cavalry"}, {}, 3, 1),  # +5, and +2 for the charge
        ({"type": "cavalry"}, {}, 2, 0),
        ({}, {"type": "aerial"}, 13, 0),  # Defense 12, and -5 from the ground
        ({}, {"type": "aerial"}, 14, 1),
        ({}, {"shield": True, "feats": ["shield_wall"]}, 9, 0),
        ({}, {"shield": True, "feats": ["shield_wall"]}, 10, 1),
        ({"subtype": "slayer", "prey": "orc"}, {"race": "orc"}, 5, 1),
        ({"subtype": "slayer", "prey": "orc"}, {"race": "elf"}, 6, 0),
        ({"subtype": "slayer", "prey": "creatures"}, {"creature": "beasts"}, 6, 1),
        ({"subtype": "crusading"}, {"training": "irregular", "undead": True}, 5, 1),
        ({"subtype": "crusading"}, {}, 6, 0),
    ],
)
def test_a_blow_in_melee(design, foe, die, wounds):
    """E-SUP-25, E-SUP-28, E-UNIT-21, E-UNIT-31, E-R-31, E-R-47. Brule has the command."""
    field = Battlefield(spears(**design), axes(**foe))
    field.fight([1, 20, die, 1])
    assert field.tolls(2) == [0, wounds]


@pytest.mark.parametrize(("own", "wounds"), [("good", 1), ("evil", 0), ("neutral", 0)])
def test_crusaders_smite_the_opposed_alignment(own, wounds):
    """E-UNIT-21, E-R-31: 5 + 3 + 2 reaches 10."""
    realms = {"Avalon": {"alignment": own}, "Brule": {"alignment": "evil"}}
    field = Battlefield(spears(subtype="crusading"), axes(), realms=realms)
    field.fight([1, 20, 5, 1])
    assert field.tolls(2) == [0, wounds]


@pytest.mark.parametrize(
    ("design", "foe", "least"),
    [
        ({"bows": True}, {}, 9),
        ({"bows": True, "subtype": "archers"}, {}, 7),
        ({"bows": True, "subtype": "archers"}, {"type": "cavalry"}, 5),
        ({"subtype": "artillery"}, {}, 5),
        ({"bows": True, "type": "aerial"}, {}, 5),
        ({"bows": True}, {"shield": True, "feats": ["shield_wall"]}, 14),
    ],
)
def test_round_one_is_for_those_who_can_shoot(design, foe, least):
    """E-UNIT-13, E-UNIT-17, E-UNIT-18, E-UNIT-31, E-SUP-24, E-SUP-25, E-R-47."""
    for die, wounds in ((least - 1, 0), (least, 1)):
        field = Battlefield(spears(**design), axes(**foe))
        assert field.fight([1, 20, die]).dice[1][1] == [die]
        assert field.tolls(1) == [0, wounds]


def test_only_two_can_melee_one_target_and_the_rest_shoot():
    """E-SUP-24."""
    assert len(Battlefield(spears(count=5), axes()).fight().dice[2][1]) == 2 + 1
    armed = Battlefield(spears(count=5, bows=True), axes())
    assert len(armed.fight([10, 10, 1, 1, 1, 1, 1]).dice[2][1]) == 5 + 1


def test_a_mount_attacks_too():
    """E-UNIT-29: the rider misses, and the mount's 8 + 2 reaches 10."""
    field = Battlefield(spears(type="cavalry", feats=["mount_attack"]), axes())
    field.fight([1, 20, 1, 8, 1])
    assert field.tolls(2) == [0, 1]


@pytest.mark.parametrize(
    ("design", "foe", "least"),
    [
        ({}, {}, 9),
        ({}, {"creature": "monster"}, 11),
        ({"feats": ["brave"]}, {"creature": "monster"}, 7),
        ({"feats": ["brave"]}, {}, 9),
    ],
)
def test_the_wounded_check_morale(design, foe, least):
    """E-SUP-26, E-UNIT-28: DC 11, at -2 before a foe that causes fear, and +4 if Brave."""
    for die, broken in ((least - 1, 1), (least, 0)):
        field = Battlefield(spears(**design), axes(**foe))
        field.fight([20, 1, 1, 7, die])
        assert field.tolls(2, "broken") == [broken, 0]


def test_undead_never_check_morale():
    """E-SUP-19."""
    field = Battlefield(spears(training="irregular", undead=True), axes())
    assert field.fight([20, 1, 1, 7]).dice[2] == [[20, 1], [1, 7]]


@pytest.mark.parametrize(("subtype", "panic"), [("scout", [7]), ("penal", [])])
def test_a_unit_that_breaks_shakes_a_comrade_unless_it_is_penal(subtype, panic):
    """E-SUP-26, E-UNIT-24."""
    field = Battlefield(spears(count=3, training="irregular", subtype=subtype), axes())
    field.fight([20, 1, 1, 1, 7, 2, *panic])
    assert field.tolls(2, "broken") == [1 + len(panic), 0]


def test_medics_sit_out_a_round_to_heal_each_patient_once():
    """E-UNIT-20, E-SUP-28: a quarter of 5 Wounds, rounded up."""
    knights = unit("Avalon", "Knights", training="elite", type="cavalry", wounds=3)
    field = Battlefield(knights, spears(subtype="combat_medics"), axes(training="elite"))
    battle = field.fight([10, 10, 1, 1, 1])
    assert field.tolls(1, "healed") == [2, 0]
    assert field.tolls(2, "healed") == [0, 0]
    assert battle.dice[2] == [[10, 10], [1, 1, 1]]


def test_after_twelve_rounds_the_defenders_hold_the_hex():
    """E-SUP-29, E-SUP-23."""
    battle = Battlefield(spears(), axes(), centre=GOR).fight(MISSES * 11)
    assert (battle.rounds[-1].number, battle.defenders, battle.holders) == (12, *[["Brule"]] * 2)


def test_after_twelve_rounds_with_no_defender_all_withdraw():
    """E-SUP-29."""
    field = Battlefield(spears(), axes())
    assert field.fight(MISSES * 11).holders == []
    assert "0606" not in {unit.hex for unit in field.state.units.values()}


def test_a_standing_order_withdraws_at_a_share_of_losses():
    """E-SUP-29: one of two is killed in round 2."""
    field = Battlefield(spears(count=2), axes())
    field.play("avalon", "withdraw at half losses", [20, 1, 1, 1, 20])
    assert (field.battle.ending, field.battle.holders) == ("withdrawal", ["Brule"])
    field.play("avalon", "never retreat")
    assert field.state.courts["avalon"].doctrine.withdraws_at is None


def test_those_who_were_there_first_defend():
    """E-SUP-23, E-R-17, E-MAR-08: the realms are at peace."""
    field = Battlefield(spears(), axes(hex="0607"))
    field.play("brule", "move Axes 1 to 0606")
    assert (field.battle.sides, field.battle.defenders) == ([["Brule"], ["Avalon"]], ["Avalon"])


@pytest.mark.parametrize(
    ("allies", "expected"),
    [
        ({}, [["Avalon"], ["Brule"], ["Corin"]]),
        ({"Avalon": {"allies": ["Corin"]}}, [["Avalon", "Corin"], ["Brule"]]),
        ({"Corin": {"allies": ["Avalon", "Brule"]}}, [["Avalon"], ["Brule"]]),
    ],
)
def test_three_realms_fight_one_battle(allies, expected):
    """E-SUP-32, E-R-17."""
    field = Battlefield(spears(), axes(), unit("Corin", "Bows"), realms=allies)
    assert field.fight().sides == expected


@pytest.mark.parametrize(
    ("option", "avoiding", "fought"),
    [
        (True, ["avalon", "brule"], False),
        (True, ["avalon"], True),
        (False, ["avalon", "brule"], True),
    ],
)
def test_battle_is_avoided_if_all_sides_wish(option, avoiding, fought):
    """E-R-17."""
    field = Battlefield(spears(), axes(), avoid_battles=option)
    field.edit({f"courts.{realm}.standing.avoids_battle": True for realm in avoiding})
    field.step()
    assert bool(field.events(BattleTold)) == fought


def test_a_beaten_threat_is_gone_and_nobody_else_hears_of_it():
    """E-SUP-15, E-R-59: the Beasts break, alive."""
    field = Battlefield(spears(), unit("wild", "Beasts", creature="beasts"))
    assert field.fight([1, 20, 8, 1, 2]).defenders == ["the Wild"]
    assert field.state.troops.of("wild") == []
    assert (field.events(BattleFought), field.state.battlefields) == ([], [])
    assert "0606" not in field.told("corin").partition("Week 1")[2]


def test_everybody_hears_of_a_battle_but_only_witnesses_learn_the_forces():
    """E-R-59, E-R-61."""
    field = Battlefield(spears(), axes())
    field.fight([1, 20, 20, 1])
    assert "A skirmish at 0606: victory for Avalon over Brule" in field.told("corin")
    assert "Spears" not in field.told("corin")
    assert field.state.battlefields == ["0606"]


def test_a_hidden_scout_takes_no_part_and_changes_nothing():
    """E-SUP-23, E-R-59."""
    forces = spears(count=3), axes(count=3)
    plain = Battlefield(*forces, centre=GOR)
    watched = Battlefield(*forces, unit("Corin", "Eyes", subtype="scout"), centre=GOR)
    watched.edit({"units.corin-eyes-1.hidden": True})
    assert plain.fight().seen_by("avalon") == watched.fight().seen_by("avalon")


def test_a_great_battle_is_told_briefly():
    """E-UNIT-01: more dice than one roll may hold."""
    field = Battlefield(spears(count=100), axes(count=100))
    field.edit({"reviews": []})
    assert len(field.fight().dice[2][1]) == 200
    told = report(field.game, "avalon").partition("A great battle")[2].partition("averaging")[0]
    assert 10 < len(told.splitlines()) < 55


def test_a_lineup_can_be_fought_again_and_again_with_throwaway_dice():
    """E-SUP-23: three to one."""
    field = Battlefield(spears(count=6), axes(count=2))
    state, tables = field.state, field.game.tables
    drawn = lineup.draw_up(
        state, tables, sides.in_the_field(state, "0606", state.troops.at("0606"), {})
    )
    dice = ThrowawayDice(Random(1))
    assert sum(drawn.fight(tables, dice).holders == ["avalon"] for _ in range(100)) > 90
    assert not any(each.wounds for each in state.units.values())
