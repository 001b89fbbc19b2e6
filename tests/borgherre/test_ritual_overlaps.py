"""Rituals that meet each other, conquests, unrest and unruled land."""

import pytest

from tests.borgherre.ritual_table import AT_WAR, Circle, army
from tests.verdicts import assert_verdict, news, remarks


def spells(circle):
    return [(s.ritual, s.ends, s.provinces) for s in circle.state.spells]


def test_a_shorter_casting_leaves_the_longer_and_its_end_frees_nothing():
    """B-R-82"""
    circle = (
        Circle().act("cast warding on Nordmark check 23").act("cast warding on Nordmark check 20")
    )
    assert [ends for _, ends, _ in spells(circle)] == [(4, 8), (3, 8)]
    circle.edit({"turn": 3, "phase": 8})
    circle.step()
    assert (circle.under("warding"), "Warding ends" in news(circle)) == (["nordmark"], False)


@pytest.mark.parametrize(("rp", "shields"), [(1, [2]), (2, [2]), (3, [3])])
def test_a_weaker_shield_does_not_replace_a_stronger(rp, shields):
    """B-R-94"""
    circle = Circle()
    old = {"ritual": "shield", "caster": "astrid", "ends": [2, 8], "provinces": {"nordmark": 2}}
    circle.edit({"spells.+": old})
    circle.act(f"cast shield of {rp} rp on Nordmark check 15")
    assert [provinces["nordmark"] for *_, provinces in spells(circle)] == shields


def test_dispelling_frees_only_the_units_in_that_province():
    """B-R-93"""
    circle = Circle(army("Astrid", "Nordmark", "infantry", 2)).act(
        "cast bless army on all check 18"
    )
    year, *season = circle.state.spells[0].ends
    circle.state.spells[0].ends = (year + 1, *season)
    circle.edit({"units.astrid-2.province": "ødemark"})
    circle.act("cast dispel in Nordmark check 15")
    assert [unit.blessed for unit in circle.state.units.values()] == [False, True]
    assert (circle.spent, circle.state.spells[0].units) == ((1, 2), ["astrid-2"])


def test_a_renewed_blessing_outlasts_the_first():
    """B-RIT-18, B-R-82"""
    circle = Circle(army("Astrid", "Nordmark", "infantry", 2)).act(
        "cast bless army on all check 18"
    )
    circle.act("cast bless army on Infantry 1 check 15")
    assert [unit.blessed for unit in circle.state.units.values()] == [True, False]


def test_a_razed_conjured_castle_is_renewed_at_what_is_left():
    """B-R-91, B-R-95"""
    circle = Circle().act("travel to Ødemark\ncast conjure castle 2 in Ødemark check 10")
    circle.act("cast raze on Ødemark by 1 level check 20")
    assert_verdict(circle, "astrid", "cast conjure castle 1 in Ødemark", "accepted")
    assert_verdict(circle, "astrid", "cast conjure castle 2 in Ødemark", "refused B-R-91")


@pytest.mark.parametrize("restless", ["nordmark", "ødemark"])
def test_alchemy_is_cast_where_there_is_no_unrest(restless):
    """B-R-24: weak loyalty would add 1 to each."""
    circle = Circle()
    circle.edit({f"provinces.{restless}.loyalty": "weak", "ley_lines": []})
    assert "costs 1 GB and 4 RP" in remarks(circle, "astrid", "cast alchemy for 1 gb")


@pytest.mark.parametrize(
    ("rate", "gained", "taxed"), [("none", 0, {}), ("heavy", 4, {"nordmark": "heavy"})]
)
def test_a_blessing_collects_at_the_rate_in_force_and_the_people_feel_it(rate, gained, taxed):
    """B-R-97, B-LOY-04: heavy tax at P5 is d8 + 1."""
    circle = Circle()
    circle.edit({"realms.astrid.tax.nordmark": rate})
    circle.act("cast bless land on Nordmark check 15", *[3][:gained])
    assert (circle.spent[0], circle.state.realms["astrid"].taxed) == (1 - gained, taxed)


def test_a_blessing_gives_a_new_occupier_no_tax():
    """B-R-58, B-R-97"""
    circle = Circle(AT_WAR + army("Astrid", "Utvik", "infantry"))
    circle.edit(
        {
            "provinces.utvik.castle": "null",
            "provinces.utvik.conquest": {"by": "astrid", "grip": "occupy"},
        }
    )
    circle.act("cast bless land on Utvik check 15")
    assert (circle.spent[0], circle.state.realms["astrid"].taxed) == (1, {})


def test_a_blast_by_number_finds_enemies_and_spares_bystanders():
    """B-RIT-11, B-R-92: the undead always pass morale."""
    foes = army("Cecilie", "Nordmark", "knights") + army("Bjørn", "Nordmark", "undead")
    circle = Circle(AT_WAR + foes)
    circle.edit({"realms.bjørn.location": "nordmark"})
    circle.act("cast mass destruction on 2 units check 18", 3)
    assert [unit.hits for unit in circle.state.units.values()] == [0, 1]


def test_named_troops_can_be_compelled_to_anything_that_the_referee_allows():
    """B-R-85: 5 RP a unit."""
    circle = Circle(army("Bjørn", "Nordmark", "knights"))
    circle.begin("astrid", 'cast compel on Knights 1 to do "dance" check 15')
    assert (list(circle.asked()), circle.purse("astrid")) == ([("referee", "outcomes")], (98, 195))
    circle.finish()
    assert circle.state.wars == []


def test_a_unit_that_has_left_is_out_of_reach():
    """B-R-100"""
    circle = Circle(army("Bjørn", "Nordmark", "knights"))
    circle.post("astrid", "cast mass destruction on Knights 1 check 15")
    circle.edit({"units.bjørn-1.province": "fjærland"})
    circle.step()
    assert "no longer in sight" in news(circle, "astrid")
    assert circle.purse("astrid") == (100, 200)


@pytest.mark.parametrize(
    ("knows", "faces", "place"), [(False, [], "utvik"), (True, [9, 10], "nordmark")]
)
def test_fog_stops_a_march_unless_a_guide_saves(knows, faces, place):
    """B-RIT-04, B-R-84: a guide tries again each week."""
    circle = Circle(army("Bjørn", "Utvik", "infantry"))
    circle.edit({"realms.bjørn.rituals": ["warding"] * knows})
    circle.post("astrid", "cast warding on Nordmark check 20")
    circle.act("declare war on Astrid\nmarch all to Nordmark", *faces, seat="bjørn")
    assert circle.units("bjørn") == [("infantry", place)]
    assert news(circle, "bjørn").count("turns them back") == 1
    assert ("through the fog" in news(circle, "bjørn")) is knows
