"""No order gains by odd amounts, by naming what is another's, or by spending a coin twice."""

import re
from fractions import Fraction
from functools import cache

import pytest

from fiefdom import Game
from fiefdom.core import codec
from fiefdom.core.events import OrderFailed
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.quarter import obey
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rules import RULES
from fiefdom.rules.borgherre.state import FREE_ACTIONS, LOYALTY
from tests.borgherre.battlefield import Battle
from tests.borgherre.estate import estate, unit
from tests.borgherre.ritual_table import AT_WAR, Circle, army, entry
from tests.borgherre.war_table import WAR, WarTable, troops

# Each post succeeds for Astrid. Its amounts are in angle brackets, and its lines end at a ";".
OF_HER_OWN = """
    build palace in Nordmark +<19> rp
    fortify Nordmark by <1> +<19> rp
    fortify law in Nordmark +<19> rp
    relent in Utvik
    decree "Peace" in Nordmark
    move Knights 1 to Ødemark
    move <2> infantry from Nordmark to Ødemark
    muster <2> militia in Nordmark
    disband Mercenary Archers 2 +<19> rp
    disband <1> infantry from Nordmark
    disband law in Nordmark
    disband castle in Nordmark
    rule guild in Nordmark +<19> rp
    rule Nordmark +<19> rp
    create ley line from Nordmark to Åsland +<19> rp
    create sea route from Nordmark +<19> rp
    offer Nordmark to Bjørn +<19> rp
    tax Nordmark light
    halt Knights 1
    garrison <1> infantry from Nordmark
    attack the outlaws in Nordmark
    declare war on Bjørn; march <2> infantry from Nordmark to Utvik
    cast conjure castle of level <1> in Ødemark +<19> rp; dismiss castle in Ødemark
"""
OTHERS = """
    agitate up in Nordmark +<2> gb +<19> rp
    contest law of Bjørn in Utvik +<19> rp
    perform tourney
    end alliance with Cecilie +<19> rp; propose alliance to Cecilie +<19> rp
    propose trade "Salt" to Cecilie +<19> rp
    demand <2> gb from Cecilie +<19> rp
    propose peace to Bjørn +<19> rp
    spy on troops in Utvik +<19> rp
    intrigue "A murder" in Utvik +<19> rp
    convert <2> gb
    convert <4000> gp
    borrow <2> gb from Cecilie
    grant <2> gb and <1> title to Cecilie +<19> rp
    create temple in Nordmark +<19> rp
    stance withdraw at <50>%
    command battles; leave battles to the steward; always take defaults on retreats
    pay units first; pay wages with rp; appoint lieutenant "Gunnar"; wait a month
    declare war on Bjørn; assault Utvik; plunder Utvik
    learn honesty; cast honesty on Nordmark +<19> rp; save against honesty in Fjærland to "lie"
    cast alchemy for <2> gb
    cast bless army on <2> infantry from Nordmark +<19> rp
    cast transport <2> infantry from Nordmark to Ødemark +<19> rp
    cast mass destruction on <1> unit +<19> rp
    cast far sight on Åsland +<5> rp check <20>
    travel to Utvik; cast raze on Utvik by <2> levels +<19> rp
    cast compel on the law of Bjørn in Utvik to agitate down +<19> rp
    cast compel on <1> unit of Bjørn in Utvik to invade Åsland +<19> rp
    cast drought on Utvik +<19> rp; cast dispel on drought in Utvik +<19> rp
    cast shield of <5> rp on Nordmark +<19> rp
    cast undead legion of <2> units +<19> rp
    cast summon <2> goblin warriors +<19> rp
    cast warding on Nordmark +<19> rp
    cast demagogue on Nordmark +<19> rp
    cast death plague on Utvik +<19> rp
    cast bless land on Utvik +<19> rp
"""
OWN = [post.strip() for post in OF_HER_OWN.strip().splitlines()]
POSTS = OWN + [post.strip() for post in OTHERS.strip().splitlines()]
AMOUNT = re.compile(r"\+?<(\d+)>")


@cache
def opening():
    kinds = {"knights": 1, "merc_archers": 1, "artillery": 1, "infantry": 2}
    setup = [
        *(army("Astrid", "Nordmark", kind, count) for kind, count in kinds.items()),
        army("Bjørn", "Utvik", "infantry", garrison=True),
        entry("units", province="Nordmark", kind="scouts"),
        entry("holdings", owner="Astrid", province="Nordmark", kind="guild", level=1),
        entry("holdings", owner="Astrid", province="Utvik", kind="law", level=1),
        entry("alliances", regents=["Astrid", "Cecilie"]),
        AT_WAR,
    ]
    house = 'custom_actions.tourney = {description = "A joust", cost = 3, rp = 2}'
    circle = Circle("".join(setup), phase=FREE_ACTIONS, house=house)
    known = [ritual for ritual in circle.state.realms["astrid"].rituals if ritual != "honesty"]
    circle.edit(
        {
            "realms.astrid.gp": 4000,
            "realms.astrid.rituals": known,
            "spells": [Spell("honesty", "bjørn", (1, LOYALTY), {"fjærland": 3})],
            "holdings.utvik.1.contested_by": "astrid",
            "provinces.nordmark.roads": True,
            "provinces.nordmark.coastal": True,
            "provinces.nordmark.castle": {"level": 1, "full": 1},
        }
    )
    return circle.game


def written(post):
    return re.sub("[<>]", "", post).replace("; ", "\n")


def played(post, **purse):
    """The free actions and the three months, in which everybody consents to everything."""
    game = Game(RULES, list(opening().history), opening().secrets)
    if purse:
        game.edit({f"realms.astrid.{coin}": n for coin, n in purse.items()}, reason="a test")
    before = RULES.balances(game.state)
    game.file("astrid", written(post))
    while game.state.phase < LOYALTY:
        game.resolve(silent=["referee", "astrid"])
        while game.waiting:
            asked = game.questions[0]
            game.answer(asked.id, asked.options[-1 if asked.topic == "proposals" else 0])
    for account, amount in RULES.balances(game.state).items():
        assert 0 <= amount == before[account] + sum(changes(game, account))
    assert RULES.faults(game.state, game.tables) == []
    return game


@cache
def honestly(post):
    return played(post)


def changes(game, account):
    steps = (step for step in game.history if step.kind == "step")
    workings = (each for step in steps for event in step.events for each in event.workings)
    return [w.change for w in workings if isinstance(w, Sum) and w.account == account and w.change]


def wealth(state):
    """Astrid's, in GB, at the rates of B-INC-02 and B-RIT-03."""
    own, owed = state.realms["astrid"], sum(loan.owed for loan in state.loans)
    return own.gb + Fraction(own.gp, 2000) + Fraction(own.rp, 4) - owed


def goods(state):
    """Astrid's units, and the levels of her holdings and of all castles, built or begun."""
    levels = [held.level for _, held in realm.holdings_of(state, "astrid")]
    levels += [land.castle.full for land in state.provinces.values() if land.castle]
    levels += [project.levels for project in state.projects]
    return len(realm.units_of(state, "astrid")) + sum(levels)


def test_the_posts_succeed_and_hold_every_order():
    steps = [step for post in POSTS for step in honestly(post).history]
    assert [e for step in steps for e in step.events if isinstance(e, OrderFailed)] == []
    given = {type(filed.order) for step in steps for filed in step.orders}
    assert given == {order for order in RULES.orders if not order.for_referee}
    assert [p for post in POSTS for p in opening().check("astrid", written(post)).problems] == []


@pytest.mark.parametrize("post", list(filter(AMOUNT.search, POSTS)))
def test_negative_zero_and_huge_amounts_gain_nothing(post):
    """B-R-08"""
    start = opening().state
    for amount in AMOUNT.finditer(post):
        odd = f"{post[: amount.start()]}{{}}{post[amount.end() :]}".format
        for impossible in (-1, -(10**6), 10**30):
            receipt = opening().check("astrid", written(odd(impossible)))
            assert len(receipt.accepted) <= post.count(";")
            assert receipt.problems
        for n in (0, 10_000):
            if not opening().check("astrid", written(odd(n))).problems:
                state = played(odd(n)).state
                assert wealth(state) <= wealth(start)
                assert goods(state) <= max(goods(start), goods(honestly(post).state))


@pytest.mark.parametrize("post", POSTS)
def test_the_same_gold_and_points_are_spent_only_once(post):
    """B-R-08, B-ACT-06: with just what one such post costs, a second buys nothing."""
    once = honestly(post)
    paid = {coin: [n for n in changes(once, f"astrid.{coin}") if n < 0] for coin in ("gb", "rp")}
    twice = played(f"{post}; {post}", **{coin: -sum(sums) for coin, sums in paid.items()})
    for coin, sums in paid.items():
        assert [n for n in changes(twice, f"astrid.{coin}") if n < 0] == sums
    assert goods(twice.state) <= goods(once.state)
    assert changes(twice, "cecilie.gb") == changes(once, "cecilie.gb") or "borrow" in post
    assert twice.state.realms["astrid"].gp == once.state.realms["astrid"].gp


def test_a_lender_lends_the_same_gold_only_once():
    """B-R-23: Cecilie has 100 GB."""
    game = played("borrow 100 gb from Cecilie; borrow 100 gb from Cecilie")
    assert changes(game, "astrid.gb") == [100]


@pytest.mark.parametrize("post", OWN)
def test_not_even_an_ally_can_give_orders_for_what_is_anothers(post):
    """The rules refuse it themselves, whatever got past the reading of names."""
    *before, order = (each.order for each in opening().check("astrid", written(post)).accepted)
    trial = Step(RULES, codec.copy(opening().state), opening().tables)
    for each in before:
        obey(trial, "astrid", each)
    position = codec.copy(trial.state)
    with pytest.raises(Refusal):
        obey(trial, "cecilie", order)
    assert trial.state == position


@pytest.mark.parametrize("name", ["Knights 1", "Astrid's Knights 1", "astrid-1"])
@pytest.mark.parametrize(
    "order",
    [
        "move {} to Ødemark",
        "march {} to Ødemark",
        "disband {}",
        "garrison {}",
        "sally with {}",
        "halt {}",
    ],
)
def test_anothers_unit_cannot_be_named(order, name):
    assert opening().check("cecilie", order.format(name)).accepted == []


@pytest.mark.parametrize(
    "answer",
    [
        "march Astrid's Knights 1 to Home",
        "march astrid-1 to Home",
        "halt Astrid's Knights 1",
        *(f"march {n} infantry to Home" for n in (-1, 0, 2, 10**30)),
    ],
)
def test_a_war_move_takes_only_units_that_one_has(answer):
    """B-WAR-02: Torvald has one unit of infantry, and Astrid's knights stand before it."""
    table = WarTable(troops("Astrid", "knights", "Home"), troops("Torvald", "infantry", "Mark"))
    table.begin("astrid", WAR + "march all to Mark")
    with pytest.raises(Refusal):
        table.game.answer("torvald", answer)
    table.game.answer("torvald", "march 1 infantry to Home")


@pytest.mark.parametrize(
    ("topic", "answer"),
    [
        ("move", "move Astrid's Knights 1 to b2"),
        ("flight", "surrender yielding Astrid's Knights 1"),
        *(("flight", f"surrender paying {n} gb") for n in (-1, 21, 10**30)),
    ],
)
def test_a_commander_has_only_his_own_units_and_gold(topic, answer):
    """B-BAT-05, B-R-76: Bjørn has 20 GB."""
    battle = Battle("knights", "infantry")
    battle.deploy("all to a1", "all to e3")
    battle.astrid("move", "move all to b1")
    assert battle.refusal("bjørn", topic, answer)


@pytest.mark.parametrize("rp", [-1, 51, 10**30])
def test_opposition_spends_only_points_that_one_has(rp):
    """B-R-08: Sigrid has 50 RP."""
    table = estate(5, opposing_rp=True)
    table.begin("astrid", "agitate in Åsland")
    with pytest.raises(Refusal):
        table.game.answer("opposition", str(rp))
    table.game.answer("opposition", "0")
    assert table.purse("sigrid") == (50, 50)


def test_points_spent_in_opposition_are_gone_for_ones_own_action():
    """B-R-08, B-ACT-34: ruling Åsland to level 5 takes 5 RP, and 4 are left."""
    table = estate(5, opposing_rp=True)
    table.post("sigrid", "rule Åsland")
    table.begin("astrid", "agitate in Åsland")
    table.game.answer("opposition", "46")
    assert [failure.rule for failure in table.failures()] == ["B-R-08"]
    assert table.purse("sigrid") == (50, 4)


@pytest.mark.parametrize(
    "second", ["muster militia in Utvik", "grant 1 gb to Sigrid", "move all to Utvik", 'decree "x"']
)
def test_gold_spent_on_one_kind_of_order_is_gone_for_another(second):
    """B-R-08, B-UNIT-13: knights take all of her 6 GB."""
    table = estate(4, astrid={"gb": 6}, units=[unit("infantry")])
    assert table.failure("astrid", f"muster knights in Nordmark\n{second}") == "B-R-08"
    assert (table.purse("astrid")[0], table.purse("sigrid")[0]) == (0, 50)
    assert table.units("astrid") == [("infantry", "nordmark"), ("knights", "nordmark")]


def test_cashing_out_makes_no_gold():
    """B-ACT-06, B-R-22: 3 GB are 6,000 gp, once."""
    table = estate(4, astrid={"gb": 3}, cash_out=True)
    for n in (-1, 0, 6, 10**30):
        assert table.refusal("astrid", f"cash out {n} gb")
    assert table.failure("astrid", "cash out 3 gb\ncash out 2 gb") == "B-R-08"
    assert (table.purse("astrid")[0], table.state.realms["astrid"].gp) == (0, 6000)


def test_a_regent_cannot_give_the_referees_orders():
    lines = [order.example for order in RULES.orders if order.for_referee]
    lines += ["loot 5 gb for Astrid", "cede Utvik to Astrid", "command Bjørn to wait"]
    assert opening().check("astrid", "\n".join(lines)).accepted == []
