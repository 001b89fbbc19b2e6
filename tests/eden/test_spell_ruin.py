"""Furious Wind and the two Wraths."""

import pytest

from fiefdom.rules.eden import land
from tests.eden.spell_table import Spellbound, guilds, unit, village
from tests.verdicts import assert_told


def walls(table):
    return {fort.kind: (fort.wounds, fort.breaches) for fort in table.state.forts.get("0309", [])}


@pytest.mark.parametrize("spell", ["furious wind", "divine wrath", "earth's wrath"])
def test_they_need_war_and_reach_as_far_as_the_guilds_level(spell):
    """E-R-52."""
    assert Spellbound(war=False).failure("avalon", f"cast {spell} on 0309") == "E-R-52"
    table = Spellbound(centres=[village("0313", "Brill")])
    assert "reaches 9" in table.refusal("avalon", f"cast {spell} on 0313")


def test_a_war_declared_in_the_same_post_will_do():
    """E-R-14, E-R-52."""
    table = Spellbound(war=False).cast("declare war on Brill\ncast furious wind on 0309")
    assert table.centre("0309").size == "large_town"


def test_divine_wrath():
    """E-SPELL-20, E-SUP-20: 8 + 10 is Defense + 8, which kills. Two steps leave a Small Town,
    which with two steps of farms yields 250 x 2 x 7 x 1.2 = 4,200."""
    works = ', forts = ["keep"], assets = {farms = 2, mine = 1}'
    table = Spellbound(unit("Brill", "0309"), brill=works)
    table.cast("cast divine wrath on 0309", dice=[8, 3, 2])
    assert (table.places("brill"), walls(table)) == ({}, {"keep": (3, 0)})
    assert table.centre("0309").size == "small_town"
    assert table.state.works["0309"].assets == {"farms": 2}
    assert table.state.works["0303"].guilds["church"].level == 8
    chronicle = table.told("brill").partition("The realm of Brill")[0]
    assert "Avalon" not in chronicle.split("Divine Wrath", 1)[1].split("Week")[0]
    assert "50,000 RP" in table.remarks("brill", "upgrade 0309")[0]  # 20,000, garrison, doubled
    for income in (2100, 2100, 2100, 2100, 4200):
        table.step()
        assert table.change("brill", "E-INC-01") == income


def test_a_church_calls_down_wrath_once_a_year():
    """E-SPELL-20, E-R-51."""
    table = Spellbound(no_guild_minimum=True).cast("cast divine wrath on 0309")
    assert "once a year" in table.refusal("avalon", "cast divine wrath on 0309")


def test_a_centre_struck_below_thorpe_is_explored_land():
    """E-SPELL-20."""
    table = Spellbound(centres=[village("0308", "Brill")])
    table.cast("cast divine wrath on 0308", dice=[3])
    assert land.is_explored(table.state, "brill", "0308")


@pytest.mark.parametrize(("luck", "breaches"), [(50, 1), (51, 0)])
def test_furious_wind(luck, breaches):
    """E-SPELL-28: the Keep takes 1d4 and a breach half the time; the Palisade 2d4 and a breach."""
    table = Spellbound(brill=', forts = ["palisade", "keep"]')
    table.cast("cast furious wind on 0309 in week 5", dice=[4, luck, 1, 2])
    assert walls(table) == {"keep": (4, breaches), "palisade": (3, 1)}
    assert table.centre("0309").size == "large_town"
    assert table.week_of("Furious Wind passes", "brill") == 5


def test_earths_wrath():
    """E-SPELL-29, E-SUP-22: three steps leave a Village, which yields 250 in the Desert."""
    table = Spellbound(unit("Brill", "0309"), brill=', forts = ["castle", "keep"]')
    assert "no enemy's" in table.refusal("avalon", "cast earth's wrath on 0308")
    table.cast("cast earth's wrath on 0309", dice=[8, 2, 1, 1, 2, 2])
    assert (table.places("brill"), walls(table)) == ({}, {"castle": (10, 3)})
    assert table.state.works["0303"].guilds["druids"].level == 8
    assert [each.caster for each in table.game.view("brill").enchantments["0309"]] != ["avalon"]
    for income in (250, 250, 1750):
        table.step()
        assert table.change("brill", "E-INC-01") == income


def test_two_wraths_on_each_other_both_land():
    """E-R-14, E-SPELL-29: six steps destroy a Small City, and its circle with it."""
    table = Spellbound(brill=f", {guilds()}")
    table.cast("cast earth's wrath on 0309", "cast earth's wrath on 0303", [3, 3, 1, 3, 3, 1])
    assert table.state.centres == {}


def test_other_spells_of_the_week_come_before_a_wrath():
    """E-R-14: whichever realm casts which."""
    for caster, target, victim in (("avalon", "0309", "brill"), ("brill", "0303", "avalon")):
        table = Spellbound(unit(victim.title(), target), brill=f", {guilds()}")
        table.post(victim, "teleport Foot 1 to 0306")
        table.play(caster, f"cast divine wrath on {target}")
        foot = table.unit(victim, "Foot 1")
        assert (foot.hex, foot.wounds) == ("0306", 0)


@pytest.mark.parametrize("target", ["0303", "0305"])
def test_a_realm_may_strike_its_own_land_or_nobodys_only_in_war(target):
    """E-R-164."""
    order = f"cast furious wind on {target}"
    assert Spellbound(war=False).failure("avalon", order) == "E-R-52"
    assert Spellbound().cast(order).week_of(f"Great magic is seen at {target}", "brill") == 1


@pytest.mark.parametrize(("spell", "wounds"), [("divine wrath", 0), ("earth's wrath", 1)])
def test_crusaders_resist_only_the_divine_wrath(spell, wounds):
    """E-SUP-20, E-R-164: 6 + 10 just reaches the Defense of heavy armour."""
    crusaders = unit("Avalon", "0309", subtype="crusading", armour="heavy")
    table = Spellbound(crusaders).cast(f"cast {spell} on 0309 in week 13", dice=[6])
    assert table.unit("avalon", "Foot 1").wounds == wounds


def test_who_hears_what_of_a_wrath():
    """E-R-172, E-SUP-07: a church of level 1 is used up."""
    works = ', forts = ["palisade"], assets = {farms = 1}'
    table = Spellbound(centres=[village("0304", "Brill", works)], level=1, no_guild_minimum=True)
    table.cast("cast divine wrath on 0304", dice=[4, 1])
    assert "church" not in table.state.works["0303"].guilds
    told = {
        "the end of the guild": "avalon",
        "is thrown down": "all",
        "is brought down 1 step": "all",
        "loses its Farms": "brill",
        "For the next 4 collections": "brill",
    }
    assert_told(table, told)


def test_a_second_wrath_starts_the_year_again():
    """E-R-169: the halving is not doubled."""
    table = Spellbound(no_guild_minimum=True).cast("cast divine wrath on 0309", dice=[1])
    table.edit({"works.0303.dates": {}})
    table.cast("cast divine wrath on 0309", dice=[1])
    assert [curse.collections for curse in table.state.works["0309"].influences] == [4]
