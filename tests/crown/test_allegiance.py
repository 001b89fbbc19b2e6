"""Between two kingdoms: who obeys whom, who fights for whom, and what goes with a crown."""

import pytest

from fiefdom import Game
from tests.crown.table import Table, units
from tests.verdicts import assert_verdict, fault, news, refused_answer

KINGDOMS = """
kingdoms = [{name = "North"}, {name = "South", king = "Sable", capital = "Vale"}]
players = [
    {name = "Heath"}, {name = "Ochita"}, {name = "Maren", rank = "independent"},
    {name = "Sable"}, {name = "Bram", kingdom = "South"},
]
provinces = [{name = "Hill"}, {name = "Vale", borders = ["Hill"]}, {name = "Isle"}]
"""


def rivals(*armies):
    table = Table.__new__(Table)
    table.game = Game.new("crown", seed=1, setup=KINGDOMS + units(*armies))
    return table


def test_fealty_to_another_king_changes_ones_kingdom():
    """C-R-27"""
    table = rivals()
    table.begin("maren", "swear fealty to Sable")
    table.game.answer("sable", "as noble")
    maren = table.state.players["maren"]
    assert (maren.kingdom, maren.rank) == ("south", "noble")
    assert "[C-R-27]" in news(table)


def test_a_subject_rises_only_against_his_own_king_and_no_road_leads_to_an_island():
    """C-R-45, C-R-14"""
    table = rivals(("Ochita", "Hill", 1))
    assert_verdict(table, "ochita", "depose Sable", "warned only his own king")
    assert_verdict(table, "ochita", "depose the king", "accepted")
    assert table.refusal("ochita", "move to Isle").endswith("does not border Isle. (C-R-14)")


def test_a_settlement_hands_over_the_royal_army_and_its_recruits_but_not_the_guard():
    """C-KING-03, C-R-37"""
    table = rivals()
    table.edit({"players.bram.rank": "noble"})
    table.post("sable", "raise a guard\nrecruit 1 regiment\ngrant 2 parcels and 1 ducat to Bram")
    table.play("bram", "recruit 1 regiment")
    table.post("sable", "offer my kingdom to Heath for 2 ducats")
    table.play("heath", "offer 2 ducats to Sable for kingdom")
    assert [muster.owner for muster in table.state.musters] == ["heath", "bram"]
    assert (table.strength("heath"), table.units("sable")) == (6, ["Sable's Guard"])
    assert (table.ducats("heath"), table.ducats("sable")) == (12 + 10 - 2, 2)
    assert {player.kingdom for player in table.state.players.values()} == {"north"}
    assert (table.state.players["sable"].rank, table.state.offers) == ("commoner", [])
    assert "come to terms" in news(table)
    assert "[C-KING-03]" in news(table)


def test_a_usurper_moves_to_the_capital_and_does_not_wait_for_the_year():
    """C-COUP-04, C-YEAR-02"""
    table = rivals(("Maren", "Vale", 9))
    table.post("sable", "wait")
    table.post("heath", "stand aside")
    table.play("maren", "depose Sable", [6, 1])
    maren = table.state.players["maren"]
    assert (maren.kingdom, maren.rank, maren.home) == ("south", "noble", "vale")
    assert not table.state.kingdoms["south"].king_waits


def test_founders_become_nobles_at_home_in_the_new_capital():
    """C-R-46, C-R-25"""
    table = rivals()
    table.edit({"provinces.isle.parcels.maren": 5, "players.ochita.rank": "independent"})
    table.edit({"players.ochita.favour": 3})
    assert_verdict(table, "maren", "found kingdom West in Isle under Ochita", "warned C-KING-02")
    table.post("ochita", "ally with Maren")
    table.play("maren", "ally with Ochita\nfound kingdom West in Isle")
    ochita = table.state.players["ochita"]
    assert (ochita.kingdom, ochita.rank, ochita.home, ochita.favour) == ("west", "noble", "isle", 0)
    assert "are allies" in news(table)
    assert "[C-KING-01]" in news(table)
    assert "seal an alliance" in news(table, "ochita")


@pytest.mark.parametrize(
    ("seat", "answer", "why"),
    [
        ("ochita", "support Heath\nstand aside", "Give one answer"),
        ("ochita", "support Sable", "C-R-16"),
        ("heath", "support Maren", "C-R-16"),
    ],
)
def test_one_joins_one_of_the_two_sides_and_never_against_ones_own_land(seat, answer, why):
    table = rivals(("Maren", "Hill", 1), ("Ochita", "Hill", 1))
    table.begin("maren", "attack Hill")
    assert why in refused_answer(table, seat, answer)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("lose Maren's 1st Regiment", "did not fight on this side"),
        ("lose 1st Royal Regiment", "make up strength 2"),
        (
            "lose 1st Royal Regiment, 2nd Royal Regiment and 3rd Royal Regiment",
            "make up strength 2",
        ),
    ],
)
def test_the_fallen_are_of_ones_own_side_and_make_up_the_loss(answer, why):
    """C-BAT-04"""
    table = rivals(("Maren", "Hill", 9), ("Heath", "Hill", 1, "guard"))
    table.post("heath", "always take defaults on sides")
    table.begin("maren", "attack Hill", [6, 1])
    assert why in refused_answer(table, "heath", answer)


def test_a_pledge_of_troops_that_are_gone_is_no_pledge():
    """C-R-16: Bram is no subject of either leader, so he stands aside."""
    table = rivals(("Maren", "Hill", 1), ("Bram", "Hill", 2))
    table.play("bram", "support Maren with Bram's 1st Regiment\ndisband Bram's 1st Regiment")
    table.begin("maren", "attack Hill")
    assert table.asked() == {"heath": "defend", "bram": "stand aside"}


def test_an_offer_is_replaced_by_the_next_and_gone_once_withdrawn():
    """C-R-26"""
    table = rivals()
    table.play("heath", "offer 1 ducat to Sable\noffer 2 ducats to Sable")
    assert [offer.gives[0].count for offer in table.state.offers] == [2]
    assert [len(table.game.view(seat).offers) for seat in ("sable", "bram")] == [1, 0]
    table.play("heath", "give 11 ducats to Ochita")
    assert_verdict(table, "sable", "accept offer from Heath", "warned cannot now meet")
    table.play("heath", "withdraw offer to Sable")
    assert table.state.offers == []


def test_ground_and_guards_can_be_given():
    """C-R-26: a guard that changes hands is a plain regiment."""
    table = rivals()
    table.play("heath", "raise a guard\ngive Heath's Guard and the land under Kingsbury to Maren")
    town, guard = table.state.sites["kingsbury"], list(table.state.units.values())[-1]
    assert (town.owner, town.landlord) == ("heath", "maren")
    assert (guard.owner, guard.kind) == ("maren", "regiment")


def test_the_referees_additions_take_their_usual_places():
    """C-TAX-06, C-R-12, C-R-14, C-R-24"""
    table = rivals()
    table.play(
        "referee",
        "add revenue Tolls worth 1 for Bram\nadd port Cove worth 1 for Bram\n"
        "add province Fen beside Isle\nstart a riot in Fen\nstart a riot of strength 3 in Fen\n"
        "add power Elves in Fen\nadd player Oriel to South",
    )
    state = table.state
    sites = [(state.sites[id].province, state.sites[id].parcels) for id in ("tolls", "cove")]
    assert sites == [(None, 0), ("vale", 1)]
    assert state.provinces["isle"].neighbours == ["fen"]
    assert [id for id, p in state.players.items() if p.is_power] == ["rioters-of-fen", "elves"]
    assert (table.strength("rioters-of-fen"), state.players["oriel"].home) == (2 + 3, "vale")
    assert state.treasuries.keys() == state.players.keys()
    assert fault(table, {"year": 2}) == ""


def test_a_new_year_forgets_the_kings_wait_and_counts_its_steps_afresh():
    """C-YEAR-02, C-R-12"""
    table = rivals()
    table.play("heath", "wait\nlevy an extraordinary tax", [2])
    north = table.state.kingdoms["north"]
    assert (table.state.round, north.king_waits, north.extraordinary_taxes) == (1, True, 1)
    table.pass_year()
    north = table.state.kingdoms["north"]
    assert (table.state.round, north.king_waits, north.extraordinary_taxes) == (0, False, 0)
