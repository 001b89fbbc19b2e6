"""Wars on unruled land, wars beside other wars, and the ground that a battle is fought on."""

import pytest

from fiefdom.rules.borgherre.battle.field import Field, Fighter
from fiefdom.rules.borgherre.battle.ground import AREA_NAMED, AREA_NAMES, ATTACKER, Placed
from tests.borgherre.borderland import borderland
from tests.borgherre.war_table import WAR, WarTable, land, troops
from tests.verdicts import news

WILDS = "declare war on outlaws\nmarch all to Waste\n"


def wilds(*units, **waste):
    return WarTable(*units, lands=[land("Waste", None, "Home", **waste)])


def test_an_unruled_castle_is_besieged_and_its_land_held():
    """B-R-103, B-WAR-07: level 1 and its watch take two units."""
    table = wilds(troops("Astrid", "infantry", "Home", 2), castle=1)
    table.month({"astrid": WILDS})
    assert (table.castle("waste"), table.holder("waste")) == ((1, "astrid"), ("astrid", "hold"))
    assert "[B-WAR-07]" in news(table)
    assert "[B-WAR-12]" in news(table)


def test_an_unruled_castle_is_stormed_and_stays_fallen_while_its_conqueror_is_there():
    """B-WAR-11, B-R-56, B-R-109"""
    table = wilds(troops("Astrid", "artillery", "Home"), castle=3)
    table.month({"astrid": WILDS + "assault Waste"}, battles=["winner attacker"])
    assert (table.castle("waste"), table.holder("waste")) == ((0, None), ("astrid", "hold"))
    assert "by storm" in news(table)
    assert len(table.state.units) == 1


def test_outlaws_who_hold_their_ground_are_not_fought_again_unasked():
    """B-BAT-34"""
    table = wilds(troops("Astrid", "infantry", "Waste"), troops(None, "militia", "Waste"))
    table.month({"astrid": "declare war on outlaws\nattack in Waste"}, battles=["stalemate"])
    assert (len(table.battles()), table.province("waste").standoff) == (1, True)


def test_peace_ends_one_war_and_sends_troops_to_their_nearest_passable_land():
    """B-R-103"""
    wars = [{"attacker": "Astrid", "defender": enemy} for enemy in ("Torvald", "Sigrid")]
    lands = [
        land("Deep", "Torvald", "Mark"),
        land("Peak", "Astrid", "Deep", terrain="impassable_mountains"),
    ]
    table = WarTable(troops("Astrid", "infantry", "Deep"), lands=lands, more={"wars": wars})
    table.month({"astrid": "propose peace to Torvald"}, dice=[10], proposals=["accept"])
    assert ([war.defender for war in table.state.wars], table.where("astrid")) == (
        ["sigrid"],
        ["home"],
    )
    assert "make peace" in news(table)


def test_the_best_walls_among_the_defenders_give_the_fort():
    """B-R-108"""
    holdings = [
        {"province": "Mark", "kind": kind, "owner": owner, "level": level, "fortified": True}
        for kind, owner, level in (
            ("law", "Torvald", 1),
            ("guild", "Torvald", 2),
            ("temple", "Sigrid", 3),
        )
    ]
    armies = troops("Astrid", "infantry", "Home"), troops("Torvald", "infantry", "Mark")
    table = WarTable(*armies, more={"holdings": holdings})
    table.month(
        {"astrid": WAR + "march all to Mark"}, battles=["winner defender"], victories=["yes"]
    )
    assert [battle.fort for battle in table.happened("BattleJoined")] == [2]
    assert "great victory" in news(table)


def test_a_march_can_spend_the_last_bar_and_halts_without_it():
    """B-WAR-03"""
    for gb, place in ((1, "mark"), (0, "home")):
        table = WarTable(troops("Astrid", "infantry", "Home", 5), regents={"Astrid": {"gb": gb}})
        table.month({"astrid": WAR + "march all to Mark"})
        assert set(table.where("astrid")) == {place}
        assert news(table, "astrid").count("cannot buy 10 MP") == 1 - gb


def test_mercenaries_who_loot_cost_only_their_own_province():
    """B-R-21: d4 + 1 in each."""
    table = WarTable(troops(None, "merc_infantry", "Mark"), phase=2)
    table.edit({"units.outlaws-1.looting": True})
    table.step([2, 2])
    assert (table.purse("astrid")[0], table.purse("torvald")[0]) == (23, 22)


@pytest.mark.parametrize(
    ("kind", "start", "bog", "enemies", "left_camp", "stop"),
    [
        ("cavalry", "c3", None, "", False, "camp"),
        ("cavalry", "c3", None, "", True, "c1"),
        ("infantry", "c3", None, "", False, "c2"),
        ("cavalry", "c3", None, "c2", False, "b1"),
        ("cavalry", "a3", "a2", "b3", False, "a2"),
        ("scouts", "a3", "a2", "b3", False, "camp"),
        ("cavalry", "a3", None, "a2 b3", False, None),
    ],
)
def test_where_a_routed_unit_gets_to(kind, start, bog, enemies, left_camp, stop):
    """B-BAT-23, B-BAT-10, B-R-63, B-R-73"""
    tables = borderland().game.tables
    fighter = Fighter(
        kind, tables.unit(kind), ATTACKER, area=AREA_NAMED[start], left_camp=left_camp
    )
    field = Field(tables, [fighter])
    field.lay_out([Placed("bog", AREA_NAMED[bog])] if bog else [])
    area = field.run_for_camp(fighter, {AREA_NAMED[name]: [] for name in enemies.split()})
    assert (None if area is None else AREA_NAMES[area]) == stop
