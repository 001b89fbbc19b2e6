"""What each order needs, whether its lack refuses or only warns, and what the receipt reckons."""

import pytest

from tests.eden.seaboard import seaboard
from tests.verdicts import assert_verdict, copied, remarks

COHORT = "form cohort Host from 4 Spears in 0303\n"
FLEET = "form fleet Armada from Cog 1 and Ram 1\n"


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("design Odd as regular with polearms and improvised weapons", "refused E-UNIT-03"),
        ("design Odd as regular with light armour and heavy armour", "refused E-UNIT-03"),
        ("design Odd as regular undead", "refused always Irregular"),
        ("design Odd as regular cavalry with shield and shield wall", "refused E-UNIT-31"),
        ("design Zombies as elite", "refused is taken"),
        ("design Odd as elite at 0307", "refused govern no centre"),
        ("design Odd as elite at Lea", "refused no garrison"),
        ("muster 26 Infantry\nmuster 17 Infantry", "warned room for 16 more"),
        ("train Guards 1", "refused Elite already"),
        ("train Guards 1 with brave", "refused has Brave"),
        ("train Ogres 1", "refused cannot be trained"),
        ("train Spears 1 to regular", "refused one level, to Elite"),
        ("train Spears 1 as slayer", "refused E-SUP-28"),
        ("train Spears 7", "refused no garrison"),
        ("train Marines 1", "refused E-REG-30"),
        ("train Spears 1 as crusading", "accepted"),
        ("train Spears 1 to 6 as garrison", "accepted"),
        ("train Spears 1\nmove Spears 1 to Lea", "refused E-REG-30"),
        ("form cohort from Spears 4 to 7", "refused E-REG-06"),
        ("form cohort from Spears 4 to 7 in week 2", "accepted"),
        ("form cohort from Spears 1 to 3 and Marines 1", "refused E-REG-06"),
        ('form cohort "Guards 1" from Spears 1 to 4', "refused is taken"),
        (COHORT + "form cohort from Spears 3 to 6", "refused belongs to a formation"),
        (
            COHORT + "dissolve Host\nform cohort Host from Guards 1, Watch 1, Spears 5 to 6",
            "accepted",
        ),
        (COHORT + "reform Host with Guards 1", "refused room for 0"),
        ("move Spears 1 to 9 to Lea", "refused the number 9"),
        ("move 2 Spears to 0404", "refused Say in which"),
        ("move 7 Spears to 0404", "accepted"),
        ("move Spears 1 in 0404 to 0405", "refused has no orders to go"),
        ("move Spears 1 to 0404\nmove Spears 1 in 0404 to 0405", "accepted"),
        ("move all Guards in Lea to 0404", "refused no units for that in"),
        ("move Watch 1 to 0603", "warned E-UNIT-22"),
        ("fortify Spears 7", "warned E-R-38"),
        ("besiege 0301 with Spears 1", "warned E-MAR-16"),
        ("assault Lea with Spears 1", "refused E-R-38"),
        ("plunder 0311 with Spears 1", "warned E-REG-10"),
        ("besiege 0311 with Spears 1", "accepted"),
        ("always accept battle", "accepted"),
        ("build wizards at Lea of War and Sun", "refused E-IMP-01"),
        ("build druids at Lea of War and Sun", "refused Only a church"),
        ("build church at Lea of War and Sun as bleak sanctuary", "refused E-IMP-06"),
        ("build church at Outpost of War and Sun", "refused needs a Village"),
        ("improve wizards at Lea", "refused needs a Large Town"),
        ("improve wizards at 0303", "refused highest level"),
        ("improve church at Lea", "refused has no church"),
        ("consecrate blessed sanctuary at 0303", "refused E-IMP-07"),
        (
            "build church at Lea of Good and Sun as blessed sanctuary\n"
            "consecrate blessed sanctuary at Lea",
            "refused already a Sanctuary",
        ),
        ("hold fair at 0303\nhold fair at 0303", "refused already ordered"),
        ("build port at 0303", "refused there already"),
        ("build road at Lea", "refused there already"),
        ("build road at 0203", "refused open ocean"),
        ("build road at 0301", "accepted"),
        ("improve road at 0404", "refused not explored"),
        ("improve road at 0307", "refused governed by Brill"),
        ("build palisade at 0303", "refused there already"),
        ("build keep at 0303", "accepted"),
        ("build keep at 0503", "warned E-RLM-02"),
        ("build thorpe at 0503 as aquatic", "refused E-REALM-24"),
        ("build thorpe at 0305 as aquatic", "accepted"),
        ("repair keep at 0303", "refused You hold no"),
        ("upgrade Outpost", "warned E-RLM-09"),
        ("offer peace to Avalon", "refused your own realm"),
        ("offer peace to Dale", "refused not at war"),
        ("offer peace to Brill\noffer peace to Brill", "refused already"),
        ("ally with Cairn", "refused ally already"),
        ("ally with Brill", "refused peace first"),
        ("offer treaty to Brill", "refused peace first"),
        ("offer peace to Brill\noffer treaty to Brill", "accepted"),
        ("offer treaty to Dale", "refused already"),
        ("offer treaty to Esk", "warned No road"),
        ("give 5 rp to Gull", "warned holds no land"),
        ("declare war on Cairn", "warned E-R-19"),
        ("break alliance with Dale", "refused not your ally"),
        ("break alliance with Cairn\ndeclare war on Cairn", "accepted"),
        ("end treaty with Cairn", "refused no trade treaty"),
        ("give 900000 rp to Dale", "warned It costs"),
        ("spy on 0203", "refused open sea"),
        ("disrupt trade in 0503", "warned not another realm"),
        ("disrupt trade in Lea", "refused not another realm"),
        ("infiltrate church in 0307 paying up to 599", "refused at least 600"),
        ("infiltrate church in 0307 paying up to 600", "accepted"),
        ("annex 0603\nannex 0603", "refused Your claim"),
        ('buy 2 transports named "Cog"', "refused called Cog 1"),
        ("hire transport at Lea", "refused E-NAV-09"),
        ("scrap Barge 1", "refused Land the troops"),
        ("form fleet Armada from Cog 1", "refused 2 ships or more"),
        ("form fleet Armada from Cog 1 and Barge 1", "refused together first"),
        ('form fleet "Ram 1" from Cog 1 and Cog 2', "refused already have"),
        (FLEET + "form fleet Armada from Armada and Cog 2", "accepted"),
        (FLEET + "sail Cog 1 to 0205", "refused acts as one"),
        (FLEET + "patrol 0205 with Armada", "accepted"),
        (FLEET + "dissolve fleet Armada\nsail Cog 1 to 0205", "accepted"),
        ("dissolve fleet Cog 1", "refused no fleet"),
        ("patrol 0205 with Cog 1", "refused needs Warships"),
        ("blockade 0303 with Ram 1", "refused no foreign port"),
        ("blockade 0305 with Ram 1", "refused no foreign port"),
        ("blockade 0909 with Ram 1", "refused no foreign port"),
        ("raid trade of Dale with Ram 1", "warned E-NAV-04"),
        ("raid trade of Dale with Spears 1", "warned E-NAV-04"),
        ("embark Marines 1 on Cog 1", "refused is at sea"),
        ("embark Spears 1 on Cog 1\nembark Spears 1 on Cog 2", "refused is at sea"),
        ("embark Spears 6 to 7 on Cog 1", "refused Gather them"),
        ("embark Scouts 1 on Cog 1", "refused only on a shore"),
        ("land Marines 1 at 0204", "refused only on a shore"),
        ("ship Spears 1 to 0603 on Cog 1", "refused only on a shore"),
        ("take passage for Marines 1 to 0301", "refused is at sea"),
        ("take passage for Spears 1 to 0303", "refused there already"),
        ("cast teleport on Spears 1 to 0303", "refused jump from"),
        ("cast teleport on Spears 1 to 0203", "refused open ocean"),
        ("cast teleport on Watch 1 to 0603", "warned E-UNIT-22"),
        ("train Spears 1\ncast teleport on Spears 1 to Lea", "refused E-REG-30"),
        ("cast alter terrain to plains", "refused already"),
        ("cast portal to 0303", "refused far end"),
        ("cast portal to Lea\ncast portal to Outpost", "accepted"),
        ("cast divine guidance on Spears 1 to 0303", "refused set out from"),
        ("cast divine guidance on Spears 1 to 0203", "refused open ocean"),
        ("cast stormlord with fair weather over Lea and foul weather over Lea", "refused both"),
        ("cast stormlord over 0203", "refused open ocean"),
        ("cast divine wrath on 0311", "warned not at war"),
        ("cast divine wrath on 0603", "accepted"),
        ("cast mist in week 3\ndispel mist in week 2", "refused no mist"),
        ("cast mist in week 3\ndispel mist in week 3", "accepted"),
        ("cast benign aura in week 10\ncast benign aura", "accepted"),
        ("cast benign aura in week 9\ncast benign aura", "refused does not stack"),
    ],
)
def test_what_an_order_needs(post, expected):
    assert_verdict(seaboard(), "avalon", post, expected)


@pytest.mark.parametrize(
    ("seat", "post", "expected"),
    [
        ("esk", "train Riders 1 as scout", "refused E-R-46"),
        ("esk", "move camp 0909 to 0908\nmove camp 0908 to 0809", "refused already moved"),
        ("esk", "move camp 0909 to 0908\nmove camp 0910 to 0908", "refused Another camp"),
        ("brill", "train Axes 1 as crusading", "refused E-UNIT-21"),
        ("gull", "spy on 0303", "refused Found your realm first"),
        ("referee", "hand Avalon to a player", "refused has a player"),
        ("referee", "adjust production in 0603 by 5 percent because rain", "refused no centre"),
        (
            "referee",
            "allow Avalon special unit Infantry value 9 melee 1 defense 9 wounds 1",
            "refused is taken",
        ),
    ],
)
def test_what_other_seats_may_order(seat, post, expected):
    assert_verdict(seaboard(), seat, post, expected)


@pytest.mark.parametrize(
    ("post", "remark"),
    [
        ("muster 2 Infantry", "price 300 and upkeep 75 a unit; costs 600 RP"),
        ("muster Infantry", "1 Regent action left"),
        ("train Spears 1 with fast", "held all season, then regular human infantry with Fast"),
        ("train Spears 1 as slayer against orcs", "(Slayer of orc foes)"),
        ("train Spears 1 with terrain fighter in forest", "Terrain Fighter (forest)"),
        ("disband Spears 1", "25 RP back"),
        (COHORT, "Host stands still in week 1; costs 100 RP"),
        ("upgrade Lea", "to a Small Town; costs 5,000 RP"),
        ("upgrade Lea", "0 Realm actions left"),
        ("build druids at Lea\nimprove druids at Lea", "to level 2; costs 2,400 RP"),
        ("give 100 rp to Dale", "90 RP will arrive"),
        ("offer treaty to Cairn", "if Cairn agrees this season; costs 300 RP"),
        ("declare war on Esk", "brings about 17,325 RP"),
        ("bank income", "less 10%"),
        ("sacrifice 2999", "10% chance"),
        ("annex 0603", "attacks in week 1"),
        ("attempt to fly", "goes to the referee"),
        ("spy on 0307", "85% for a true report, 15% partial, 0% false"),
        ("spy on 0307", "count as level 0"),
        ("spy on Lea", "85% to succeed"),
        ("disrupt trade in 0307", "50% to succeed; 37.5% to be exposed"),
        ("infiltrate church in 0307", "dearer if the guild is above level 1"),
        ("move Spears 1 to Lea", "1 week and 6 RP from 0303: week 1 to 0403 (6 RP)"),
        ("move Spears 1 to Lea\nmove Spears 1 to 0503", "week 2 to 0503 (48 RP)"),
        ("fortify Spears 1\nmove Spears 1 to Lea", "week 2 to 0403"),
        ("move Spears 1 to 0703 from week 13", "week 1 next season to 0703"),
        ("move Spears 6 to 7 to 0503", "Spears 7: 1 week"),
        ("muster Infantry\nmove Infantry 1 to Lea", "week 2 to 0403"),
        ("move Marines 1 to 0305", "they are at sea"),
        ("move Spears 1 to 0311", "Dale is no ally"),
        ("defend 0301 with Spears 1", "they fortify there"),
        ("defend Lea with Spears 1", "they stand in the open"),
        ("buy 2 transports", "at 250 RP a season each; costs 2,000 RP"),
        ("sail Barge 1 to 0208", "5 hexes to 0208 in 1 week"),
        ("land Marines 1 at 0311", "Dale is no ally"),
        ("ship Spears 1 to 0311 on Cog 1", "in 1 week; Dale is no ally"),
        ("sail Cog 1 to 0208\nembark Spears 1 on Cog 1", "they wait until you sail it to 0303"),
        ("take passage for Spears 1 to 2 to 0301", "6 RP from 0303"),
        ("patrol 0205 to 0208 with Ram 1", "1/2 (50%) to meet"),
        ("blockade 0311 with Ram 1", "only in a war"),
        ("raid trade of Brill with Ram 1 at 0205", "in 1 week"),
        ("raid trade of Brill with Ram 1", "0303 is off its trade routes"),
        ("cast benign aura in week 2", "at level 9; to the end of week 10; costs 1,000 RP"),
        ("cast benign aura in week 6", "to the end of week 1 of Summer"),
        ("cast border watch for 2 units at 0303", "waits for 2 whole units"),
    ],
)
def test_the_receipt_works_out_prices_and_odds(post, remark):
    """E-SUP-12, E-IMP-10: level 9 wizards spy as level 4 thieves. E-INC-02: Avalon produces
    12,250 x 1.2 + 1,750 + 875, of which the war bonus is all."""
    assert remark in remarks(seaboard(), "avalon", post)


@pytest.mark.parametrize(
    ("post", "remark"),
    [
        ("move Spears 1 to 0307", "no ally"),
        ("move Spears 1 to 0301", "no ally"),
        ("blockade 0307 with Ram 1", "only in a war"),
        ("raid trade of Brill with Ram 1 at 0109", "off its trade routes"),
        ("cast border watch at 0303", "whole units"),
        ("embark Spears 1 on Barge 1", "they wait"),
        ("fortify Spears 1", "costs"),
    ],
)
def test_the_receipt_gives_no_needless_warning(post, remark):
    assert_verdict(seaboard(), "avalon", post, "accepted")
    assert remark not in remarks(seaboard(), "avalon", post)


def test_the_last_report_sets_the_odds_and_the_price():
    """E-SUP-13, E-REG-14: 400 x 2 x 2 for level 2 thieves, who take 2 from the roll."""
    table = copied(seaboard())
    table.edit({"courts.avalon.dossiers.0307": {"turn": 1, "guilds": {"criminals": 2}}})
    told = remarks(table, "avalon", "infiltrate criminals in 0307")
    assert "25% to succeed" in told
    assert "full price is 1,600 RP" in told


@pytest.mark.parametrize(
    "post",
    [
        "never withdraw",
        "always stay after victory",
        "counter-scrying on",
        "bank income",
        "give 5 rp to Dale",
        "build granary at Lea",
        "cast border watch at 0303",
        "cast augury for spy",
    ],
)
def test_orders_that_leave_no_trace_are_marked_secret(post):
    """E-R-59"""
    assert seaboard().game.check("avalon", post).accepted[0].order.is_secret


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("move Spears 7 to 0303 then stay\nembark Spears 1 and Spears 7 on Cog 1", "accepted"),
        ("land Marines 1 at 0304\nland Marines 1 at 0305", "refused on no ship"),
        ("embark Spears 1 to 3 on Cog 1", "refused too many units"),
        ("book passage for Spears 1 to 0311", "refused has none"),
        ("move Spears 1 to 0305 via 0204", "refused 0204 is Ocean"),
        ("move Watch 1 to 0305 via 0603", "warned 0603 is one"),
        ("besiege 0603 with Spears 1", "warned E-MAR-16"),
        ("scout 0307 with Spears 1", "refused Only Scouts"),
        ("move Spears 1 to 0307 then raze then plunder", "refused E-MAR-11"),
        ("treat Lea as aquatic", "refused E-REALM-24"),
        ("treat 0303 as hill", "refused only as Plains"),
        ("sever ties with Lea", "refused not a colony"),
        ("sever ties with Outpost as Brill", "refused There is a realm"),
    ],
)
def test_what_a_journey_or_a_choice_of_land_needs(post, expected):
    """E-NAV-02, E-NAV-03, E-SUP-05, E-UNIT-22, E-MAR-14, E-R-24, E-R-63"""
    assert_verdict(seaboard(), "avalon", post, expected)


@pytest.mark.parametrize(
    ("post", "remark"),
    [
        ("move Spears 1 to 0304 then stay then to 0305", "from 0304: week 3 to 0305"),
        ("move Spears 1 to 1003 from week 13", "week 4 next season to 1003"),
        ("land Marines 1 at 0304\nmove Marines 1 to 0305", "1 week and 48 RP from 0304"),
        ("ship Spears 1 to 0305 on Barge 1", "2 hexes to 0305 in 1 week"),
    ],
)
def test_the_receipt_follows_troops_from_order_to_order(post, remark):
    """E-R-109, E-R-35: a week for each step, and for each Wild hex."""
    assert remark in remarks(seaboard(), "avalon", post)
