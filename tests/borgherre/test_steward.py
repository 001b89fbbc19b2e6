"""The built-in regent, judged by what it orders in set positions and by whole games."""

from collections import Counter

import pytest

from fiefdom import Game
from fiefdom.core.audience import REFEREE
from fiefdom.core.events import OrderFailed
from fiefdom.core.registry import find_rules
from fiefdom.lab.demo import demo_game
from fiefdom.rules.borgherre.steward import war_orders
from fiefdom.rules.borgherre.war.orders import Assault
from tests.borgherre.table import Table
from tests.borgherre.war_table import WarTable, land, troops

BORDER = """
regents = [{name = "Astrid", level = 10, gb = 30, rp = 20}, {name = "Torvald", npc = NPC}]
provinces = [
    {name = "Nordmark", level = 5, ruler = "Astrid", law = 3, borders = ["Utvik"]},
    {name = "Utvik", level = 3, ruler = "Torvald", law = 2, castle = 2, borders = ["Fjell"]},
    {name = "Fjell", level = 1, ruler = "Torvald", law = 1},
]
wars = [{attacker = "Astrid", defender = "Torvald"}]
"""


def at_war(*units, npc=False):
    army = ", ".join(
        f'{{kind = "{kind}", count = {count}, owner = "Astrid", province = "Nordmark"}}'
        for kind, count in units
    )
    return Table(BORDER.replace("NPC", str(npc).lower()) + f"units = [{army}]", phase=5)


def alone(province="law = 3", regent="gb = 10, rp = 10", more="", phase=1):
    return Table(
        f"""
        regents = [{{name = "Astrid", level = 8, {regent}}}]
        provinces = [{{name = "Nordmark", level = 5, ruler = "Astrid", {province}}}]
        {more}
        """,
        phase=phase,
    )


def suggested(table, seat="astrid"):
    return table.game.suggest(seat).splitlines()


def happenings(game):
    return Counter(type(event).__name__ for event in game.events(REFEREE))


@pytest.mark.parametrize(
    ("province", "rate"),
    [
        ("law = 3", "heavy"),
        ("law = 2", "light"),
        ('law = 2, loyalty = "strong"', "moderate"),
        ('law = 3, loyalty = "weak"', "heavy"),
    ],
)
def test_it_taxes_as_hard_as_its_law_can_bear(province, rate):
    """B-LOY-09 and B-LOY-10: half the law cancels heavy tax, and with less even moderate costs."""
    assert f"tax Nordmark {rate}" in suggested(alone(province))


def test_it_leaves_troops_that_an_allys_siege_needs():
    """B-R-55: castle 2 and its watch take Astrid's one unit and both of Sigrid's."""
    table = WarTable(
        troops("Astrid", "infantry", "Mark"),
        troops("Sigrid", "knights", "Mark", 2),
        mark={"castle": 2},
        lands=[land("Far", "Torvald", "Mark", level=1), land("Vale", "Sigrid", "Far")],
        regents={"Sigrid": {"npc": True}},
        more={
            "alliances": [{"regents": ["Astrid", "Sigrid"]}],
            "wars": [{"attacker": id, "defender": "Torvald"} for id in ("Astrid", "Sigrid")],
        },
        standing_war=True,
    )
    table.edit({"provinces.mark.castle.besieger": "astrid"})
    table.edit({"provinces.mark.conquest": {"by": "astrid"}})
    view = table.game.rules.view(table.state, table.game.tables, "sigrid")
    assert war_orders(view, table.game.tables) == []


def test_it_calms_a_restless_province():
    post = suggested(alone('law = 3, loyalty = "rebellious"', phase=5))
    assert post[0].startswith("agitate up in Nordmark")


def test_it_dismisses_an_army_that_it_cannot_pay():
    army = 'units = [{kind = "knights", count = 8, owner = "Astrid", province = "Nordmark"}]'
    table = alone(regent="gb = 0", more=army, phase=4)
    table.play("astrid", table.game.suggest("astrid"))
    # Moderate tax at level 5 is d6+1, which on average pays two wages of 2 GB.
    assert len(table.units("astrid")) == 2


def test_it_hunts_outlaws():
    units = """units = [
        {kind = "knights", count = 2, owner = "Astrid", province = "Nordmark"},
        {kind = "militia", province = "Nordmark"},
    ]"""
    assert "attack in Nordmark" in suggested(alone(more=units, phase=5))


def test_a_caster_learns_rituals_and_makes_gold_when_poor():
    caster = 'gb = 6, rp = 40, rituals = ["alchemy"]'
    post = suggested(alone("law = 3, source = 5", caster, phase=4))
    assert "learn bless land" in post
    assert any(line.startswith("cast alchemy") for line in post)


def test_a_penniless_regent_is_still_given_a_post():
    assert suggested(alone(regent="gb = 0, rp = 0", phase=5)) == ["wait"]


def test_it_marches_only_with_enough_for_a_siege():
    """B-WAR-07: a castle of level 2 and its watch take three units."""
    assert "declare war on Torvald" not in suggested(at_war(("knights", 2)))
    table = at_war(("infantry", 5))
    table.play("astrid", table.game.suggest("astrid"))
    assert table.province("utvik").castle.besieger == "astrid"


def test_a_caretaker_at_war_sues_for_peace_and_does_not_march():
    post = at_war(("infantry", 5)).game.suggest("astrid", temperament="caretaker")
    assert "propose peace to Torvald" in post
    assert "declare war" not in post


@pytest.mark.parametrize("npc", [False, True])
def test_it_storms_with_artillery_and_wins_the_title(npc):
    table = at_war(("elite_infantry", 4), ("artillery", 1), npc=npc)
    table.game.play(2)
    assert happenings(table.game)["CastleStormed"] == 1
    assert table.province("utvik").ruler == "astrid"


def test_the_demo_shows_a_siege_and_a_battle_in_the_field():
    events = demo_game(find_rules("borgherre")).events()
    kinds = [(type(event).__name__, event) for event in events]
    assert any(kind == "SiegeChanged" and event.laid for kind, event in kinds)
    assert any(kind == "BattleJoined" and not event.fort for kind, event in kinds)


@pytest.mark.parametrize("shape", [{}, {"seats": 2, "size": 2}, {"seats": 4, "size": 14}])
def test_a_game_stays_sound_and_few_orders_fail(shape):
    game = Game.new("borgherre", seed=7, **shape)
    game.play(8)
    assert [f for r in game.history for f in game.rules.faults(r.state, game.tables)] == []
    given = sum(len(revision.orders) for revision in game.history)
    failed = sum(isinstance(event, OrderFailed) for event in game.events(REFEREE))
    assert failed <= given * 0.03


def test_suggestions_are_accepted_whole_at_every_phase():
    game = Game.new("borgherre", seed=3)
    while game.turn < 4:
        for seat in game.seats:
            post = game.suggest(seat)
            receipt = game.check(seat, post)
            assert (receipt.orders, receipt.problems) == (post.splitlines(), [])
            if game.state.phase == 1:
                assert post
                game.file(seat, post)
        game.resolve(defaults=True)


def test_it_calls_up_levies_when_invaded_and_sends_them_home_afterwards():
    table = Table(
        """
        regents = [{name = "Astrid", gb = 0}, {name = "Torvald"}]
        provinces = [
            {name = "Nordmark", level = 7, ruler = "Astrid", law = 4, borders = ["Utvik"]},
            {name = "Utvik", level = 1, ruler = "Astrid", borders = ["Fjell"]},
            {name = "Fjell", level = 1, ruler = "Torvald"},
        ]
        units = [{kind = "infantry", count = 2, owner = "Torvald", province = "Utvik"}]
        wars = [{attacker = "Torvald", defender = "Astrid"}]
        """,
        phase=4,
    )
    table.play("astrid", next(line for line in suggested(table) if line.startswith("muster")))
    assert {kind for kind, _ in table.units("astrid")} == {"levy"}
    table.edit({"wars": [], "phase": 4})
    table.play("astrid", suggested(table)[0])
    assert happenings(table.game)["LeviesReturned"] == 1


def test_it_storms_no_castle_of_an_enemy_who_has_no_war_moves():
    """B-R-50: a declaration on one enemy gives no war moves against another."""
    table = at_war(("elite_infantry", 4), ("artillery", 1))
    table.edit({f"units.{id}.province": "utvik" for id in table.state.units})
    assert war_orders(table.game.view("astrid"), table.game.tables) == []
    table.edit({"wars.0.campaigning": True})
    assert war_orders(table.game.view("astrid"), table.game.tables) == [Assault("utvik")]
