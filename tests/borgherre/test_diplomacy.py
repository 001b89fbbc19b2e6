"""Proposals, treaties and what they bind."""

import pytest

from tests.borgherre.estate import at_the_edge, estate, unit

ALLIED = [{"regents": ["Astrid", "Sigrid"]}]
AT_WAR = [{"attacker": "Astrid", "defender": "Sigrid"}]


def agreed(order, **more):
    table = estate(5, **more)
    table.begin("astrid", order, dice=[10])
    assert table.asked() == {("sigrid", "proposals"): "decline"}
    table.game.answer("proposals", "accept")
    table.finish()
    return table


def test_the_roll_only_gets_a_proposal_heard():
    """B-ACT-24, B-R-32"""
    failed, done = at_the_edge(lambda: estate(5), "propose an alliance to Sigrid", 10)
    for table in (failed, done):
        assert (table.state.treaties, table.purse("astrid")) == ([], (49, 49))
    assert "alliance" not in failed.told("sigrid")
    assert "and Sigrid declines" in done.told("sigrid")


def test_an_alliance_is_secret_and_opens_the_allys_land():
    """B-ACT-24, B-R-32, B-R-100"""
    table = agreed("propose alliance with Sigrid", units=[unit("scouts")])
    assert "alliance" not in table.told()
    assert "allies already" in table.refusal("astrid", "propose alliance with Sigrid")
    table.until(4)
    table.play("astrid", "move all to Åsland")
    assert table.units("astrid") == [("scouts", "åsland")]


def test_ending_an_alliance_takes_just_the_roll():
    """B-R-32"""
    failed, done = at_the_edge(lambda: estate(5, alliances=ALLIED), "end alliance with Sigrid", 10)
    assert (len(failed.state.treaties), done.state.treaties) == (1, [])
    assert "Astrid renounces an alliance" in done.told("sigrid")


def test_a_trade_agreement_is_words():
    """B-R-32"""
    table = agreed('propose trade "No tolls on salt" to Sigrid')
    assert [treaty.terms for treaty in table.state.treaties] == ["No tolls on salt"]
    assert "salt" not in table.told()


@pytest.mark.parametrize(("gb", "paid"), [(9, 3), (3, 2)])
def test_tribute_comes_after_upkeep_as_far_as_the_treasury_reaches(gb, paid):
    """B-R-32, B-R-106: Sigrid owes a wage of 1 GB too."""
    table = agreed("demand 3 gb tribute from Sigrid", units=[unit("militia", "Åsland", "Sigrid")])
    table.edit({"phase": 3, "realms.sigrid.gb": gb})
    table.step()
    assert (table.purse("astrid")[0], table.purse("sigrid")[0]) == (49 + paid, gb - 1 - paid)


@pytest.mark.parametrize(
    ("order", "dice"), [("renounce tribute with Astrid", [10]), ("declare war on Astrid", [])]
)
def test_how_tribute_ends(order, dice):
    """B-R-103, B-R-106"""
    table = agreed("demand 3 gb from Sigrid")
    table.play("sigrid", order, dice=dice)
    assert table.state.treaties == []


def test_land_passes_with_its_castle_but_not_its_holdings():
    """B-R-32, B-R-105"""
    table = agreed("demand Åsland from Sigrid", aasland={"castle": 2, "law": 1})
    assert (table.province("åsland").ruler, table.province("åsland").castle.level) == ("astrid", 2)
    assert table.holding("åsland", "law", "sigrid").level == 1
    assert agreed("offer Utvik to Sigrid").province("utvik").ruler == "sigrid"
    assert "Sigrid does not rule Utvik" in estate(5).refusal("astrid", "demand Utvik from Sigrid")


def test_peace_sends_the_troops_home():
    """B-R-103"""
    table = agreed("propose peace to Sigrid", wars=AT_WAR, units=[unit("knights", "Åsland")])
    assert (table.state.wars, table.units("astrid")) == ([], [("knights", "nordmark")])
    assert table.purse("astrid") == (49, 49)


@pytest.mark.parametrize(
    ("order", "wars"),
    [("ally with Sigrid", AT_WAR), ("offer peace to Sigrid", []), ("end trade with Sigrid", [])],
)
def test_what_there_is_no_ground_for_costs_nothing(order, wars):
    """B-R-08"""
    table = estate(5, wars=wars)
    assert table.failure("astrid", order) == "B-ACT-24"
    assert table.purse("astrid") == (50, 50)
