"""What each order leaves in the chronicle, under which rule, and for whose eyes (C-R-30)."""

import pytest

from tests.crown.table import Table, units
from tests.verdicts import news


@pytest.mark.parametrize(
    ("seat", "post", "lines"),
    [
        ("heath", "raise a guard", ["raises Heath's Guard in Heartland. [C-ARMY-02]"]),
        ("heath", "recruit 2 regiments", ["2 regiments", "[C-ARMY-05]"]),
        ("heath", "move to Northmarch", ["Northmarch", "[C-R-14]"]),
        ("heath", "disband 1 regiment", ["disbands 3rd Royal Regiment. [C-R-33]"]),
        ("heath", "fortify Heartland by 2", ["defenders +2. [C-BAT-06]"]),
        (
            "heath",
            "grant 2 parcels to Maren",
            ["grants 2 parcels in Heartland to Maren. [C-RANK-03]"],
        ),
        ("heath", "give 2 ducats to Maren", ["gives 2 ducats to Maren. [C-R-26]"]),
        ("heath", "set favour of Maren to 3", ["from 0 to 3. [C-FAV-01]"]),
        ("heath", "ennoble Maren", ["raises Maren", "[C-RANK-01]"]),
        ("heath", "outlaw Maren", ["outlaws Maren", "[C-R-31]"]),
        ("heath", "demand 25% from Maren", ["tax of Maren. [C-TAX-02]"]),
        ("heath", "demand 25% from all", ["tax of every vassal. [C-TAX-02]"]),
        ("heath", "proclaim Peace", ["proclaims: “Peace” [C-R-30]"]),
        ("heath", "wait", ["[C-YEAR-02]"]),
        ("heath", "attempt to sing", ["sing", "[C-ROLL-01]"]),
        ("heath", "attempt to sing spending 2", ["[C-ROLL-03]", "[C-ROLL-02]"]),
        ("maren", "declare independence", ["breaks with Aldermark", "[C-R-27]"]),
        ("referee", "narrate Rain", ["Rain [C-R-03]"]),
        ("referee", "award 3 ducats to Maren", ["gains 3 ducats"]),
        ("referee", "deduct 3 ducats from Heath", ["forfeits 3 ducats"]),
        ("referee", "award 2 parcels in Farland to Maren", ["New land for Maren: 2 parcels"]),
        ("referee", "deduct 2 parcels in Heartland from Heath", ["Lost to Heath: 2 parcels"]),
        (
            "referee",
            "award force Owls strength 2 to Maren",
            ["strength 2 and upkeep 2, in Heartland"],
        ),
        ("referee", "destroy 1st Royal Regiment", ["end of 1st Royal Regiment"]),
        ("referee", "add port Cove worth 2 for Maren", ["pays Maren 2 a year. [C-TAX-06]"]),
        ("referee", "set revenue of Kingsbury to 5", ["[C-TAX-04]"]),
        ("referee", "set revenue of Saltmouth to 5", ["[C-TAX-03]"]),
        ("referee", "start a riot in Farland", ["strength 2 breaks out in Farland. [C-R-12]"]),
        ("referee", "add player Sable", ["Sable comes to the court of Aldermark. [C-R-38]"]),
        ("referee", "add power Elves in Farland", ["Elves in Farland. [C-R-24]"]),
        ("referee", "add province Fen beside Farland", ["Fen, beyond Farland. [C-R-14]"]),
        ("referee", "mark Farland as near", ["Farland", "[C-R-14]"]),
        (
            "referee",
            "set modifier -1 in Farland for cold sparing Trolls",
            ["-1 to either side but Trolls"],
        ),
    ],
)
def test_an_open_order_is_told_to_all(seat, post, lines):
    table = Table()
    table.play(seat, post)
    assert [line for line in lines if line not in news(table)] == []


@pytest.mark.parametrize(
    ("post", "line"),
    [
        ("ally with Maren", "proposes an alliance to Maren"),
        ("ally with Maren\nend alliance with Maren", "no alliance with Maren"),
        ("offer 1 ducat to Maren", "offers Maren 1 ducat in return for nothing"),
        ("offer 1 ducat to Maren\nwithdraw offer to Maren", "withdraws the offer"),
    ],
)
def test_dealings_are_told_to_the_two_parties(post, line):
    """C-R-25, C-R-26"""
    table = Table()
    table.play("heath", post)
    assert [line in news(table, seat) for seat in ("heath", "maren", "corvin")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("post", "stands", "gone"),
    [
        ("stand aside\nsupport Maren", "support Maren", "aside"),
        ("support Maren with 1st Royal Regiment", "Maren with 1st Royal Regiment", "aside"),
        ("support Maren with 2 regiments", "Maren with 2 regiments", "aside"),
        ("support Maren\nstand aside", "stand aside", "support"),
        ("always pay tribute\nalways refuse tribute", "refuse tribute", "pay"),
        ("always refuse tribute\nalways pay tribute", "pay tribute", "default"),
        ("always take defaults on upkeep", "default on upkeep", "tribute"),
        ("support Maren\nalways pay tribute\nalways ask me", "Heath", "Maren"),
        ("stand aside\nalways refuse tribute\nalways ask me", "Heath", "tribute"),
    ],
)
def test_a_seat_alone_is_told_its_standing_orders(post, stands, gone):
    """C-R-32"""
    table = Table()
    table.play("heath", post)
    latest = news(table, "heath").split("[C-R-32]")[-2]
    assert stands in latest
    assert gone not in latest
    assert "C-R-32" not in news(table, "maren")


@pytest.mark.parametrize(
    ("post", "is_secret"),
    [
        ("ally with Maren", True),
        ("stand aside", True),
        ("offer 1 ducat to Maren\nwithdraw offer to Maren", True),
        ("attempt to sing secretly", True),
        ("attempt to sing spending 2 secretly", False),
        ("attempt to sing", False),
    ],
)
def test_which_orders_leave_no_public_trace(post, is_secret):
    """C-R-30: ducats spent in secret are missed from a public treasury."""
    assert Table().post("heath", post).accepted[-1].order.is_secret is is_secret


def test_a_years_end_is_told_item_by_item():
    """C-R-05: Heath has 13 parcels and structures' worth, and Maren's 2 parcels owe him half."""
    table = Table(units(("Corvin", "Heartland", 1)))
    table.play("heath", "grant 2 parcels to Maren\ndemand 50% from all\nrecruit 1 regiment")
    table.pass_year()
    for line in (
        "Heath collects 13 in taxes. [C-TAX-01]",
        "[C-TAX-02]",
        "Corvin cannot pay Corvin's 1st Regiment, who disband. [C-ARMY-09]",
        "Heath pays 3 in upkeep. [C-ARMY-08]",
        "4th Royal Regiment. [C-R-28]",
        "[C-YEAR-03]",
    ):
        assert line in news(table)
    assert ("Trolls collects 9" in news(table), "Trolls collects 9" in news(table, "referee")) == (
        False,
        True,
    )
    for heading in (
        "taxes come in",
        "Collected by",
        "asks its share",
        "Paid by To",
        "draw their pay",
        "Paid by Ducats For",
    ):
        assert heading in table.told()


def test_a_battle_and_its_prize_are_told():
    """C-BAT-02, C-BAT-04: 6 + 3 against 1 + 2."""
    table = Table('units = [{owner = "Trolls", name = "Giant", kind = "special", strength = 3}]')
    table.play("heath", "move to Northmarch\nattack Northmarch", [6, 1, 4])
    for line in (
        "strength 3. [C-BAT-01]",
        "9 against 4. [C-BAT-02]",
        "Giant",
        "3rd Royal Regiment",
        "4 parcels",
    ):
        assert line in news(table).partition("[C-R-14]")[2]
    table.play("heath", "fight Trolls in Northmarch", [1, 2])
    assert "3 against 3. [C-BAT-03]" in news(table)
    table.play("heath", "attack Northmarch", [1])
    assert "[C-BAT-07]" in news(table)


def test_a_coup_is_told_from_rising_to_crowning():
    """C-COUP-01 to 04"""
    table = Table(units(("Ochita", "Heartland", 4), ("Maren", "Heartland", 1)))
    table.post("ochita", "stand aside")
    table.play("maren", "coup")
    assert "With strength 1 against 3" in news(table)
    table.post("maren", "ally with Ochita")
    table.play("ochita", "ally with Maren\ncoup", [3, 1])
    for line in (
        "Ochita rises against Heath",
        "are allies",
        "[C-COUP-02]",
        "[C-COUP-03]",
        "now rules Aldermark",
    ):
        assert line in news(table)
    table.play("maren", "end alliance with Ochita")
    assert "no alliance with Ochita" in news(table)
