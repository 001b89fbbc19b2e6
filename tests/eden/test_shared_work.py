"""What is worked out once and used again gives what working it out afresh would."""

from random import Random

from fiefdom import Game, report
from fiefdom.rules.eden.index import Index
from fiefdom.rules.eden.marching.routes import Atlas
from fiefdom.rules.eden.state import Centre
from tests.eden.table import Table

ALLIES = """
    realms = [{name = "Avalon", capital = "0303", allies = ["Bree"]},
              {name = "Bree", capital = "0304"}]
    units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 2}]
"""


def test_a_check_finds_the_way_again_once_an_order_has_changed_the_map():
    """E-MAR-04: a week costs 12 RP in an ally's land, and 48 in a stranger's."""
    post = "move Spears 1 to 0304\nbreak alliance with Bree\nmove Spears 2 to 0304"
    before, _, after = Table(ALLIES).remarks("avalon", post)
    assert "(12 RP)" in before
    assert "(48 RP)" in after


def test_an_atlas_finds_the_same_ways_whatever_it_was_asked_before():
    game, chance = Game.new("eden", seats=4, size=120, seed=2), Random(1)
    state, tables = game.state, game.tables
    thumbed, found = Atlas(state, tables), 0
    for _ in range(150):
        units = [chance.choice(state.troops.of(chance.choice(list(game.seats))))]
        goal = chance.choice(list(state.land))
        journey = thumbed.journey(units, goal)
        assert journey == Atlas(state, tables).journey(units, goal)
        found += journey is not None
    assert found > 50


def test_a_camp_that_moves_is_found_under_its_new_hex():
    camps = {hex: Centre(hex, "horde", hex, "camp", "orc") for hex in ("0101", "0202")}
    index = Index(camps)
    index.move(camps["0101"], "0303")
    assert sorted(camps) == [camp.hex for camp in index.of("horde")] == ["0202", "0303"]
    assert (index.at("0101"), index.at("0303")) == ([], [camps["0303"]])


def test_names_and_the_table_of_realms_follow_an_edit():
    table = Table(ALLIES)
    assert "allied with Bree" in report(table.game).split("The realms")[1]
    assert table.game.check("avalon", "stay Spears 1").accepted
    table.edit({"realms.bree.name": "Brill", "units.avalon-spears-1.name": "Pikes 1"})
    assert "allied with Brill" in report(table.game).split("The realms")[1]
    assert table.game.check("avalon", "stay Pikes 1").orders == ["stay Pikes 1"]
