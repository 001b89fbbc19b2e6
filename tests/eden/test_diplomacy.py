"""War, pacts, gifts and severed colonies. A Human Large Town on Plains produces 7,000."""

import pytest

from fiefdom.rules.eden.sieges.investment import Thwarted
from fiefdom.rules.eden.tidings import AllianceBroken, PeaceMade, SiegeLifted
from tests.eden.table import Table

ROAD = 'roads = ["0303", "0304", "0305", "0306"]'
COLONY = """
    centres = [{hex = "0310", owner = "Avalon", name = "Newhaven", size = "hamlet"}]
    units = [{owner = "Avalon", hex = "0310", name = "Spears", count = 2}]
"""


def three(traits="bank = 1000", rest="", **options):
    return Table(
        f"""realms = [{{name = "Avalon", capital = "0303", {traits}}},
                      {{name = "Mordane", capital = "0306"}},
                      {{name = "Sylvan", capital = "0909"}}]
        {rest}""",
        **options,
    )


def exchange(table, ours, theirs):
    table.post("avalon", ours)
    table.play("mordane", theirs)
    return table.state.realms["avalon"]


def test_war_binds_both_and_pays_the_declarer_once():
    """E-REG-10, E-REG-11, E-R-10, E-R-11."""
    table = three('treaties = ["Mordane"]', ROAD)
    assert "about 7,000" in table.remarks("avalon", "declare war on Mordane")[0]
    table.play("avalon", "declare war on Mordane\ndeclare war on Sylvan")
    assert (table.change("avalon", "E-REG-11"), table.change("mordane", "E-REG-11")) == (7000, 0)
    assert table.state.realms["mordane"].wars == {"avalon": 1}
    assert table.state.realms["mordane"].treaties == {}
    assert "already" in table.refusal("mordane", "declare war on Avalon")


@pytest.mark.parametrize("guarded", [False, True])
def test_mutual_declarations_pay_both(guarded):
    """E-R-10, E-R-14."""
    table = three(guarded_war_bonus=guarded)
    exchange(table, "declare war on Mordane", "declare war on Avalon")
    assert table.change("avalon", "E-REG-11") == table.change("mordane", "E-REG-11") == 7000


@pytest.mark.parametrize(("turn", "bonus"), [(5, 0), (6, 7000)])
def test_the_guarded_war_bonus(turn, bonus):
    """E-R-10: none in the four seasons after the last, or while at war."""
    table = three(guarded_war_bonus=True)
    table.edit({"turn": turn, "courts.avalon.dates": {"war_bonus": 1}})
    table.play("avalon", "declare war on Mordane")
    assert table.change("avalon", "E-REG-11") == bonus
    table.play("mordane", "declare war on Sylvan")
    assert table.change("mordane", "E-REG-11") == 0


@pytest.mark.parametrize(
    ("people", "training"), [("cultured", "irregular"), ("barbaric", "regular")]
)
def test_the_noble_levy(people, training):
    """E-REALM-19, E-R-27: in Spring, above the cap of 34, in garrisoned centres only."""
    table = three(
        f'government = "noble", civilisation = "{people}", bank = 9000',
        """centres = [{hex = "0302", owner = "Avalon", garrison = true},
                      {hex = "0203", owner = "Avalon"}]
        units = [{owner = "Avalon", hex = "0303", count = 34}]""",
    )
    table.play("avalon", "declare war on Mordane\ndeclare war on Sylvan")
    levy = [unit for unit in table.state.troops.of("avalon") if unit.name.startswith("Levy")]
    assert [(u.hex, u.design.training) for u in levy] == [("0303", training), ("0302", training)]


def test_peace_needs_both_in_one_season():
    """E-REG-09, E-R-19."""
    table = three('wars = ["Mordane"]')
    table.play("avalon", "offer peace to Mordane")
    assert "Avalon offers Mordane peace" in table.told("mordane")
    assert "offers" not in table.told("sylvan")
    table.play("mordane", "accept peace with Avalon")
    assert table.state.realms["avalon"].wars
    ours = "make peace with Mordane\nforge alliance with Mordane"
    avalon = exchange(table, ours, "accept peace from Avalon\naccept alliance with Avalon")
    assert (avalon.wars, avalon.allies) == ({}, ["mordane"])


def test_an_alliance_swaps_the_agreed_gifts():
    """E-REG-17, E-R-11, E-R-19."""
    table, ours = three(), "offer alliance to Mordane giving 500 rp for 300 rp"
    assert exchange(table, ours, "offer alliance to Avalon giving 200").allies == []
    assert table.change("avalon", "E-REG-17") == 0
    assert exchange(table, ours, "offer alliance to Avalon giving 300").allies == ["mordane"]
    assert (table.change("avalon", "E-REG-17"), table.change("avalon", "E-R-11")) == (-500, 270)
    assert (table.change("mordane", "E-REG-17"), table.change("mordane", "E-R-11")) == (-300, 450)


def test_an_offer_beyond_ones_means_is_never_heard_of():
    """E-R-59."""
    table = three()
    assert table.failure("avalon", "offer alliance to Mordane giving 99999") == "E-REG-17"
    assert "offers" not in table.told("mordane")


def test_war_prevails_over_a_pact():
    """E-R-19."""
    ours = "offer alliance to Mordane"
    avalon = exchange(three(), ours, "offer alliance to Avalon\ndeclare war on Avalon")
    assert (avalon.allies, list(avalon.wars)) == ([], ["mordane"])


def test_an_alliance_is_broken_before_war():
    """E-REG-18, E-R-19."""
    table = three('allies = ["Mordane"]')
    assert table.failure("avalon", "declare war on Mordane") == "E-R-19"
    ours = "break alliance with Mordane\ndeclare war on Mordane\nmuster Infantry"
    avalon = exchange(table, ours, "break alliance with Avalon")
    assert (avalon.allies, list(avalon.wars)) == ([], ["mordane"])
    assert len(table.events(AllianceBroken)) == 2


def test_only_the_proposer_may_spend_the_action():
    """E-R-19."""
    busy = "muster Infantry\ntrain Infantry 1\naccept alliance with Avalon"
    assert "E-TURN-07" in three().refusal("mordane", busy)
    table = three(only_proposer_spends=True)
    assert (
        exchange(table, "accept alliance with Mordane", "accept alliance with Avalon").allies == []
    )
    assert exchange(table, "offer alliance to Mordane", busy).allies == ["mordane"]


def test_a_trade_treaty():
    """E-REG-27, E-R-11: 100 a province, and 15% of 7,000 from the next collection."""
    assert three().failure("avalon", "offer trade treaty to Mordane") == "E-REG-27"
    table = three(rest=f'{ROAD}\ncentres = [{{hex = "0302", owner = "Avalon"}}]')
    exchange(table, "offer trade treaty to Mordane", "accept treaty with Avalon")
    assert (table.change("avalon", "E-REG-27"), table.change("mordane", "E-REG-27")) == (-200, -100)
    table.play("avalon", "end trade treaty with Mordane")
    assert table.change("avalon", "E-REG-27") == 1050
    assert table.state.realms["mordane"].treaties == {}


def test_gifts_are_banked_at_the_end():
    """E-REG-28, E-R-11: Mordane has 1,000 + 7,000 - 2,194, and cannot pass the gift on."""
    table = three()
    table.post("avalon", "give 505 rp to Mordane\ngive Mordane 505 rp")
    assert table.failure("mordane", "give 5807 rp to Sylvan") == "E-REG-28"
    assert (table.change("avalon", "E-REG-28"), table.change("mordane", "E-R-11")) == (-1010, 909)
    assert "gift" not in table.told("sylvan")


def test_a_severed_colony():
    """E-REG-26, E-R-63."""
    table = three(rest=COLONY)
    assert "not a colony" in table.refusal("avalon", "sever ties with 0303")
    assert "There is a realm" in table.refusal("avalon", "sever ties with 0310 as Mordane")
    table.play("avalon", "sever ties with Newhaven")
    free = table.centre("0310").owner
    assert table.places(free) == {"Spears 1": "0310", "Spears 2": "0310"}
    assert table.places("avalon") == {}
    table.begin("avalon", "offer alliance to Newhaven")
    (question,) = table.game.questions
    table.game.answer(question.id, "agree")
    assert table.state.realms[free].allies == ["avalon"]
    assert table.bank(free) == (875 - 150 - 2 * 63) * 9 // 10
    table.play("referee", "hand Newhaven to a player")
    table.play(free, "disband Spears 1")
    assert table.change(free, "E-MAR-01") == 25


def test_the_receipt_for_a_war_foretells_the_bonus_and_the_levy():
    """E-REG-11, E-REALM-19."""
    (remark,) = three('government = "noble"').remarks("avalon", "declare war on Mordane")
    assert "brings about 7,000 RP" in remark
    assert "the nobles raise Levy 1" in remark


@pytest.mark.parametrize("order", ["offer alliance to", "offer trade treaty to"])
def test_no_pact_is_made_with_oneself(order):
    """E-R-19."""
    assert "your own realm" in three(rest=ROAD).refusal("avalon", f"{order} Avalon")


def test_an_alliance_ends_a_siege_laid_in_peace():
    """E-REG-17, E-R-151: the port keeps the town fed meanwhile."""
    rest = """centres = [{hex = "0306", port = true}]
    units = [{owner = "Avalon", hex = "0306", count = 2}, {owner = "Mordane", hex = "0307"}]"""
    table = three(rest=rest)
    table.play("avalon", "besiege with all in 0306")
    assert table.state.sieges["0306"].besiegers == ["avalon"]
    exchange(table, "ally with Mordane", "ally with Avalon")
    assert (table.state.sieges, table.events(SiegeLifted), table.events(Thwarted)) == ({}, [], [])


def test_a_peace_tells_how_long_the_war_was():
    """E-REG-09: declared in the first season, and ended in the second."""
    table = three()
    table.play("avalon", "declare war on Mordane")
    exchange(table, "offer peace to Mordane", "offer peace to Avalon")
    assert [event.seasons for event in table.events(PeaceMade)] == [1]
