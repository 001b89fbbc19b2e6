"""What a war shows to its sides and to those outside it (B-R-100)."""

import pytest

from fiefdom.core.wording import ENGLISH
from tests.borgherre.war_table import WAR, WarTable, land, troops

RIDERS = troops("Astrid", "cavalry", "Back")
LANDS = [land("Back", "Astrid", "Home"), land("Far", "Torvald", "Mark")]


def seen(table, seat):
    return {unit.owner for unit in table.game.view(seat).units.values()}


@pytest.mark.parametrize("open_table", [False, True])
def test_marches_at_home_and_their_cost_are_secret(open_table):
    """B-R-100"""
    table = WarTable(RIDERS, lands=LANDS, open_table=open_table)
    table.month({"astrid": WAR + "march all to Home\nplunder Mark"})
    for seat in ("torvald", "sigrid", None):
        told = " ".join(ENGLISH(event.tell()) for event in table.game.events(seat))
        assert "declares war" in told
        assert [word in told for word in ("Cavalry", "MP", "plundered")] == [open_table] * 3
        assert seen(table, seat) == ({"astrid"} if open_table else set())


def test_a_ruler_sees_troops_cross_his_land_but_not_whence_they_come():
    """B-R-100, B-R-110"""
    table = WarTable(RIDERS, lands=LANDS)
    table.month({"astrid": WAR + "march all to Far"})
    told = " ".join(ENGLISH(event.tell()) for event in table.game.events("torvald"))
    assert "pass through Mark: Cavalry 1" in told
    assert "enter Far: Cavalry 1" in told
    assert "Back" not in told
    assert "Cavalry" not in table.told("sigrid")
    assert "Astrid holds Far" in table.told("sigrid")


def test_an_ally_sees_the_troops_but_not_the_gold():
    """B-R-100"""
    table = WarTable(RIDERS, lands=LANDS, more={"alliances": [{"regents": ["Astrid", "Sigrid"]}]})
    table.month({"astrid": WAR + "march all to Home"})
    assert "from Back to Home" in table.told("sigrid")
    assert "MP" not in table.told("sigrid")
    assert "astrid" not in table.game.view("sigrid").realms


def test_a_defender_who_is_asked_sees_the_invader_but_not_her_goal():
    """B-R-100"""
    table = WarTable(RIDERS, troops("Torvald", "archers", "Mark"), lands=LANDS)
    table.begin("astrid", WAR + "march all to Far")
    invader = table.game.view("torvald").units["astrid-1"]
    assert (invader.province, invader.goal, invader.came_from) == ("mark", None, None)


def test_a_receipt_does_not_depend_on_troops_out_of_sight():
    """B-R-100"""
    post = WAR + "march all to Far\nassault Mark\nattack in Mark\nattack in Far"
    receipts = []
    for hidden in (0, 2):
        guards = troops("Torvald", "archers", "Mark", hidden)
        units = RIDERS | {"kind": "artillery"}, guards, guards | {"garrison": True}
        receipts.append(
            WarTable(*units, mark={"castle": 2}, lands=LANDS).game.check("astrid", post)
        )
    assert receipts[0] == receipts[1]


def test_a_siege_is_public_but_not_the_garrison_or_the_booty():
    """B-R-100"""
    garrison = troops("Torvald", "archers", "Mark", garrison=True)
    table = WarTable(troops("Astrid", "infantry", "Home", 3), garrison, mark={"castle": 1})
    table.month({"astrid": WAR + "march all to Mark\nplunder Mark"})
    assert "Units needed" in table.told("torvald")
    told = table.told("sigrid")
    assert "lays siege" in told
    assert not any(words in told for words in ("Units needed", "Archers", "GB out of"))


def test_battles_are_public_and_retreats_are_not():
    """B-R-100"""
    table = WarTable(RIDERS, troops("Torvald", "archers", "Mark"), lands=LANDS)
    table.month({"astrid": WAR + "march all to Mark"}, battles=["winner attacker"])
    assert "Battle is joined in Mark" in table.told()
    assert "Troops of Torvald leave Mark" in table.told("astrid")
    assert ["to Far" in table.told(seat) for seat in ("torvald", "astrid")] == [True, False]


def test_only_those_on_the_spot_see_that_a_standoff_lasts():
    """B-R-100"""
    table = WarTable(RIDERS, troops("Torvald", "archers", "Mark"), lands=LANDS)
    table.month({"astrid": WAR + "march all to Mark"}, battles=["stalemate"])
    views = (table.game.view(seat) for seat in ("astrid", "torvald", "sigrid"))
    assert [view.provinces["mark"].standoff for view in views] == [True, True, False]


def test_a_conqueror_does_not_learn_the_rulers_levies():
    """B-R-100"""
    table = WarTable(RIDERS, lands=LANDS, phase=4)
    table.month({"torvald": "muster 2 levy in Mark\nmove all to Far"})
    table.month({"astrid": WAR + "march all to Mark"})
    levies = (table.game.view(seat).provinces["mark"].levies[0] for seat in ("torvald", "astrid"))
    assert [len(levy.units) for levy in levies] == [2, 0]


def test_the_owner_of_compelled_troops_does_not_learn_the_caster():
    """B-R-85, B-R-100"""
    source = {"province": "Home", "kind": "source", "owner": "Sigrid", "level": 1}
    table = WarTable(
        troops("Astrid", "infantry", "Home"),
        regents={"Sigrid": {"rituals": ["compel"]}},
        more={"holdings": [source]},
    )
    table.begin("sigrid", "cast compel on 1 unit of Astrid in Home to invade Mark check 20")
    assert table.game.view("astrid").units["astrid-1"].compelled_by != "sigrid"
    table.finish()
    assert (table.where("astrid"), table.purse("astrid")[0]) == (["mark"], 20)
    assert not any("Sigrid" in ENGLISH(event.tell()) for event in table.game.events("astrid"))


def test_a_coming_change_of_loyalty_is_known_only_to_its_cause():
    """B-R-100, B-ACT-16"""
    table = WarTable()
    table.edit(
        {"shifts": [{"province": "mark", "grades": -1, "cause": "agitation", "by": "astrid"}]}
    )
    assert [len(table.game.view(seat).shifts) for seat in ("astrid", "torvald", None)] == [1, 0, 0]
