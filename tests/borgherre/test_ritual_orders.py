"""Castings as people write them, slips, and orders aimed at what the caster cannot see."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from tests.borgherre.ritual_table import Circle, army, entry

TROOPS = army("Astrid", "Nordmark", "infantry") + army("Bjørn", "Nordmark", "infantry")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("cast warding on Nordmark with 3 rp", "cast warding on Nordmark +3 rp"),
        ("cast warding on Nordmark with check 24", "cast warding on Nordmark check 24"),
        ("cast honesty on Nordmark, total 22", "cast honesty on Nordmark check 22"),
        ("cast undead legion for 3 units", "cast undead legion of 3 units"),
        ("cast undead legion 3 rp", "cast undead legion +3 rp"),
        ("cast conjure castle in Ødemark level 2", "cast conjure castle of level 2 in Ødemark"),
        ("cast raze castle in Utvik", "cast raze on Utvik"),
        ("cast dispel drought in Nordmark", "cast dispel on drought in Nordmark"),
        ("cast shield on Nordmark with 12 rp", "cast shield of 12 rp on Nordmark"),
    ],
)
def test_other_ways_to_write_a_casting(written, read):
    assert [order.text for order in Circle().game.check("astrid", written).accepted] == [read]


def test_a_summons_comes_where_the_caster_is():
    """B-RIT-14."""
    circle = Circle().act("cast summon 2 goblin riders check 20")
    assert circle.kinds(province="nordmark") == ["goblin_riders"] * 2


def test_a_bare_name_does_not_blast_the_casters_own_unit():
    """B-RIT-11: the units must be where the regent is, and a 3 fails average morale."""
    circle = Circle(TROOPS)
    assert "is your own" in circle.why_not("cast mass destruction on Infantry 1")
    assert circle.attempt("cast mass destruction on 1 unit of Bjørn in Utvik") == ["B-RIT-11"]
    circle.act("cast mass destruction on 1 unit of Bjørn in Nordmark check 15", 3)
    assert (circle.kinds(), circle.kinds("bjørn"), circle.spent) == (["infantry"], [], (5, 10))


def test_a_source_is_compelled_on_suspicion():
    """B-RIT-05, B-R-100: source 2 costs 6 RP and 2 GB, and the agitation 1 of each."""
    circle = Circle()
    order = "cast compel on the source of {} in Utvik to agitate down check 15"
    assert circle.remarks("astrid", order.format("Cecilie")) == circle.remarks(
        "astrid", order.format("Bjørn")
    )
    assert (circle.attempt(order.format("Cecilie")), circle.spent) == (["B-RIT-05"], (0, 0))
    assert circle.act(order.format("Bjørn"), 20).spent == (3, 7)
    assert not any("source" in news for news in circle.news("cecilie"))


def test_the_walls_of_a_source_are_razed_in_secret():
    """B-RIT-15, B-R-100: two levels cost 20 RP and 4 GB."""
    walled = entry("holdings", province="Ødemark", kind="source", owner="Bjørn", level=1)
    circle = Circle(walled + "fortified = 2\n")
    circle.edit({"realms.astrid.location": "ødemark"})
    assert circle.act("cast raze on the source of Bjørn in Ødemark check 20").spent == (4, 20)
    assert circle.holding("ødemark", "source", "bjørn").fortified == 0
    assert (len(circle.news("bjørn")), circle.news("cecilie")) == (1, [])


def test_a_tax_first_levied_under_a_blessing_costs_loyalty():
    """B-RIT-19, B-LOY-04, B-LOY-10: heavy tax without the law is two grades."""
    ceded = entry("provinces", name="Vik", level=2, ruler="Astrid", source=1, tax="heavy")
    circle = Circle(ceded).act("cast bless land on Vik check 15", 4)
    assert circle.spent == (1 - 5, 1)  # d4+1 at level 3
    circle.play_on(2, 1)
    assert circle.province("vik").loyalty == "rebellious"


def test_a_house_rule_forbids_typed_totals():
    """B-R-79."""
    circle = Circle(house="rituals.typed_totals = false")
    assert "rolls every check" in circle.why_not("cast warding on Nordmark check 99")
    assert circle.act("cast warding on Nordmark", 8).under("warding") == ["nordmark"]


def test_the_calculator_refuses_too_weak_a_source():
    """B-RIT-02, B-RIT-17."""
    rules = find_rules("borgherre")
    with pytest.raises(Refusal, match="source of level 3"):
        rules.calculators["ritual"](
            {"name": "drought", "check": "15", "source": "2"}, rules.tables_with({})
        )
