"""What each order leaves in the chronicle, and for whose eyes (B-R-100)."""

import pytest

from tests.borgherre.borderland import borderland
from tests.verdicts import assert_told, copied, news

HERS, ALLIES = "astrid", "astrid sigrid"


def played(phase, post, dice=None, seat="astrid", edits=None):
    table = copied(borderland(phase))
    if edits:
        table.edit(edits)
    table.post("referee", "command Nils to tax light")
    table.play(seat, post, dice)
    return table


@pytest.mark.parametrize(
    ("post", "dice", "told"),
    [
        (
            "build roads in Wood",
            [5, 6],
            {"price of 6 GB": HERS, "paid 6 of 6": HERS, "completes roads in Wood": "all"},
        ),
        (
            "build wooden bridge from Port to Home",
            [5, 2, 1],
            {"paid 1 of 2 GB for a wooden bridge from Port to Home": HERS},
        ),
        ("convert 4000 gp", None, {"2 GB": HERS}),
        ("borrow 2 gb from Sigrid", None, {"[B-ACT-07]": ALLIES}),
        (
            'grant 1 gb and 2 titles to Kari for "valour"',
            [13],
            {"1 GB and 2 titles to Kari for “valour”": "astrid kari"},
        ),
        ('decree "peace" in Wood', None, {"“peace”": "all", "Wood": "all"}),
        ("move Infantry 5 to Vale", None, {"for 2 MP": HERS, "Vale": ALLIES}),
        ("muster levy in Wood", None, {"musters": ALLIES, "one level lower": "all"}),
        ("muster 9 militia in Port", None, {"9 × Militia": ALLIES}),
        ("muster 8 militia in Port", None, {"Militia 13": ALLIES}),
        ("muster levy in Wood\ndisband 1 levy", None, {"full level again": "all"}),
        ("disband Infantry 2", None, {"disbands Infantry 2 in Home": ALLIES}),
        ("disband all from Home", [4], {"[B-ACT-10]": ALLIES}),
        ("disband source in Home", None, {"disbands the source": HERS}),
        ("disband guild in Home", None, {"disbands the guild": "all"}),
        ("disband castle in Home", None, {"disbands the castle": "all"}),
        ("tax Wood light", None, {"in Wood. [B-R-14]": HERS}),
        ("pay realm first\npay wages with rp", None, {"[B-R-20]": HERS, "RP make up": HERS}),
        ("pay wages with gold only\nalways ask me", None, {"gold only": HERS, "[B-R-101]": HERS}),
        (
            "appoint lieutenant Bo\ndismiss lieutenant Bo",
            None,
            {"Bo serves": HERS, "Bo is dismissed": HERS},
        ),
        ("stance hold\ncommand battles", None, {"steward, who holds": HERS, "in person": HERS}),
        ("leave battles to the steward", None, {"left to the steward": HERS}),
        ("occupy Mark\nhold Deep", None, {"Mark is to be occupied": HERS, "merely held": HERS}),
    ],
)
def test_who_hears_of_a_free_action(post, dice, told):
    assert_told(played(4, post, dice), told)


@pytest.mark.parametrize(
    ("post", "dice", "told"),
    [
        ("agitate in Mark", [14], {"[B-ACT-15]": HERS, "[B-ACT-16]": HERS}),
        ("fortify law in Home quickly", [2, 6, 6], {"paid 12 of 15 GB for walls": HERS}),
        ("contest law in Mark", [11], {"yields nothing. [B-ACT-22]": "all"}),
        ("contest Mark", [13], {"[B-ACT-23]": "all"}),
        ("demand 2 gb from Kari", [10], {"from Kari to Astrid": "astrid kari"}),
        ('propose trade "wool" to Kari', [10], {"“wool”, and Kari declines": "astrid kari"}),
        ("end alliance with Sigrid", [10], {"renounces an alliance": ALLIES}),
        ("spy on troops in Deep", [16], {"Torvald's Knights 1": HERS}),
        ("spy on treaties in Vale", [18], {"an alliance of Astrid and Sigrid": HERS}),
        ("spy on troops in Deep", [6], {"A spy is caught in Deep": "astrid torvald"}),
        ("rule guild in Home", [10], {"3. [B-ACT-33]": "all"}),
        ("rule Home", [10], {"from level 3 to 4": "all", "shrinks to level 6": HERS}),
        ("create ley line from Home to Far", [5], {"forges a ley line": HERS}),
        ("create route from Home to Port", [8], {"Trade from Home to Port begins": "all"}),
        ("create sea route from Port", [9], {"Sea trade from Port begins": "all"}),
        ("wait\ntravel to Wood", None, {"without an action": HERS, "moves to Wood": HERS}),
        ("garrison Infantry 2\nhalt", None, {"[B-R-54]": ALLIES, "stay where they are": HERS}),
        (
            "march Infantry 2 to Wood",
            None,
            {"are to march on Wood": HERS, "no war moves this month": HERS},
        ),
        (
            "declare war on Torvald\nmarch Infantry 2 to Mark\nplunder Mark",
            [3],
            {
                "[B-ACT-25]": "all",
                "2 MP on the march, and has 8 left": HERS,
                "carries 3 GB": "astrid torvald",
                "it is plundered": "all",
            },
        ),
        ("cast alchemy for 2 gb", None, {"dross into 2 GB": HERS}),
        ("cast bless army on Infantry 2 check 15", None, {"A blessing gives": HERS}),
        (
            "travel to Wood\ncast mass destruction on 1 unit check 15",
            [3],
            {"inferno": "all", "fails morale": ALLIES},
        ),
        ("travel to Wood\ncast mass destruction on 1 unit check 15", [2], {"takes a hit": ALLIES}),
        (
            "cast transport Infantry 2 to Mark check 15",
            None,
            {"snatches": ALLIES, "down in Mark": "astrid torvald sigrid"},
        ),
        (
            "cast conjure castle in Wood check 12\ndismiss castle in Wood",
            None,
            {"end of quarter 3": "all", "melts away": "all"},
        ),
        (
            "cast conjure castle in Wood check 10\nmake castle in Wood permanent",
            None,
            {"true stone": "all", "ages 10 years": HERS},
        ),
        ("cast raze on Home by 1 level check 20", None, {"from level 2 down to 1": "all"}),
        (
            "cast raze on temple of Torvald in Home check 20",
            None,
            {"temple of Torvald in Home in ruins": "all"},
        ),
        ("cast compel on Mark to agitate up check 15", [20], {"strange will": "astrid torvald"}),
        ('cast compel on Mark to do "kneel" check 15', None, {"strange will": "astrid torvald"}),
        (
            "cast compel on 1 unit of Torvald in Mark to invade Home check 15",
            None,
            {"no such troops": HERS},
        ),
        (
            "cast shield of 5 rp on Home check 15",
            None,
            {"quarter 2, rituals of less than 5 RP": HERS},
        ),
        ("cast summon giants check 30", None, {"until the end of quarter 5": ALLIES}),
        (
            "cast undead legion check 20\ntravel to Wood",
            None,
            {"end of quarter 2": ALLIES, "fall to pieces": ALLIES},
        ),
        ("cast warding on Home check 23", None, {"end of quarter 4": "all"}),
        ("cast demagogue on Mark check 15", None, {"strange mood": "all", "[B-R-86]": "all"}),
        ("cast death plague on Mark check 15", None, {"plague strikes Mark": "all"}),
        ("cast bless land on Wood check 15", [4], {"A blessing lies": "all", "gains 4 GB": HERS}),
    ],
)
def test_who_hears_of_an_action(post, dice, told):
    assert_told(played(5, post, dice), told)


@pytest.mark.parametrize(
    "post",
    [
        "cast bless army on Infantry 2",
        "cast mass destruction on 1 unit",
        "cast transport Infantry 2 to Mark",
        "cast far sight on Deep",
        "cast conjure castle in Wood",
        "cast raze on Home",
        "cast compel on Mark to agitate up",
        'cast compel on Mark to do "kneel"',
        "cast compel on 1 unit of Torvald in Mark to invade Home",
        "cast shield of 5 rp on Home",
        "cast summon giants",
        "cast warding on Home",
    ],
)
def test_a_ritual_that_falls_short_is_paid_for_and_does_nothing(post):
    """B-R-79"""
    table = played(5, f"{post} check 9")
    assert (news(table, "astrid").count("[B-"), table.state.spells) == (1, [])
    assert table.purse("astrid")[1] < 90


@pytest.mark.parametrize(
    ("post", "ritual", "told"),
    [
        ("cast warding on Home", "warding", {"Warding ends in Home": "all"}),
        ("cast shield of 1 rp on Home", "shield", {"shield over Home is gone": HERS}),
        ("cast bless army on Infantry 2", "bless army", {"blessing leaves Infantry 2": HERS}),
        ("cast summon giants", "summon", {"as the magic ends": ALLIES}),
    ],
)
def test_who_hears_that_a_ritual_ends(post, ritual, told):
    """B-R-93"""
    table = played(5, f"{post} check 30")
    table.play("astrid", f"cast dispel {ritual} in Home check 30")
    assert_told(table, told)
    assert table.state.spells == []


@pytest.mark.parametrize(
    ("phase", "edits", "told"),
    [
        (1, {}, {"Astrid gains 5 RP": HERS, "Kari gains 1 RP": "kari"}),
        (2, {}, {"Torvald collects": "torvald"}),
        (3, {}, {"open for 2 RP": HERS, "one hit: Infantry 5": HERS}),
        (
            3,
            {"realms.torvald.gb": 0, "realms.astrid.rp": 1},
            {
                "unpaid 1 GB": "torvald",
                "Knights 1 go unpaid": "torvald",
                "castle of Deep goes": "all",
                "walls of a temple": "all",
                "Home to Wood fades": HERS,
            },
        ),
        (
            3,
            {"treaties.+": {"kind": "tribute", "parties": ["kari", "torvald"], "gb": 3}},
            {"in tribute": "torvald kari"},
        ),
        (8, {}, {"Astrid ends the quarter with a realm strength of 17": HERS}),
        (4, {"provinces.far.loyalty": "rebellious"}, {"[B-LOY-12]": "all"}),
        (4, {"provinces.far.contested_by": "astrid"}, {"contest over Far is at an end": "all"}),
        (4, {"provinces.deep.castle.level": 0}, {"manned again, at level 1": "all"}),
        (4, {"provinces.deep.castle.besieger": "astrid"}, {"[B-WAR-10]": "all"}),
        (4, {"provinces.mark.conquest": {"by": "astrid"}}, {"no longer holds Mark": "all"}),
    ],
)
def test_who_hears_of_what_a_phase_brings_by_itself(phase, edits, told):
    """Astrid's strength is 3 + 2 + 0 + 9 in provinces and 3 in law."""
    assert_told(played(phase, "tax light", edits=edits), told)


@pytest.mark.parametrize(
    ("post", "told"),
    [
        ("loot 5 gp 2 gb 3 rp level 4 for Kari", {"5 gp, 2 GB, 3 RP and level 4": "kari"}),
        ("cede Far to Sigrid", {"title to Far passes to Sigrid": "all"}),
        ('narrate "Rain"', {"Rain": "all"}),
        ("miniatures on", {"with miniatures": "all"}),
        ("miniatures off\nwaive calls on loans", {"in the program": "all", "[B-R-101]": ""}),
    ],
)
def test_who_hears_of_the_referees_orders(post, told):
    assert_told(played(4, post, seat="referee"), told)


def test_a_spy_sees_walls_wounds_and_where_troops_came_from():
    """B-ACT-31"""
    edits = {"units.torvald-1.garrison": True, "units.torvald-1.hits": 1}
    edits |= {"units.torvald-1.came_from": "mark", "units.torvald-1.goal": "home"}
    seen = news(played(5, "spy on troops in Deep", [16], edits=edits), "astrid")
    assert "(in the castle, 1 hit, come from Mark and bound for Home)" in seen


def test_spying_is_traced_for_four_turns_and_only_others_in_that_province():
    """B-R-106"""
    plots = [("kari", "mark", 1), ("sigrid", "mark", 2), ("astrid", "mark", 4), ("nils", "far", 4)]
    edits = {
        "turn": 5,
        "plots": [dict(zip(("spy", "province", "turn"), p, strict=True)) for p in plots],
    }
    table = played(5, "spy on plots in Mark", [15], edits=edits)
    assert news(table, "astrid").count("sent spies") == 1
    assert "Sigrid sent spies in quarter 2" in news(table, "astrid")
    assert [plot.turn for plot in table.state.plots] == [2, 4, 4, 5]


@pytest.mark.parametrize(
    "post",
    [
        "wait",
        "always ask me",
        "create ley line from Home to Far",
        "cast alchemy for 1 gb",
        "cast far sight on Far",
    ],
)
def test_orders_that_leave_no_trace_are_marked_secret(post):
    assert borderland().game.check("astrid", post).accepted[0].order.is_secret
