"""Odd amounts, other realms' possessions and RP spent twice gain a realm nothing."""

import pytest

from fiefdom.core import codec
from fiefdom.core.orders.fields import Number
from fiefdom.core.orders.phrasing import kinds_of
from fiefdom.rules.eden.rules import RULES
from tests.eden.table import Table

CHAPTERS = ("army", "building", "diplomacy", "economy", "espionage", "fortune")
ORDERS = [order for order in RULES.orders if order.__module__.split(".")[3] in CHAPTERS]

# With no income and no upkeep, a realm has just its bank.
STILL = """
economy.base_income = 0
economy.guild_upkeep = 0
units.upkeep = 0
sizes = {large_town.upkeep = 0, village.upkeep = 0, large_camp.upkeep = 0}
utilities.market.upkeep = 0
fortifications.keep.upkeep = 0
"""
GUILDS = '{church = {level = 4, domains = ["death", "war"], sanctuary = "bleak"}, wizards = 4}'


def world(bank=1000):
    return Table(
        f"""
        rivers = ["0303", "0305", "0909"]
        roads = ["0304", "0305"]
        realms = [
            {{name = "Avalon", capital = "0303", bank = {bank}}},
            {{name = "Brut", capital = "0305", bank = {bank}}},
            {{name = "Crow", capital = "0707", bank = {bank}, civilisation = "nomadic"}},
            {{name = "Dune", capital = "0710", bank = {bank}, civilisation = "nomadic"}},
        ]
        centres = [
            {{hex = "0303", guilds = {GUILDS}}},
            {{hex = "0305", guilds = {GUILDS}, utilities = ["market"], forts = ["keep"]}},
            {{hex = "0909", owner = "Brut", size = "village"}},
        ]
        units = [
            {{owner = "Avalon", hex = "0303", name = "Spears", count = 5}},
            {{owner = "Brut", hex = "0305", name = "Guards", count = 8}},
            {{owner = "Brut", hex = "1111", name = "Eyes", subtype = "scout"}},
        ]
        """,
        house=STILL,
    )


def position(table):
    return codec.plain(table.state)


def after(posts, bank=1000):
    """Whatever is said of the posts on filing, the season is played."""
    table = world(bank)
    for seat, text in posts.items():
        table.game.file(seat, text)
    table.step()
    return table


AMOUNTS = {
    "Give": ["give {} rp to Brut"],
    "Sacrifice": ["sacrifice {}"],
    "OfferAlliance": ["ally with Brut giving {}", "ally with Brut for {}"],
    "InfiltrateGuild": ["infiltrate church in 0305 paying up to {}"],
    "Muster": ["muster {} Infantry"],
    "RaiseUndead": ["muster {} skeletons"],
    "CreateFormation": ["form cohort from {} Spears", "form cohort from 4 Spears in week {}"],
    "ReformFormation": ["reform Ours with {} Spears", "reform Ours with 1 Spears in week {}"],
    "DissolveFormation": ["dissolve Ours in week {}"],
    "Disband": ["disband {} Spears", "disband Spears 1 to {}"],
    "Train": ["train {} Spears"],
    "PayFirst": ["pay {} Spears first"],
}


def test_every_order_with_an_amount_is_tried():
    counted = {o.__name__ for o in ORDERS if any(isinstance(k, Number) for _, k in kinds_of(o))}
    assert counted <= set(AMOUNTS)


@pytest.fixture(scope="module")
def formed():
    table = world(90000)
    table.post("brut", 'form cohort "Theirs" from 4 Guards')
    table.play("avalon", 'muster 4 Infantry\nform cohort "Ours" from 4 Infantry')
    return table


@pytest.mark.parametrize("line", [line for lines in AMOUNTS.values() for line in lines])
def test_negative_zero_fractional_and_huge_amounts_are_refused(formed, line):
    for amount in ("-1", "−500", "0", "0.5", "1e9", "1000000001", "9" * 40):
        receipt = formed.game.check("avalon", line.format(amount))
        assert (len(receipt.problems), receipt.accepted) == (1, []), amount


def test_more_than_a_realm_has_buys_nothing():
    """E-R-14"""
    dear = """
        give 1000000000 rp to Brut
        give 1001 rp to Brut
        sacrifice 1000000000
        ally with Brut giving 1000000000
        muster 1000 Infantry
        muster 1000 skeletons
        train 5 Spears
        disband 1000 Spears
        upgrade 0303
    """
    assert position(after({"avalon": dear})) == position(after({}))


THEIRS = {
    "avalon": """
        muster 1 Infantry at 0305; muster 1 skeletons at 0305; summon elementals at 0305
        design "Horse" as regular cavalry at 0305
        disband Guards 1; disband brut-guards-1; disband all in 0305; disband 2 Guards
        train Guards 5; train brut-guards-5; train all in 0305; pay Guards 1 first
        form cohort from Guards 5 to 8; form cohort from all in 0305
        reform Theirs with Spears 1; name Theirs as "Mine"; dissolve Theirs
        dissolve brut_formation_theirs; disband brut_formation_theirs
        upgrade 0305; garrison 0909; build port at 0305; build thorpe at 0305
        build thorpe at 0306; build road at 0909; improve road at 0305
        build castle at 0305; repair keep at 0305; build thieves guild at 0305
        improve church at 0305; consecrate bleak sanctuary at 0305; build farms at 0305
        build granary at 0305; hold trade fair at 0305; treat 0305 as plains
        sever ties with 0909; annex 0305; annex 1111; move camp 0707 to 0304
        give 100 rp to Avalon; ally with Avalon giving 100; declare war on Avalon
        adjust Avalon by +500 rp because I say so
    """,
    "crow": "move camp 0710 to 0706; upgrade 0710; build circle at 0710; pitch camp at 0710",
}


def test_no_order_reaches_what_another_realm_holds():
    def played(posts):
        table = world(900000)
        table.play("brut", 'form cohort "Theirs" from 4 Guards')
        table.edit(
            {"forts.0305.0.wounds": 1, "courts.brut.formations.brut_formation_theirs.battles": 5}
        )
        for seat, text in posts.items():
            assert table.game.file(seat, text).ignored == []
        table.step()
        return position(table)

    assert played(THEIRS) == played({})


@pytest.mark.parametrize(
    ("second", "rule"),
    [
        ("give 1000 rp to Crow", "E-REG-28"),
        ("sacrifice 1000", "E-REG-24"),
        ("muster 1 Infantry", "E-REG-19"),
        ("muster 1 skeletons", "E-REG-19"),
        ('design "Horse" as regular cavalry', "E-REG-19"),
        ("train Spears 1", "E-REG-29"),
        ("form cohort from 4 Spears", "E-REG-05"),
        ("spy on 0305", "E-REG-15"),
        ("disrupt trade in 0305", "E-REG-13"),
        ("infiltrate church in 0305", "E-REG-14"),
        ("build thorpe at 0304", "E-RLM-11"),
        ("improve road at 0304", "E-RLM-10"),
        ("build granary at 0303", "E-SUP-09"),
    ],
)
def test_rp_given_away_cannot_be_spent(second, rule):
    """E-REG-28 E-R-14"""
    table = after({"avalon": f"give 1000 rp to Brut\n{second}"})
    assert [failure.rule for failure in table.failures()] == [rule]
    assert [table.bank(id) for id in ("avalon", "brut", "crow")] == [0, 1900, 1000]


def test_one_gift_cannot_be_pledged_twice():
    """E-R-102"""
    offers = "ally with Brut giving 1000\nally with Crow giving 1000\ngive 1000 rp to Dune"
    table = after({"avalon": offers, "brut": "ally with Avalon", "crow": "ally with Avalon"})
    assert table.state.realms["avalon"].allies == ["brut"]
    assert [table.bank(id) for id in ("avalon", "brut", "crow", "dune")] == [0, 1900, 1000, 1000]


def test_rp_pledged_as_a_gift_do_not_also_buy_a_treaty():
    """E-REG-27 E-R-102"""
    table = after(
        {
            "avalon": "ally with Brut giving 1000\noffer treaty to Brut",
            "brut": "ally with Avalon\noffer treaty to Avalon",
        }
    )
    assert table.state.realms["avalon"].treaties == {}
    assert [table.bank("avalon"), table.bank("brut")] == [0, 1900]


def test_a_gift_cannot_be_passed_on_in_its_season_and_a_ring_only_loses():
    """E-REG-28 E-R-11"""
    table = after(
        {
            "avalon": "give 1000 rp to Brut",
            "brut": "give 1900 rp to Crow\ngive 1000 rp to Crow",
            "crow": "give 1000 rp to Avalon\nsacrifice 900",
        }
    )
    assert [table.bank(id) for id in ("avalon", "brut", "crow")] == [900, 900, 900]


def test_a_unit_is_refunded_once_and_too_late_to_spend():
    """E-MAR-01 E-R-100"""
    post = "disband Spears 1 and Spears 1\ndisband Spears 1\ngive 1025 rp to Brut"
    table = after({"avalon": post})
    assert (table.bank("avalon"), table.bank("brut")) == (1000 + 25 * 9 // 10, 1000)


def test_a_failed_drill_is_refunded_once():
    """E-R-98"""
    post = """
        form cohort "Ours" from 4 Spears in week 3
        dissolve Ours
        form cohort "Again" from 4 Spears in week 3
        dissolve Ours in week 2
        disband Spears 1
    """
    table = after({"avalon": post})
    assert table.state.courts["avalon"].formations == {}
    assert table.bank("avalon") == 900 + (100 + 25) * 9 // 10
