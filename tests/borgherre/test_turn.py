"""The quarter: its order, filing ahead, the receipt, and what stays secret."""

import pytest

from fiefdom import report
from tests.borgherre.estate import estate, held, unit, warnings

QUARTER = [
    (1, "tax Nordmark light"),
    (4, "muster 2 archers in Nordmark"),
    (5, "create guild in Utvik +9 rp"),
    (6, "rule guild in Utvik +9 rp"),
    (7, "agitate in Nordmark +2 rp"),
]


def test_the_eight_phases():
    """B-TURN-01, B-TURN-02"""
    table = estate()
    table.post("astrid", "\n".join(order for _, order in QUARTER))
    for _ in range(8):
        assert table.state.turn == 1
        table.step()
    assert (table.state.turn, table.state.phase) == (2, 1)
    told = " ".join(report(table.game, "astrid", turn=1).split())
    marks = ["gains 5 RP", "collects", "in upkeep", "musters", "founds", "raises", "to agitate"]
    places = [told.index(mark) for mark in [*marks, "ends the quarter"]]
    assert places == sorted(places)


def test_a_quarter_filed_ahead_plays_as_one_filed_phase_by_phase():
    """B-TURN-01"""
    ahead, piecemeal = estate(), estate()
    ahead.post("astrid", "\n".join(order for _, order in QUARTER))
    ahead.until(1)
    for phase in range(1, 9):
        piecemeal.play("astrid", dict(QUARTER).get(phase, ""))
    assert ahead.state == piecemeal.state
    assert ahead.holding("utvik", "guild", "astrid").level == 1


def test_there_is_one_action_a_month():
    """B-TURN-01"""
    assert "B-TURN-01" in estate().refusal("astrid", "wait\nwait\nwait\nrule Utvik")
    assert "B-TURN-01" in estate(7).refusal("astrid", "wait\nrule Utvik")
    assert "next quarter" in estate(8).refusal("astrid", "rule Utvik")


def test_the_action_comes_before_the_war_moves_and_the_conquest():
    """B-TURN-03"""
    table = estate(5, units=[unit("knights")])
    table.post("sigrid", "rule Åsland")
    table.play("astrid", "declare war on Sigrid\nmarch all to Åsland\nplunder Åsland", dice=[10, 1])
    told = table.told("astrid")
    marks = ["declares war", "from level 4 to 5", "MP on the march", "from level 5 to 4"]
    assert [told.index(mark) for mark in marks] == sorted(told.index(mark) for mark in marks)


def test_a_regent_has_as_many_free_actions_as_levels():
    """B-TURN-04, B-R-09: repeats are allowed, and next turn brings new ones."""
    table, order = estate(4, astrid={"level": 2}), 'decree "Hush"\n'
    assert "B-TURN-04" in table.refusal("astrid", order * 3)
    table.play("astrid", order * 2)
    assert table.purse("astrid")[0] == 48
    table.until(4)
    table.play("astrid", order * 2)


def test_free_actions_in_the_months_by_house_rule():
    """B-R-09"""
    assert "B-R-09" in estate(5).refusal("astrid", "muster militia in Utvik")
    table = estate(4, free_actions_any_round=True)
    table.play("astrid", "wait\nwait\nmuster militia in Utvik")
    table.step()
    assert table.units("astrid") == []
    table.step()
    assert table.units("astrid") == [("militia", "utvik")]


@pytest.mark.parametrize(
    ("order", "dice", "first"),
    [("rolled", [7, 7, 3, 12], "sigrid"), ("rolled", [9, 8], "astrid"), ("fixed", [], "astrid")],
)
def test_the_highest_d20_acts_first(order, dice, first):
    """B-R-07: there is one level of guild left, and both want it."""
    guilds = [held("guild", 1, "Utvik"), held("guild", 0, "Utvik", "Sigrid")]
    table = estate(holdings=guilds, turn_order=order)
    table.step(dice=dice)
    table.until(5)
    for seat in ("astrid", "sigrid"):
        table.post(seat, "rule guild in Utvik")
    table.step(dice=[10])
    assert [failure.seat.lower() for failure in table.failures()] == list(
        {"astrid", "sigrid"} - {first}
    )


def test_a_regent_relocates_once_a_month():
    """B-R-06"""
    table = estate(5)
    assert "once a month" in table.refusal("astrid", "travel to Utvik\ntravel to Åsland")
    table.play("astrid", "travel to Utvik\nwait\nwait\ntravel to Åsland")
    assert table.state.realms["astrid"].location == "utvik"
    table.step()
    assert table.state.realms["astrid"].location == "åsland"


def test_loot_is_one_entry():
    """B-R-06"""
    table = estate(4)
    table.post("referee", 'loot 6,000 gp 2 rp and level 9 for Astrid from "the barrow"')
    table.play("astrid", "convert 3 gb")
    assert (table.purse("astrid"), table.state.regents["astrid"].level) == ((53, 52), 9)
    assert "comes home with 6,000 gp, 2 RP and level 9: the barrow" in table.told("astrid")
    assert "barrow" not in table.told("sigrid")
    assert "Only the referee" in table.refusal("astrid", "loot 9 gb for Astrid")


# The receipt


def test_the_receipt_keeps_count():
    """B-ACT-01: with 3 RP, DC 10 takes a 7 or more."""
    orders = "muster knights in Nordmark\nrule Utvik +3 rp\ncreate law in Åsland +9 rp"
    assert estate(4).remarks("astrid", orders) == [
        "44 GB and 50 RP left, 4 free actions left",
        "DC 10, succeeds 7/10 (70%), 41 GB and 44 RP left, 2 actions left",
        "DC 10, succeeds 100%, the ruler may move the DC by 4, 40 GB and 35 RP left, 1 action left",
    ]


def test_before_income_the_receipt_counts_on_the_worst_dice():
    """Tax of at least 2 + 1, a wage of 2, and 5 RP to come."""
    table = estate(astrid={"gb": 0, "rp": 0}, units=[unit("knights")])
    assert "at least 0 GB and 4 RP left" in table.remarks("astrid", "agitate in Utvik")[0]
    assert "you can count on 1 GB and 5 RP" in warnings(table, "rule Utvik")[0]


def test_the_receipt_sets_the_highest_instalment_aside():
    (remark,) = estate(4).remarks("astrid", "build palace in Nordmark")
    assert "succeeds 4/5 (80%), price up to 30 GB, paid at d6 a turn" in remark
    assert "44 GB and 50 RP left" in remark


@pytest.mark.parametrize(
    ("orders", "gb"),
    [
        ("create law in Utvik\ncreate law in Utvik", 50),
        ("rule guild in Utvik\nrule guild in Utvik", 50),
        ("fortify Utvik\nfortify Utvik", 50),
        ("create law in Utvik\nrule law in Utvik", 0),
    ],
)
def test_an_order_that_hangs_on_an_earlier_roll_is_taken_with_a_warning(orders, gb):
    assert warnings(estate(5, astrid={"gb": gb}, utvik={"guild": 1}), orders)


def test_an_order_that_cannot_be_paid_costs_nothing():
    """B-R-08"""
    table = estate(5, astrid={"gb": 9, "rp": 5})
    assert table.failure("astrid", "rule Nordmark", dice=[]) == "B-R-08"
    assert "It costs 6 GB and 6 RP" in table.told("astrid")
    assert table.purse("astrid") == (9, 5)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("set tax in Utvik to heavy", "tax Utvik heavy"),
        ("tax heavy", "tax all heavy"),
        ("fortify the castle in Utvik", "fortify Utvik"),
        ("set taxes to light", "tax all light"),
        ("Rule the law in Nordmark with 3 RP", "rule law in Nordmark +3 rp"),
        ("rule Utvik, spending 2 rp", "rule Utvik +2 rp"),
        ("agitate Utvik up with 1 gb", "agitate up in Utvik +1 gb"),
        ("found a temple in Utvik", "create temple in Utvik"),
        ("build a road in Utvik", "build roads in Utvik"),
        ("build a palace in Utvik", "build palace in Utvik"),
        ("build a castle in Utvik", "fortify Utvik"),
        ("enlarge the castle in Utvik by 2", "fortify Utvik by 2"),
        (
            "build a stone bridge between Utvik and Nordmark",
            "build stone bridge from Utvik to Nordmark",
        ),
        (
            "establish a trade route between Utvik and Nordmark",
            "create route from Utvik to Nordmark",
        ),
        ("recruit two archers in Utvik", "muster 2 Archers in Utvik"),
        ("raise 2 levy in Utvik", "muster 2 Levy in Utvik"),
        ("hire merc cavalry in Utvik", "muster Mercenary Cavalry in Utvik"),
        ("give 2 gb to Sigrid", "grant 2 gb to Sigrid"),
        ("demand a tribute of 2 gb from Sigrid", "demand 2 gb from Sigrid"),
        ("break the alliance with Sigrid", "end alliance with Sigrid"),
    ],
)
def test_other_ways_to_put_an_order(typed, meant):
    assert estate(4, nordmark={"law": 1}, utvik={"rivers": ["Nordmark"]}).game.check(
        "astrid", typed
    ).orders == [meant]


# Secrets


def busy(**options):
    table = estate(
        astrid={"gp": 8000, "level": 9, "gb": 777, "rp": 888},
        utvik={"source": 2},
        units=[unit("knights")],
        **options,
    )
    orders = """
        appoint lieutenant "Gunnar"
        convert 2 gb
        grant 1 gb for "the skald"
        muster archers in Utvik
        move Knights 1 to Utvik
        build palace in Nordmark +4 rp
        create ley line from Utvik to Åsland +4 rp
        create source in Åsland +9 rp
        spy on troops in Åsland +15 rp
    """
    table.post("astrid", orders)
    table.until(1)
    return table


SECRETS = ["Gunnar", "4,000", "skald", "Archers", "Knights", "palace", "ley line", "founds", "spy"]


@pytest.mark.parametrize("seat", ["sigrid", None])
@pytest.mark.parametrize("format", ["text", "json"])
def test_a_rival_learns_no_secret(seat, format):
    """B-R-100"""
    game = busy().game
    own, theirs = (report(game, each, turn=1, format=format) for each in ("astrid", seat))
    assert [word for word in SECRETS if word not in own] == []
    purse = map(str, (game.state.realms["astrid"].gb, game.state.realms["astrid"].rp))
    assert [word for word in [*SECRETS, *purse, "Astrid collects"] if word in theirs] == []


def test_an_open_table_has_no_secrets():
    """B-R-100"""
    told = report(busy(open_table=True).game, "sigrid", turn=1)
    assert [word for word in SECRETS if word not in told] == []


def test_the_receipt_counts_debts_instalments_and_a_later_tax_line():
    """50 + 3 of tax, less a loan of 4 and an instalment of 6; then no tax, and a decree."""
    table = estate(4)
    table.play("astrid", "build palace in Nordmark", dice=[5, 6, 6, 6, 6, 6, 1])
    loan = {"borrower": "astrid", "lender": None, "principal": 3, "owed": 4, "due": 1}
    table.edit({"phase": 2, "realms.astrid.gb": 50, "loans": [loan]})
    first, _, second = table.remarks("astrid", 'wait\ntax all none\ndecree "Hush"')
    assert first.startswith("at least 43 GB")
    assert second.startswith("at least 39 GB")
