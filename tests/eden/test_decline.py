"""What goes with a centre that shrinks, falls or moves away."""

import pytest

from fiefdom.rules.eden.tidings import CapitalMoved
from tests.eden.table import Table


def despot(size, more=""):
    """Nobody guards 0304, which drops a size as the season ends."""
    return Table(f"""
        rivers = ["0304"]
        realms = [{{name = "Avalon", capital = "0303", government = "despot", bank = 90000}}]
        centres = [{{hex = "0304", owner = "Avalon", size = "{size}"{more}}}]
    """)


@pytest.mark.parametrize(("size", "has_port"), [("small_town", True), ("village", False)])
def test_only_a_village_or_bigger_has_a_port(size, has_port):
    """E-RLM-03 E-R-201"""
    old, new = despot(size, ", port = true"), despot(size)
    old.step()
    new.play("avalon", "build port at 0304")
    assert old.centre("0304").port == new.centre("0304").port == has_port
    assert ("loses its port" in old.told()) != has_port


def test_a_fortification_is_lost_with_the_centre_that_it_was_ordered_in():
    """E-R-15 E-R-83"""
    table = despot("thorpe")
    table.play("avalon", "build keep at 0304")
    assert (table.centre("0304"), table.state.forts) == (None, {})
    assert "is lost with its site" in table.told("avalon")


def nomads(centre):
    return Table(f"""
        realms = [{{name = "Horde", capital = "0303", civilisation = "nomadic", bank = 9000}}]
        centres = [{centre}]
        units = [{{owner = "Horde", hex = "0303", name = "Riders", fortified = true}}]
    """)


def test_nomads_do_not_fortify_a_centre_that_they_have_sacked():
    """E-R-75"""
    table = nomads('{hex = "0808", owner = "Horde", size = "village"}')
    assert "sacked" in table.refusal("horde", "build keep at 0808")


@pytest.mark.parametrize(("forts", "is_fortified"), [([], False), (["palisade"], True)])
def test_units_that_their_camp_leaves_in_the_open_are_not_fortified(forts, is_fortified):
    """E-MAR-02 E-R-111"""
    table = nomads(f'{{hex = "0303", forts = {forts}}}')
    table.play("horde", "move camp 0303 to 0403")
    assert table.unit("horde", "Riders 1").fortified == is_fortified


def test_guests_pay_full_upkeep_once_the_alliance_is_broken():
    """E-MAR-02 E-R-111: a quarter of 250, with no tenth off."""
    table = Table("""
        realms = [
            {name = "Avalon", capital = "0303", allies = ["Brut"]},
            {name = "Brut", capital = "0305", army = false},
        ]
        units = [{owner = "Avalon", hex = "0305", fortified = true}]
    """)
    table.play("brut", "break alliance with Avalon")
    assert table.change("avalon", "E-UPK-06") == -63


def crumbling(*centres, more=""):
    """Avalon's capital is an unguarded Despot's Thorpe, which is lost as the season ends."""
    return Table(f"""
        rivers = ["0303"]
        centres = [{{hex = "0303", size = "thorpe"}}, {", ".join(centres)}]
        {more}
        [[realms]]
        name = "Avalon"
        capital = "0303"
        government = "despot"
        army = false
        allies = ["Brut"]
        treaties = ["Brut"]
        wars = ["Cym"]
        [[realms]]
        name = "Brut"
        capital = "0909"
        allies = ["Cym"]
        [[realms]]
        name = "Cym"
        capital = "0903"
    """)


def test_a_realm_that_loses_its_last_centre_is_out_with_all_its_forces_and_ties():
    """E-SUP-35, E-R-22"""
    forces = 'units = [{owner = "Avalon", hex = 505}]\nships = [{owner = "Avalon", hex = 303}]'
    table = crumbling(more=forces)
    table.step()
    avalon, brut, cym = table.state.realms.values()
    assert (avalon.is_out, avalon.capital) == (True, None)
    assert (table.places("avalon"), table.state.ships) == ({}, {})
    assert (avalon.allies, avalon.wars, avalon.treaties) == ([], {}, {})
    assert (brut.allies, brut.treaties, cym.wars) == (["cym"], {}, {})
    assert "0303" in table.state.courts["avalon"].explored
    assert "0303" not in table.state.works


def test_the_largest_centre_left_becomes_the_capital():
    """E-SUP-35: the Small Town drops to a Village, and the Village to a Hamlet."""
    table = crumbling(
        '{hex = "0304", owner = "Avalon", size = "village"}',
        '{hex = "0305", owner = "Avalon", size = "small_town"}',
    )
    table.step()
    avalon = table.state.realms["avalon"]
    assert (avalon.is_out, avalon.capital) == (False, "0305")
    assert len(table.events(CapitalMoved)) == 1


def test_a_capital_stays_when_another_centre_is_lost():
    """E-SUP-35, E-R-22: though there is a bigger one."""
    table = Table("""
        realms = [{name = "Avalon", capital = "0303", government = "despot"}]
        centres = [
            {hex = "0304", owner = "Avalon", size = "thorpe"},
            {hex = "0302", owner = "Avalon", size = "large_city"},
        ]
    """)
    table.step()
    assert (table.centre("0304"), table.state.realms["avalon"].capital) == (None, "0303")
    assert table.events(CapitalMoved) == []
