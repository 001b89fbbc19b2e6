"""Ships: buying them, crossings, battles, blockades and trade raids."""

import pytest

from fiefdom.rules.eden.navy import soundness, waters
from fiefdom.rules.eden.navy.battles import SeaFight
from fiefdom.rules.eden.navy.blockade import is_port_open
from fiefdom.rules.eden.navy.calculators import CALCULATORS
from fiefdom.rules.eden.navy.events import Landed, RaidFoiled, RouteDisrupted, Sailed
from fiefdom.rules.eden.tidings import BattleFought
from tests.eden.table import Table
from tests.verdicts import assert_told

MISS, HIT = 1, 20


def strait(*ships, width=8, turn=1, war=True, treaty=False, port=True, **options):
    """Avalon has a port on the west shore at 0202. Brill and Mordane have theirs on the east."""
    east = f"{width + 3:02}"
    rows = f"PP{'~' * width}PP\n" * 9
    setup = f'''
        map = """\n{rows}"""
        turn = {turn}
        ships = [{", ".join(ships)}]
        centres = [
            {{hex = "0202", port = {str(port).lower()}}},
            {{hex = "{east}02", port = true}},
            {{hex = "{east}08", port = true}},
        ]
        [[realms]]
        name = "Avalon"
        capital = "0202"
        bank = 50000
        allies = ["Brill"]
        treaties = {["Brill"] if treaty else []}
        wars = {["Mordane"] if war else []}
        [[realms]]
        name = "Brill"
        capital = "{east}02"
        [[realms]]
        name = "Mordane"
        capital = "{east}08"
        bank = 50000
    '''
    return Table(setup, **options)


def transport(owner, hex, capacity=2):
    return f'{{owner = "{owner}", hex = "{hex}", capacity = {capacity}}}'


def warship(owner, hex, mab=2, rab=1, capacity=0):
    scores = f"mab = {mab}, rab = {rab}, capacity = {capacity}"
    return f'{{owner = "{owner}", hex = "{hex}", kind = "warship", {scores}}}'


def fleet(table, realm):
    assert list(soundness.faults(table.state, table.game.tables)) == []
    return {ship.name: ship for ship in table.state.shipping.of(realm)}


def test_ships_are_priced_by_their_scores_and_share_the_muster_action():
    """E-NAV-10, E-NAV-11, E-NAV-12, E-R-55."""
    table = strait()
    post = "buy 2 transports with capacity 3\nbuy a warship with mab 4 rab 2 capacity 1"
    table.play("avalon", f"{post}\nhire transport")
    assert table.change("avalon", "E-NAV-10") == -2 * 3 * 500
    assert table.change("avalon", "E-NAV-11") == -(400 + 1000 + 1000)
    assert fleet(table, "avalon")["Transport 1"].hull.wounds == 3
    figures = CALCULATORS["warship"]({"mab": "4", "rab": "2", "capacity": "1"}, table.game.tables)
    assert figures.figures == {"price": 2400, "upkeep": 100 + 200 + 250, "wounds": 5}
    assert "from 0 to 5" in table.refusal("avalon", "buy warship with mab 1 rab 6")


@pytest.mark.parametrize(("is_flat", "due"), [(False, 4 * 125), (True, 125)])
def test_a_transports_upkeep(is_flat, due):
    """E-NAV-10, E-R-55."""
    table = strait(transport("Avalon", "0202", 4), flat_transport_upkeep=is_flat)
    table.step()
    assert table.change("avalon", "E-NAV-12") == -due


def test_a_realm_with_no_port_hires_until_winter():
    """E-NAV-08, E-NAV-09: half of 1,000 to sign on, and half again as the first pay."""
    table = strait(turn=3, port=False)
    assert "hire them" in table.refusal("avalon", "buy transport")
    table.play(
        "avalon", "hire transport\nembark Infantry 1 on Transport 1\nsail Transport 1 to 0405"
    )
    assert table.change("avalon", "E-NAV-08") == -1000
    assert fleet(table, "avalon") == {}
    assert table.unit("avalon", "Infantry 1").hex.startswith("02")
    assert "Winter" in table.refusal("avalon", "hire transport")


def test_speed_goes_by_the_races_aquatic_value():
    """E-MAR-07: humans have 7, so 61 hexes are sailed as 48 and 13."""
    table = strait(transport("Avalon", "0202"), width=60)
    table.play("avalon", "sail Transport 1 to 6302")
    assert [event.hexes for event in table.events(Sailed)] == [48, 13]
    assert [waters.speed(table.game.tables, race) for race in ("dwarf", "elf")] == [21, 35]
    assert "No water" in table.refusal("avalon", "sail Transport 1 to 0102")


@pytest.mark.parametrize(
    "post",
    [
        "ship Infantry 1 and Infantry 2 to 1102 on Transport 1",
        "sail Transport 1 to 0302\nsail Transport 1 to 1002\n"
        "embark 2 Infantry on Transport 1\nland Infantry 1 and Infantry 2 at 1102",
    ],
)
def test_a_crossing_in_one_post(post):
    """E-NAV-03, E-R-54: fetched and boarded in week 1, carried and landed in week 2."""
    table = strait(transport("Avalon", "0505"))
    table.play("avalon", post)
    unit = table.unit("avalon", "Infantry 2")
    assert (unit.hex, unit.aboard, unit.wounds, unit.arrived) == ("1102", None, 0, 2)
    assert table.change("avalon", "E-NAV-03") == 0


def test_a_ship_takes_no_more_than_its_capacity():
    """E-NAV-10."""
    table = strait(transport("Avalon", "0202"))
    assert "too many" in table.refusal("avalon", "embark all in 0202 on Transport 1")


def test_passage_costs_by_the_hex_and_wounds():
    """E-NAV-02, E-R-54: 9 hexes for 2 units."""
    table = strait()
    assert "has none" in table.refusal("avalon", "book passage for Infantry 1 to 1108")
    table.play("avalon", "book passage for 2 Infantry to 1102 in week 13")
    assert table.change("avalon", "E-NAV-02") == -18
    assert table.unit("avalon", "Infantry 1").wounds == 1
    assert [event.place[:4] for event in table.events(Landed)] == ["1102"]


def test_warships_shoot_and_then_ram():
    """E-NAV-13, E-NAV-15, E-SUP-36: no roll to meet on a coast. 10 + 1 misses, and 10 + 2 hits."""
    table = strait(warship("Avalon", "0305"), transport("Mordane", "0306"))
    table.step([10, MISS] * 3 + [MISS, 10, MISS])
    (fight,) = table.events(SeaFight)
    assert (fight.rounds, fight.winner, fight.fates[0].rams) == (4, "Avalon", 1)
    assert fleet(table, "mordane") == {}
    assert table.events(BattleFought)[0].kind == "sea"
    assert "Transport 1" not in table.told("brill")


def test_on_the_open_sea_battle_is_forced_half_the_time():
    """E-NAV-15, E-R-57: one try a week."""
    table = strait(warship("Avalon", "0605"), transport("Mordane", "0606"))
    table.step([2, 2, 1, HIT, MISS])
    assert [news.week for news in table.events(BattleFought)] == [3]


def test_ships_at_peace_or_told_not_to_engage_do_not_fight():
    """E-R-57."""
    for war, post in ((False, "anchor Warship 1"), (True, "never engage with Warship 1")):
        table = strait(warship("Avalon", "0305"), transport("Mordane", "0306"), war=war)
        table.play("avalon", post)
        assert table.events(SeaFight) == []


def test_nobody_slips_past_and_troops_sink_with_their_ship():
    """E-R-16, E-SUP-36."""
    table = strait(transport("Avalon", "0202"), warship("Mordane", "1002"))
    table.play("avalon", "ship Infantry 1 to 1102 on Transport 1", [HIT, MISS])
    assert table.unit("avalon", "Infantry 1") is None
    assert "sunk, with Infantry 1" in table.told("avalon")


def test_a_patrol_meets_ships_on_its_beat():
    """E-NAV-07: 1 in 5 on five open hexes, and 2 in 5 along a coast."""
    table = strait(warship("Avalon", "0603"), transport("Mordane", "0607"))
    assert "2/5" in table.remarks("avalon", "patrol 0303 to 0307 with Warship 1")[0]
    table.play("avalon", "patrol 0603 to 0607 with Warship 1", [2, 1, HIT, MISS])
    assert [(news.week, news.place) for news in table.events(BattleFought)] == [(2, "0607")]


def test_an_escort_must_be_beaten_first():
    """E-NAV-16, E-R-58: the lone Warships fight as a pair, and the Transport stays out of it."""
    table = strait(
        warship("Avalon", "0305"), warship("Mordane", "0306"), transport("Mordane", "0306")
    )
    table.play("mordane", "never engage with Warship 1", [MISS, HIT])
    (fight,) = table.events(SeaFight)
    assert [fate.ship for fate in fight.fates] == ["Warship 1", "Warship 1"]
    assert fleet(table, "mordane")["Transport 1"].wounds == 0


def test_a_fleet_sails_and_fights_as_one():
    """E-NAV-01, E-R-58: 25 RP a ship, and a week to form."""
    table = strait(warship("Avalon", "0202"), warship("Avalon", "0202"), warship("Mordane", "0308"))
    post = 'form fleet "Armada" from Warship 1 and Warship 2\nsail Armada to 0308'
    table.play("avalon", post)
    assert table.change("avalon", "E-R-58") == -50
    assert len(table.events(SeaFight)[0].fates) == 3
    assert table.events(BattleFought)[0].week == 2


def test_boarders_take_an_empty_ship_outright():
    """E-NAV-14, E-SUP-37: the grapple is 10 + 2 against 12."""
    table = strait(warship("Avalon", "0202", rab=0, capacity=1), transport("Mordane", "0306"))
    post = "embark Infantry 1 on Warship 1\nalways board with Warship 1\nsail Warship 1 to 0306"
    table.play("avalon", post, [MISS] * 3 + [10, MISS])
    assert sorted(fleet(table, "avalon")) == ["Transport 1", "Warship 1"]
    assert fleet(table, "mordane") == {}


def test_a_melee_on_deck_leaves_a_sound_position():
    """E-NAV-14, E-SUP-37."""
    table = strait(warship("Avalon", "0202", 10, 0, 3), transport("Mordane", "1108", 30))
    table.post("mordane", "embark Infantry 1 on Transport 1\nsail Transport 1 to 0305")
    post = "embark 3 Infantry on Warship 1\nalways board with Warship 1\nsail Warship 1 to 0305"
    table.play("avalon", post)
    assert len(fleet(table, "avalon") | fleet(table, "mordane")) in (1, 2)
    assert table.unit("mordane", "Infantry 1") is None


def test_those_who_fall_on_deck_are_recovered():
    """E-MAR-12, E-R-140: each side kills one with a 20, and the Transport's only unit is the loser.
    The 5 saves a third, which with two in reserve makes a unit in the empty berth."""
    table = strait(warship("Avalon", "0202", rab=0, capacity=2), transport("Mordane", "1108"))
    table.post("mordane", "embark Infantry 1 on Transport 1\nsail Transport 1 to 0305")
    third = {"kind": "Infantry", "design": {"race": "human"}}
    table.edit({"courts.avalon.thirds": [third, third]})
    post = "embark 2 Infantry on Warship 1\nalways board with Warship 1\nsail Warship 1 to 0305"
    table.play("avalon", post, [MISS] * 3 + [10, MISS] + [10, 10, 20, 1, 20] + [5, 6])
    assert table.unit("avalon", "Infantry 4").aboard == fleet(table, "avalon")["Warship 1"].id
    assert table.state.courts["avalon"].thirds == table.state.courts["mordane"].thirds == []


def test_the_referee_can_overrule_a_sea_battle():
    """E-UNIT-01."""
    table = strait(warship("Avalon", "0305"), transport("Mordane", "0306"))
    table.game.resolve(dice=[HIT, MISS])
    assert table.events(BattleFought) == []
    table.game.answer(table.game.questions[0].id, "victory for Mordane")
    table.finish()
    assert (list(fleet(table, "avalon")), list(fleet(table, "mordane"))) == ([], ["Transport 1"])


def test_a_warship_beside_a_port_closes_it():
    """E-R-40."""
    table = strait(warship("Avalon", "0202"))
    table.play("avalon", "blockade 1108 with Warship 1")
    assert not is_port_open(table.state, "1108")
    assert "blockade 1108" in table.told("mordane")
    assert is_port_open(strait(warship("Avalon", "1008"), warship("Mordane", "1108")).state, "1108")


def booty(table):
    (event,) = (e for e in table.game.head.events if e.rule == "E-NAV-05" and e.workings)
    return event.workings[0].terms[0].amount, table.change("mordane", "E-NAV-05")


def test_raiders_take_their_share_and_then_disrupt_the_route():
    """E-NAV-04, E-NAV-05, E-NAV-06, E-R-56: RAB 2 on a coast, by a route of 10 hexes, is 40%."""
    table = strait(warship("Mordane", "1002", rab=2), warship("Avalon", "0209"), treaty=True)
    table.play("mordane", "raid trade of Avalon with Warship 1\nnever engage with Warship 1")
    table.step()
    value, taken = booty(table)
    assert taken == value * 40 // 100 > 0
    table.play("avalon", "patrol 0202 with Warship 1")
    assert table.events(RouteDisrupted)
    assert not table.change("mordane", "E-NAV-05")
    table.step()
    assert table.events(RaidFoiled)
    assert not table.events(RouteDisrupted)


def test_a_blockade_does_not_reopen_a_disrupted_route():
    """E-NAV-06, E-R-189: no patrol was ever sent."""
    table = strait(warship("Mordane", "1002", rab=2), treaty=True)
    table.play("mordane", "raid trade of Avalon with Warship 1")
    table.step()
    table.play("mordane", "blockade 0202 with Warship 1")
    assert table.events(RouteDisrupted)
    table.play("mordane", "sail Warship 1 to 1108")
    table.step()
    assert table.events(RouteDisrupted)


def test_units_raid_a_road():
    """E-MAR-18: Missile 1 by a route of 5 hexes is 5%."""
    table = Table("""
        roads = ["0303", "0304", "0305"]
        realms = [
            {name = "Avalon", capital = "0302", treaties = ["Brill"], wars = ["Mordane"]},
            {name = "Brill", capital = "0306"},
            {name = "Mordane", capital = "0909"},
        ]
        units = [{owner = "Mordane", hex = "0304"}]
    """)
    table.play("mordane", "raid trade of Avalon with Infantry 1")
    table.step()
    value, taken = booty(table)
    assert taken == value * 5 // 100 > 0


def test_ships_mend_in_port_and_can_be_scrapped():
    """E-SUP-36: 1 wound a week, for 13 weeks."""
    table = strait(transport("Avalon", "0202", 20), transport("Avalon", "0202"))
    table.edit({f"ships.{fleet(table, 'avalon')['Transport 1'].id}.wounds": "15"})
    table.play("avalon", "scrap Transport 2")
    assert [ship.wounds for ship in fleet(table, "avalon").values()] == [2]


def test_an_invasion_besieges_a_port_which_yields_until_it_is_blockaded():
    """E-NAV-03, E-R-40."""
    table = strait(transport("Avalon", "0202", 3), warship("Avalon", "0202"))
    table.post("mordane", "move all in 1108 to 1209")
    table.edit({"works.1108.utilities": '["granary"]'})
    table.play("avalon", "ship 3 Infantry to 1107 on Transport 1\nbesiege 1108 with 3 Infantry")
    assert "1108" in table.state.sieges
    before = table.bank("mordane")
    table.play("avalon", "blockade 1108 with Warship 1")
    assert table.bank("mordane") > before
    before = table.bank("mordane")
    table.step()
    assert table.bank("mordane") < before


def test_ships_that_sail_at_each_other_meet_halfway_whoever_filed_first():
    """E-R-14, E-R-16: from 7 hexes apart, each has sailed 3 when they are side by side."""
    posts = [("avalon", "sail Warship 1 to 1009"), ("mordane", "sail Warship 1 to 0309")]
    reports = []
    for filed in (posts, posts[::-1]):
        table = strait(warship("Avalon", "0309"), warship("Mordane", "1009"))
        for seat, post in filed:
            table.post(seat, post)
        table.step([1, HIT, HIT])
        reports.append(table.told("avalon"))
        assert [event.hexes for event in table.events(Sailed)] == [3, 3]
    assert reports[0] == reports[1]


@pytest.mark.parametrize(
    ("more", "shore"),
    [
        ("", "0204"),
        ('centres = [{hex = "0205", owner = "Avalon"}]', "0205"),
        ('centres = [{hex = "0204", owner = "Brill"}]', "0205"),
        ("stranger", "0205"),
    ],
)
def test_a_hired_ship_that_leaves_puts_its_troops_on_the_nearest_free_land(more, shore):
    """E-R-181, E-NAV-09: 0204 and 0205 both touch 0305, and a centre of its own comes first."""
    rows = "PP~~\n" * 8
    stranger = '{owner = "Brill", hex = "0204"}' if more == "stranger" else ""
    table = Table(f"""
        map = '''\n{rows}'''
        turn = 3
        realms = [{{name = "Avalon", capital = "0101"}}, {{name = "Brill", capital = "0108"}}]
        ships = [{{owner = "Avalon", hex = "0305", hired = true}}]
        units = [{{owner = "Avalon", hex = "0305", aboard = true}}, {stranger}]
        {"" if stranger else more}
    """)
    table.step()
    marines = table.unit("avalon", "Infantry 1")
    assert (marines.hex, marines.aboard, table.state.ships) == (shore, None, {})
    assert_told(table, {f"puts Infantry 1 ashore at {shore}": "avalon"})
