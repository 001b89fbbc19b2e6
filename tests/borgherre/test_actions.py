"""Agitating, fortifying, contesting, creating, spying and ruling."""

import pytest

from tests.borgherre.estate import at_the_edge, estate, held, rolls, unit, warnings

# The roll


def test_extra_rp_add_to_the_roll_and_are_lost_with_it():
    """B-ACT-01, B-R-08"""
    for table in at_the_edge(lambda: estate(5), "create law in Utvik +4 rp", 6):
        assert table.purse("astrid") == (49, 46)


def test_a_natural_1_or_20_is_nothing_special():
    """B-R-08: DC 10 + 9, and DC 20 + 1."""
    table = estate(5, utvik={"level": 0, "loyalty": "weak"})
    table.play("astrid", "create law in Nordmark +9 rp", dice=[1])
    assert "succeeds: 10 against 10" in table.told("astrid")
    table.play("astrid", "spy on troops in Utvik", dice=[20])
    assert "fails: 20 against 21" in table.told("astrid")


def test_the_target_can_bid_against_an_action_by_house_rule():
    """B-R-08"""
    table = estate(5)
    table.begin("astrid", "agitate in Åsland", dice=[16])
    assert not table.game.waiting
    table = estate(5, opposing_rp=True)
    table.begin("astrid", "agitate in Åsland")
    table.game.answer("opposition", "3", dice=[16])
    assert "fails: 13 against 14" in table.told("astrid")
    assert table.purse("sigrid") == (50, 47)
    table.begin("astrid", "spy on troops in Åsland")
    assert not table.game.waiting


# Agitate


@pytest.mark.parametrize(
    ("order", "needed", "gb", "grades"),
    [
        ("agitate in Nordmark", 13, 1, 1),
        ("agitate down in Nordmark +2 gb", 11, 3, -1),
        ("agitate in Utvik", 10, 1, 1),
        ("agitate in Åsland", 14, 1, -1),
        ("agitate up in Åsland", 14, 1, 1),
    ],
)
def test_agitation(order, needed, gb, grades):
    """B-ACT-15, B-R-37"""
    failed, done = at_the_edge(
        lambda: estate(5, nordmark={"law": 2}, utvik={"law": 2}, aasland={"law": 4}), order, needed
    )
    assert (failed.state.shifts, failed.purse("astrid")) == ([], (50 - gb, 49))
    assert [shift.grades for shift in done.state.shifts] == [grades]


@pytest.mark.parametrize(("face", "loyalty"), [(19, "average"), (20, "strong")])
def test_agitation_by_ten_or_more_is_two_grades(face, loyalty):
    """B-ACT-16"""
    table = estate(5, utvik={"law": 2, "loyalty": "weak"})
    table.play("astrid", "agitate in Utvik +1 rp", dice=[face])
    table.until(1)
    assert table.province("utvik").loyalty == loyalty


# Fortify


@pytest.mark.parametrize(
    ("order", "doubling", "price", "pace"),
    [
        ("fortify guild in Nordmark", "flat", 12, "d6"),
        ("fortify guild in Nordmark quickly", "flat", 15, "2d6"),
        ("fortify source in Utvik", "flat", 4 + 4 + 8, "d6"),
        ("fortify Nordmark by 2", "flat", 16, "d6"),
        ("fortify Nordmark quickly by 2", "flat", 20, "2d6"),
        ("fortify Utvik by 4", "flat", 8 + 16 + 16 + 16, "d6"),
        ("fortify Utvik by 4", "compound", 8 + 16 + 32 + 64, "d6"),
    ],
)
def test_the_price_and_pace_of_fortifying(order, doubling, price, pace):
    """B-ACT-17, B-ACT-18, B-ACT-19, B-R-38, B-R-39: Utvik is level 2, and has a castle 1."""

    def make():
        utvik = {"castle": 1, "source": 3}
        return estate(5, nordmark={"guild": 3}, utvik=utvik, castle_doubling=doubling)

    failed, done = at_the_edge(make, order, 2, then=[1] * (1 + (pace == "2d6")))
    assert (failed.purse("astrid"), failed.state.projects) == ((50, 49), [])
    assert (done.state.projects[0].price, rolls(done)) == (price, ["d20", pace])


def test_a_castle_rises_when_it_is_paid_and_houses_a_unit_a_level():
    """B-ACT-18, B-ACT-20, B-R-38"""
    table = estate(5, units=[unit("archers", count=2)])
    table.play("astrid", "fortify Nordmark", dice=[2, 6])
    assert table.province("nordmark").castle is None
    assert "under way already" in table.refusal("astrid", "fortify Nordmark")
    table.edit({"phase": 4})
    table.step(dice=[6])
    assert (table.province("nordmark").castle.level, table.purse("astrid")) == (1, (42, 49))
    assert table.game.check("astrid", "garrison all").problems or warnings(table, "garrison all")
    table.play("astrid", "garrison Archers 1")
    assert [each.garrison for each in table.state.units.values()] == [True, False]


def test_walls_take_the_holdings_level():
    """B-ACT-17, B-ACT-20, B-R-38"""
    table = estate(5, holdings=[held("temple", 2, "Åsland")])
    table.play("astrid", "fortify temple in Åsland quickly", dice=[2, 6, 6])
    assert table.holding("åsland", "temple", "astrid").fortified == 2
    assert table.purse("astrid") == (40, 49)
    assert table.failure("astrid", "fortify temple in Åsland") == "B-ACT-17"


# Contest


def rivals(**options):
    holdings = [
        held("guild", 3, owner="Sigrid"),
        held("law", 1, "Åsland"),
        held("temple", 2, "Åsland"),
    ]
    sigrid = {"main": ["guild"], "level": 20}
    return estate(5, aasland={"guild": 3}, holdings=holdings, sigrid=sigrid, **options)


@pytest.mark.parametrize(
    ("order", "dc", "rp", "dice"),
    [
        ("contest guild in Nordmark", 10 + 3 - 5, 4 + 3, ["d4+1", "d4"]),
        ("contest guild of Sigrid in Åsland", 10 + 3 - 2, 4 + 3, ["d4", "d4+1"]),
        ("contest Åsland", 10 + 4 - 2, 3 + 3, ["d4", "d4"]),
    ],
)
def test_what_is_contested_yields_nothing(order, dc, rp, dice):
    """B-ACT-21, B-ACT-22, B-ACT-23, B-R-40, B-R-42"""
    failed, done = at_the_edge(rivals, order, dc)
    assert failed.purse("astrid") == done.purse("astrid") == (50, 49)
    done.until(2)
    assert done.purse("sigrid")[1] == 50 + rp
    done.step()
    assert rolls(done) == ["d6+1", "d3", "d3", *dice]


@pytest.mark.parametrize("order", ["contest guild in Åsland", "contest Åsland", "contest Utvik"])
def test_a_contest_needs_a_footing(order):
    """B-ACT-21, B-R-42"""
    assert "where you have a holding" in estate(5, aasland={"guild": 1}).refusal("astrid", order)


def test_a_contested_holding_still_counts_toward_a_dc():
    """B-ACT-30, B-R-41: 20, less province 4 and guild 2."""

    def contested():
        table = estate(5, holdings=[held("guild", 2, "Åsland")])
        table.edit({"holdings.åsland.0.contested_by": "sigrid"})
        return table

    at_the_edge(contested, "spy on troops in Åsland", 14)


def test_a_contest_does_not_find_a_source_that_is_out_of_reach():
    """B-R-100"""
    for source in (None, 3):
        table = estate(5, aasland={"source": source})
        assert "where you have a holding" in table.refusal("astrid", "contest source in Åsland")


def test_a_source_can_be_contested_on_suspicion():
    """B-R-40, B-R-100"""
    table = estate(5, holdings=[held("source", 2, owner="Sigrid")])
    assert table.failure("astrid", "contest source in Utvik") == "B-ACT-21"
    table.play("astrid", "contest source in Nordmark", dice=[7])
    assert table.holding("nordmark", "source", "sigrid").contested_by == "astrid"
    assert (table.purse("astrid"), "source" in table.told()) == ((50, 49), False)


@pytest.mark.parametrize(
    ("seat", "order", "phase", "gb"),
    [
        ("sigrid", "rule guild in Åsland\nrule Åsland", 5, 48),
        ("astrid", "relent in Åsland", 5, 50),
        ("astrid", "disband law in Åsland\ndisband temple in Åsland", 4, 50),
    ],
)
def test_how_a_contest_ends(seat, order, phase, gb):
    """B-R-41, B-R-42: ruling it away costs 1 GB, and gains no level."""
    table = rivals()
    table.play("astrid", "contest guild in Åsland\ncontest Åsland", dice=[20])
    table.step(dice=[20])
    table.edit({"phase": phase})
    table.play(seat, order, dice=[10] * (seat == "sigrid"))
    table.step(dice=[10] * (seat == "sigrid"))
    guild, land = table.holding("åsland", "guild", "sigrid"), table.province("åsland")
    assert (guild.contested_by, guild.level, land.contested_by, land.level) == (None, 3, None, 4)
    assert table.purse("sigrid") == (gb, 50)


def test_a_second_contest_destroys_only_by_house_rule():
    """B-R-41"""
    order, table = "contest guild in Nordmark", rivals()
    table.play("astrid", order, dice=[8])
    assert table.failure("astrid", order) == "B-ACT-21"
    table = rivals(contest_destroys=True)
    table.play("astrid", order, dice=[8])
    assert table.holding("nordmark", "guild", "sigrid").level == 3
    table.play("astrid", order, dice=[8])
    assert table.holding("nordmark", "guild", "sigrid") is None
    table = estate(5, holdings=[held("guild", 0, owner="Sigrid")], contest_destroys=True)
    table.play("astrid", order, dice=[5])
    assert table.holding("nordmark", "guild", "sigrid") is None


# Create


def test_a_new_holding_has_level_0():
    """B-ACT-27"""
    failed, done = at_the_edge(lambda: estate(5), "create temple in Utvik", 10)
    assert failed.holding("utvik", "temple", "astrid") is None
    assert (done.holding("utvik", "temple", "astrid").level, done.purse("astrid")) == (0, (49, 50))


@pytest.mark.parametrize(
    ("level", "answer", "dc"),
    [
        (4, "support", 6),
        (4, "oppose", 14),
        (4, "neutral", 10),
        (0, "support", 9),
        (0, "oppose", 11),
    ],
)
def test_the_ruler_helps_or_hinders_a_foreign_holding(level, answer, dc):
    """B-ACT-27, B-R-43"""
    table = estate(5, aasland={"level": level})
    table.begin("astrid", "create guild in Åsland")
    assert table.asked() == {("sigrid", "holdings"): "neutral"}
    table.game.answer("holdings", answer, dice=[dc])
    assert f"succeeds: {dc} against {dc}" in table.told("astrid")


@pytest.mark.parametrize(
    ("order", "changes", "is_asked"),
    [
        ("create source in Åsland", {}, False),
        ("create source in Åsland openly", {}, True),
        ("create source in Åsland", {"open_table": True}, True),
        ("create guild in Åsland", {"astrid": {"gb": 0}}, False),
    ],
)
def test_the_ruler_hears_nothing_of_a_hidden_source_or_an_empty_order(order, changes, is_asked):
    """B-R-43, B-R-100"""
    table = estate(5, **changes)
    table.begin("astrid", order)
    assert table.game.waiting == is_asked


def test_a_regent_can_leave_a_topic_to_its_default():
    """B-R-101"""
    table = estate(5)
    table.post("sigrid", "always take defaults on holdings")
    table.begin("astrid", "create guild in Åsland")
    assert not table.game.waiting
    table.post("sigrid", "always ask me")
    table.begin("astrid", "create law in Åsland")
    assert table.game.waiting


def test_a_ley_line_needs_a_source_at_one_end_only():
    """B-ACT-28, B-R-44"""
    order = "create ley line from Utvik to Åsland"
    failed, done = at_the_edge(lambda: estate(5, utvik={"source": 1}), order, 5)
    assert (failed.state.ley_lines, failed.purse("astrid")) == ([], (49, 49))
    assert [(line.source, line.end) for line in done.state.ley_lines] == [("utvik", "åsland")]
    assert "does not reach yet" in done.refusal("astrid", order)
    assert "B-R-44" in done.refusal("astrid", "create ley line from Åsland to Nordmark")


# Espionage


def watched():
    troops = [unit("knights", "Åsland", "Sigrid", hits=1)]
    return estate(5, units=troops, holdings=[held("guild", 1, "Åsland"), held("guild", 5)])


def test_spying_on_troops():
    """B-ACT-30, B-ACT-31, B-R-33: DC 20 - 4 - 1, for the guild at home does not help."""
    failed, done = at_the_edge(watched, "spy on troops in Åsland", 15)
    assert ("Knights" in failed.told("astrid"), failed.purse("astrid")) == (False, (49, 50))
    assert "Word from Åsland: Sigrid's Knights 1 (1 hit)." in done.told("astrid")


@pytest.mark.parametrize(("face", "is_exposed"), [(5, True), (6, False)])
def test_a_spy_who_misses_by_ten_is_exposed(face, is_exposed):
    """B-ACT-32, B-R-33"""
    table = watched()
    table.play("astrid", "spy on troops in Åsland", dice=[face])
    assert ("confesses to serving Astrid" in table.told("sigrid")) == is_exposed
    assert "spy" not in table.told()


def test_spying_on_treaties():
    """B-ACT-31"""
    table = estate(5, alliances=[{"regents": ["Astrid", "Sigrid"]}])
    table.play("astrid", "spy on treaties in Åsland", dice=[16])
    assert "Word from Åsland: an alliance of Astrid and Sigrid." in table.told("astrid")


@pytest.mark.parametrize(("turn", "is_found"), [(4, True), (5, False)])
def test_a_spys_trail_lasts_four_turns(turn, is_found):
    """B-ACT-31, B-R-106"""
    table = watched()
    table.play("astrid", "spy on troops in Åsland", dice=[10])
    table.edit({"turn": turn})
    table.play("sigrid", "spy on plots in Åsland", dice=[16])
    assert ("Astrid sent spies in quarter 1" in table.told("sigrid")) == is_found


def test_other_intrigue_goes_to_the_referee():
    """B-ACT-31, B-R-33"""
    table = watched()
    table.begin("astrid", 'intrigue "Free the hostages" in Åsland', dice=[15])
    table.game.answer("outcomes", 'narrate "They are over the wall by dawn."')
    assert "over the wall" in table.told("astrid")
    assert "over the wall" not in table.told("sigrid")


# Rule


def test_ruling_a_holding():
    """B-ACT-33, B-R-45"""
    failed, done = at_the_edge(lambda: estate(5, nordmark={"law": 3}), "rule law in Nordmark", 10)
    assert [t.holding("nordmark", "law", "astrid").level for t in (failed, done)] == [3, 4]
    assert failed.purse("astrid") == done.purse("astrid") == (49, 46)
    assert "Create one first" in done.refusal("astrid", "rule guild in Nordmark")


def test_ruling_a_province():
    """B-ACT-34, B-R-45"""
    failed, done = at_the_edge(lambda: estate(5), "rule Nordmark", 10)
    assert [table.province("nordmark").level for table in (failed, done)] == [5, 6]
    assert failed.purse("astrid") == done.purse("astrid") == (44, 44)
    assert "B-ACT-34" in done.refusal("astrid", "rule Åsland")


def test_the_highest_level():
    """B-R-05"""
    assert "B-R-05" in estate(5, nordmark={"level": 9}).refusal("astrid", "rule Nordmark")
    table = estate(5, nordmark={"level": 9}, max_province_level=10)
    table.play("astrid", "rule Nordmark", dice=[10])
    assert (table.province("nordmark").level, table.purse("astrid")) == (10, (40, 40))
