"""Rebels: how they gather, fight and end."""

import pytest

from tests.borgherre.war_table import WAR, WarTable, land, troops

FOOT = troops("Astrid", "infantry", "Home")


def in_revolt(*units, level=3, home=None, **more):
    home = {"level": level, "loyalty": "rebellious"} | (home or {})
    table = WarTable(*units, home=home, lands=[land("Other", "Astrid", "Home")], phase=4, **more)
    table.month()
    return table


def test_rebels_gather_in_the_turn_after():
    """B-LOY-12, B-R-30"""
    table = WarTable(home={"loyalty": "weak"}, mark={"law": 4}, phase=1)
    table.until(4)
    table.until(4)
    assert (table.province("home").loyalty, table.units("rebels")) == ("rebellious", [])
    table.step()
    assert (table.units("rebels"), table.province("home").level) == ([("levy", "home")] * 4, 4)
    table.until(5)
    assert len(table.units("rebels")) == 4


def test_level_0_raises_nobody():
    """B-R-30"""
    assert in_revolt(level=0).units("rebels") == []


def test_beating_the_rebels_ends_the_rebellion():
    """B-LOY-12, B-LOY-13"""
    table = in_revolt(FOOT)
    table.month(battles=["winner defender"])
    home = table.province("home")
    assert (table.units("rebels"), home.loyalty, home.level) == ([], "weak", 2)


def test_victorious_rebels_stay_and_go_to_the_referee():
    """B-R-30"""
    table = in_revolt(FOOT)
    asked = table.month(battles=["winner attacker"])
    assert (asked[-1].seat, asked[-1].rule) == ("referee", "B-R-30")
    assert (table.where("astrid"), table.where("rebels")) == (["other"], ["home"] * 3)
    table.month()
    assert (table.province("home").loyalty, table.province("home").level) == ("rebellious", 3)


def test_rebels_attack_every_month():
    """B-R-30"""
    table = in_revolt(FOOT)
    for _ in range(3):
        table.month(battles=["stalemate"])


def test_rebels_leave_a_garrison_alone_until_it_sallies():
    """B-R-30, B-R-54"""
    table = in_revolt(FOOT | {"garrison": True}, home={"castle": 1})
    table.month()
    table.month({"astrid": "sally"}, battles=["winner defender"])


def test_an_ally_can_put_them_down():
    """B-LOY-13, B-R-110"""
    allies = {"alliances": [{"regents": ["Astrid", "Sigrid"]}]}
    table = in_revolt(FOOT | {"owner": "Sigrid"}, more=allies)
    table.month()
    table.month({"sigrid": "attack the rebels in Home"}, battles=["winner attacker"])
    assert (table.province("home").loyalty, table.province("home").level) == ("weak", 2)


def test_magic_that_destroys_the_last_of_them_ends_it_too():
    """B-LOY-13, B-R-92: a 3 fails poor morale."""
    source = {"province": "Other", "kind": "source", "owner": "Sigrid", "level": 5}
    line = {"owner": "Sigrid", "source": "Other", "end": "Home"}
    table = in_revolt(
        level=1,
        regents={"Sigrid": {"rituals": ["mass_destruction"]}},
        more={"holdings": [source], "ley_lines": [line]},
    )
    table.month({"sigrid": "cast mass destruction on 1 unit check 15"}, dice=[3])
    assert (table.province("home").loyalty, table.province("home").level) == ("weak", 0)


def test_better_loyalty_disperses_them_without_loss():
    """B-R-30"""
    table = in_revolt()
    table.month({"astrid": "agitate up in Home"}, dice=[20])
    table.until(1)
    assert (table.units("rebels"), table.province("home").level) == ([], 3)


@pytest.mark.parametrize("result", ["winner attacker", "winner defender"])
def test_rebels_turn_on_a_conqueror(result):
    """B-R-27, B-R-30"""
    table = WarTable(FOOT, mark={"loyalty": "rebellious"}, phase=4)
    table.month()
    table.month({"astrid": WAR + "march all to Mark"}, battles=[result])
    assert table.holder() == (None if result == "winner attacker" else ("astrid", "hold"))
