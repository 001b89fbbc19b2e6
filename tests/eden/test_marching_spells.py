"""What lasting spells do to a march."""

import pytest

from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.marching.events import Marched, WayLost
from tests.eden.table import Table
from tests.eden.test_marching import marches, strip


def enchant(table, hex, spell, caster="bree", **more):
    table.edit({f"enchantments.{hex}": [{"spell": spell, "caster": caster, "ends": 13} | more]})


def test_impenetrable_woods_are_rolled_once_for_a_realm():
    """E-SPELL-04, E-SPELL-22, E-SUP-22: a 3 holds both stacks through weeks 2 to 4."""
    table = strip("PFPPP", '{name = "Spears", count = 2}')
    enchant(table, "0201", "impenetrable_woods")
    table.play("avalon", "move Spears 1 to 0301\nmove Spears 2 to 0301", dice=[3])
    assert marches(table) == [(1, "0201", 12, 48)] * 2 + [(5, "0301", 6, 48)] * 2


def test_a_hidden_province():
    """E-SPELL-10, E-SUP-21: with Command +2, 17 misses DC 20 and 18 makes it."""
    table = Table(
        'realms = [{name = "Avalon", capital = "0303"}, {name = "Bree", capital = "0909"}]'
    )
    enchant(table, "0304", "hide_province")
    table.play("avalon", "move Infantry 1 to 0304\nmove Infantry 2 to 0304", dice=[17, 4, 18])
    # The fourth of 0203, 0204, 0303, 0305, 0403 and 0404.
    assert [lost.place for lost in table.events(WayLost)] == ["0305", "0305"]
    assert [march[:2] for march in marches(table)] == [(1, "0305")] * 2 + [(2, "0304")] * 2


def test_mist_slows_only_strangers():
    """E-SPELL-21, E-R-53."""
    table = strip()
    enchant(table, "0201", "mist_filled_realm")
    enchant(table, "0301", "mist_filled_realm", "avalon")
    table.play("avalon", "move Spears 1 to 0301")
    assert marches(table) == [(1, "0301", 8 + 6, 48)]


def test_thorns_and_wind_triple_the_cost_after_roads():
    """E-SPELL-25, E-SPELL-28, E-SUP-22, E-R-35: 6 + 4 reaches Defense 10, and 20 holds Morale."""
    table = strip(top='roads = ["0201"]')
    enchant(table, "0201", "forest_of_thorns")
    enchant(table, "0301", "furious_wind")
    table.play("avalon", "move Spears 1 to 0301", dice=[6, 20])
    assert marches(table) == [(1, "0301", 5 * 3 + 6 * 3, 48)]
    assert table.unit("avalon", "Spears 1").wounds == 1


def portal(caster, ends=None):
    table = strip(
        top=f'centres = [{{hex = "0201", owner = "{caster}"}}, '
        f'{{hex = "1001", owner = "{caster}"}}]'
    )
    for hex, other in (("0201", "1001"), ("1001", "0201")):
        enchant(table, hex, "portal", caster.lower(), leads_to=other, ends=ends, is_public=True)
    table.play("avalon", "move Spears 1 to 1101")
    return marches(table)


def test_a_portal():
    """E-SPELL-11: nothing for the caster; strangers walk, unless it is closing."""
    assert portal("Avalon") == [(1, "1101", 6 + 0 + 6, 48)]
    assert [march[:2] for march in portal("Bree")] == [(1, "0801"), (2, "1101")]
    assert portal("Bree", ends=1) == [(1, "1101", 12, 48)]


def test_divine_guidance():
    """E-SPELL-17: 84 MP to the place named, and 42 on the way back."""
    table = strip()
    table.edit({"units.avalon-spears-1.guided_to": '"1101"'})
    table.play("avalon", "move Spears 1 to 1101\nmove Spears 1 to 0101\nmove Spears 1 to 1101")
    assert [march[1] for march in marches(table)] == ["1101", "0401", "0101", "0801", "1101"]


def test_a_benign_aura_heals_friends_who_pass_or_rest():
    """E-SPELL-12, E-SUP-21."""
    horse = 'name = "Horse", type = "cavalry", wounds = 3'
    units = f'{{{horse}}}, {{{horse}, hex = "0201"}}, {{{horse}, hex = "0501"}}'
    table = strip(units=units)
    enchant(table, "0201", "benign_aura", "avalon", ends=1)
    enchant(table, "0501", "benign_aura", "bree")
    table.play("avalon", "move Horse 1 to 0301")
    assert [unit.wounds for unit in table.state.troops.of("avalon")] == [0, 0, 3]


@pytest.mark.parametrize(("die", "end"), [(1, "0201"), (2, "0401")])
def test_a_die_picks_among_the_land_hexes_beside_a_hidden_province(die, end):
    """E-R-118: on a strip there are two."""
    table = strip()
    enchant(table, "0301", "hide_province")
    table.play("avalon", "move Spears 1 to 0301 from week 13", dice=[1, die])
    assert table.places("avalon") == {"Spears 1": end}


def test_a_march_names_what_made_each_hex_dear():
    """E-R-119, E-RLM-08: a road makes Plains 5 MP, and a highway 4."""
    table = strip(
        top='roads = ["0201"]\nhighways = ["0301"]',
        units='{name = "Spears"}, {name = "Hawks", type = "aerial"}',
    )
    enchant(table, "0401", "mist_filled_realm")
    table.play("avalon", "move Spears 1 to 0401\nmove Hawks 1 to 0201")
    efforts = [
        [(ENGLISH(t.label), t.amount) for t in e.workings[1].terms] for e in table.events(Marched)
    ]
    assert efforts == [
        [("Plains road", 5), ("Plains highway", 4), ("Plains in mist", 6 + 2)],
        [("Plains", 2)],
    ]
