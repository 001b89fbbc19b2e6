"""What players write when they have not read the order reference."""

import pytest

from tests.crown.table import Table, units


@pytest.fixture(scope="module")
def table():
    return Table(ochita="noble")


@pytest.mark.parametrize(
    ("seat", "written", "meant"),
    [
        ("heath", "grant Maren noble status", "ennoble Maren"),
        ("heath", "give Maren 3 gold", "give 3 ducats to Maren"),
        ("heath", "grant the port of Saltmouth to Maren", "grant Saltmouth to Maren"),
        ("heath", "recruit two more infantry regiments from my land", "recruit 2 regiments"),
        ("heath", "raise another guard named Grey Cloaks.", 'raise guard named "Grey Cloaks"'),
        ("heath", "raise guard named 'Salt and Iron'", 'raise guard named "Salt and Iron"'),
        ("heath", "build a castle in the capital", "build fortress in Heartland"),
        ("heath", "demand half of Lord Ochita's taxes", "demand 50% from Ochita"),
        ("heath", "set Ochita's favour to 3", "set favour of Ochita to +3"),
        ("heath", "wait until the year ends", "wait for year's end"),
        ("heath", "attempt to secretly poison Ochita", 'attempt "poison Ochita" secretly'),
        ("heath", "attempt to dig a mine (spend 2 ducats)", 'attempt "dig a mine" spending 2'),
        ("heath", "attempt to learn Maren's secret", 'attempt "learn Maren\'s secret"'),
        ("heath", 'attempt "Borrow 5 ducats"', 'attempt "Borrow 5 ducats"'),
        ("ochita", "attempt a coup", "stage coup"),
        ("ochita", "attempt to depose the king", "stage coup against Heath"),
        ("ochita", "declare independence from the king", "declare independence"),
        ("ochita", "accept Maren's alliance", "ally with Maren"),
        ("ochita", "refuse to pay taxes", "always refuse tribute"),
        (
            "ochita",
            "offer the king 2 ducats in return for Saltmouth",
            "offer 2 ducats to Heath for Saltmouth",
        ),
        ("referee", "award Maren 3 ducats", "award 3 ducats to Maren"),
    ],
)
def test_what_is_plainly_meant_is_understood(table, seat, written, meant):
    assert table.game.check(seat, written).orders == [meant]


@pytest.mark.parametrize(
    ("seat", "written", "why"),
    [
        ("heath", "attempt to build a navy with 4 ducats", "quotation marks"),
        ("heath", "attempt to build a navy spending 2 on it", "quotation marks"),
        ("heath", "attempt to build a navy spendng 2", '"spending"'),
        ("heath", "attempt to poison Ochita (secret)", "secretly"),
        ("heath", "attempt in secret to poison Ochita", "secretly"),
        ("heath", "raise guard named Owls and move them to Northmarch", "a line of its own"),
        ("heath", "raise guard named Owls in Hartland", '"Heartland"'),
        ("heath", "favour Ochita +1", "by <favour>"),
        ("referee", "add player Bob as a noble", "quotation marks"),
    ],
)
def test_what_is_in_doubt_is_refused(table, seat, written, why):
    assert why in table.refusal(seat, written)


def test_favour_can_be_changed_by_an_amount():
    """C-FAV-01"""
    table = Table()
    table.play("heath", "favour Maren to 5\nraise Maren's favour by 2\nfavour Maren by -3")
    assert table.state.players["maren"].favour == 4


def test_several_are_ennobled_together_or_not_at_all():
    """C-RANK-01"""
    table = Table(corvin="independent")
    assert table.failure("heath", "ennoble Maren and Corvin") == "C-RANK-01"
    table.play("heath", "ennoble Maren and Ochita")
    assert {table.state.players[id].rank for id in ("maren", "ochita")} == {"noble"}


def test_the_province_of_parcels_may_be_left_out_if_it_is_the_only_one():
    """C-RANK-03"""
    table = Table()
    table.play("heath", "grant Maren 2 parcels of land")
    assert table.state.provinces["heartland"].parcels == {"heath": 6, "maren": 2}
    table.edit({"provinces.farland.parcels.heath": 1})
    assert "Heartland and Farland" in table.refusal("heath", "grant 1 parcel to Maren")


def test_a_march_takes_all_who_can_go_or_those_from_one_province():
    """C-R-14"""
    table = Table(units(("Heath", "Heartland", 2), ("Heath", "Farland", 1)))
    table.play("heath", "move the army from Farland to Northmarch")
    where = [unit.province for unit in table.state.units.values()]
    assert where == ["heartland", "heartland", "northmarch"]
    table.play("heath", "march to Northmarch")
    assert {unit.province for unit in table.state.units.values()} == {"northmarch"}


def test_regiments_can_be_counted_instead_of_named():
    """C-BAT-01: of three regiments, two march and one of those attacks."""
    table = Table()
    table.play("heath", "move two regiments to Northmarch\nattack Northmarch with 1 regiment")
    assert "with strength 1." in table.told()
    where = [unit.province for unit in table.state.units.values()]
    assert where == ["heartland", "northmarch", "northmarch"]
    assert "more than one province" in table.refusal("heath", "disband 1 regiment")
    assert table.failure("heath", "attack Northmarch with 3 regiments") == "C-BAT-01"


def test_a_guard_can_be_called_after_its_owner():
    table = Table(maren="noble")
    table.edit({"players.maren.name": "Lady Maren"})
    table.play("maren", 'raise guard named "Snow Owls"')
    assert table.game.check("referee", "destroy Maren's guard").orders == ["destroy Snow Owls"]
    table.edit({"units.snow-owls.name": "Lady Maren's Guard"})
    assert table.game.check("maren", "disband Maren's guard").orders == [
        "disband Lady Maren's Guard"
    ]
