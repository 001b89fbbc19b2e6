"""The rounds of a land battle, die by die, from plain scores (E-SUP-23 to E-SUP-29, E-SUP-32)."""

from fractions import Fraction

import pytest
from msgspec import structs

from fiefdom.rules.eden.battle import engine
from fiefdom.rules.eden.battle.forces import Contingent, Scores, Side
from tests.eden.seaboard import seaboard

ORC = frozenset(["orc"])
PLAIN = Scores(melee=0, missile=None, defense=10, wounds=4, morale=0, command=0)


class Dice:
    """Lots leave the order as it is. Unless given, Command ties, attacks miss and Morale holds."""

    def __init__(self, given):
        self.given = given

    def d20s(self, count, round, purpose):
        usual = 1 if purpose == "attacks" else 20
        return [*self.given.get(f"{purpose}{round}", []), *[usual] * count][:count]

    def shuffled(self, items):
        return list(items)


def unit(left=None, **scores):
    made = structs.replace(PLAIN, **scores)
    return made, made.wounds if left is None else left


def fight(*armies, rounds=2, withdraws_at=None, claims=(0, 1, 0), **dice):
    """Each army is everybody's foe, and the second defends."""
    sides = [
        Side(
            [Contingent("abc"[at], units, None if at else withdraws_at)],
            [foe for foe in range(len(armies)) if foe != at],
            claims[at],
        )
        for at, units in enumerate(armies)
    ]
    rules = structs.replace(seaboard().game.tables.battle, rounds=rounds)
    return engine.fight(sides, rules, Dice(dice))


def left(outcome):
    return [fighter.left for fighter in outcome.fighters]


@pytest.mark.parametrize(
    ("ours", "theirs", "round", "needed"),
    [
        ({"melee": 3}, {}, 2, 7),
        ({"charge": 2}, {}, 2, 8),
        ({"charge": 2}, {}, 3, 10),
        ({"command": 1}, {}, 2, 9),
        ({}, {"command": 1}, 2, 10),
        ({}, {"flies": True}, 2, 15),
        ({"flies": True}, {"flies": True}, 2, 10),
        ({}, {"melee_guard": 2, "missile_guard": 4}, 2, 12),
        ({"missile": 1}, {"melee_guard": 2, "missile_guard": 4}, 2, 13),
        ({"missile": 0}, {"melee_guard": 2, "missile_guard": 4}, 2, 12),
        ({"missile": 1, "melee": 5}, {}, 1, 9),
        ({"missile": 1, "against_riders": 2}, {"rides": True}, 1, 7),
        ({"missile": 1, "against_riders": 2}, {}, 1, 9),
        ({"prey": ORC, "against_prey": 2}, {"marks": ORC}, 2, 8),
        ({"prey": ORC, "against_prey": 2}, {"marks": frozenset(["elf"])}, 2, 10),
        ({"is_engineer": True}, {"walls": 3}, 2, 9),
        ({"is_engineer": True}, {}, 2, 10),
    ],
)
def test_the_least_face_that_wounds(ours, theirs, round, needed):
    """E-SUP-24, E-SUP-25, E-SUP-28, E-SUP-34, E-UNIT-17, E-UNIT-31"""
    for face, wounds in ((needed - 1, 0), (needed, 1)):
        dice = {f"attacks{round}": [face]}
        assert left(fight([unit(**ours)], [unit(**theirs)], rounds=3, **dice)) == [4, 4 - wounds]


def test_only_two_can_melee_one_and_the_rest_shoot():
    """E-SUP-24"""
    outcome = fight(
        [unit(), unit(), unit(), unit(missile=-1)], [unit(wounds=9)], attacks2=[10, 10, 11]
    )
    assert left(outcome)[-1] == 9 - 3
    assert left(fight([unit()] * 4, [unit()] * 2, attacks2=[10, 10, 10]))[-2:] == [2, 3]


def test_a_medic_heals_a_quarter_of_the_worst_hurt_once_and_not_himself():
    """E-SUP-28"""
    army = [unit(1, is_medic=True), unit(3), unit(2, wounds=5), unit()]
    assert left(fight(army, [unit()], rounds=1)) == [1, 3, 4, 4, 4]
    outcome = fight(army, [unit()], rounds=4, attacks3=[10])
    assert left(outcome) == [1, 4, 4, 4, 3]
    assert [round.tolls[0].healed for round in outcome.rounds] == [2, 1, 0, 0]


@pytest.mark.parametrize(
    ("scores", "foe", "holds_on"),
    [
        ({}, {}, 11),
        ({"morale": 3, "against_magic": 4}, {}, 8),
        ({}, {"causes_fear": True}, 13),
        ({"against_fear": 4}, {"causes_fear": True}, 9),
        ({"against_fear": 4, "causes_fear": True}, {}, 11),
    ],
)
def test_the_least_face_that_holds_a_unit_at_half_its_wounds(scores, foe, holds_on):
    """E-SUP-26"""
    for face, breaks in ((holds_on - 1, True), (holds_on, False)):
        outcome = fight([unit(**foe)], [unit(3, **scores)], attacks2=[10], morale2=[face])
        assert outcome.fighters[1].is_broken is breaks
        assert (outcome.holders, outcome.is_out_of_time) == (["a" if breaks else "b"], not breaks)


def test_spare_wounds_go_first_and_count_toward_the_half():
    """E-SUP-28"""
    outcome = fight([unit()], [unit(spare_wounds=2)], attacks2=[18], morale2=[2])
    assert (left(outcome), outcome.holders) == ([4, 4], ["b"])
    outcome = fight(
        [unit()], [unit(spare_wounds=2)], rounds=3, attacks2=[18], attacks3=[10], morale3=[2]
    )
    assert (left(outcome), outcome.holders) == ([4, 3], ["a"])


@pytest.mark.parametrize(
    ("is_penal", "face", "broken"), [(False, 7, 2), (False, 8, 1), (True, 7, 1)]
)
def test_one_comrade_checks_for_each_unit_that_breaks(is_penal, face, broken):
    """E-SUP-26, E-UNIT-24"""
    army = [unit(3, is_penal=is_penal), unit(), unit()]
    outcome = fight([unit()], army, attacks2=[10], morale2=[2], panic2=[face, face])
    toll = outcome.rounds[-1].tolls[1]
    assert (toll.wounds, toll.broken, toll.steady) == (1, broken, 3 - broken)


def test_thorns_strike_before_the_first_round_and_count_as_magic():
    """E-SUP-22, E-UNIT-29"""
    army = [unit(3, thorns=4, against_magic=4)]
    outcome = fight(army, [unit()], attacks0=[6], morale0=[7])
    assert (left(outcome), outcome.fighters[0].is_broken) == ([2, 4], False)
    assert [(each.number, each.has_news) for each in outcome.rounds] == [
        (0, True),
        (1, False),
        (2, True),
    ]


@pytest.mark.parametrize(("share", "rounds", "withdrawn"), [("1/4", 2, 3), ("1/3", 4, 0)])
def test_a_side_withdraws_from_round_two_once_its_share_is_lost(share, rounds, withdrawn):
    """E-SUP-29: one of four is shot dead in round 1."""
    army, archer = [unit(1), unit(), unit(), unit()], [unit(missile=0)]
    outcome = fight(army, archer, rounds=4, withdraws_at=Fraction(share), attacks1=[18])
    first, last = outcome.rounds[0].tolls[0], outcome.rounds[-1].tolls[0]
    assert (first.wounds, first.killed) == (1, 1)
    assert (len(outcome.rounds), last.withdrawn, last.steady) == (rounds, withdrawn, 3 - withdrawn)


def test_nobody_withdraws_from_a_field_that_is_won():
    """E-SUP-29"""
    dice = {"attacks2": [10, 1, 10]}
    assert fight([unit(1), unit()], [unit(1)], withdraws_at=Fraction(1, 2), **dice).holders == ["a"]


def test_two_sides_fight_on_when_the_third_has_fallen():
    """E-SUP-32, E-SUP-29"""
    outcome = fight([unit()], [unit(1)], [unit()], rounds=3, attacks2=[10], attacks3=[10])
    assert (left(outcome), outcome.holders) == ([4, 0, 3], [])
