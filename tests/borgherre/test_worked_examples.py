"""The checklist's worked examples, as games driven by order text and typed dice."""

from tests.borgherre.table import Table


def test_e1_the_first_three_phases():
    """B-INC-01, B-INC-03, B-INC-04, B-INC-05, B-UPK-05"""
    table = Table("""
        regents = [{name = "Astrid", level = 12, gb = 4}]
        units = [
            {owner = "Astrid", kind = "knights", province = "Nordmark"},
            {owner = "Astrid", kind = "infantry", province = "Nordmark", count = 2},
        ]
        routes = [{owner = "Astrid", origin = "Nordmark", end = "Utvik"}]
        [[provinces]]
        name = "Nordmark"
        level = 5
        ruler = "Astrid"
        law = 3
        guild = 3
        temple = 1
        source = 2
        castle = 2
        roads = true
        [[provinces]]
        name = "Utvik"
        level = 1
        ruler = "Astrid"
        law = 1
        guild = 1
        roads = true
        borders = ["Nordmark"]
    """)
    table.play("astrid", "tax Nordmark moderate\ntax Utvik light")
    assert table.purse("astrid") == (4, 10)
    table.step(dice=[4, 2, 2, 1, 3])
    assert table.purse("astrid") == (4 + 12, 10)
    table.step()
    assert table.purse("astrid") == (9, 10)
    assert "Astrid pays 7 GB in upkeep" in table.told("astrid")


def test_e2_agitation_against_heavy_tax():
    """B-ACT-15, B-LOY-10"""
    table = Table("""
        regents = [{name = "Astrid"}]
        provinces = [{name = "Nordmark", level = 5, ruler = "Astrid", law = 2}]
    """)
    table.post("astrid", "tax Nordmark heavy\nagitate up in Nordmark +1 gb +2 rp")
    table.until(5)
    gb, rp = table.purse("astrid")
    table.step(dice=[11])
    assert "succeeds: 13 against 12" in table.told("astrid")
    assert table.purse("astrid") == (gb - 2, rp - 3)
    table.until(1)
    assert table.province("nordmark").loyalty == "weak"


FOREST = """
    regents = [{name = "Astrid", gb = 50, rp = 1}]
    provinces = [{name = "Skog", level = 2, terrain = "forest", ruler = "Astrid", law = 2}]
"""


def test_e3_roads_are_paid_over_two_turns():
    """B-ACT-03, B-ACT-04, B-ACT-05"""
    table = Table(FOREST, phase=4)
    table.play("astrid", "build roads in Skog", dice=[5, 4])
    assert "at a price of 6 GB" in table.told("astrid")
    assert (table.purse("astrid")[0], table.province("skog").roads) == (46, False)
    table.until(4)
    gb = table.purse("astrid")[0]
    table.step(dice=[5])
    assert (table.purse("astrid")[0], table.province("skog").roads) == (gb - 2, True)


def test_e3_the_price_of_a_castle():
    """B-ACT-18, B-ACT-19"""
    for order, dice, price in (("by 3", [2, 1], 32), ("by 3 quickly", [2, 1, 1], 40)):
        table = Table(FOREST, phase=5)
        table.play("astrid", f"fortify Skog {order}", dice=dice)
        assert (table.state.projects[0].price, table.purse("astrid")[1]) == (price, 0)


def test_e4_an_invasion():
    """B-WAR-03, B-WAR-04, B-WAR-07, B-WAR-08, B-WAR-14"""
    table = Table(
        """
        regents = [{name = "Astrid", gb = 3}, {name = "Torvald"}]
        provinces = [
            {name = "Nordmark", level = 5, ruler = "Astrid"},
            {name = "Åsland", level = 4, terrain = "hills", ruler = "Torvald", castle = 2, borders = ["Nordmark"]},
        ]
        units = [
            {owner = "Astrid", kind = "infantry", province = "Nordmark", count = 6},
            {owner = "Torvald", kind = "infantry", province = "Åsland", count = 2, garrison = true},
        ]
        """,  # noqa: E501
        phase=5,
    )
    table.play("astrid", "declare war on Torvald\nmarch all to Åsland\nplunder Åsland", dice=[3])
    told = table.told("astrid")
    assert "spends 24 MP on the march, and has 6 left" in told
    assert "Units needed: 4" in told
    assert (table.purse("astrid")[0], table.province("åsland").level) == (3 - 3 + 3, 3)
    table.until(1)
    assert table.province("åsland").castle.level == 1
