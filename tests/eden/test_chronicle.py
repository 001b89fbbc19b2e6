"""What each order leaves in the chronicle, and for whose eyes (E-R-59)."""

import pytest

from tests.eden.seaboard import season
from tests.eden.table import Table
from tests.verdicts import assert_told, news

OWN = "avalon"


@pytest.mark.parametrize(
    ("post", "told"),
    [
        (
            "muster 3 Infantry\nmuster Scouts\ntrain Spears 1\ndisband Spears 2\n"
            "design Pikes as elite cavalry with polearms, bows, heavy armour and shield",
            {
                "musters Infantry 1 to 3 at": OWN,
                "musters Scouts 2 at": OWN,
                "puts Spears 1 into training": OWN,
                "has trained Spears 1: now elite human infantry.": OWN,
                "disbands Spears 2": OWN,
                "elite human cavalry with polearms, bows, heavy armour and shield": OWN,
            },
        ),
        (
            "form cohort from Spears 1 to 4\ndissolve First Cohort in week 3\n"
            "form cohort from Spears 5 to 7 and Guards 1 in week 2",
            {
                "to join First Cohort in week 1": OWN,
                "First Cohort, of Avalon, stands ready": OWN,
                "First Cohort, of Avalon, is dissolved": OWN,
                "Second Cohort, of Avalon, were not together": OWN,
            },
        ),
        (
            "withdraw at 50% losses\nnever withdraw\nrecover to reserve\nrecover to heal\n"
            "counter-scrying on\ntreat 0303 as aquatic\npay Cog 1 and Lea first\nquote Hail",
            {
                "at 50% losses": OWN,
                "every battle out": OWN,
                "in reserve": OWN,
                "on its wounded": OWN,
                "[E-IMP-11]": OWN,
                "now counts as Aquatic": OWN,
                "Cog 1 and 0403 Lea": OWN,
                "says: “Hail”": "all",
            },
        ),
        (
            "build thorpe at 0503 Mere",
            {"pays 750 RP": OWN, "founds 0503 Mere, a Thorpe. [E-RLM-11]": "all"},
        ),
        ("upgrade Lea", {"grows into a Small Town": "all"}),
        ("build road at 0503", {"finishes a road at 0503. [E-RLM-07]": "all"}),
        (
            "garrison Lea\nimprove road at Lea",
            {"a garrison at": "all", "highway at 0403 Lea. [E-RLM-10]": "all"},
        ),
        ("build keep at Lea\nbuild farms at 0303", {"finishes a keep": "all", "to step 1": OWN}),
        ("hold fair at 0303\nbuild druids at Lea", {"adds 50% next": OWN, "level 1 (Circle)": OWN}),
        (
            "declare war on Dale\nbreak alliance with Cairn\ngive 100 rp to Esk\n"
            "ally with Esk giving 7 for 9",
            {
                "declares war on Dale": "all",
                "ends its trade treaty with Dale": "all",
                "again: 17,325 RP": OWN,
                "breaks its alliance": "all",
                "sends 100 RP": OWN,
                "treasury of Esk: 90 RP": "esk",
                "an alliance, giving 7 RP for 9": "avalon esk",
            },
        ),
        (
            "end treaty with Dale\nsever ties with Outpost\nsacrifice 20000\nattempt to fly",
            {
                "ends its trade treaty": "all",
                "now the realm of Outpost": "all",
                "sacrifices 20,000 RP": OWN,
                "[E-SUP-16]": OWN,
                "attempts: “fly”": OWN,
            },
        ),
        (
            "move Spears 1 to 0703\nfortify Spears 2\nmove Spears 2 to Lea\n"
            "move Spears 3 to 0311 via 0310\n"
            "sally Spears 4\nscout 0909 with Scouts 1",
            {
                "bound for 0703": OWN,
                "to 0703, where the march ends": OWN,
                "Spears 2 fortified in": OWN,
                "Spears 2 spent the week leaving": OWN,
                "enter 0311 Dale Town: Spears 3": "dale",
                "No enemy stands in the open": OWN,
                "arriving unseen": OWN,
                "[E-MAR-14]": OWN,
            },
        ),
        (
            'buy 2 transports named "Tub"\nscrap Cog 2\nform fleet Armada from Cog 1 and Ram 1\n'
            "ship Spears 1 to 3 to 0305 on Armada\nland Marines 1 at 0303\n"
            "take passage for Guards 1 to 0301",
            {
                "Tub 1 and Tub 2": OWN,
                "gives up Cog 2": OWN,
                "forms Armada from": OWN,
                "Armada takes 3 Spears aboard": OWN,
                "Armada sails from 0303": OWN,
                "lands 3 Spears at 0305": OWN,
                "lands Marines 1": "avalon cairn",
                "for Guards 1, at 3 RP": OWN,
            },
        ),
        ("blockade 0307 with Ram 1", {"Avalon blockade 0307": "avalon brill"}),
        (
            "cast instill rage on Spears 1\ncast teleport on Spears 2 to 0603",
            {"paid 16,000 RP": OWN, "fills Spears 1 with rage": OWN, "takes Spears 2 to 0603": OWN},
        ),
        (
            "cast alter terrain to hill\ncast divine army",
            {
                "Town: Alter Terrain": "all",
                "Hill to the end of week 1 of Summer": OWN,
                "brings Lesser Outsiders 1": OWN,
            },
        ),
        (
            "cast stormlord with foul weather over Lea\ncast divine guidance on Spears 1 to Lea",
            {
                "Lea: Stormlord": "all",
                "-10% in 0403": OWN,
                "+10% in 0303": OWN,
                "speeds Spears 1": OWN,
            },
        ),
        (
            "cast hide province\ncast forest of thorns",
            {
                "Hide Province lies on": OWN,
                "Hide Province passes": OWN,
                "Town: Forest of Thorns": "all",
                "Thorns passes": "all",
            },
        ),
        (
            "cast furious wind on 0307",
            {"Town: Furious Wind": "all", "Keep": "all", "Small Town": "all"},
        ),
    ],
)
def test_who_hears_of_an_order(post, told):
    assert_told(season(post), told)


@pytest.mark.parametrize(
    ("post", "dice", "told"),
    [
        ("spy on 0307", [20, 1], {"set out for": OWN, "[E-SUP-12]": ""}),
        ("spy on 0307", [1, 1, 4], {"counts in Avalon's report": ""}),
        ("spy on Lea", [20], {"no hidden Scouts": OWN}),
        ("disrupt trade in 0307", [13, 1], {"is disrupted": OWN, "Foreign agents": "brill"}),
        ("disrupt trade in 0307", [12, 9], {"failed to disrupt": OWN, "catches agents": "all"}),
        ("infiltrate criminals in 0307", [16, 1], {"will do nothing until Summer": "avalon brill"}),
        ("infiltrate criminals in 0307", [15, 1], {"failed to win over": OWN}),
        ("infiltrate criminals in 0307 paying up to 1599", None, {"would cost 1,600": OWN}),
        ("infiltrate church in 0307", None, {"no such guild": OWN}),
        ("cast augury for sacrifice", [11], {"will be 11, so 3,000 RP": OWN}),
        ("cast augury for threat", [9], {"which brings 2 Ogres": OWN}),
        ("annex 0603", [1], {"Beasts 1. Beating it is worth 100 RP": OWN, "[E-R-25]": OWN}),
        (
            "cast divine wrath on 0307",
            [1, 2, 1],
            {
                "Town: Divine Wrath": "all",
                "Keep": "all",
                "down 1 step": "all",
                "next 4 collections": "brill",
                "level 8": OWN,
            },
        ),
        (
            "cast earth's wrath on 0307",
            [1, 1, 1, 1, 2],
            {
                "Town: Earth's Wrath": "all",
                "down 2 steps": "all",
                "Desert to the end of week 1 of Fall": "all",
            },
        ),
    ],
)
def test_who_hears_of_a_roll(post, dice, told):
    """E-SUP-12 and 13: Avalon's wizards count as level 4 to spy and 0 otherwise, and Brill's
    thieves as 2."""
    assert_told(season(post, dice), told)


@pytest.mark.parametrize(
    ("face", "told"),
    [
        (1, {"Plague breaks out": "all", "Production is -50%": OWN}),
        (5, {"-10% in every province": OWN}),
        (6, {"takes a wound": OWN}),
        (7, {"ordinary befalls Avalon": OWN}),
        (15, {"They form Levy 1": OWN}),
        (18, {"is cheaper this season": OWN}),
        (19, {"It brings": OWN}),
    ],
)
def test_who_hears_of_a_random_event(face, told):
    """E-SUP-14"""
    table = Table('turn = 2\nrealms = [{name = "Avalon", capital = "0303"}]', events=True)
    table.step([face])
    assert_told(table, told)


def test_who_hears_of_pacts_that_both_order():
    """E-R-19"""
    table = season(
        "offer peace to Brill\noffer treaty to Cairn",
        brill="offer peace to Avalon\nally with Dale",
        cairn="offer treaty to Avalon",
        dale="ally with Brill",
    )
    told = {"make peace": "all", "sign a trade treaty": "all", "forge an alliance": "all"}
    assert_told(table, told | {"Cairn pays to open": "cairn"})
    assert news(table).count("make peace") == 1


def test_who_hears_of_the_referees_orders():
    """E-R-60, E-R-63, E-SUP-06"""
    table = season(
        "review nothing\nadjust Dale by -5 rp because tolls\nnarrate Rain\nnarrate Hail to Esk\n"
        "adjust production in Lea by 5 percent for 2 seasons because bees\nhand Fenn to a player\n"
        "admit Holm\nfound cultured elf realm for Gull at 0611 named Nest\n"
        "allow Dale special unit Drake value 900 melee 7 defense 15 wounds 4 missile 2 mp 50",
        seat="referee",
    )
    told = {"reviews nothing": "", "by -5 RP: tolls": "dale", "Rain": "all", "Hail": "esk"}
    told |= {"+5% for 2 seasons: bees": OWN, "throne of Fenn": "all", "Holm joins": "all"}
    told |= {"seat at 0611 Nest": "all", "3 Infantry": "gull", "Missile +2, Defense 15": "dale"}
    assert_told(table, told | {"50 MP": "dale"})


def test_who_hears_of_a_siege_and_a_sack():
    """E-SUP-33, E-MAR-09, E-MAR-10: Dale has no troops, and its Large Town produced 7,000."""
    table = season(
        "declare war on Dale\nbesiege 0307 with Spears 1\nbesiege 0307 with Spears 2 from week 5\n"
        "stay Spears 1 to 2 from week 9\nplunder 0311 with Spears 3\n"
        "move Spears 4 to 0311 from week 3 then assault then plunder then raze"
    )
    assert_told(
        table,
        {
            "It takes 2 units": OWN,
            "is besieged by Avalon": "all",
            "is lifted": "all",
            "must first get in": OWN,
            "falls without a fight": "avalon dale",
            "plunders 0311": "all",
            "comes to 3,500 RP": OWN,
            "razes 0311": "all",
            "Dale has no land left": "all",
        },
    )


def test_the_accounts_are_tabled_for_their_owner():
    """E-TURN-04, E-UPK-06: a Regular costs 63 a season."""
    table = season("muster 2 Infantry\nsail Cog 1 to 0205\nsail Cog 2 to 0206")
    assert_told(table, {"7 Spears, at 63 each": OWN, "Dale ends the season": "dale"})
    for heading in (
        "Avalon collects",
        "Income RP Working",
        "RP of upkeep",
        "musters troops",
        "Units At Each",
        "Under sail",
    ):
        assert heading in table.told("avalon")


@pytest.mark.parametrize(
    ("post", "dice", "words"),
    [
        ("spy on 0307", [6, 1], "Gang (level 2). These units are there"),
        ("spy on 0307", [6, 1], "Axes (Fortified)"),
        ("spy on 0307", [2, 1], "Gang (level 2). They could learn no more"),
        ("spy on 0311", [4, 1], "with no guilds. They saw no units"),
        ("spy on 0808", [4], "It has no centre"),
    ],
)
def test_what_a_spys_report_says(post, dice, words):
    """E-SUP-12, at the least roll that brings each."""
    assert words in season(post, dice).told("avalon")
