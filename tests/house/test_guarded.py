"""Each loophole is open under the usual rules, and closed by the preset `guarded`."""

import pytest

from tests.borgherre.estate import estate, unit
from tests.borgherre.ritual_table import Circle
from tests.crown.test_battles import ATTACK, front
from tests.crown.test_coups import plot
from tests.eden.test_diplomacy import three

pytestmark = pytest.mark.parametrize("guarded", [False, True])


def under(guarded, table):
    if guarded:
        table.game.set_house_rules(f'preset = "guarded"\n{table.game.house_rules}', reason="x")
    return table


def is_refused(table, seat, post):
    return bool(table.game.check(seat, post).problems)


def test_attacking_again_and_again(guarded):
    """C-R-22"""
    table = under(guarded, front(1, 0))
    table.play("heath", ATTACK, [1])
    table.post("heath", ATTACK)
    table.step()
    assert [failure.rule for failure in table.failures()] == ["C-R-22"] * guarded


def test_a_coup_with_an_army_that_is_elsewhere(guarded):
    """C-R-15: nine regiments are sure to beat the king's three, if they count."""
    table = under(guarded, plot(9))
    table.play("ochita", "move all troops to Northmarch")
    table.game.file("ochita", "coup")
    table.step()
    assert table.king() == ("heath" if guarded else "ochita")


def test_alchemy_without_end(guarded):
    """B-R-83: the source is of level 7."""
    assert is_refused(under(guarded, Circle()), "astrid", "cast alchemy for 40 gb") == guarded


def test_a_great_castle_in_a_small_province(guarded):
    """B-R-39: Utvik is of level 2, and has a castle 1."""
    table = under(guarded, estate(5, utvik={"castle": 1, "source": 3}))
    table.play("astrid", "fortify Utvik by 4", dice=[20, 1])
    assert table.state.projects[0].price == (8 + 16 + 32 + 64 if guarded else 8 + 3 * 16)


def test_buying_a_sure_success(guarded):
    """B-R-08"""
    table = under(guarded, estate(5))
    table.begin("astrid", "agitate in Åsland +20 rp")
    assert [question.seat for question in table.game.questions] == ["sigrid"] * guarded


def test_crossing_a_glacier_as_if_it_were_a_plain(guarded):
    """B-R-36"""
    icy = estate(4, utvik={"terrain": "glacier"}, units=[unit("infantry")])
    table = under(guarded, icy)
    table.play("astrid", "move all to Utvik")
    assert f"for {4 if guarded else 1} MP" in table.told("astrid")


def test_a_new_war_every_season(guarded):
    """E-R-10: the realm produces 7,000."""
    table = under(guarded, three())
    table.play("avalon", "declare war on Mordane")
    table.play("avalon", "declare war on Sylvan")
    assert table.change("avalon", "E-REG-11") == (0 if guarded else 7000)


def test_designing_as_a_free_muster(guarded):
    """E-R-28"""
    designs = "design X as elite\ndesign Y as elite cavalry\ndesign Z as elite aerial"
    assert is_refused(under(guarded, three("bank = 9000")), "avalon", designs) == guarded


def test_two_actions_with_no_government_to_pay(guarded):
    """E-R-23"""
    table = under(guarded, three('government = "none", bank = 9000'))
    assert is_refused(table, "avalon", "build road at 0303\nally with Mordane") == guarded
