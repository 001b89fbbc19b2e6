"""The referee commands non-player realms."""

import pytest

from tests.eden.table import Table

WORLD = """
    realms = [
        {name = "Avalon", capital = "0303"},
        {name = "Newhaven", capital = "0909", npc = true},
        {name = "Oldport", capital = "0309", npc = true, bank = 0},
    ]
"""


def test_a_commanded_realm_acts_with_its_own_units_and_rp():
    """E-R-223, E-MAR-04: every realm has an Infantry 1."""
    table = Table(WORLD)
    table.play("referee", "command Newhaven to move Infantry 1 to 0910")
    assert [table.places(r)["Infantry 1"] for r in ("newhaven", "avalon")] == ["0910", "0303"]
    assert table.change("newhaven", "E-MAR-03") == -48
    assert "0910" not in table.told("avalon")


def test_commands_take_their_place_in_the_season_and_can_build_on_each_other():
    """E-R-223, E-R-14: Oldport has nothing to pay with before its income comes."""
    table = Table(WORLD)
    post = """
        command Newhaven to muster Infantry
        command Oldport to design "Pikes" as regular infantry with polearms
        command Oldport to move Pikes 1 to 0310
    """
    assert table.post("referee", post).warnings == []
    table.step()
    assert (table.failures(), table.places("oldport")["Pikes 1"]) == ([], "0310")


def test_a_commanded_realm_has_only_its_own_actions():
    """E-R-223, E-TURN-07."""
    assert "E-TURN-07" in Table(WORLD).refusal("referee", "command Newhaven to spy on 0303\n" * 3)


@pytest.mark.parametrize(
    ("seat", "order", "why"),
    [
        ("referee", "command Avalon to disband all", "no non-player realm"),
        ("avalon", "command Newhaven to disband all", "Only the referee"),
        ("referee", "command Newhaven to review nothing", "Give that order yourself"),
        ("referee", "command Newhaven to dance", "is not an order"),
    ],
)
def test_what_cannot_be_commanded(seat, order, why):
    """E-R-223."""
    assert why in Table(WORLD).refusal(seat, order)


def test_a_command_lapses_if_the_realm_has_got_a_player():
    """E-R-223."""
    table = Table(WORLD)
    table.post("referee", "command Newhaven to disband all")
    table.edit({"realms.newhaven.is_npc": False})
    table.step()
    assert ([each.rule for each in table.failures()], len(table.places("newhaven"))) == (
        ["E-R-223"],
        4,
    )
