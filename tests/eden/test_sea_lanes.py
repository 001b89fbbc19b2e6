"""Ships' errands, fights and raids, and troops at sea."""

import pytest

from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.battle.report import BattleTold
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.battles import SeaFight
from fiefdom.rules.eden.navy.events import Embarked, Landed, Sailed
from fiefdom.rules.eden.tidings import BattleFought
from tests.eden.seaboard import seaboard, season
from tests.eden.table import Table
from tests.verdicts import assert_told, news


def afloat(fleet, units="", house=""):
    """Avalon and Brill are at war, across an ocean of four columns."""
    drawn = "P~~~~P\n" * 6
    return Table(
        f'''
        map = """\n{drawn}"""
        realms = [
            {{name = "Avalon", capital = "0101", army = false, bank = 50000, wars = ["Brill"]}},
            {{name = "Brill", capital = "0606", army = false, bank = 50000}},
        ]
        centres = [{{hex = "0101", port = true}}, {{hex = "0106", owner = "Avalon", port = true}}]
        ships = [{fleet}]
        units = [{units}]
        ''',
        house=house,
    )


def ship(owner, hex="0203", kind="warship", mab=2, rab=0, capacity=2):
    figures = f"mab = {mab}, rab = {rab}, capacity = {capacity}"
    return f'{{owner = "{owner}", hex = "{hex}", kind = "{kind}", {figures}}}'


def crew(owner):
    return f'{{owner = "{owner}", hex = "0203", aboard = true}}'


def fleet_of(table, realm):
    return [(each.kind, each.wounds) for each in table.state.shipping.of(realm)]


@pytest.mark.parametrize(("rab", "face", "hits"), [(1, 10, 0), (1, 11, 1), (2, 10, 1)])
def test_a_shot_hits_on_twelve(rab, face, hits):
    """E-SUP-36: the fight is cut to one round, and the Transport has 2 Wounds."""
    table = afloat(
        f"{ship('Avalon', rab=rab)}, {ship('Brill', kind='transport')}",
        house="navy.battle.rounds = 1",
    )
    table.step([face, 1][:rab])
    first = table.events(SeaFight)[0]
    assert (first.rounds, first.fates[0].shots, first.fates[1].is_lost) == (1, hits, bool(hits))
    assert first.winner == ("Avalon" if hits else "")


@pytest.mark.parametrize(("face", "rounds"), [(9, 5), (10, 4)])
def test_boarders_grapple_on_twelve_from_round_four_and_take_an_empty_ship(face, rounds):
    """E-SUP-37"""
    table = afloat(f"{ship('Avalon')}, {ship('Brill', kind='transport')}", crew("Avalon"))
    table.play("avalon", "always board with Warship 1", [face, 10][: rounds - 3])
    assert [fight.rounds for fight in table.events(SeaFight)] == [rounds]
    assert fleet_of(table, "avalon") == [("transport", 0), ("warship", 0)]
    assert table.state.battlefields == ["0203"]


def test_a_rammed_ship_with_orders_to_board_grapples_without_a_roll():
    """E-SUP-37, E-NAV-13: the ram misses, and the Transport's own grapple fails."""
    table = afloat(f"{ship('Avalon')}, {ship('Brill', kind='transport')}", crew("Brill"))
    table.play("brill", "always board with Transport 1", [2, 2])
    assert (fleet_of(table, "avalon"), len(fleet_of(table, "brill"))) == ([], 2)


def test_ships_that_grapple_each_other_fight_on_deck_once_a_round():
    """E-SUP-37"""
    house = "navy.battle.rounds = 4\nbattle.rounds = 1"
    table = afloat(
        f"{ship('Avalon')}, {ship('Brill')}", f"{crew('Avalon')}, {crew('Brill')}", house
    )
    table.post("brill", "always board with Warship 1")
    table.play(
        "avalon",
        "always board with Warship 1\nsail Warship 1 to 0101 from week 2",
        [20, 20, 9, 9, 1, 1],
    )
    assert len(table.events(BattleTold)) == len(table.events(SeaFight))


def test_a_long_passage_takes_more_weeks_than_one():
    """E-NAV-02, E-MAR-07: six hexes at two a week."""
    house = "navy.speeds = [{aquatic = 1, hexes = 2}]"
    table = afloat("", '{owner = "Avalon", hex = "0101"}', house)
    table.play("avalon", "take passage for Infantry 1 to 0106 from week 12")
    assert (table.unit("avalon", "Infantry 1").aboard, table.places("avalon")) == (
        "passage",
        {"Infantry 1": "0204"},
    )
    table.step()
    assert (table.unit("avalon", "Infantry 1").aboard, table.places("avalon")) == (
        None,
        {"Infantry 1": "0106"},
    )


def test_no_passage_is_had_from_a_blockaded_port():
    """E-R-40"""
    table = afloat(ship("Brill", "0201"), '{owner = "Avalon", hex = "0101"}')
    table.play("avalon", "take passage for Infantry 1 to 0106")
    assert "is blockaded. [E-R-40]" in news(table, "avalon")
    assert table.places("avalon") == {"Infantry 1": "0101"}


def test_an_unpaid_ship_is_lost():
    """E-R-09: the Warship's 3,250 and the rest are more than 7,437 of income can bear twice."""
    table = afloat(", ".join([ship("Avalon", mab=10, rab=5, capacity=10)] * 2))
    table.edit({"courts.avalon.bank": 0})
    table.step()
    assert [each.name for each in table.state.shipping.of("avalon")] == ["Warship 1"]


def test_a_later_order_relieves_a_patrol_and_what_is_left_is_told_in_words():
    """E-NAV-07"""
    table = season(
        "patrol 0205 to 0206 with Ram 1\nblockade 0307 with Ram 1 from week 4\n"
        "sail Cog 1 to 0205 from week 13\nsail Cog 1 to 0206 from week 13\n"
        "sail Cog 1 to 0207 from week 13"
    )
    told = [
        ENGLISH(ships.orders_in_words(table.state, s)) for s in table.state.shipping.of("avalon")
    ]
    assert told == [
        "at anchor",
        "sail to 0206, then sail to 0207",
        "at anchor",
        "blockade 0307 Brill Town",
    ]


def test_troops_whose_ship_is_gone_give_up():
    """E-NAV-03"""
    table = season("embark Spears 1 on Cog 1 from week 2\nland Spears 1 at 0305\nscrap Cog 1")
    assert "Their ship is gone" in news(table, "avalon")
    assert table.unit("avalon", "Spears 1").tasks == []


def test_fortified_troops_spend_a_week_leaving_before_they_board():
    """E-MAR-02"""
    edits = {"units.avalon-spears-1.fortified": True, "units.avalon-spears-2.fortified": True}
    table = season(
        "embark Spears 1 on Cog 1 from week 13\nembark Spears 2 on Cog 1 from week 12", edits=edits
    )
    assert [table.unit("avalon", f"Spears {n}").aboard for n in (1, 2)] == [None, "avalon-cog-1"]


@pytest.mark.parametrize(("guard", "taken"), [("", 84), ("true", 84), ("false", 0)])
def test_land_raiders_take_their_share_unless_a_unit_stands_on_the_road(guard, taken):
    """E-R-56: two treaty shares of 1,050, four hexes, and a Missile score of 1."""
    guarding = f'{{owner = "Brill", hex = "0403", fortified = {guard}}}' if guard else ""
    table = Table(
        f"""
        roads = ["0402", "0403"]
        realms = [
            {{name = "Avalon", capital = "0909", army = false, wars = ["Brill"]}},
            {{name = "Brill", capital = "0401", army = false, treaties = ["Dale"]}},
            {{name = "Dale", capital = "0404", army = false}},
        ]
        units = [{{owner = "Avalon", hex = "0503"}}, {guarding}]
        """
    )
    if guard == "true":
        table.edit({"forts.0403": [{"kind": "palisade", "owner": "brill"}]})
    table.play("avalon", "raid trade of Brill with Infantry 1")
    table.step()
    assert table.change("avalon", "E-NAV-05") == taken


def test_ships_that_sail_away_after_a_battle_get_their_first_step():
    """E-R-182: they fight on the coast in week 12, and in week 13 a hex further on."""
    fleet = f"{ship('Avalon', '0202')}, {ship('Brill', '0204', 'transport')}"
    table = afloat(fleet, house="navy.battle.rounds = 1")
    table.play("brill", "sail Transport 1 to 0203 in week 12\nsail Transport 1 to 0206 in week 13")
    assert [fight.place for fight in table.events(SeaFight)] == ["0203", "0204"]


def test_the_referee_alone_reads_the_lookouts_dice():
    """E-NAV-15: on open ocean a 2 on the d2 brings no battle."""
    fleet = f"{ship('Avalon', '0303')}, {ship('Brill', '0403', 'transport')}"
    table = afloat(fleet)
    table.step([2] * 13)
    assert table.events(SeaFight) == []
    assert ["Lookouts search" in table.told(seat) for seat in ("referee", "avalon")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("hex", "is_off"), [("0205", True), ("0206", False), ("0109", False)])
def test_a_raid_is_told_if_it_is_not_on_or_beside_the_route(hex, is_off):
    """E-R-56: Brill's trade runs down the coast from 0307 to 0311."""
    (remark,) = seaboard().remarks("avalon", f"raid trade of Brill with Ram 1 at {hex}")
    assert ("is off its trade routes" in remark) == is_off


FLEET = {"courts.avalon.admiralty.fleets.armada": {"name": "Armada", "ready": 0}}


def armada(*ships):
    return FLEET | {f"ships.avalon-{ship}.fleet": "armada" for ship in ships}


def weeks_of(table, kind):
    return [event.scene.values["n"] for event in table.events(kind)]


def test_a_station_gives_way_at_once_to_an_order_for_the_same_week():
    """E-R-109"""
    table = season("patrol 0205 with Ram 1\nsail Ram 1 to 0201")
    ram = table.state.ships["avalon-ram-1"]
    assert (ram.hex, ram.errands) == ("0201", [])


def test_a_fleet_with_too_few_ships_is_dissolved():
    """E-R-184"""
    table = season("scrap Cog 2", edits=armada("cog-1", "cog-2"))
    fleets = table.state.courts["avalon"].admiralty.fleets
    assert (fleets, table.state.ships["avalon-cog-1"].fleet) == ({}, None)
    assert_told(table, {"gives up Cog 2": "avalon"})


def test_a_ship_that_is_parted_from_its_fleet_leaves_it():
    """E-NAV-01"""
    table = season("", edits=armada("cog-1", "cog-2", "barge-1"))
    fleets = [ship.fleet for ship in table.state.shipping.of("avalon")]
    assert sorted(map(str, fleets)) == ["None", "None", "armada", "armada"]


def test_forming_a_fleet_takes_a_week_and_ends_its_ships_orders():
    """E-R-58, E-R-184"""
    edits = {"ships.avalon-cog-1.errands": [{"kind": "sail", "hex": "0201"}]}
    form = "form fleet Armada from Cog 1 and Cog 2"
    assert season(form, edits=edits).events(Sailed) == []
    table = season(f"{form}\nsail Armada to 0205")
    assert (weeks_of(table, Sailed), table.events(Sailed)[0].vessel) == ([2], "Armada")


def test_new_ships_sail_from_week_two_and_are_numbered_under_their_name():
    """E-R-180"""
    table = season('buy 2 transports named "Gull"\nsail Gull 2 to 0205')
    assert [(e.scene.values["n"], e.vessel) for e in table.events(Sailed)] == [(2, "Gull 2")]
    assert_told(table, {"launches Gull 1 and Gull 2 at 0303 Avalon Town for 2,000 RP": "avalon"})


def test_a_ship_waits_for_troops_that_march_to_it_and_not_for_anothers():
    """E-R-178: the Spears come in week 3 and board in week 4."""
    table = season(
        "move Spears 7 to 0303 from week 3\nembark Spears 7 on Cog 1\n"
        "sail Cog 1 to 0205\nsail Cog 2 to 0205"
    )
    assert [(e.scene.values["n"], e.vessel) for e in table.events(Sailed)] == [
        (1, "Cog 2"),
        (5, "Cog 1"),
    ]
    assert (weeks_of(table, Embarked), table.places("avalon")["Spears 7"]) == ([4], "0205")


def test_a_ship_waits_for_those_due_to_land_where_it_lies():
    """E-R-178: whatever they are to do afterwards."""
    table = season("land Marines 1 at 0303 in week 3 then fortify\nsail Barge 1 to 0205")
    assert (weeks_of(table, Landed), weeks_of(table, Sailed)) == ([3], [4])
    marines = table.unit("avalon", "Marines 1")
    assert (marines.hex, marines.aboard, marines.fortified) == ("0303", None, True)


def test_a_party_boards_together_or_not_at_all():
    """E-R-178: the Marines have one of the Barge's two berths."""
    table = season("embark Spears 1 to 2 on Barge 1")
    assert_told(table, {"Their ship has no room for them": "avalon"})
    assert [(u.aboard, u.tasks) for u in table.state.troops.at("0303")][:2] == [(None, [])] * 2


def test_a_fleet_shares_a_party_out_among_its_ships():
    """E-R-178"""
    table = season("embark Spears 1 to 3 on Armada", edits=armada("cog-1", "cog-2"))
    berths = [table.unit("avalon", f"Spears {n}").aboard for n in (1, 2, 3)]
    assert berths == ["avalon-cog-1", "avalon-cog-1", "avalon-cog-2"]
    assert_told(table, {"Armada takes": "avalon"})


def test_a_ship_mends_only_in_a_friendly_port_and_not_in_a_week_of_sailing():
    """E-SUP-36: a wound a week, so the twelve weeks after the voyage leave 1 of 13."""
    edits = {
        f"ships.avalon-{id}.{key}": n
        for id in ("cog-1", "cog-2")
        for key, n in (("capacity", 14), ("wounds", 13))
    }
    table = season("sail Cog 1 to 0301\nsail Cog 2 to 0311", edits=edits)
    assert [table.state.ships[f"avalon-cog-{n}"].wounds for n in (1, 2)] == [1, 13]


def test_a_blockader_stops_beside_the_port_and_both_sides_are_told():
    """E-R-40, E-R-187"""
    table = season("blockade 0307 with Ram 1")
    assert table.state.ships["avalon-ram-1"].hex == "0206"
    assert_told(table, {"Warships of Avalon blockade 0307": "avalon brill"})


def test_both_partners_are_told_of_a_raid_and_the_raider_of_its_booty():
    """E-NAV-05, E-R-56: RAB 1, doubled on a coast, by six hexes of route takes 12%."""
    raid = [{"kind": "raid", "hex": "0209", "prey": "brill"}]
    table = season("", edits={"ships.avalon-ram-1.hex": "0209", "ships.avalon-ram-1.errands": raid})
    assert_told(
        table, {"Raiders of Avalon prey on": "brill dale", "Raiders of Avalon take": "avalon"}
    )
    assert table.change("avalon", "E-NAV-05") == 2 * 1050 * 12 // 100


def test_raiders_take_the_whole_value_at_most():
    """E-R-56: 20 x 2 x 6 would be 240% of two shares of 1,050."""
    raid = {"hex": "0209", "rab": 20, "errands": [{"kind": "raid", "hex": "0209", "prey": "brill"}]}
    table = season("", edits={f"ships.avalon-ram-1.{key}": value for key, value in raid.items()})
    assert table.change("avalon", "E-NAV-05") == 2100


def test_the_news_of_a_sea_battle():
    """E-SUP-36: a natural 20 deals the Transport's 2 Wounds, and its troops go down with it."""
    table = afloat(f"{ship('Avalon', rab=1)}, {ship('Brill', kind='transport')}", crew("Brill"))
    table.step([20])
    (told,) = table.events(BattleFought)
    assert (told.winners, told.losers, told.defenders) == (["Avalon"], ["Brill"], ["Brill"])
    assert (told.kind, told.week, told.rounds, told.audience) == ("sea", 1, 1, None)
    assert table.state.battlefields == ["0203"]
    assert "sunk, with Infantry 1" in table.told("brill")
    assert "Dice by round, in the order of the ships: 1: 20." in table.told("brill")


def test_a_warship_closes_to_its_enemys_hex():
    """E-R-182"""
    table = afloat(f"{ship('Avalon', rab=1)}, {ship('Brill', '0204', 'transport')}")
    table.step([20])
    assert [each.hex for each in table.state.ships.values()] == ["0204"]


def test_a_seat_sees_its_own_ships_orders_and_not_anothers():
    """E-R-59"""
    table = afloat(f"{ship('Avalon')}, {ship('Brill')}")
    errands = [{"kind": "sail", "hex": "0205"}]
    table.edit({f"ships.{realm}-warship-1.errands": errands for realm in ("avalon", "brill")})
    seen = table.game.view("avalon").ships.values()
    assert {each.owner: len(each.errands) for each in seen} == {"avalon": 1, "brill": 0}


@pytest.mark.parametrize(("face", "hits"), [(1, 0), (20, 1)])
def test_at_sea_a_one_misses_and_a_twenty_hits(face, hits):
    """E-SUP-36, against a Defense that only the die can decide."""
    house = f"navy.battle.rounds = 1\nnavy.battle.defense = {30 if hits else 2}"
    table = afloat(f"{ship('Avalon', rab=1)}, {ship('Brill', kind='transport')}", house=house)
    table.post("brill", "sail Transport 1 to 0206 in week 2")
    table.step([face])
    assert table.events(SeaFight)[0].fates[0].shots == hits


def test_a_prize_keeps_its_wounds_and_is_the_captors_own():
    """E-R-186: a 20 grapples the hired Transport, which has no troops to fight for it."""
    fleet = f"{ship('Avalon')}, {ship('Brill', kind='transport', capacity=4)}"
    table = afloat(fleet, crew("Avalon"))
    table.edit({"ships.brill-transport-1.wounds": 1, "ships.brill-transport-1.is_hired": True})
    table.play("avalon", "always board with Warship 1", [20])
    assert sorted(fleet_of(table, "avalon")) == [("transport", 1), ("warship", 0)]
    assert fleet_of(table, "brill") == []
    assert not any(each.is_hired for each in table.state.ships.values())
    assert "taken by Avalon" in table.told("brill")


def test_the_referees_draw_spares_a_ship_that_sank_on_paper():
    """E-UNIT-01: it has one of its 2 Wounds left."""
    table = afloat(f"{ship('Avalon', rab=1)}, {ship('Brill', '0503', 'transport')}")
    table.begin("brill", "sail Transport 1 to 0203 in week 13", [20])
    assert "Sunk or taken: Transport 1 of Brill" in ENGLISH(table.game.questions[0].prompt)
    table.game.answer("sea_battle", "draw")
    table.finish()
    assert (fleet_of(table, "brill"), table.events(BattleFought)[0].winners) == (
        [("transport", 1)],
        [],
    )


def test_a_voyage_that_the_water_no_longer_allows_is_dropped():
    """E-R-177"""
    table = season("", edits={"ships.avalon-cog-1.errands": [{"kind": "sail", "hex": "0603"}]})
    assert table.state.ships["avalon-cog-1"].errands == []
    assert_told(table, {"The orders for Cog 1 are dropped. No water leads": "avalon"})


def test_troops_told_to_land_from_no_ship_give_up():
    """E-NAV-03"""
    table = season("", edits={"units.avalon-spears-1.tasks": [{"kind": "land", "hex": "0304"}]})
    assert_told(table, {"They are on no ship": "avalon"})


def test_the_wound_of_a_passage_never_kills_and_the_fare_is_told():
    """E-R-54, E-NAV-02: three hexes of water at 1 RP, in the last week so that nobody heals."""
    edits = {"units.avalon-spears-1.wounds": 1, "units.avalon-spears-1.exerted": 13}
    table = season("book passage for Spears 1 to 2 to 0301 in week 13", edits=edits)
    assert [table.unit("avalon", f"Spears {n}").wounds for n in (1, 2)] == [1, 1]
    assert_told(table, {"at 6 RP": "avalon", "Avalon lands": "avalon cairn"})
    assert [(trail.by_sea, len(trail.hexes)) for trail in table.state.courts["avalon"].trails] == [
        (True, 4)
    ]


def test_troops_mustered_this_season_board_from_week_two():
    """E-R-15"""
    table = season("muster Infantry\nembark Infantry 1 on Cog 1")
    assert weeks_of(table, Embarked) == [2]
