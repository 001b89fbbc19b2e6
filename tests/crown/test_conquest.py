from fractions import Fraction

import pytest

from fiefdom.rules.crown.conquest import SiteTaken
from tests.crown.table import Table, units

TOWNS = """
structures = [
    {name = "Grimholt", kind = "town", owner = "Trolls", revenue = 5, parcels = 3},
    {name = "Bonemarket", kind = "market", owner = "Trolls", revenue = 4},
    {name = "Icehaven", kind = "port", owner = "Trolls", revenue = 2},
    {name = "Tin Mine", kind = "revenue", owner = "Trolls", revenue = 1, province = "Northmarch"},
]
"""


def invaders(*others):
    return Table(TOWNS + units(("Heath", "Northmarch", 3), *others))


def test_the_land_die_takes_no_more_than_there_is():
    """C-R-20, C-CAP-02"""
    table = invaders()
    table.play("heath", "attack Northmarch", [6])
    table.play("heath", "attack Northmarch", [6])
    assert table.state.provinces["northmarch"].parcels == {"heath": 9}
    assert table.parcels("trolls") == 5
    assert table.failure("heath", "attack Northmarch") == "C-CAP-02"
    assert "C-CAP-02" in table.refusal("heath", "capture the Tin Mine")


@pytest.mark.parametrize(("site", "parcels"), [("bonemarket", 1), ("icehaven", 1), ("grimholt", 3)])
def test_a_structure_comes_with_the_land_under_it(site, parcels):
    """C-CAP-03, C-CAP-04"""
    table = invaders()
    table.play("heath", f"capture {site}")
    assert (table.state.sites[site].owner, table.parcels("heath")) == ("heath", 10 + parcels)


def test_a_capture_loots_a_fifth_whether_or_not_anybody_defends():
    """C-CAP-05, C-R-29"""
    fought, walked_in = invaders(("Trolls", "Northmarch", 1)), invaders()
    fought.play("heath", "attack Grimholt", [6, 1])
    walked_in.play("heath", "attack Grimholt")
    for table in (fought, walked_in):
        assert table.state.sites["grimholt"].revenue == 4
        assert "Looting cuts its revenue from 5 to 4" in table.told()


def test_what_is_handed_over_stays_intact():
    """C-CAP-05"""
    table = invaders()
    table.play("referee", "command Trolls to give Grimholt with its land to Heath")
    assert (table.state.sites["grimholt"].revenue, table.parcels("heath")) == (5, 13)


def test_looted_revenue_is_kept_exactly_and_only_the_total_is_rounded():
    """C-R-09: the market falls to 4 x 0.8 x 0.8 x 0.8 = 2.048, and the port to 1.6."""
    table = invaders(("Trolls", "Farland", 1))
    table.play("heath", "capture Bonemarket\nmove all troops to Heartland")
    table.play(
        "referee",
        "command Trolls to move all to Northmarch\ncommand Trolls to capture Bonemarket\n"
        "command Trolls to move all to Farland",
    )
    table.play(
        "heath",
        "move all troops to Northmarch\ncapture Bonemarket with 1st Royal Regiment\n"
        "capture Icehaven with 2nd Royal Regiment",
    )
    assert table.state.sites["bonemarket"].revenue == Fraction("2.048")
    table.pass_year()
    assert table.ducats("heath") == 12 + int(17 + 2.048 + 1.6) - 3


def test_a_structure_and_its_ground_fall_together_and_either_owner_may_defend():
    """C-R-21: Maren owns the town and has no troops; the king defends the land under it."""
    table = Table(units(("Ochita", "Heartland", 5)), ochita="independent")
    table.play("heath", "grant Kingsbury to Maren")
    table.play("maren", "declare independence")
    table.begin("ochita", "capture Kingsbury")
    assert table.asked() == {"heath": "defend"}
    table.finish([3, 3])
    town = table.state.sites["kingsbury"]
    assert (town.owner, town.landlord, table.strength("heath")) == ("ochita", "ochita", 1)


def test_a_raid_steals_a_die_of_ducats_and_changes_no_owner():
    """C-RAID-01, C-RAID-02"""
    table = invaders()
    table.edit({"treasuries.trolls.ducats": 10})
    table.play("heath", "raid the Tin Mine", [4])
    assert (table.ducats("heath"), table.ducats("trolls")) == (16, 6)
    assert {site.owner for site in table.state.sites.values() if site.province == "northmarch"} == {
        "trolls"
    }
    assert "no town, market or port" in table.refusal("heath", "raid Northmarch")


def test_a_raid_that_loses_its_battle_steals_nothing():
    table = invaders(("Trolls", "Northmarch", 3))
    table.play("heath", "raid Icehaven", [1, 6])
    assert table.ducats("heath") == 12


def test_raids_eat_next_years_revenue_and_then_yield_nothing():
    """C-RAID-03: Maren has nothing in hand and a port worth 2."""
    table = Table(maren="independent")
    table.play("heath", "give Saltmouth to Maren")
    table.play("heath", "raid Saltmouth", [5])
    assert table.ducats("heath") == 12 + 2
    table.play("heath", "raid Saltmouth", [5])
    assert table.ducats("heath") == 14
    assert "finds nothing left to steal" in table.told()
    table.pass_year()
    assert table.ducats("maren") == 0
    table.pass_year()
    assert table.ducats("maren") == 2


def test_an_attack_never_guesses_between_two_holders():
    table = invaders()
    table.edit({"provinces.northmarch.parcels.maren": 2, "players.maren.rank": "independent"})
    assert "Trolls and Maren hold land there" in table.refusal("heath", "attack Northmarch")
    table.play("heath", "attack Maren in Northmarch", [1])
    assert table.parcels("maren") == 1


def test_revenue_that_raiders_took_is_not_collected_by_its_next_owner():
    """C-RAID-03, C-R-40: the port and two parcels pay 4, and the raid has had 3 of that."""
    table = Table(units(("Ochita", "Heartland", 1)), ochita="independent")
    table.play("heath", "grant Saltmouth and 2 parcels in Heartland to Maren")
    table.play("heath", "move the Royal Army to Northmarch")
    table.play("ochita", "raid Saltmouth", [3])
    table.play("maren", "give Saltmouth and 2 parcels in Heartland to Corvin")
    table.pass_year()
    assert (table.ducats("maren"), table.ducats("corvin")) == (0, 1)


def test_a_raid_does_not_tell_the_public_that_a_hidden_treasury_is_empty():
    """C-R-30"""
    chronicles = set()
    for ducats in (0, 12):
        hidden = "secrets.hide_treasuries = true"
        table = Table(units(("Ochita", "Heartland", 1)), hidden, ochita="independent")
        table.edit({"treasuries.heath.ducats": ducats})
        table.play("heath", "move the Royal Army to Northmarch")
        table.play("ochita", "raid Saltmouth", [3])
        chronicles.add(table.told())
    assert len(chronicles) == 1


def test_a_divided_army_takes_no_more_than_one_die_of_land_at_a_time():
    """C-CAP-01, C-R-42"""
    table = Table()
    table.play("heath", "move to Northmarch")
    assert table.parcels("trolls") == 9
    twice = "attack Northmarch with 1 regiment\n" * 2
    assert table.failure("heath", twice, [3]) == "C-R-42"
    assert table.parcels("trolls") == 9 - 3
    table.play("heath", "attack Northmarch", [2])
    assert table.parcels("trolls") == 9 - 3 - 2


def test_an_attack_that_was_beaten_off_leaves_the_land_die_to_the_next():
    """C-R-42, C-R-44: 1 + 1 loses to 6 + 2, and then 6 + 2 beats 1 + 1."""
    table = Table(units(("Trolls", "Northmarch", 2)))
    waves = "attack Northmarch with 1 regiment\nattack Northmarch"
    table.play("heath", f"move to Northmarch\n{waves}", [1, 6, 6, 1, 4])
    assert (table.parcels("trolls"), table.strength("heath")) == (9 - 4, 3 - 1 - 1)


def test_the_attacker_alone_takes_the_land_and_the_beaten_stay():
    """C-R-43, C-R-44"""
    table = Table(units(("Trolls", "Northmarch", 3), ("Ochita", "Northmarch", 1)))
    table.play("heath", "move to Northmarch\nattack Northmarch", [6, 1, 4])
    assert (table.parcels("heath"), table.parcels("ochita")) == (10 + 4, 0)
    assert [u.province for u in table.state.units.values() if u.owner == "trolls"] == ["northmarch"]


def test_the_owner_leads_the_defence_even_with_no_troops():
    """C-R-43, C-BAT-04"""
    table = Table(units(("Maren", "Heartland", 1), ("Ochita", "Heartland", 1)), maren="independent")
    table.post("ochita", "support Corvin")
    table.play("heath", "grant 3 parcels to Corvin\nsupport Corvin")
    table.begin("maren", "attack Corvin in Heartland", [1, 6])
    assert [(q.seat, q.topic) for q in table.game.questions] == [("corvin", "casualties")]


def test_troops_may_refuse_a_battle_for_no_prize():
    """C-R-36"""
    table = Table(units(("Maren", "Heartland", 2)), maren="independent")
    table.begin("heath", "fight Maren in Heartland")
    table.game.answer("maren", "stand aside")
    assert (table.strength("heath"), table.strength("maren"), table.game.waiting) == (3, 2, False)


def test_a_capture_cites_the_rule_for_its_kind_of_structure():
    """C-CAP-03, C-CAP-04"""
    table = invaders()
    table.play("heath", "capture Grimholt with 1 regiment\ncapture Icehaven with 1 regiment")
    taken = [event.rule for event in table.game.head.events if isinstance(event, SiteTaken)]
    assert taken == ["C-CAP-04", "C-CAP-03"]


def test_a_captured_structure_brings_its_raid_debt_along():
    """C-R-40: the port was all that Maren had, and the raid has had its 2 ducats."""
    table = Table(maren="independent")
    table.play("heath", "give Saltmouth to Maren")
    table.play("heath", "raid Saltmouth", [5])
    table.play("heath", "capture Saltmouth")
    assert [table.state.treasuries[id].debt for id in ("maren", "heath")] == [0, 2]


def test_conquered_land_brings_its_levies_along():
    """C-R-40: nine parcels gave recruits, and the Trolls keep five."""
    table = Table(units(("Heath", "Northmarch", 3)))
    table.edit({"players.trolls.levied": 9})
    table.play("heath", "attack Northmarch", [4])
    assert [table.state.players[id].levied for id in ("trolls", "heath")] == [5, 4]


def test_a_kingdom_whose_last_parcel_lies_under_a_port_falls_with_it():
    """C-KING-04"""
    table = Table(units(("Ochita", "Heartland", 4), ("Heath", "Farland", 1)), ochita="independent")
    table.play("ochita", "attack Heartland", [6])
    table.play("ochita", "attack Heartland", [2])
    table.play("ochita", "capture Kingsbury")
    assert table.king() == "heath"
    table.play("ochita", "capture Saltmouth")
    assert (table.king(), table.ducats("ochita")) == ("ochita", 12)
