"""Projects, treaties, debts and standing orders over more than one step."""

import pytest

from fiefdom import Game, Refusal
from tests.borgherre.borderland import borderland
from tests.borgherre.estate import estate, held, unit
from tests.verdicts import assert_verdict, copied, news


def edited(phase, changes):
    table = copied(borderland(phase))
    table.edit(changes)
    table.post("referee", "command Nils to tax light")
    return table


def project(work, province="home", **more):
    return {"owner": "astrid", "province": province, "work": work, "price": 8, "pace": "d6"} | more


@pytest.mark.parametrize(
    ("begun", "changes", "paid"),
    [
        (project("walls", detail="guild"), {}, 3),
        (project("walls", detail="temple"), {}, 0),
        (project("castle", levels=1), {}, 3),
        (project("castle", levels=1), {"provinces.home.castle.conjured": True}, 0),
        (project("palace"), {"provinces.home.castle.conjured": True}, 3),
    ],
)
def test_work_goes_on_only_while_its_site_is_there(begun, changes, paid):
    """B-R-106, B-R-112"""
    table = edited(4, {"projects.+": begun} | changes)
    table.step([3] if paid else None)
    assert table.state.projects[0].paid == paid


def test_finished_levels_are_added_to_the_castle_that_stands():
    """B-ACT-18, B-R-38"""
    table = edited(
        4,
        {
            "projects": [
                project("castle", levels=1, paid=7),
                project("walls", detail="guild", paid=7),
            ]
        },
    )
    table.step()
    castle = table.province("home").castle
    assert (castle.level, castle.full, table.holding("home", "guild", "astrid").fortified) == (
        3,
        3,
        2,
    )


@pytest.mark.parametrize(
    ("changes", "post", "expected"),
    [
        ({"provinces.home.castle.besieger": "torvald"}, "fortify Home", "warned B-R-112"),
        ({"provinces.home.castle.conjured": True}, "fortify Home", "warned B-R-112"),
        (
            {"provinces.home.castle.besieger": "torvald"},
            "garrison Infantry 2",
            "warned under siege",
        ),
        ({"provinces.home.castle.besieger": "torvald"}, "move Archers 1 to Wood", "warned B-R-54"),
        ({"provinces.home.conquest": {"by": "torvald"}}, "disband castle in Home", "refused"),
        ({"units.astrid-2.province": "deep"}, "garrison Infantry 2", "warned has a castle"),
        ({"units.astrid-2.compelled_by": "torvald"}, "halt Infantry 2", "refused B-RIT-05"),
        ({"units.astrid-2.compelled_by": "torvald"}, "garrison Infantry 2", "refused B-RIT-05"),
        ({"provinces.deep.castle.level": 0}, "assault Deep", "warned No enemy castle"),
        ({"provinces.home.loyalty": "rebellious"}, "cast alchemy for 1 gb", "warned B-RIT-02"),
        ({"units.outlaws-1.owner": "rebels"}, "cast transport Militia 1 to Home", "refused B-R-30"),
        (
            {
                "provinces.home.bridges.port": "wooden_bridge",
                "provinces.port.bridges.home": "wooden_bridge",
            },
            "build stone bridge from Home to Port",
            "refused has that already",
        ),
    ],
)
def test_what_the_position_forbids(changes, post, expected):
    assert_verdict(edited(4, changes), "astrid", post, expected)


def test_a_new_tribute_replaces_the_old_and_trade_agreements_add_up():
    """B-R-32, B-R-106"""
    parties = ["astrid", "kari"]
    old = [{"kind": "tribute", "parties": parties, "gb": 1}, {"kind": "trade", "parties": parties}]
    table = edited(5, {"treaties": old})
    for post in ("demand 2 gb from Kari", 'propose trade "wool" to Kari'):
        table.begin("astrid", post, [10])
        table.game.answer("kari", "accept")
        table.post("referee", "command Nils to tax light")
    assert [(t.kind, t.gb) for t in table.state.treaties] == [
        ("trade", 0),
        ("tribute", 2),
        ("trade", 0),
    ]


@pytest.mark.parametrize(("gb", "options"), [(5, ("decline", "lend")), (6, ("decline",))])
def test_a_regent_can_lend_all_that_he_has_and_no_more(gb, options):
    """B-R-23"""
    table = edited(4, {"realms.sigrid.gb": 5})
    table.begin("astrid", f"borrow {gb} gb from Sigrid")
    assert table.game.questions[0].options == options


def test_the_moneylenders_are_repaid_as_far_as_the_treasury_reaches():
    """B-R-23"""
    loan = {"borrower": "kari", "lender": None, "principal": 4, "owed": 5, "due": 1}
    table = edited(3, {"loans.+": loan, "realms.kari.gb": 3})
    table.step()
    assert (table.purse("kari")[0], table.state.loans[0].owed) == (0, 2)


@pytest.mark.parametrize(("face", "rival"), [(9, "sigrid"), (10, None)])
def test_ruling_ends_a_contest_on_ten(face, rival):
    """B-R-41, B-R-42"""
    table = estate(5, holdings=[held("law", 1), held("guild", 1, owner="Sigrid")])
    table.edit(
        {"provinces.nordmark.contested_by": "sigrid", "holdings.nordmark.0.contested_by": "sigrid"}
    )
    table.play("astrid", "rule Nordmark\nrule law in Nordmark", [face])
    table.step([face])
    law = table.holding("nordmark", "law", "astrid")
    assert (table.province("nordmark").contested_by, law.contested_by, law.level) == (
        rival,
        rival,
        1,
    )


def test_a_route_ends_at_ones_own_guild_or_else_the_largest():
    """B-R-16"""
    for owner, others in (("astrid", [held("guild", 0, "Åsland")]), ("sigrid", [])):
        guilds = [held("guild", 1), held("guild", 2, "Åsland", "Sigrid"), *others]
        table = estate(5, nordmark={"roads": True}, aasland={"roads": True}, holdings=guilds)
        table.play("astrid", "create route from Nordmark to Åsland", [9])
        assert [route.partner for route in table.state.routes] == [owner]


def test_a_number_takes_units_from_the_field_before_the_garrison():
    """B-R-54"""
    table = estate(
        4, nordmark={"castle": 1}, units=[unit("archers", garrison=True), unit("archers")]
    )
    table.play("astrid", "disband 1 archers")
    assert [each.garrison for each in table.state.units.values()] == [True]


def test_wounds_heal_at_a_castle_unless_it_is_besieged():
    """B-R-47"""
    for besieger, hits in ((None, 0), ("torvald", 1)):
        table = edited(3, {"units.astrid-2.hits": 1, "provinces.home.castle.besieger": besieger})
        table.step()
        assert table.state.units["astrid-2"].hits == hits


def test_lieutenants_and_standing_answers_add_up_until_taken_back():
    """B-PROV-09, B-R-101"""
    table = edited(4, {"waived": ["loans"], "realms.kari.policy.defaults": ["moves"]})
    table.post("referee", "resume calls\nloot 2 gp for Kari")
    table.post("kari", "always take defaults on retreats")
    table.play(
        "astrid", "appoint lieutenant Bo\nappoint lieutenant Liv\nappoint lieutenant Bo in Port"
    )
    state = table.state
    assert [(each.name, each.province) for each in state.realms["astrid"].lieutenants] == [
        ("Liv", None),
        ("Bo", "port"),
    ]
    assert (state.waived, state.realms["kari"].policy.defaults) == ([], ["moves", "retreats"])
    assert (state.regents["kari"].level, state.realms["kari"].gp) == (1, 2)


def test_a_new_quarter_renews_every_allowance():
    """B-TURN-04, B-R-22, B-RIT-03, B-R-58"""
    spent = {"free_actions": 2, "converted": 2, "used_alchemy": True, "mustered": {"home": 1}}
    changes = {f"realms.astrid.{key}": value for key, value in spent.items()}
    table = edited(8, changes | {"provinces.mark.squeezed": True, "provinces.mark.just_rose": True})
    table.step()
    assert [key for key in spent if getattr(table.state.realms["astrid"], key)] == []
    assert (table.province("mark").squeezed, table.province("mark").just_rose) == (False, False)


@pytest.mark.parametrize(
    ("first", "order"), [([3, 9], "Sigrid and Astrid"), ([4, 4, 2, 1], "Astrid and Sigrid")]
)
def test_the_highest_roll_acts_first_and_a_tie_is_rolled_again(first, order):
    """B-R-07"""
    table = estate(turn_order="rolled")
    table.step(first)
    assert f"in the order {order}" in news(table)


def test_an_invented_realm_has_an_army_whose_archers_man_the_castle():
    """B-PROV-02"""
    state = Game.new("borgherre", size=2, units=7, seed=1).state
    for regent in state.regents:
        own = [each for each in state.units.values() if each.owner == regent]
        assert (len(own), [each.kind for each in own if each.garrison]) == (7, ["archers"])
    with pytest.raises(Refusal, match="B-PROV-02"):
        Game.new("borgherre", seats=3, size=2)
