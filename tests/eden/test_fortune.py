"""Random events, sacrifices and blessings."""

import pytest

from fiefdom.rules.eden.fortune.blessings import SacrificeJudged
from fiefdom.rules.eden.terms import WILD
from fiefdom.rules.eden.tidings import Befell
from tests.eden.table import Table


def avalon(centre="", *, turn=2, more="", **options):
    """A Large Town on Plains, which yields 250 x 4 x 7 = 7,000."""
    return Table(
        f"""
        turn = {turn}
        realms = [{{name = "Avalon", capital = "0303", bank = 50000}}]
        centres = [{{hex = "0303" {centre}}}, {more}]
        """,
        **options,
    )


def befall(face, centre="", *dice, more=""):
    table = avalon(centre, more=more, events=True)
    table.step([face, *dice])
    return table


def temple(domain, level=4):
    return f', guilds = {{church = {{level = {level}, domains = ["{domain}", "sun"]}}}}'


def test_there_are_no_events_in_the_first_season_or_when_they_are_switched_off():
    """E-SUP-14."""
    for table in (avalon(turn=1, events=True), avalon(events=False)):
        table.step()
        assert not [event for event in table.game.head.events if event.rule == "E-SUP-14"]


@pytest.mark.parametrize(
    ("face", "income"),
    [(1, 3500), (3, 5250), (5, 6300), (7, 7000), (14, 7000), (16, 7700), (17, 8750), (20, 7700)],
)
def test_an_event_changes_production_for_one_collection(face, income):
    """E-SUP-14, E-SUP-16: with no church, a blessing is production +10%."""
    table = befall(face)
    assert table.change("avalon", "E-INC-01") == income
    table.step([10])
    assert table.change("avalon", "E-INC-01") == 7000


def test_weather_covers_the_realm_and_plague_one_province():
    """E-SUP-14: a second Large Town makes 14,000."""
    town = '{hex = "0304", owner = "Avalon", size = "large_town"}'
    assert befall(5, more=town).change("avalon", "E-INC-01") == 12600
    assert befall(1, more=town).change("avalon", "E-INC-01") == 10500


def test_a_threat_comes_against_a_centre():
    """E-SUP-14, E-SUP-15: a 10 is one Monster, which is enough to besiege a Village."""
    table = avalon(', size = "village"', events=True)
    table.play("avalon", "disband all in 0303", [10])
    table.step([2, 10])
    assert [unit.design.creature for unit in table.state.troops.of(WILD)] == ["monster"]
    assert table.state.sieges["0303"].besiegers == [WILD]


def test_fire_takes_an_asset_step_or_a_utility():
    """E-SUP-14."""
    assert befall(4, ", assets = {farms = 2}").state.works["0303"].assets == {"farms": 1}
    assert befall(4, ", assets = {farms = 1}").state.works["0303"].assets == {}
    table = befall(4, ', utilities = ["market"]')
    assert table.state.works["0303"].utilities == []
    assert "The fire destroys the Market" in table.told("avalon")
    assert "Fire sweeps" in table.told()
    assert "Market" not in table.told()


def test_desertion_never_takes_a_last_wound():
    """E-SUP-14."""
    assert "takes a wound" in befall(6).told("avalon")
    table = avalon(events=True)
    table.edit({f"units.{id}.wounds": 1 for id in table.state.units})
    table.step([6])
    assert len(table.state.units) == 4
    assert "No unit is the weaker" in table.told("avalon")


def test_volunteers_come_if_there_is_room():
    """E-SUP-14, E-R-27: in any season. A Thorpe supports 5 units."""
    table = avalon(', size = "thorpe"', turn=3, events=True)
    table.step([15])
    (new,) = [
        unit
        for unit in table.state.units.values()
        if unit.raised == 3 and unit.design.training == "irregular"
    ]
    assert (new.design.armour, new.design.shield) == ("none", False)
    table.step([15])
    assert len(table.state.units) == 5


def test_settlers_make_an_upgrade_cheaper():
    """E-SUP-14: a Village's 5,000, less 25%."""
    table = avalon(', size = "village", garrison = false', events=True)
    table.play("avalon", "upgrade 0303", [18])
    assert table.change("avalon", "E-RLM-15") + table.change("avalon", "E-RLM-16") == -3750


def test_a_windfall_is_known_to_all_but_its_size_is_not():
    """E-SUP-14: 4 x 200."""
    table = befall(19, "", 4)
    assert table.change("avalon", "E-SUP-14") == 800
    assert [event.happening for event in table.events(Befell)] == ["windfall"]
    assert "800" not in table.told()


def test_a_sacrifice_needs_a_temple():
    """E-REG-24."""
    assert "Temple" in avalon(temple("war", level=3)).refusal("avalon", "sacrifice 1000")


@pytest.mark.parametrize(("face", "is_heard"), [(15, True), (16, False)])
def test_sacrifices_are_summed_into_one_roll(face, is_heard):
    """E-REG-24, E-SUP-16: 3,900 RP are three whole thousands, and the harvest is the next one."""
    table = avalon(temple("sun"))
    table.play("avalon", "sacrifice 1500\nsacrifice 2400 rp", [face])
    assert [(e.chance, e.is_accepted) for e in table.events(SacrificeJudged)] == [(15, is_heard)]
    assert table.change("avalon", "E-REG-24") == -3900
    table.step()
    assert table.change("avalon", "E-INC-01") == (7700 if is_heard else 7000)


@pytest.mark.parametrize(("domain", "gift"), [("war", "melee"), ("healing", "Morale")])
def test_the_first_domain_decides_the_blessing_which_lasts_a_season(domain, gift):
    """E-SUP-16, E-IMP-02: the chance stops at 100%."""
    table = avalon(temple(domain))
    assert "100% chance" in table.remarks("avalon", "sacrifice 25000")[0]
    table.play("avalon", "sacrifice 25000", [100])
    assert f"{gift} this season" in table.told("avalon")
    assert "Blessed" not in table.told()
    assert table.state.courts["avalon"].blessing is None


def test_nothing_is_sacrificed_for_a_blessing_already_given():
    """E-SUP-16."""
    table = avalon(temple("war"), events=True)
    assert table.failure("avalon", "sacrifice 2000", [20]) == "E-SUP-16"
    assert table.change("avalon", "E-REG-24") == 0
