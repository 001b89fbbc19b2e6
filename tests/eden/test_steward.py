"""The built-in regent: what it decides in plain positions, and that its games are sound."""

from pathlib import Path
from random import Random

import pytest

from fiefdom import Game
from fiefdom.core.audience import REFEREE
from fiefdom.core.events import OrderFailed
from fiefdom.rules.eden.diplomacy.war import DeclareWar
from fiefdom.rules.eden.espionage.missions import Spy
from tests.eden.table import Table

NEIGHBOURS = """
turn = 9
roads = ["0303", "0304", "0305", "0306"]
realms = [
    {name = "Avalon", capital = "0303", bank = 20000%s},
    {name = "Mordane", capital = "0306"%s},
]
"""
HOST = 'units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 20, armour = "light"}]\n'
STRAIT = '''
map = """
P P ~ ~ P P
P P ~ ~ P P
P P ~ ~ P P
"""
realms = [
    {name = "Avalon", capital = "0202", bank = 30000, wars = ["Mordane"]},
    {name = "Mordane", capital = "0602"},
]
centres = [{hex = "0202", port = true}, {hex = "0502", owner = "Mordane", size = "village"}]
units = [{owner = "Avalon", hex = "0202", name = "Spears", count = 12, armour = "light"}]
'''


def neighbours(avalon="", mordane="", rest=""):
    return Table(NEIGHBOURS % (avalon, mordane) + rest)


def play_alone(table, seat, seasons=1):
    """The other seats give no orders."""
    for _ in range(seasons):
        table.game.resolve(defaults=True, stewards={seat})


def test_the_sample_campaign_grows_and_few_orders_fail():
    game = Game.new("eden", seed=1)
    game.play(6)
    assert game.rules.faults(game.state, game.tables) == []
    assert len(game.state.centres) >= 12
    events = [event for revision in game.history for event in revision.events]
    orders = sum(len(revision.orders) for revision in game.history)
    assert sum(isinstance(event, OrderFailed) for event in events) <= orders / 100


def test_its_orders_are_accepted_and_change_nothing():
    game = Game.new("eden", seed=1, setup=Path(__file__).with_name("crowded.toml").read_text())
    before = repr(game.state)
    for seat in game.seats:
        receipt = game.check(seat, post := game.suggest(seat))
        assert (receipt.orders, receipt.problems, receipt.warnings) == (post.splitlines(), [], [])
    assert repr(game.state) == before
    assert game.suggest(REFEREE) == ""


def test_a_seat_with_no_land_founds_its_realm():
    table = Table('realms = [{name = "Avalon", capital = "0303"}, {name = "Fallow"}]')
    table.game.play(1)
    assert table.state.realms["fallow"].capital


def test_two_stewards_agree_on_trade():
    table = neighbours()
    table.game.play(3)
    assert "mordane" in table.state.realms["avalon"].treaties


def test_two_stewards_end_a_war_that_goes_nowhere():
    table = neighbours(', wars = ["Mordane"]')
    table.edit({"courts.avalon.bank": 0})
    table.game.play(6)
    assert not table.state.realms["avalon"].wars


def test_an_unanswered_offer_is_answered_the_season_after():
    """E-R-19."""
    table = neighbours()
    table.play("mordane", "offer alliance to Avalon")
    assert table.state.courts["avalon"].overtures == [("alliance", "mordane")]
    table.post("mordane", "offer alliance to Avalon")
    play_alone(table, "avalon")
    assert table.state.realms["avalon"].allies == ["mordane"]
    assert table.state.courts["avalon"].overtures == []


@pytest.mark.parametrize(("temper", "is_hostile"), [("warlord", True), ("caretaker", False)])
def test_a_warlord_spies_and_then_strikes_but_a_caretaker_never(temper, is_hostile):
    table, given = neighbours(rest=HOST), []
    for _ in range(6):
        view = table.game.view("avalon")
        orders = table.game.rules.steward.tempered(temper).orders(
            view, table.game.tables, Random(0)
        )
        table.post("avalon", "\n".join(map(table.game.rules.scribe(view).write, orders)))
        table.step()
        given += [type(order) for order in orders if isinstance(order, Spy | DeclareWar)]
    assert (given[:1] == [Spy] and DeclareWar in given) if is_hostile else not given


@pytest.mark.parametrize(("temper", "joins"), [("builder", True), ("caretaker", False)])
def test_it_joins_an_allys_war(temper, joins):
    ally = ', wars = ["Brenn"]}, {name = "Brenn", capital = "0604"'
    table = neighbours(', allies = ["Brenn"]', ally, HOST)
    table.edit({"realms.brenn.wars.mordane": 8, "realms.mordane.wars.brenn": 8})
    assert ("declare war on Mordane" in table.game.suggest("avalon", temperament=temper)) == joins


def test_a_caretaker_at_war_stays_at_home():
    table = neighbours(', wars = ["Mordane"]', rest=HOST)
    table.edit({"realms.avalon.wars.mordane": 8, "realms.mordane.wars.avalon": 8})
    assert "0306" in table.game.suggest("avalon", temperament="warlord")
    assert "0306" not in table.game.suggest("avalon", temperament="caretaker")


def test_it_ferries_an_invasion():
    table = Table(STRAIT)
    play_alone(table, "avalon", 2)
    assert table.centre("0502").owner == "avalon"


def test_it_drives_off_besiegers():
    village = 'centres = [{hex = "0304", owner = "Avalon", size = "village"}]\n'
    raiders = HOST.replace("]", ', {owner = "Mordane", hex = "0304", name = "Axes", count = 2}]')
    table = neighbours(rest=village + raiders)
    play_alone(table, "avalon")
    assert "0304" not in table.places("mordane").values()


def test_a_despot_guards_every_centre():
    """E-REALM-16."""
    village = 'centres = [{hex = "0203", owner = "Avalon", size = "village"}]'
    table = neighbours(', government = "despot"', rest=village)
    play_alone(table, "avalon")
    assert "0203" in table.places("avalon").values()


def test_nomads_leave_poor_grazing():
    table = Table("""
        map = "P P P\\nP D P\\nP P P"
        realms = [{name = "Avalon", capital = "0202", camp = "0201", civilisation = "nomadic"}]
    """)
    play_alone(table, "avalon")
    assert table.centre("0202") is None


def test_it_disbands_an_army_that_would_ruin_it():
    table = Table("""
        realms = [{name = "Avalon", capital = "0303", bank = 4000}]
        units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 110}]
    """)
    play_alone(table, "avalon", 3)
    assert 60 < len(table.places("avalon")) < 110
    assert table.bank("avalon") > 1000


def test_druids_raise_a_mist_when_the_enemy_is_near():
    rest = """
        centres = [
            {hex = "0303", guilds = {druids = 1}},
            {hex = "0304", owner = "Avalon", size = "village"},
        ]
        units = [{owner = "Mordane", hex = "0304", name = "Axes", count = 12}]
    """
    assert "mist" in neighbours(', wars = ["Mordane"]', rest=rest).game.suggest("avalon").lower()


def test_a_slow_realm_takes_the_quick_gain_before_it_founds_a_centre():
    """With no government, a new Thorpe needs ten seasons to become a Large Town (E-R-23)."""
    realm = 'civilisation = "civilized", government = "none", bank = 1000'
    table = Table(f'realms = [{{name = "Avalon", capital = "0303", {realm}}}]')
    assert "build market" in table.game.suggest("avalon")


def test_it_arms_only_for_a_war_that_it_could_lose():
    def recruits(enemies):
        axes = f', {{owner = "Mordane", hex = "0303", name = "Axes", count = {enemies}}}]'
        table = neighbours(', wars = ["Mordane"]', rest=HOST.replace("]", axes if enemies else "]"))
        return [line for line in table.game.suggest("avalon").splitlines() if "muster" in line]

    assert recruits(enemies=30)
    assert not [line for line in recruits(enemies=0) if "Scouts" not in line]
