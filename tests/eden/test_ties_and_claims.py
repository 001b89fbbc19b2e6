"""What lasts, lapses or moves along when land, ties and claims change."""

import pytest

from tests.eden.seaboard import seaboard, season
from tests.eden.spell_table import Spellbound
from tests.verdicts import copied, news, refused_answer


def test_a_realm_is_founded_before_its_other_orders():
    """E-SUP-06"""
    table = season("found cultured elf realm at 0611\nfortify Infantry 1", seat="gull")
    assert (table.state.realms["gull"].capital, table.unit("gull", "Infantry 1").fortified) == (
        "0611",
        True,
    )


def test_a_broken_alliance_leaves_the_others():
    """E-REG-18"""
    edits = {"realms.avalon.allies": ["cairn", "esk"], "realms.esk.allies": ["avalon"]}
    realms = season("break alliance with Cairn", edits=edits).state.realms
    assert [realms[id].allies for id in ("avalon", "cairn", "esk")] == [["esk"], [], ["avalon"]]


@pytest.mark.parametrize(
    ("ours", "theirs"), [("giving 5 for 7", "giving 8"), ("giving 5", "giving 7 for 6")]
)
def test_an_alliance_lapses_if_either_asks_another_gift(ours, theirs):
    """E-R-19"""
    table = season(f"ally with Esk {ours}", esk=f"ally with Avalon {theirs}")
    assert (table.state.realms["esk"].allies, news(table, "esk").count("terms differ")) == ([], 2)


def test_an_unanswered_offer_is_remembered_for_one_season():
    """E-R-19"""
    table = season("offer peace to Brill")
    assert table.state.courts["brill"].overtures == [("peace", "avalon")]
    table.step()
    assert table.state.courts["brill"].overtures == []


@pytest.mark.parametrize(("asked", "allies"), [(6125, ["avalon"]), (6126, [])])
def test_a_non_player_realm_agrees_only_to_what_it_can_pay(asked, allies):
    """E-R-63: Fenn has 1,000 + 7,000 - 1,875."""
    table = copied(seaboard())
    table.begin("avalon", f"ally with Fenn for {asked}")
    table.game.answer("referee", "agree")
    assert table.state.realms["fenn"].allies == allies


def test_a_severed_colony_keeps_its_troops_as_they_are():
    """E-R-63"""
    edits = {"units.avalon-guards-1.hex": "0706", "realms.avalon.alignment": "evil"}
    edits |= {"units.avalon-guards-1.conjured": True, "units.avalon-guards-1.raised": -3}
    state = season("sever ties with Outpost as Holm", edits=edits).state
    holm = state.centres["0706"].owner
    (guards,) = state.troops.of(holm)
    assert (guards.name, guards.conjured, guards.raised) == ("Guards 1", True, -3)
    assert (state.realms[holm].alignment, set(state.courts[holm].designs)) == (
        "evil",
        {"Guards", "Levy"},
    )
    assert "avalon-guards-1" not in state.units


def test_a_fallen_realm_leaves_no_ships_or_ties_and_one_given_land_again_is_back():
    """E-SUP-35"""
    edits = {
        "centres.0311.owner": "cairn",
        "realms.dale.capital": "null",
        "realms.dale.is_out": True,
    }
    edits |= {"ships.avalon-cog-2.owner": "dale", "realms.esk.is_out": True}
    state = season("bank income", edits=edits).state
    assert (state.shipping.of("dale"), state.realms["avalon"].treaties) == ([], {})
    assert not state.realms["esk"].is_out


def test_a_claim_to_settled_land_lapses():
    """E-R-25"""
    table = season("bank income", edits={"courts.avalon.claims": {"0307": 1, "0808": 1}})
    assert table.state.courts["avalon"].claims == {"0808": 1}


def test_a_camp_takes_its_unfinished_upgrade_along():
    """E-R-20, E-R-23"""
    edits = {
        "centres.0910.size": "small_camp",
        "courts.esk.projects": [{"kind": "upgrade", "hex": "0910", "due": 1}],
    }
    table = season("move camp 0910 to 0908", seat="esk", edits=edits)
    assert (table.centre("0908").size, table.centre("0910")) == ("medium_camp", None)


def test_a_besieged_camp_cannot_move():
    """E-R-20"""
    table = copied(seaboard())
    table.edit({"sieges.0910": {"besiegers": ["brill"]}})
    assert "besieged camp" in table.refusal("esk", "move camp 0910 to 0908")


def test_a_camp_that_strangers_keep_out_does_not_make_way_for_another():
    """E-R-20, E-R-25"""
    table = copied(seaboard())
    table.edit({"units.avalon-scouts-1.hex": "0908"})
    table.post("esk", "move camp 0910 to 0908\nmove camp 0909 to 0910")
    table.step()
    assert "could not make way" in news(table, "esk")
    assert [table.centre(hex).name for hex in ("0909", "0910")] == ["Esk Town", "Esk Camp"]


def test_training_is_lost_outside_a_centre_of_ones_own():
    """E-R-15"""
    design = {"race": "human", "training": "elite"}
    table = season("bank income", edits={"units.avalon-scouts-1.training_as": design})
    scouts = table.unit("avalon", "Scouts 1")
    assert (scouts.design.training, scouts.training_as) == ("regular", None)
    assert "nothing comes of it" in news(table, "avalon")


def test_a_second_training_order_adds_to_the_first():
    """E-R-30: 100 for the subtype, 25 for the feat, and 250 for the level."""
    post = (
        "train Spears 1 as slayer against orcs\n"
        "train Spears 1 to elite with terrain fighter in hill"
    )
    table = season(post)
    design = table.unit("avalon", "Spears 1").design
    assert (design.training, design.subtype, design.prey, design.terrain) == (
        "elite",
        "slayer",
        "orc",
        "hill",
    )
    assert table.change("avalon", "E-REG-29") == -375


def test_the_answer_to_an_attempt_is_vetted_and_can_be_public():
    """E-R-60"""
    table = copied(seaboard())
    table.begin("avalon", "attempt to fly")
    assert "no centre" in refused_answer(
        table, "referee", "adjust production in 0603 by 5 percent because bees"
    )
    unit = "allow Avalon special unit Infantry value 9 melee 1 defense 9 wounds 1"
    assert "is taken" in refused_answer(table, "referee", unit)
    table.game.answer("referee", "narrate Behold publicly")
    assert "Behold" in news(table)


def test_a_spell_for_a_later_week_is_lost_with_an_infiltrated_guild():
    """E-SUP-12, E-R-15"""
    table = copied(seaboard())
    table.edit({"courts.brill.bank": 100_000})
    table.post("brill", "infiltrate church in 0303")
    assert table.failure("avalon", "cast divine army in week 2", [20, 1]) == "E-SUP-12"


def test_a_guild_that_is_idle_until_this_season_casts_nothing():
    """E-R-159: with no idle season after it, the infiltration covers just this one."""
    table = Spellbound(house="espionage.subverted_seasons = 0")
    table.post("brill", "infiltrate church in 0303")
    assert table.failure("avalon", "cast divine army in week 2", [20, 1]) == "E-SUP-12"
