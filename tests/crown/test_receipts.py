"""What each order needs, and whether its lack refuses the order or only warns of it."""

from functools import cache

import pytest

from tests.crown.table import Table, units
from tests.verdicts import assert_verdict, remarks

SITES = """
structures = [
    {name = "Bonemarket", kind = "market", owner = "Trolls", revenue = 4},
    {name = "Cove", kind = "port", owner = "Maren", revenue = 1, landlord = "Corvin"},
    {name = "Tolls", kind = "revenue", owner = "Maren", revenue = 1},
]
"""


@cache
def court():
    """Ochita is a noble and Maren an independent, each with a regiment. Corvin is a commoner."""
    armies = units(("Ochita", "Heartland", 1), ("Maren", "Heartland", 1))
    return Table(SITES + armies, ochita="noble", maren="independent")


@pytest.mark.parametrize(
    ("seat", "post", "expected"),
    [
        ("heath", "ally with Heath", "refused C-R-25"),
        ("heath", "ally with Maren\nally with Maren", "warned C-R-25"),
        ("heath", "end alliance with Maren", "warned C-R-25"),
        ("heath", "ally with Maren\nend alliance with Maren", "accepted"),
        ("heath", "support Heath", "refused C-R-32"),
        ("corvin", "raise a guard", "warned C-RANK-02"),
        ("corvin", "recruit 1 regiment", "warned C-RANK-02"),
        ("heath", "raise a guard\nraise a guard", "warned C-ARMY-02"),
        ("heath", "raise a guard in Northmarch", "warned C-R-33"),
        ("heath", "recruit 5 regiments", "accepted"),
        ("heath", "recruit 6 regiments", "warned C-ARMY-05"),
        ("heath", "recruit 1 regiment in Northmarch", "warned C-R-33"),
        ("heath", "move to Heartland", "refused already"),
        ("heath", "move to Farland", "refused Move to Northmarch first"),
        ("heath", "move all from Farland to Northmarch", "refused not Farland"),
        ("heath", "move to Northmarch\nmove to Farland\nmove to Northmarch", "warned C-ARMY-11"),
        ("corvin", "move to Northmarch", "warned no such troops"),
        ("ochita", "move the Royal Army to Northmarch", "warned no such troops"),
        ("ochita", "move 2 regiments to Northmarch", "warned only 1 regiment"),
        ("heath", "move 1 regiment to Northmarch\ndisband 2 regiments", "refused more than one"),
        ("heath", "move 1 regiment to Northmarch\ndisband 3 regiments", "accepted"),
        ("ochita", "fortify Heartland", "refused C-BAT-06"),
        ("heath", "fortify Northmarch", "warned C-R-34"),
        ("heath", "fortify Heartland by 3", "warned It costs 15"),
        ("heath", "fortify Heartland\nfortify Heartland by 3", "refused C-R-13"),
        ("heath", "attack Heartland", "warned C-CAP-02"),
        ("heath", "attack Maren in Heartland", "warned C-CAP-02"),
        ("heath", "attack Heath in Heartland", "refused C-R-31"),
        ("heath", "attack Northmarch", "refused C-ARMY-10"),
        ("ochita", "attack Heartland", "warned C-R-31"),
        ("ochita", "capture Kingsbury", "warned C-R-31"),
        ("ochita", "raid Kingsbury", "warned C-R-31"),
        ("ochita", "fight Heath in Heartland", "warned C-R-31"),
        ("heath", "capture Cove", "warned C-R-31"),
        ("heath", "capture Kingsbury", "warned yours already"),
        ("heath", "raid Tolls", "refused lies in no province"),
        ("heath", "fight Trolls in Heartland", "warned C-R-36"),
        ("heath", "raid Cove\nraid Cove", "refused C-R-22"),
        ("heath", "coup", "warned by war"),
        ("ochita", "depose Maren", "warned Maren is no king"),
        ("referee", "command Trolls to coup", "refused"),
        ("ochita", "found kingdom Vale in Heartland", "warned Only an independent"),
        ("maren", "found kingdom Vale in Heartland", "warned needs 5 parcels"),
        ("maren", "found kingdom Aldermark in Heartland", "refused is taken"),
        ("heath", "give 1 ducat to Heath", "refused C-R-26"),
        ("heath", "give 12 ducats to Maren", "accepted"),
        ("heath", "give 13 ducats to Maren", "warned holds 12"),
        ("heath", "give 8 parcels to Maren", "accepted"),
        ("heath", "give 9 parcels to Maren", "warned You have 8 parcels"),
        ("maren", "give 1 parcel to Heath", "warned no open land"),
        ("maren", "give Cove to Heath", "accepted"),
        ("maren", "give Cove with its land to Heath", "warned do not own Cove with its land"),
        ("maren", "give the land under Tolls to Heath", "warned do not own the land under Tolls"),
        ("corvin", "give the land under Cove to Heath", "accepted"),
        ("corvin", "give Cove to Heath", "warned do not own Cove"),
        ("heath", "grant Kingsbury to Maren", "warned C-RANK-04"),
        ("heath", "grant 9 parcels to Ochita", "warned C-RANK-03"),
        ("heath", "grant 1 ducat to Heath", "refused C-R-26"),
        ("ochita", "grant 1 ducat to Corvin", "refused Only a king"),
        ("heath", "offer 1 ducat to Heath", "refused C-R-26"),
        ("heath", "offer 13 ducats to Maren", "warned holds 12"),
        ("heath", "offer my kingdom to Maren", "accepted"),
        ("heath", "request kingdom from Maren", "accepted"),
        ("heath", "offer my kingdom to Maren for kingdom", "refused C-KING-03"),
        ("maren", "offer my kingdom to Heath", "refused do not own the kingdom"),
        ("maren", "accept offer from Heath", "refused No offer"),
        ("maren", "withdraw offer to Heath", "refused no offer"),
        ("heath", "ennoble Ochita", "refused noble already"),
        ("heath", "ennoble Maren", "warned not your subject"),
        ("heath", "outlaw Maren", "warned not your subject"),
        ("heath", "set favour of Maren to 1", "warned not your subject"),
        ("heath", "demand 10% from Maren", "warned not your subject"),
        ("ochita", "demand 10% from all", "refused Only a king"),
        ("heath", "declare independence", "refused C-R-27"),
        ("maren", "declare independence", "refused C-R-27"),
        ("ochita", "swear fealty to Heath", "warned Only an independent"),
        ("maren", "swear fealty to Ochita", "warned Ochita is no king"),
        ("referee", "award 1 ducat", "refused Name the player"),
        ("referee", "deduct 8 parcels in Heartland from Heath", "accepted"),
        ("referee", "deduct 9 parcels in Heartland from Heath", "warned only 8 parcels"),
        ("referee", "deduct 1 parcel in Heartland from Maren", "warned only 0 parcels"),
        ("referee", "add port Haven worth 1 on 2 parcels for Heath", "refused C-CAP-03"),
        ("referee", "add town Haven worth 1 on 2 parcels for Heath", "accepted"),
        ("referee", "command Maren to raise a guard", "refused is a player"),
        ("referee", "command Trolls to pass the year", "refused yourself"),
        ("heath", "give 1 ducat to myself", "refused other than yourself"),
        ("ochita", "ally with the king", "accepted"),
        ("ochita", "ally with Lord Corvin", "accepted"),
        ("heath", "fortify the capital", "accepted"),
    ],
)
def test_what_an_order_needs(seat, post, expected):
    assert_verdict(court(), seat, post, expected)


@pytest.mark.parametrize(
    ("seat", "post", "remark"),
    [
        ("heath", "recruit 2 regiments", "costs 2, leaving 10"),
        ("heath", "attempt to sing", "succeeds 2/3"),
        ("heath", "attempt to sing spending 2", "succeeds 5/6"),
        ("maren", "raid Kingsbury", "1 against 3 before others join: wins 1/6"),
        ("heath", "move to Northmarch\nattack Northmarch", "has no troops there"),
        ("referee", "add player Lady Sable", "at the seat sable"),
    ],
)
def test_the_receipt_works_out_prices_and_odds(seat, post, remark):
    """C-ARMY-06, C-ROLL-01, C-R-01, C-BAT-02: d6 + 1 beats d6 + 3 in 6 ways of 36."""
    assert remark in remarks(court(), seat, post)


def test_a_fallen_guard_is_only_a_warning_since_the_year_may_pass_first():
    """C-ARMY-04"""
    table = Table()
    table.play("heath", "raise a guard")
    table.play("referee", "destroy Heath's Guard")
    assert_verdict(table, "heath", "raise a guard", "warned C-ARMY-04")
