"""Phase 8, and what poor loyalty costs."""

import pytest

from tests.borgherre.estate import at_the_edge, estate, held, rolls, unit


def after_a_quarter(tax, law, loyalty="average", level=4, **more):
    table = estate(nordmark={"level": level, "tax": tax, "law": law, "loyalty": loyalty}, **more)
    table.until(1)
    return table.province("nordmark").loyalty


@pytest.mark.parametrize(
    ("tax", "law", "before", "after"),
    [
        ("none", 0, "weak", "average"),
        ("none", 4, "average", "strong"),
        ("none", 0, "strong", "strong"),
        ("light", 0, "average", "average"),
        ("moderate", 1, "strong", "average"),
        ("moderate", 2, "average", "average"),
        ("heavy", 1, "strong", "weak"),
        ("heavy", 1, "weak", "rebellious"),
        ("heavy", 2, "average", "average"),
        ("none", 4, "rebellious", "rebellious"),
    ],
)
def test_tax_and_the_law(tax, law, before, after):
    """B-LOY-01, B-LOY-04, B-LOY-09, B-LOY-10, B-R-14, in a province of level 4."""
    assert after_a_quarter(tax, law, before) == after


@pytest.mark.parametrize(("law", "after"), [(0, "average"), (None, "rebellious")])
def test_at_level_0_any_law_is_all_of_it(law, after):
    """B-R-26"""
    assert after_a_quarter("heavy", law, level=0) == after


@pytest.mark.parametrize(
    ("share", "after"), [("of_province", "weak"), ("of_law_present", "average")]
)
def test_what_the_law_is_a_share_of(share, after):
    """B-R-26: 1 of the province's 4 levels, or 1 of the 2 levels of law."""
    rival = [held("law", 1, owner="Sigrid")]
    assert after_a_quarter("moderate", 1, holdings=rival, law_share=share) == after


@pytest.mark.parametrize(("martial", "after"), [(False, "weak"), (True, "average")])
def test_troops_at_home_as_law(martial, after):
    """B-R-27"""
    assert after_a_quarter("moderate", 1, units=[unit("militia")], martial_law=martial) == after


def test_contested_law_is_no_law():
    """B-R-26"""
    table = estate(nordmark={"law": 5}, holdings=[held("guild", 0, owner="Sigrid")])
    table.edit({"holdings.nordmark.0.contested_by": "sigrid"})
    table.until(1)
    assert table.province("nordmark").loyalty == "weak"


@pytest.mark.parametrize(("law", "after"), [(5, "average"), (3, "weak"), (0, "rebellious")])
def test_the_law_cancels_two_grades_or_one(law, after):
    """B-LOY-04, B-LOY-06, B-LOY-09, B-R-25: heavy tax and a rival's agitation, from strong."""
    table = estate(nordmark={"law": law, "tax": "heavy", "loyalty": "strong"})
    table.until(5)
    table.play("sigrid", "agitate in Nordmark +10 gb", dice=[15])  # DC 5, so two grades
    assert table.province("nordmark").loyalty == "strong"
    table.until(1)
    assert table.province("nordmark").loyalty == after


def test_the_law_never_cancels_a_gain():
    """B-LOY-06, B-R-25: +1 and -1, and the law takes away the -1."""
    table = estate(5, nordmark={"law": 5})
    table.post("sigrid", "agitate in Nordmark")
    table.play("astrid", "agitate in Nordmark", dice=[10, 15])
    table.until(1)
    assert table.province("nordmark").loyalty == "strong"


def test_agitation_can_work_at_once():
    """B-R-25"""
    table = estate(5, agitate_immediate=True)
    table.play("sigrid", "agitate in Nordmark", dice=[15])
    assert table.province("nordmark").loyalty == "weak"
    table.until(1)
    assert table.province("nordmark").loyalty == "weak"


@pytest.mark.parametrize(
    ("loyalty", "house", "dc", "gb", "rp"),
    [
        ("strong", "", 10, 1, 3),
        ("weak", "", 11, 2, 4),
        ("weak", "options.weak_penalty = {dc = 4, cost = 2}", 14, 3, 5),
        ("rebellious", "", 11, 2, 6),
    ],
)
def test_poor_loyalty_makes_actions_harder_and_dearer(loyalty, house, dc, gb, rp):
    """B-LOY-02, B-LOY-03, B-R-24: the 2 extra RP cost the same everywhere."""

    def make():
        return estate(5, nordmark={"law": 2, "loyalty": loyalty}, house=house)

    for table in at_the_edge(make, "rule law in Nordmark +2 rp", dc - 2):
        assert table.purse("astrid") == (50 - gb, 50 - rp - 2)


def test_weak_loyalty_spares_what_is_free_and_those_who_do_not_rule():
    """B-R-24: a levy stays free, MP cost the same, and Sigrid pays no more."""
    table = estate(4, nordmark={"loyalty": "weak"}, holdings=[held("guild", 0, owner="Sigrid")])
    table.play("astrid", "muster levy in Nordmark\nmuster archers in Nordmark\nmove all to Utvik")
    assert table.purse("astrid") == (50 - 0 - 3 - 1, 50)
    table.play("sigrid", "rule guild in Nordmark", dice=[10])
    assert table.purse("sigrid") == (49, 49)
    assert table.holding("nordmark", "guild", "sigrid").level == 1


def test_a_rebellious_province_yields_nothing_to_anybody():
    """B-LOY-03: only Utvik's d3 and Åsland's d4+1 are rolled."""
    table = estate(
        nordmark={"loyalty": "rebellious", "law": 3, "temple": 2},
        holdings=[held("guild", 3, owner="Sigrid")],
        sigrid={"main": ["guild"], "level": 20},
    )
    table.step()
    assert (table.purse("astrid")[1], table.purse("sigrid")[1]) == (52, 54)
    table.step()
    assert rolls(table) == ["d3", "d4+1"]
