"""Assaults and sallies. Brule's Axes are Fortified in the garrisoned village of Gor."""

import pytest

from fiefdom.rules.eden.battle.report import BattleTold
from tests.eden.battlefield import GOR, Battlefield, axes, spears, unit
from tests.verdicts import assert_told, news

WAR = {"Avalon": {"wars": ["Brule"]}}
KEEP = GOR | {"garrison": True, "forts": ["keep"]}


def assault(*units, dice=None, centre=KEEP):
    field = Battlefield(*units, centre=centre, realms=WAR)
    field.play("avalon", "assault with all in 0606", dice)
    return field


def test_sheltered_units_are_left_alone_until_assaulted():
    """E-SUP-23, E-R-38."""
    field = Battlefield(spears(), axes(fortified=True), centre=KEEP)
    field.step()
    assert field.events(BattleTold) == []


def test_an_assault_needs_war():
    """E-REG-10, E-R-38."""
    field = Battlefield(spears(), centre=GOR)
    field.edit({"units.avalon-spears-1.tasks": [{"kind": "assault"}]})
    field.step()
    assert "An assault needs war with Brule" in field.told("avalon")
    assert field.centre("0606").owner == "brule"


def test_an_empty_centre_falls_without_a_fight():
    """E-R-38, E-SUP-35."""
    field = assault(spears())
    assert (field.events(BattleTold), field.centre("0606").owner) == ([], "avalon")


def test_walls_shelter_and_cavalry_cannot_charge_them():
    """E-SUP-34, E-SUP-25, E-MAR-02: 8 + 5 misses Defense 14; Morale is 2 + 2 + 1."""
    field = assault(spears(type="cavalry"), axes(fortified=True), dice=[1, 20, 8, 1])
    assert (field.scores("Brule"), field.tolls(2)) == ((3, None, 14, 5, 3), [0, 0])


@pytest.mark.parametrize(("engineers", "least"), [(1, 9), (2, 8), (3, 8)])
def test_two_engineers_at_most_undermine_the_walls(engineers, least):
    """E-UNIT-19, E-SUP-34: Melee +4 against Defense 14, less 1 each."""
    sappers = spears(training="elite", subtype="combat_engineers", count=engineers)
    for die, wounds in ((least - 1, 0), (least, 1)):
        dice = [1, 20, die, *[1] * min(engineers, 2)]
        assert assault(sappers, axes(fortified=True), dice=dice).tolls(2) == [0, wounds]


def test_a_skilled_defender_loses_its_extra_wounds_first():
    """E-UNIT-30, E-SUP-28: it takes one wound of three, checks nothing, and kills on 13 + 3 + 2."""
    skilled = axes(fortified=True, feats=["skilled_defender"])
    field = assault(spears(), skilled, dice=[20, 1, 10, 13, 6])
    assert field.tolls(2) == [2, 1]
    assert field.battle.losses[1].wounded == []


def test_defenders_who_lose_an_assault_are_killed():
    """E-SUP-34, E-SUP-35: the Axes break with a wound left."""
    field = assault(spears(), axes(fortified=True), dice=[1, 20, 11, 1, 2, 6])
    assert (field.places("brule"), field.centre("0606").owner) == ({}, "avalon")


def test_an_assault_waits_for_the_battle_in_the_open():
    """E-SUP-34, E-R-15."""
    field = assault(spears(), axes(fortified=True), unit("Brule", "Pickets"), dice=[1, 20, 20, 1])
    assert [battle.kind for battle in field.events(BattleTold)] == ["field", "assault"]


def test_a_sally_is_an_ordinary_battle_and_the_beaten_go_back_inside():
    """E-SUP-34, E-SUP-30, E-MAR-16."""
    field = Battlefield(spears(), axes(fortified=True), centre=KEEP)
    field.play("brule", "sally with Axes 1", [1, 20, 7, 1, 2])
    assert (field.battle.kind, field.scores("Brule")) == ("sally", (3, None, 10, 2, 2))
    sallier = field.unit("brule", "Axes 1")
    assert (field.battle.holders, sallier.hex, sallier.fortified) == (["Avalon"], "0606", True)


def test_defenders_who_live_on_the_bounty_of_heaven_have_less_heart():
    """E-SPELL-14: supplies last 8 weeks, so by week 12 Morale is 2 + 2 + 1 - 1."""
    field = Battlefield(spears(), axes(fortified=True), centre=KEEP, realms=WAR)
    field.enchant("bounty_of_heaven", "brule")
    field.play("avalon", "besiege with Spears 1\nassault with Spears 1 from week 12")
    assert field.scores("Brule")[3] == 4


def test_an_emotion_lasts_one_battle():
    """E-SPELL-06: Rage gives Melee +2 against the pickets, and is spent before the walls."""
    forces = spears(), axes(fortified=True), unit("Brule", "Pickets")
    field = Battlefield(*forces, centre=KEEP, realms=WAR)
    field.edit({"units.avalon-spears-1.emotion": "rage"})
    field.play("avalon", "assault with Spears 1", [1, 20, 20, 1])
    assert [battle.ranks[0].melee for battle in field.events(BattleTold)] == [5, 3]


def test_those_who_win_an_assault_are_inside_at_once():
    """E-R-38, E-SUP-35: in week 13 there is no time left to starve the place."""
    field = Battlefield(spears(), axes(fortified=True), centre=KEEP, realms=WAR)
    field.play("avalon", "assault with Spears 1 from week 13", [1, 20, 20, 1])
    assert field.centre("0606").owner == "avalon"


@pytest.mark.parametrize(
    ("kind", "reason"), [("assault", "no foreign centre"), ("sally", "No enemy stands in the open")]
)
def test_an_attack_that_is_called_off_takes_the_later_orders_with_it(kind, reason):
    """E-R-134."""
    field = Battlefield(spears())
    field.edit({"units.avalon-spears-1.tasks": [{"kind": kind}, {"kind": "move", "hex": "0607"}]})
    field.step()
    assert_told(field, {reason: "avalon"})
    assert (field.places("avalon"), field.unit("avalon", "Spears 1").tasks) == (
        {"Spears 1": "0606"},
        [],
    )


def test_a_lone_fortification_passes_at_once_to_those_who_take_it():
    """E-R-151, E-R-38."""
    field = Battlefield(spears(), realms=WAR)
    field.edit({"forts.0606": [{"kind": "keep", "owner": "brule"}]})
    field.play("avalon", "assault with Spears 1 from week 13")
    assert field.state.forts["0606"][0].owner == "avalon"
    assert_told(field, {"Avalon takes the Keep at 0606": "all"})
    assert "It falls without a fight" in news(field, "avalon")


def test_allies_who_assault_in_one_week_go_in_together():
    """E-R-134."""
    realms = {"Avalon": {"wars": ["Brule"]}, "Corin": {"wars": ["Brule"], "allies": ["Avalon"]}}
    forces = spears(), unit("Corin", "Bows"), axes(fortified=True)
    field = Battlefield(*forces, centre=KEEP, realms=realms)
    field.post("corin", "assault with Bows 1 from week 13")
    field.play("avalon", "assault with Spears 1 from week 13")
    assert len(field.events(BattleTold)) == 1
    assert [rank.realm for rank in field.battle.ranks] == ["Avalon", "Corin", "Brule"]


@pytest.mark.parametrize(
    ("spell", "week", "morale"),
    [("bounty_of_heaven", 8, 5), ("bounty_of_heaven", 9, 4), ("mist_filled_realm", 9, 5)],
)
def test_the_bounty_costs_heart_from_the_week_after_the_stores_run_out(spell, week, morale):
    """E-SPELL-14, E-R-146: Morale is 2 + 2 + 1, and the stores last through week 8."""
    field = Battlefield(spears(), axes(fortified=True), centre=KEEP, realms=WAR)
    field.enchant(spell, "brule")
    field.play("avalon", f"besiege with Spears 1\nassault with Spears 1 from week {week}")
    assert field.scores("Brule")[3] == morale
