"""What is remembered from the tables never outlasts them, or an edit."""

import weakref

from msgspec import structs

from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.economy import outlook
from tests.eden.table import Table

AVALON = 'realms = [{name = "Avalon", capital = "0303"}]'


def accounts(table):
    return outlook.expected(table.game.view("avalon"), table.game.tables, "avalon")


def test_each_table_keeps_its_own_figures():
    """E-INC-01: a Large Town on Plains produces the base income x 4 x 7."""
    usual, poor = Table(AVALON), Table(AVALON, house="economy.base_income = 100")
    assert [accounts(table).income for table in (usual, poor, usual)] == [7000, 2800, 7000]


def test_house_rules_and_their_undoing_count_at_once():
    """E-UPK-06: Regular Infantry are worth 300."""
    table = Table(AVALON)

    def upkeep():
        return next(bill.price.total for bill in accounts(table).bills if "Inf" in str(bill.item))

    assert upkeep() == 75
    table.game.set_house_rules('units.upkeep = "1/2"', reason="Hard times")
    assert upkeep() == 150
    table.game.undo()
    assert upkeep() == 75


def test_an_edit_counts_at_once():
    """E-INC-01 E-INC-02: a step of farms adds 10%, and a Village has a quarter of the M."""
    table = Table(AVALON)
    assert accounts(table).income == 7000
    table.edit({"works.0303.assets.farms": 1})
    assert accounts(table).income == 7700
    table.edit({"centres.0303.size": "village"})
    assert accounts(table).income == 1925


def test_tables_that_are_no_longer_used_are_let_go():
    class Tag:
        pass

    usual = Table(AVALON).game.tables
    old = structs.replace(usual)
    old.__dict__["tag"] = Tag()
    tag = weakref.ref(old.tag)
    profile(Design("human"), old)
    del old
    type(usual)(*structs.astuple(usual))
    assert tag() is None
