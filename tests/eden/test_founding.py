"""New players and their realms."""

import re

import pytest

from fiefdom.rules.eden import land
from fiefdom.rules.eden.world import sites
from tests.eden.table import Table

ISLE = '''map = """
    ~~~~~~~~~~
    ~PPPPPPFF~
    ~PPPPPPFF~
    ~PPPPPPFF~
    ~PPPPPPPP~
    ~PPPPPPPP~
    ~HHPPPPPP~
    ~~~~~~~~~~
"""
'''
SEATS = 'realms = [{name = "Avalon", capital = 202}, {name = "Brill"}, {name = "Corm"}]\n'
FOUND = "found cultured human realm at 0605"


def test_a_player_joins_in_mid_campaign():
    """E-SUP-06, E-REALM-03, E-REALM-04, E-REALM-25."""
    table = Table(ISLE + SEATS)
    table.play("referee", 'admit "Westmarch"')
    assert (table.game.seats["westmarch"], table.bank("westmarch")) == ("Westmarch", 0)
    order = 'found a barbaric dwarven realm under warlord aligned evil at 0605 capital "Solarus"'
    table.play("westmarch", order)
    realm, capital = table.state.realms["westmarch"], table.centre("0605")
    traits = realm.race, realm.civilisation, realm.government, realm.alignment
    assert traits == ("dwarf", "barbaric", "warlord", "evil")
    assert (capital.name, capital.size, capital.garrison) == ("Solarus", "large_town", True)
    assert table.state.land["0605"].river
    assert table.change("westmarch", "E-SUP-06") == 1000
    assert list(table.places("westmarch").values()) == ["0605"] * 4
    assert "0605 Solarus" in table.told("avalon")


def test_later_lines_of_the_post_command_the_new_realm():
    table = Table(ISLE + SEATS)
    table.play("brill", f"{FOUND}\nmove Scouts 1 to 0606")
    assert table.places("brill")["Scouts 1"] == "0606"


def test_the_referee_admits_and_founds_in_one_post():
    """E-SUP-06."""
    table = Table(ISLE + SEATS)
    table.play("referee", 'admit "Horde"\nfound nomadic orc realm for Horde on hill')
    one, other = table.state.provinces.of("horde")
    assert {one.size, other.size} == {"large_camp"}
    assert {one.hex, other.hex} == {"0207", "0307"}


def test_with_no_hex_a_good_site_is_chosen_and_told():
    table = Table(ISLE + SEATS)
    best = sites.propose(table.game.view("brill"), table.game.tables, "elf")[0]
    assert best in table.remarks("brill", "found cultured elf realm")[0]
    table.play("brill", "found cultured elf realm")
    assert (table.state.realms["brill"].capital, table.state.land[best].terrain) == (best, "forest")


@pytest.mark.parametrize(
    ("seat", "order", "complaint"),
    [
        ("avalon", FOUND, "Avalon is founded already"),
        ("brill", "found cultured elf realm at 0101", "0101 is in the ocean. Good sites are"),
        ("brill", "found cultured elf realm at 0203", "too near a centre"),
        ("brill", "found cultured elf realm on forest at 0605", "0605 is Plains"),
        ("brill", "found cultured elf realm on desert", "no free site"),
        ("brill", f'{FOUND} capital "Avalon Town"', "already a centre called"),
        ("referee", "admit avalon", "already a realm called"),
        ("referee", "admit Public", "cannot be called"),
    ],
)
def test_refusals(seat, order, complaint):
    assert complaint in Table(ISLE + SEATS).refusal(seat, order)


def contest(seed, seats):
    table = Table(ISLE + SEATS, seed=seed)
    for seat in seats:
        table.post(seat, FOUND)
    table.step()
    return table


def test_two_founders_in_one_hex_draw_lots():
    """E-R-25: the order of filing decides nothing, and the loser settles nearby."""
    winners = set()
    for seed in range(6):
        table = contest(seed, ["brill", "corm"])
        assert table.state.centres == contest(seed, ["corm", "brill"]).state.centres
        (loser,) = {"brill", "corm"} - {table.centre("0605").owner}
        assert land.distance(table.state, "0605", table.state.realms[loser].capital) >= 2
        assert "The lot for 0605 fell to another" in table.told(loser)
        winners.add(table.centre("0605").owner)
    assert winners == {"brill", "corm"}


def test_unseen_units_change_no_receipt():
    """E-R-59."""
    lurking = 'units = [{owner = "Avalon", hex = 605}, {owner = "wild", hex = 605}]'
    for order in (FOUND, "found cultured human realm"):
        plain = Table(ISLE + SEATS).remarks("brill", order)
        assert Table(ISLE + SEATS + lurking).remarks("brill", order) == plain != []


def test_a_fallen_realm_is_founded_again_and_gains_no_second_treasury():
    """E-SUP-35, E-SUP-06: 300 RP are made up to 1,000."""
    table = Table(ISLE + SEATS)
    table.edit({"realms.brill.is_out": True, "courts.brill.bank": 300})
    table.play("brill", FOUND)
    assert not table.state.realms["brill"].is_out
    assert table.change("brill", "E-SUP-06") == 700


def test_a_refused_site_comes_with_three_good_ones():
    """E-R-65."""
    refusal = Table(ISLE + SEATS).refusal("brill", "found cultured elf realm at 0101")
    offered = re.findall(r"\d{4}", refusal.partition("Good sites")[2])
    assert len(offered) == 3
    assert not {"0202", "0203", "0302", "0303"} & set(offered)


def test_a_new_capital_drives_off_the_threat_for_no_bounty():
    """E-R-65."""
    table = Table(ISLE + SEATS + 'units = [{owner = "wild", hex = 605, creature = "ogres"}]')
    table.edit({"ruins.0605": "village"})
    table.play("brill", FOUND)
    assert (table.places("wild"), table.state.wilds, table.state.ruins) == ({}, {}, {})
    assert table.change("brill", "E-SUP-15") == 0


def test_those_who_name_a_hex_are_placed_first():
    """E-R-66."""
    for seed in range(3):
        table = Table(ISLE + SEATS, seed=seed)
        best = sites.propose(table.state, table.game.tables, "elf")[0]
        table.post("brill", "found cultured elf realm")
        table.play("corm", f"found cultured elf realm at {best}")
        assert table.centre(best).owner == "corm"
        assert "fell to another" not in table.told("brill")


def test_the_last_site_goes_to_one_founder():
    """E-R-65, E-R-66."""
    table = Table('map = "PPP"\n' + SEATS.replace("202", "101"))
    table.post("brill", "found cultured elf realm")
    assert table.failure("corm", "found cultured elf realm") == "E-SUP-06"
    assert sorted(table.state.centres) == ["0101", "0301"]


def test_two_founders_cannot_give_their_capitals_one_name():
    """E-SUP-06."""
    table = Table(ISLE + SEATS)
    table.post("brill", f'{FOUND} capital "Solarus"')
    table.play("corm", 'found cultured elf realm at 0902 capital "Solarus"')
    assert [centre.name for centre in table.state.centres.values()].count("Solarus") == 1


def test_a_new_name_must_differ_from_a_realms_id_and_from_its_present_name():
    """E-R-64."""
    table = Table(ISLE + SEATS)
    table.edit({"realms.brill.name": "Zarn"})
    for name in ("Brill", "Zarn"):
        assert "already a realm called" in table.refusal("referee", f"admit {name}")


def test_founders_draw_lots_once():
    """E-R-66."""
    table = contest(1, ["brill", "corm"])
    assert table.told("referee").count("The order of founding") == 1


def test_a_nomads_second_camp_is_on_the_best_free_land_beside_the_capital():
    """E-R-69: Orcs value Forest at 5 and Plains at 3."""
    table = Table(ISLE + SEATS)
    table.play("brill", "found nomadic orc realm at 0705")
    assert sorted(camp.hex for camp in table.state.provinces.of("brill")) == ["0705", "0804"]
