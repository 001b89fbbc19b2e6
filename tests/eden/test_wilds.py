"""Annexing wild hexes."""

import pytest

from fiefdom.rules.eden.fortune.threats import ThreatAppeared
from fiefdom.rules.eden.terms import WILD
from tests.eden.table import Table
from tests.verdicts import assert_told

SCOUT = '{owner = "Avalon", hex = "0305", name = "Scouts", subtype = "scout"}'
KNIGHTS = """{owner = "%s", hex = "%s", name = "Knights", count = 8, training = "elite", \
type = "cavalry", armour = "heavy", shield = true}"""


def frontier(*units, explored="", allies=""):
    return Table(f"""
        realms = [
            {{name = "Avalon", capital = "0303", bank = 50000, army = false, allies = [{allies}]}},
            {{name = "Brill", capital = "0307", army = false, explored = [{explored}]}},
        ]
        units = [{", ".join(units)}]
    """)


def is_explored(table, realm):
    return "0305" in table.state.courts[realm].explored


def test_only_a_wild_hex_with_a_scout_in_it_can_be_annexed():
    """E-REG-01, E-REALM-26, E-R-25."""
    table = frontier(KNIGHTS % ("Avalon", "0305"))
    assert "Send a Scout" in table.refusal("avalon", "annex 0305")
    assert "Only Wild land" in table.refusal("avalon", "annex 0304")
    assert "Only Wild land" in table.refusal("avalon", "annex 0307")


@pytest.mark.parametrize(
    ("face", "units", "bounty"),
    [
        (3, "Beasts 1", 100),
        (4, "2 Bandits", 200),
        (8, "3 Raiders", 300),
        (9, "2 Ogres", 400),
        (10, "Monster 1", 400),
    ],
)
def test_beating_the_threat_wins_the_hex_and_a_bounty(face, units, bounty):
    """E-REG-01, E-REALM-26, E-SUP-15: 50 RP for each of its Wounds."""
    table = frontier(SCOUT, KNIGHTS % ("Avalon", "0305"))
    table.play("avalon", "annex 0305", [face])
    assert [event.units for event in table.events(ThreatAppeared)] == [[units]]
    assert table.change("avalon", "E-SUP-15") == bounty
    assert is_explored(table, "avalon")
    assert not is_explored(table, "brill")
    assert "annexes 0305" in table.told("avalon")
    assert "annexes" not in table.told("brill")


def test_a_threat_that_holds_its_ground_heals_and_the_claim_stands():
    """E-SUP-15, E-R-25: a Monster is too much for one Scout, but not for the army that follows."""
    table = frontier(SCOUT, KNIGHTS % ("Avalon", "0304"))
    table.play("avalon", "annex 0305", [10])
    (monster,) = table.state.troops.of(WILD)
    assert (monster.hex, monster.wounds, is_explored(table, "avalon")) == ("0305", 0, False)
    table.play("avalon", "move 8 Knights to 0305")
    assert is_explored(table, "avalon")


def test_land_that_a_rival_has_cleared_needs_a_scout_there_all_season():
    """E-REG-02, E-R-25."""
    table = frontier(SCOUT, explored='"0305"')
    table.play("avalon", "annex 0305\nmove Scouts 1 to 0304 from week 13")
    assert (table.events(ThreatAppeared), is_explored(table, "avalon")) == ([], False)
    table.play("avalon", "move Scouts 1 to 0305")
    assert not is_explored(table, "avalon")
    table.step()
    assert is_explored(table, "avalon")
    assert table.change("avalon", "E-SUP-15") == 0


def test_a_check_cannot_tell_whether_a_rival_has_been_there():
    """E-R-25, E-R-59."""
    cleared, untouched = frontier(SCOUT, explored='"0305"'), frontier(SCOUT)
    assert cleared.remarks("avalon", "annex 0305") == untouched.remarks("avalon", "annex 0305")


def test_allies_who_annex_together_face_one_threat_and_share_the_bounty():
    """E-R-25, E-SUP-15."""
    army = KNIGHTS % ("Brill", "0305")
    table = frontier(SCOUT, SCOUT.replace("Avalon", "Brill"), army, allies='"Brill"')
    table.post("brill", "annex 0305")
    table.play("avalon", "annex 0305", [1])
    assert len(table.events(ThreatAppeared)) == 1
    assert [table.change(realm, "E-SUP-15") for realm in ("avalon", "brill")] == [50, 50]
    assert is_explored(table, "avalon")
    assert is_explored(table, "brill")


def test_the_referee_can_choose_the_threat():
    """E-SUP-15."""
    table = frontier(SCOUT)
    table.edit({"reviews": ["threats"]})
    table.begin("avalon", "annex 0305", [1])
    (question,) = table.game.questions
    assert (question.seat, question.default) == ("referee", "1 Beasts")
    table.game.answer(question.id, "2 Ogres")
    table.finish()
    assert [event.units for event in table.events(ThreatAppeared)] == [["2 Ogres"]]


def test_a_threat_that_the_referee_has_placed_is_the_one_to_beat():
    """E-SUP-15: the Ogres' 4 Wounds are worth 200 RP, once."""
    ogres = '{owner = "wild", hex = "0305", creature = "ogres"}'
    table = frontier(SCOUT, KNIGHTS % ("Avalon", "0305"), ogres)
    table.play("avalon", "annex 0305")
    assert (table.events(ThreatAppeared), table.change("avalon", "E-SUP-15")) == ([], 200)
    assert_told(
        table, {"can annex 0305 by beating the threat": "avalon", "200 RP in spoils": "avalon"}
    )
    assert (table.state.wilds["0305"].bounty, table.state.courts["avalon"].claims) == (0, {})


def test_of_two_auguries_the_milder_comes_true():
    """E-R-168, E-R-174: a 3 is Beasts."""
    army = KNIGHTS % ("Brill", "0305")
    table = frontier(SCOUT, SCOUT.replace("Avalon", "Brill"), army, allies='"Brill"')
    table.edit({"courts.avalon.foreseen.threat": 10, "courts.brill.foreseen.threat": 3})
    table.post("brill", "annex 0305")
    table.play("avalon", "annex 0305")
    assert [event.units for event in table.events(ThreatAppeared)] == [["Beasts 1"]]
