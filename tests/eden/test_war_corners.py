"""Where the rules of war meet each other: lone forts, ships under spells, landings and reserves."""

import pytest

from fiefdom.rules.eden.battle.hazards import HazardStruck
from fiefdom.rules.eden.battle.report import BattleTold
from fiefdom.rules.eden.marching.events import WayLost
from fiefdom.rules.eden.navy.battles import SeaFight
from fiefdom.rules.eden.navy.wrecking import ShipStruck
from fiefdom.rules.eden.sieges.bombardment import Bombarded
from tests.eden.battlefield import Battlefield, axes, spears
from tests.eden.spell_table import Spellbound, guilds, unit
from tests.eden.table import Table
from tests.eden.test_navy import HIT, MISS, fleet, strait, transport, warship
from tests.eden.test_sieges import SIEGE, enchant, engines, host, war


def outpost(besiegers, fort="palisade"):
    """Brut mans a fortification at 0606, where there is no centre."""
    table = war(besiegers.replace("0305", "0606") + host(1, "Brut", "0606", "Guards"))
    guards = table.unit("brut", "Guards 1").id
    table.edit({"forts.0606": [{"kind": fort, "owner": "brut"}], f"units.{guards}.fortified": True})
    return table


def lay(table, hex, spell, caster):
    table.edit({f"enchantments.{hex}": [{"spell": spell, "caster": caster, "ends": 13}]})


def test_artillery_breaches_a_lone_fortification():
    """E-UNIT-18, E-R-220: against stone's 18, it misses on 13, wounds on 14 and breaches on 19."""
    table = outpost(engines("artillery", 3), "keep")
    table.play("avalon", "besiege 0606 with all in 0606 from week 13", dice=[13, 14, 19])
    (keep,) = table.state.forts["0606"]
    assert (keep.wounds, keep.breaches, table.state.sieges) == (2, 1, {})


def test_the_siege_of_a_lone_fortification_ends_with_it_and_so_does_being_fortified():
    """E-R-220, E-MAR-02: 8 + 4 reaches wood's 12, and a Palisade has 4 Wounds."""
    table = outpost(engines("artillery", 4))
    table.play("avalon", "besiege with all in 0606 from week 13", dice=[8] * 4)
    assert (table.state.forts, table.unit("brut", "Guards 1").fortified) == ({}, False)
    assert [each.tasks for each in table.state.troops.of("avalon")] == [[]] * 4


def test_infantry_alone_cannot_reduce_a_lone_fortification():
    """E-R-220."""
    table = outpost(host(8))
    table.play("avalon", "besiege with all in 0606")
    assert (table.events(Bombarded), table.unit("brut", "Guards 1").wounds) == ([], 0)
    assert "It takes Artillery or Engineers" in table.told("avalon")


@pytest.mark.parametrize("order", ["besiege with all in 0305", "raid trade of Brut with all"])
def test_nobody_besieges_or_raids_from_behind_walls(order):
    """E-MAR-02, E-R-111: a unit follows one martial order at a time."""
    table = war(host())
    fortified = {f"units.{each.id}.fortified": True for each in table.state.troops.of("avalon")}
    table.edit({"forts.0305": [{"kind": "keep", "owner": "avalon"}]} | fortified)
    table.play("avalon", f"{order} from week 13")
    assert [each.fortified for each in table.state.troops.of("avalon")] == [False, False]


@pytest.mark.parametrize(("hex", "is_fortified"), [("0302", True), ("0303", False)])
def test_defending_a_place(hex, is_fortified):
    """E-MAR-02: the capital is garrisoned, and the hex beside it bare."""
    table = war(host(1, hex="0402"))
    table.play("avalon", f"defend {hex} with Host 1")
    defender = table.unit("avalon", "Host 1")
    assert (defender.hex, defender.fortified) == (hex, is_fortified)


@pytest.mark.parametrize(("face", "owner"), [(1, "avalon"), (10, "brut")])
def test_open_gates_lie_beyond_the_burning_circle(face, owner):
    """E-SPELL-09, E-R-149: 10 + 8 is Defense 10 + 8, which deals a Regular both its Wounds."""
    table = war(host())
    enchant(table, "burning_circle")
    table.play("avalon", SIEGE, dice=[face, face])
    assert (table.events(HazardStruck)[0].struck, table.centre("0305").owner) == (2, owner)


def test_a_benign_aura_heals_before_the_weeks_battle():
    """E-SPELL-12: at once, so the Regulars fight with both their Wounds."""
    table = Spellbound(unit("Avalon", "0303", wounds=1), unit("Brill", "0303"))
    table.cast("cast benign aura")
    ranks = table.events(BattleTold)[0].ranks
    assert [rank.wounds for rank in ranks if rank.realm == "Avalon"] == [2]


def test_a_benign_aura_heals_those_who_leave_as_it_is_cast():
    """E-SPELL-12: nobody heals by resting outside a province."""
    table = Spellbound(unit("Avalon", "0303", wounds=1))
    table.cast("cast benign aura\nmove Foot 1 to 0305")
    assert (table.unit("avalon", "Foot 1").hex, table.unit("avalon", "Foot 1").wounds) == (
        "0305",
        0,
    )


def river(*, wounds=0):
    """Avalon's guilds at 0201 stand on a river that runs from 0101 to Brill's capital at 0401."""
    return Table(f"""
        rivers = ["0101", "0201", "0301", "0401"]
        realms = [
            {{name = "Avalon", capital = "0201", bank = 500000, army = false, wars = ["Brill"]}},
            {{name = "Brill", capital = "0401", army = false}},
        ]
        centres = [{{hex = "0201", size = "small_city", {guilds()}}}]
        ships = [{transport("Avalon", "0101")}, {transport("Brill", "0401")}]
        units = [
            {unit("Avalon", "0101", aboard=True, wounds=wounds)},
            {unit("Brill", "0401", aboard=True, training="elite")},
        ]
    """)


@pytest.mark.parametrize("goal", ["0201", "0301"])
def test_a_benign_aura_heals_ships_and_their_troops(goal):
    """E-SPELL-12, E-R-221: in the province or passing through, and with no port to mend in."""
    table = river(wounds=1)
    table.edit({f"ships.{fleet(table, 'avalon')['Transport 1'].id}.wounds": 1})
    table.play("avalon", f"cast benign aura\nsail Transport 1 to {goal}")
    ship = fleet(table, "avalon")["Transport 1"]
    assert (ship.hex, ship.wounds, table.unit("avalon", "Foot 1").wounds) == (goal, 0, 0)


@pytest.mark.parametrize("spell", ["divine wrath", "earth's wrath"])
@pytest.mark.parametrize(("face", "left"), [(1, [2]), (9, [1]), (10, [])])
def test_a_wrath_strikes_ships_and_their_troops(spell, face, left):
    """E-SPELL-20, E-SPELL-29, E-R-221: +10 against Defense 12 deals 1 wound, or 2 from 10 up.
    First the Elite aboard is wounded on a 2, and holds on a 20."""
    table = river()
    table.play("avalon", f"cast {spell} on 0401", dice=[2, 20, face])
    assert [ship.wounds_left for ship in fleet(table, "brill").values()] == left
    assert [each.wounds for each in table.state.troops.of("brill")] == [1] * len(left)
    assert len(table.events(ShipStruck)) == 1
    assert [event.audience for event in table.events(HazardStruck)] == [("brill",)]


def landing(spell, dice):
    """One of Avalon's Regulars is shipped to Mordane's empty capital, landing in week 13."""
    table = strait(transport("Avalon", "0202"))
    table.post("mordane", "disband all")
    lay(table, "1108", spell, "mordane")
    table.play("avalon", "ship Infantry 1 to 1108 on Transport 1 from week 12", dice)
    return table, table.unit("avalon", "Infantry 1")


@pytest.mark.parametrize(("face", "is_ashore"), [(17, False), (18, True)])
def test_a_hidden_province_must_be_found_from_the_sea_too(face, is_ashore):
    """E-SPELL-10, E-R-222: Command +2 against DC 20."""
    table, marines = landing("hide_province", [face])
    assert (marines.aboard is None, table.events(WayLost) == []) == (is_ashore, is_ashore)


def test_thorns_await_those_who_land():
    """E-SPELL-25, E-R-222: 9 + 4 reaches Defense 13."""
    assert landing("forest_of_thorns", [9, 20])[1].wounds == 1


def test_woods_hold_those_who_land():
    """E-SPELL-04, E-R-222."""
    assert landing("impenetrable_woods", [3])[1].held_until == 13 + 3


def with_garrisons(table, *places):
    """Each of Avalon's first units becomes a Garrison unit in its place."""
    for each, hex in zip(list(table.state.troops.of("avalon")), places, strict=False):
        table.edit({f"units.{each.id}.design.subtype": "garrison", f"units.{each.id}.hex": hex})
    return table


def test_garrison_units_are_not_landed_in_the_wild():
    """E-UNIT-22, E-R-115."""
    table = with_garrisons(strait(transport("Avalon", "0202")), "0202")
    table.play("avalon", "ship Infantry 1 to 1105 on Transport 1")
    assert table.unit("avalon", "Infantry 1").aboard
    assert "cannot be posted in a Wild hex" in table.told("avalon")


def test_passage_keeps_to_the_limit_on_garrison_units():
    """E-UNIT-22, E-R-115, with room for one in place of four."""
    table = with_garrisons(strait(house="army.garrisons.most = 1"), "0202", "1102")
    table.play("avalon", "book passage for Infantry 1 to 1102")
    assert (table.places("avalon")["Infantry 1"], table.change("avalon", "E-NAV-02")) == ("0202", 0)


def fight_at_sea(tactics, dice):
    table = strait(warship("Avalon", "0202", rab=0, capacity=1), transport("Mordane", "0305"))
    post = f"embark Infantry 1 on Warship 1\nsail Warship 1 to 0305\n{tactics}"
    table.play("avalon", post, dice)
    return table


def test_a_warship_whose_ram_misses_can_force_a_boarding():
    """E-NAV-13, E-R-186: the Transport misses in rounds 1 to 3, and both miss in round 4."""
    table = fight_at_sea("always ram with Warship 1\nalways board with Warship 1", [MISS] * 5)
    assert (table.events(SeaFight)[0].rounds, len(fleet(table, "avalon"))) == (4, 2)


def test_a_warship_told_never_to_ram_does_not():
    """E-NAV-13, E-R-186: both 20s are the Transport's shots. As a ram, one would sink it."""
    table = fight_at_sea("never ram with Warship 1", [MISS] * 3 + [HIT, HIT])
    assert (list(fleet(table, "avalon")), list(fleet(table, "mordane"))) == ([], ["Transport 1"])


def test_thirds_in_reserve_heal_after_a_battle_in_which_nobody_fell():
    """E-MAR-13, E-R-141: the Spears kill with a 20, and their old wound is healed."""
    field = Battlefield(spears(wounds=1), axes())
    field.edit({"courts.avalon.thirds": [{"kind": "Spears", "design": {"race": "human"}}]})
    field.fight([10, 10, 20, 1])
    assert (field.unit("avalon", "Spears 1").wounds, field.state.courts["avalon"].thirds) == (0, [])


def test_a_column_led_astray_pays_no_more_than_its_realm_has():
    """E-SPELL-10, E-R-114: it could pay for the road to 0309, but 0209 costs twice as much."""
    table = Spellbound(unit("Avalon", "0308"), house="marching.abroad_rp = 1500000")
    table.edit({"land.0309.road": 1})
    lay(table, "0309", "hide_province", "brill")
    table.play("avalon", "move Foot 1 to 0309 from week 13", dice=[1, 2])
    assert (table.places("avalon"), table.bank("avalon")) == ({"Foot 1": "0209"}, 0)


def test_a_border_watch_says_that_it_counts_units():
    """E-SPELL-03, E-R-166."""
    (remarks,) = Spellbound().remarks("avalon", "cast border watch for 100 hobgoblins")
    assert "100 whole units" in remarks
