"""What goes with a centre that shrinks, falls or moves away."""

import pytest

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
