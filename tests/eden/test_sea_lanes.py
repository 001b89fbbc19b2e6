"""Ships' errands, fights and raids, and troops at sea."""

import pytest

from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.battle.report import BattleTold
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.battles import SeaFight
from tests.eden.seaboard import seaboard, season
from tests.eden.table import Table
from tests.verdicts import news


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
    """E-R-182: they fight on the coast in week 12, and in week 13 the Transport is off."""
    fleet = f"{ship('Avalon', '0203')}, {ship('Brill', '0403', 'transport')}"
    table = afloat(fleet, house="navy.battle.rounds = 1")
    table.post("brill", "sail Transport 1 to 0303 in week 12\nsail Transport 1 to 0503 in week 13")
    table.step()
    assert [event.scene.values["n"] for event in table.events(SeaFight)] == [12]
    assert [each.hex for each in table.state.shipping.of("brill")] == ["0503"]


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
