"""What towers and scouts see, and what a realm's government and spells do to a march."""

import pytest

from tests.eden.seaboard import seaboard, season
from tests.eden.table import Table
from tests.verdicts import assert_verdict, copied, news


@pytest.mark.parametrize(("idle", "sees"), [([], True), (["watchtower"], False)])
def test_a_watchtower_that_is_paid_for_sees_the_next_hexes(idle, sees):
    """E-SUP-09, E-R-59"""
    table = copied(seaboard())
    table.edit({"units.esk-riders-1.hex": "0304", "works.0303.idle": idle})
    assert ("esk-riders-1" in table.game.view("avalon").units) is sees


def test_a_watchtower_reports_those_who_pass_beside_it():
    """E-SUP-09"""
    table = season("move Axes 1 to 0304", seat="brill")
    assert "Troops of Brill enter 0304: Axes 1" in news(table, "avalon")


def test_troops_aboard_are_not_seen():
    """E-R-59"""
    table = copied(seaboard())
    table.edit({"ships.avalon-barge-1.hex": "0307", "units.avalon-marines-1.hex": "0307"})
    seen = table.game.view("brill")
    assert (list(seen.ships), list(seen.units)) == (["avalon-barge-1"], ["brill-axes-1"])


def test_a_warlords_command_counts_in_the_search_for_scouts():
    """E-SUP-18, E-REALM-17: 10 + 2 + 2 against 11 + 2."""
    table = Table(
        """
        realms = [
            {name = "Avalon", capital = "0303", government = "warlord"},
            {name = "Brill", capital = "0909"},
        ]
        units = [{owner = "Brill", hex = "0304", subtype = "scout"}]
        """
    )
    table.begin("brill", "scout 0303 with Infantry 1", [10, 11])
    assert "Avalon finds Infantry 1" in news(table, "avalon")
    assert "elude" not in news(table, "referee")


def test_fliers_pay_no_less_for_a_road_than_beside_it():
    """E-R-36, E-R-37: 12 x 1/2 for the walker, and 12 for the flier."""
    table = season(
        "move Spears 1 to 2 to Lea", edits={"units.avalon-spears-2.design.type": "aerial"}
    )
    assert table.change("avalon", "E-MAR-03") == -18


def test_altered_terrain_sets_the_pace():
    """E-SPELL-08, E-MAR-05: 18 MP into Desert."""
    table = season("cast alter terrain to desert\nmove Spears 7 to 0303")
    assert "18 Desert" in table.told("avalon").replace("(", "")


def test_thorns_that_kill_a_whole_column_end_its_march():
    """E-SPELL-25: a natural 20 deals 2 wounds."""
    edits = {"units.brill-axes-1.hex": "0304", "units.brill-axes-1.fortified": False}
    table = season("cast forest of thorns", [20], edits=edits, brill="move Axes 1 to 0302 via 0303")
    assert "Axes 1 from 0304 to 0303, lost in the thorns" in news(table, "brill")
    assert table.places("brill") == {}


def test_a_march_leaves_one_trail_for_the_season():
    table = season("move Scouts 1 to 0903\nmove Spears 1 to Lea")
    trails = sorted(trail.hexes for trail in table.state.courts["avalon"].trails)
    assert [(hexes[0], hexes[-1], len(hexes)) for hexes in trails] == [
        ("0303", "0403", 2),
        ("0603", "0903", 4),
    ]
    table.step()
    assert table.state.courts["avalon"].trails == []


@pytest.mark.parametrize(("gap", "expected"), [("~", "refused The sea lies"), ("P", "accepted")])
def test_a_long_search_gives_up_at_the_sea_but_not_on_a_long_way_round(gap, expected):
    """E-SUP-05"""
    drawn = f"{'P' * 14}~PP\n" * 15 + f"{'P' * 14}{gap}PP\n"
    table = Table(f'map = """\n{drawn}"""\nrealms = [{{name = "Avalon", capital = "1301"}}]')
    assert_verdict(table, "avalon", "move Scouts 1 to 1701", expected)
