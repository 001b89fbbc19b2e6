"""Declarations, war moves, and what the road costs."""

from itertools import pairwise

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH
from tests.borgherre.war_table import WAR, WarTable, land, troops

FOOT = troops("Astrid", "infantry", "Home")
RIDERS = troops("Astrid", "cavalry", "Home")
SCOUTS = troops("Astrid", "scouts", "Home")
INVADE = {"astrid": WAR + "march all to Mark"}
OLD_WAR = {"wars": [{"attacker": "Astrid", "defender": "Torvald"}]}


def road(ruler="Astrid", **more):
    """Five provinces in a row, leading away from Home."""
    names = ["Home", "One", "Two", "Three", "Four", "Five"]
    return [land(name, ruler, before, **more) for before, name in pairwise(names)]


def test_entering_foreign_land_needs_a_declaration_which_is_free_and_sure():
    """B-ACT-25"""
    table = WarTable(FOOT)
    table.month({"astrid": "march all to Mark"}, failing=["B-ACT-25"])
    assert table.where("astrid") == ["home"]
    table.month({"astrid": WAR})
    assert table.purse("astrid") == (20, 20)
    assert "Astrid declares war on Torvald" in table.told()
    assert not table.game.head.rolls


def test_no_war_on_oneself_or_an_ally():
    """B-R-103"""
    table = WarTable(more={"alliances": [{"regents": ["Astrid", "Torvald"]}]})
    assert "other than yourself" in table.refusal("astrid", "declare war on Astrid")
    table.month({"astrid": WAR}, failing=["B-ACT-25"])
    assert table.state.wars == []


def test_each_side_has_four_moves_and_the_attacker_moves_first():
    """B-WAR-01, B-WAR-02, B-R-50"""
    table = WarTable(FOOT, troops("Torvald", "infantry", "Mark"))
    asked = table.month({"torvald": "declare war on Astrid"})
    assert [(q.seat, q.facts["week"]) for q in asked] == [
        (seat, week) for week in (1, 2, 3, 4) for seat in ("torvald", "astrid")
    ]


@pytest.mark.parametrize("standing_war", [False, True])
def test_a_declaration_lasts_one_month(standing_war):
    """B-R-50: four provinces at one a week, and a fifth only with more war moves."""
    table = WarTable(FOOT, lands=road(), standing_war=standing_war)
    table.month({"astrid": WAR + "march all to Five"})
    assert table.weeks() == [(1, "One"), (2, "Two"), (3, "Three"), (4, "Four")]
    assert "no further than Four: the month's war moves are over" in table.told("astrid")
    table.month({"astrid": "march all to Five"})
    assert table.where("astrid") == ["five" if standing_war else "four"]
    assert ("no war moves this month" in table.told("astrid")) != standing_war
    assert len(table.state.wars) == 1


def test_a_quarter_filed_ahead_warns_of_a_month_without_a_declaration():
    """B-R-50"""
    table = WarTable(FOOT, FOOT)
    first = WAR + "march Infantry 1 to Mark\n"
    second = "\nmarch Infantry 2 to Mark"
    assert len(table.game.check("astrid", first + "wait" + second).warnings) == 1
    assert table.post("astrid", first + "renew the war on Torvald" + second).warnings == []
    table.month()
    assert table.where("astrid") == ["mark", "home"]
    table.month()
    assert table.where("astrid") == ["mark", "mark"]


def test_war_moves_cannot_be_turned_on_an_enemy_who_has_none():
    """B-R-110"""
    table = WarTable(FOOT, more=OLD_WAR)
    table.month({"astrid": "declare war on Sigrid\nmarch all to Mark"}, failing=["B-R-50"])


def test_all_actions_come_before_the_war_moves():
    """B-TURN-03, B-R-50: the defender needs no declaration, even if she acts first."""
    table = WarTable(FOOT)
    table.month({"astrid": "march all to Mark", "torvald": "declare war on Astrid"})
    assert table.holder() == ("astrid", "hold")


@pytest.mark.parametrize(
    ("terrain", "mp"),
    {
        "plains": 1,
        "forest": 2,
        "hills": 2,
        "desert": 2,
        "low_mountains": 2,
        "swamp": 3,
        "tundra": 3,
        "high_mountains": 4,
        "glacier": 4,
    }.items(),
)
def test_table_g_at_home_and_doubled_in_hostile_land(terrain, mp):
    """B-WAR-03, B-WAR-04"""
    lands = [land("Own", "Astrid", "Home", terrain=terrain)]
    table = WarTable(FOOT, FOOT, mark={"terrain": terrain}, lands=lands)
    table.month({"astrid": WAR + "march Infantry 1 to Own\nmarch Infantry 2 to Mark"})
    assert table.mp() == [mp, 2 * mp]
    assert table.purse("astrid")[0] == (19 if 3 * mp <= 10 else 18)


def test_nobody_enters_or_crosses_the_highest_mountains():
    """B-WAR-03, B-R-49"""
    lands = [land("Far", "Torvald", "Mark")]
    table = WarTable(SCOUTS, mark={"terrain": "impassable_mountains"}, lands=lands)
    assert "No army can enter Mark" in table.refusal("astrid", "march all to Mark")
    table.month({"astrid": WAR + "march all to Far"}, failing=["B-ACT-25"])


@pytest.mark.parametrize(("unit", "roads", "mp"), [(FOOT, True, 2), (SCOUTS, False, 2)])
def test_roads_and_scouts_make_a_swamp_as_cheap_as_plains(unit, roads, mp):
    """B-R-49, B-R-53"""
    table = WarTable(unit, mark={"terrain": "swamp", "roads": roads})
    table.month(INVADE)
    assert table.mp() == [mp]


def test_bought_mp_last_the_month_and_no_longer():
    """B-WAR-03, B-R-52: 3 units for 4 weeks is 12 MP, so 2 GB, and the 8 left over lapse."""
    table = WarTable(FOOT | {"count": 3}, lands=road())
    table.month({"astrid": WAR + "march all to Four"})
    assert [paid.left for paid in table.happened("MarchPaid")] == [7, 4, 1, 8]
    table.month({"astrid": WAR + "march all to Five"})
    assert table.purse("astrid")[0] == 20 - 2 - 1


def test_a_march_ends_where_the_gold_does():
    """B-WAR-03"""
    table = WarTable(FOOT | {"count": 4}, lands=road(), regents={"Astrid": {"gb": 1}})
    post = WAR + "march all to Four"
    assert "16 MP, or 2 GB, they halt if the gold runs out" in table.remarks("astrid", post)[1]
    table.month({"astrid": post})
    assert (table.where("astrid"), table.purse("astrid")[0]) == (["two"] * 4, 0)
    assert "the treasury cannot buy 4 MP" in table.told("astrid")


@pytest.mark.parametrize(
    ("units", "terrain", "war_range", "ends"),
    [
        ([RIDERS], "plains", "move", ["Three", "Four"]),
        ([RIDERS], "forest", "move", ["One", "Two", "Three", "Four"]),
        ([SCOUTS], "forest", "move", ["Three", "Four"]),
        ([SCOUTS, RIDERS], "forest", "move", ["One", "Two", "Three", "Four"]),
        ([RIDERS, FOOT], "plains", "move", ["One", "Two", "Three", "Four"]),
        ([FOOT], "glacier", "move", ["One", "Two", "Three", "Four"]),
        ([FOOT], "glacier", "mp_only", ["Four"]),
    ],
)
def test_how_far_a_week_takes_them(units, terrain, war_range, ends):
    """B-R-49, B-R-52, B-R-104"""
    table = WarTable(*units, lands=road(terrain=terrain), war_range=war_range)
    table.month({"astrid": WAR + "march all to Four"})
    assert table.weeks() == list(enumerate(ends, 1))


def test_range_goes_by_the_undoubled_cost():
    """B-R-52, B-WAR-04"""
    table = WarTable(RIDERS, lands=road("Torvald"))
    table.month({"astrid": WAR + "march all to Three"})
    assert (table.weeks(), table.mp()) == ([(1, "Three")], [6])


@pytest.mark.parametrize(
    ("unit", "bridges", "ends"),
    [
        (RIDERS, {}, ["One", "Two", "Three"]),
        (RIDERS, {"One": "wooden_bridge"}, ["Three"]),
        (SCOUTS, {}, ["Three"]),
    ],
)
def test_a_river_takes_a_whole_war_move(unit, bridges, ends):
    """B-R-49, B-R-53"""
    lands = road()
    lands[1] |= {"rivers": ["One"], "bridges": bridges}
    table = WarTable(unit, lands=lands)
    table.month({"astrid": WAR + "march all to Three"})
    assert (table.weeks(), sum(table.mp())) == (list(enumerate(ends, 1)), 3)


def test_troops_stop_on_meeting_enemies_and_the_winners_march_on():
    """B-R-52, B-WAR-02"""
    table = WarTable(RIDERS, troops("Torvald", "archers", "One"), lands=road("Torvald"))
    result = "winner attacker; destroy Torvald's Archers 1"
    table.month({"astrid": WAR + "march all to Three"}, battles=[result])
    assert table.weeks() == [(1, "One"), (2, "Three")]


def test_a_castle_halts_an_army_which_can_only_turn_back():
    """B-WAR-05"""
    table = WarTable(RIDERS, mark={"castle": 1}, lands=[land("Far", "Torvald", "Mark")])
    table.month({"astrid": WAR}, astrid=["march all to Far", "carry on", "march all to Home"])
    assert table.weeks() == [(1, "Mark"), (3, "Home")]
    assert "only to land that is not hostile" in table.told("astrid")


def test_a_march_goes_around_a_castle_but_not_a_fortified_holding():
    """B-WAR-05, B-R-38"""
    lands = [
        land("Side", "Torvald", "Home", terrain="forest"),
        land("Far", "Torvald", "Mark", "Side"),
    ]
    walls = {"province": "Side", "kind": "law", "owner": "Torvald", "level": 2, "fortified": True}
    table = WarTable(RIDERS, mark={"castle": 1}, lands=lands, more={"holdings": [walls]})
    table.month({"astrid": WAR + "march all to Far"})
    assert (table.weeks(), table.mp()) == ([(1, "Far")], [4 + 2])


def test_moves_given_week_by_week_can_be_changed_and_halted():
    """B-WAR-01, B-R-104"""
    table = WarTable(FOOT, lands=road())
    weeks = ["march all to Five", "carry on", "halt", "advance to One with Infantry 1"]
    table.month({"astrid": WAR}, astrid=weeks)
    assert table.weeks() == [(1, "One"), (2, "Two"), (4, "One")]


def test_a_regent_can_be_spared_the_weekly_question():
    """B-R-101, B-R-104"""
    table = WarTable(FOOT, troops("Torvald", "infantry", "Mark"), lands=road())
    asked = table.month({"astrid": WAR + "march all to One"}, torvald=["carry on for the month"])
    assert [question.seat for question in asked] == ["torvald"]
    waive = "always take defaults on moves\n"
    assert table.month({"astrid": waive + WAR, "torvald": waive}) == []


def test_a_bad_answer_is_refused_whole_and_costs_nothing():
    """B-ACT-25"""
    table = WarTable(FOOT, FOOT, lands=[land("Neutral", "Sigrid", "Home")])
    table.begin("astrid", WAR)
    with pytest.raises(Refusal) as refused:
        table.game.answer("moves", "march Infantry 1 to Mark; march Infantry 2 to Neutral")
    assert "Declare war first" in ENGLISH(refused.value.reason)
    table.finish()
    assert (table.where("astrid"), table.purse("astrid")[0]) == (["home", "home"], 20)


def test_undead_take_their_regent_along():
    """B-R-87, B-R-104"""
    table = WarTable(troops("Astrid", "undead", "Home"))
    table.month(INVADE)
    assert (table.where("astrid"), table.state.realms["astrid"].location) == (["mark"], "mark")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("invade Mark with 1 infantry", "march 1 infantry to Mark"),
        ("attack Mark with all", "march all to Mark"),
        ("besiege Mark with all troops from Home", "march all from Home to Mark"),
        ("march on Mark with Infantry 1", "march Infantry 1 to Mark"),
        ("sally from Home", "sally from Home"),
        ("sally", "sally"),
        ("garrison Home with 1 infantry", "garrison Home with 1 infantry"),
        ("attack the rebels in Home", "attack in Home"),
        ("loot Mark", "plunder Mark"),
        ("declare war upon Torvald", "declare war on Torvald"),
    ],
)
def test_other_ways_to_say_it(typed, meant):
    (accepted,) = WarTable(FOOT, home={"castle": 1}).game.check("astrid", typed).accepted
    assert accepted.text.casefold() == meant.casefold()


@pytest.mark.parametrize(("declarer", "loyalty"), [("astrid", "weak"), ("torvald", "average")])
def test_levies_resent_a_war_that_their_regent_began(declarer, loyalty):
    """B-LOY-05, B-R-29: one grade for the order, however many units and marches."""
    table = WarTable(phase=4, lands=[land("Far", "Torvald", "Mark")])
    table.month({"astrid": "muster 2 levy in Home"})
    table.post(declarer, WAR if declarer == "astrid" else "declare war on Astrid")
    table.month({"astrid": "march Levy 1 to Far\nmarch Levy 2 to Mark"})
    assert table.where("astrid") == ["far", "mark"]
    assert len(table.state.shifts) == (declarer == "astrid")
    table.until(1)
    assert table.province("home").loyalty == loyalty


def test_levies_who_stay_at_home_do_not_mind():
    """B-LOY-05"""
    table = WarTable(phase=4, lands=road())
    table.month({"astrid": "muster 1 levy in Home"})
    table.month({"astrid": WAR + "march all to One"})
    table.until(1)
    assert table.province("home").loyalty == "average"


def test_levies_mind_being_sent_by_magic_too():
    """B-LOY-05, B-R-96"""
    line = {"owner": "Astrid", "source": "Home", "end": "Mark"}
    table = WarTable(
        phase=4,
        home={"source": 5},
        regents={"Astrid": {"rituals": ["transport"]}},
        more=OLD_WAR | {"ley_lines": [line]},
    )
    table.month({"astrid": "muster 1 levy in Home"})
    table.month({"astrid": "cast transport on Levy 1 to Mark check 15"})
    table.until(1)
    assert (table.where("astrid"), table.province("home").loyalty) == (["mark"], "weak")
