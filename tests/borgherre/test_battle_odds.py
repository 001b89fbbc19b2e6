"""The attack calculator, and through it the units' combat values and Table A."""

from fractions import Fraction

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules

RESULTS = "miss", "fall_back", "hit", "rout", "destroyed"

# Defence, then melee, missile and charge by hits taken.
PRINTED = {
    "artillery": (1, [1, 0], [5, 3], []),
    "archers": (2, [2, 1], [4, 2], []),
    "infantry": (3, [3, 2], [], []),
    "elite_infantry": (4, [4, 3, 2], [], []),
    "cavalry": (3, [3, 2], [1, 0], [5, 3]),
    "militia": (2, [3, 1], [2, 1], []),
    "pikemen": (3, [3, 2], [], []),
    "merc_archers": (2, [2, 1], [4, 2], []),
    "merc_infantry": (3, [3, 2], [], []),
    "merc_cavalry": (3, [3, 2], [1, 0], [5, 3]),
    "merc_warriors": (2, [3, 1], [2, 1], []),
    "merc_pikemen": (3, [3, 2], [], []),
    "knights": (4, [4, 3, 2], [], [6, 4, 3]),
    "scouts": (2, [2], [3], []),
    "levy": (1, [2, 1, 0], [], []),
    "undead": (3, [3, 2], [], []),
}


def attack(unit, target, kind="melee", options=None, **more):
    rules = find_rules("borgherre")
    keys = {"unit": unit, "target": target, "kind": kind} | {k: str(v) for k, v in more.items()}
    return rules.calculators["attack"](keys, rules.tables_with({"options": options or {}})).figures


@pytest.mark.parametrize("unit", PRINTED)
def test_combat_values(unit):
    """B-UNIT-01, B-UNIT-02, B-UNIT-03, B-UNIT-04, B-UNIT-05, B-UNIT-06, B-UNIT-07, B-UNIT-08,
    B-UNIT-09, B-UNIT-10, B-UNIT-11, B-UNIT-12, B-UNIT-13, B-UNIT-14, B-UNIT-15, B-R-46, B-R-87."""
    defence, *tracks = PRINTED[unit]
    assert attack("scouts", unit)["difference"] == 2 - defence
    for kind, track in zip(("melee", "missile", "charge"), tracks, strict=True):
        for hits, value in enumerate(track):
            assert attack(unit, "scouts", kind, hits=hits)["difference"] == value - 2
        with pytest.raises(Refusal):
            attack(unit, "scouts", kind, hits=len(track))


@pytest.mark.parametrize(
    ("unit", "target", "kind", "difference"),
    [
        ("archers", "cavalry", "missile", 4 + 1 - 3),
        ("merc_archers", "knights", "missile", 4 + 1 - 4),
        ("archers", "cavalry", "melee", 2 - 3),
        ("infantry", "militia", "melee", 3 + 1 - 2),
        ("merc_infantry", "merc_warriors", "melee", 3 + 1 - 2),
        ("elite_infantry", "merc_pikemen", "melee", 4 + 1 - 3),
        ("pikemen", "infantry", "melee", 3 - 3),
        ("pikemen", "merc_cavalry", "melee", 3 + 1 - 3),
        ("knights", "pikemen", "charge", 6 - (3 + 1)),
        ("cavalry", "merc_pikemen", "missile", 1 - (3 + 1)),
        ("undead", "pikemen", "melee", 3 - 3),
    ],
)
def test_specials(unit, target, kind, difference):
    """B-R-48, B-R-87."""
    assert attack(unit, target, kind)["difference"] == difference


def test_levies_as_warriors():
    """B-R-48."""
    assert attack("infantry", "levy")["difference"] == 3 - 1
    assert attack("infantry", "levy", options={"levy_are_warriors": True})["difference"] == 3


@pytest.mark.parametrize(
    ("request_", "difference", "ninths"),
    [
        (("cavalry", "knights", "missile"), -3, (4, 3, 2, 0, 0)),
        (("levy", "knights"), -2, (3, 3, 3, 0, 0)),
        (("levy", "infantry"), -1, (4, 1, 4, 0, 0)),
        (("infantry", "infantry"), 0, (3, 1, 4, 1, 0)),
        (("knights", "infantry"), 1, (2, 1, 4, 1, 1)),
        (("knights", "archers"), 2, (2, 0, 5, 1, 1)),
        (("knights", "levy"), 3, (1, 0, 4, 2, 2)),
        (("knights", "levy", "charge"), 5, (1, 0, 4, 2, 2)),
    ],
)
def test_table_a(request_, difference, ninths):
    """B-BAT-20, B-R-69."""
    chances = {result: Fraction(n, 9) for result, n in zip(RESULTS, ninths, strict=True)}
    assert attack(*request_) == {"difference": difference, **chances}


def test_a_difference_below_the_table_takes_its_first_row():
    """B-R-69: a 0 may attack."""
    figures = attack("levy", "knights", hits=2)
    assert (figures["difference"], figures["hit"]) == (0 - 4, Fraction(2, 9))


def test_the_calculator_knows_ground_and_options():
    """B-R-61, B-R-63, B-R-70."""
    assert attack("archers", "infantry", "missile", feature="woods")["difference"] == 4 - 3 - 1
    in_fort = attack("elite_infantry", "infantry", fort=2)
    assert (in_fort["difference"], in_fort["hit"], in_fort["rout"]) == (0, Fraction(5, 9), 0)
    excused = attack("archers", "infantry", "missile", {"missile_fall_back": "miss"})
    assert (excused["miss"], excused["fall_back"]) == (Fraction(3, 9), 0)


@pytest.mark.parametrize(
    ("request_", "more", "reason"),
    [
        (("infantry", "levy", "charge"), {}, "no charge value"),
        (("knights", "levy", "missile"), {}, "no missile value"),
        (("knigts", "levy"), {}, "knights"),
        (("knights", "levy", "charge"), {"feature": "bog"}, "No charge"),
        (("archers", "levy", "missile"), {"feature": "cliff"}, "Only artillery"),
    ],
)
def test_illegal_requests(request_, more, reason):
    with pytest.raises(Refusal, match=reason):
        attack(*request_, **more)


def test_a_house_table_must_be_in_ninths():
    with pytest.raises(Refusal, match="add up to 9"):
        find_rules("borgherre").tables_with({"battle": {"results": [[1, 1, 1, 1, 1]]}})
