import pytest

from fiefdom.core.wording import ENGLISH
from tests.crown.table import Table, units


def plot(ochita, *others, house=""):
    """Ochita, with so many regiments, faces a king with the three of the Royal Army."""
    return Table(units(("Ochita", "Heartland", ochita), *others), house, ochita="noble")


@pytest.mark.parametrize(("maren", "staged"), [(1, False), (2, True)])
def test_a_coup_needs_an_alliance_as_strong_as_the_king_and_his_supporters(maren, staged):
    """C-COUP-01: Ochita's 2 and Maren's, against the king's 3 and loyal Corvin's 1."""
    table = plot(2, ("Maren", "Heartland", maren), ("Corvin", "Heartland", 1))
    table.post("maren", "ally with Ochita")
    table.play("ochita", "ally with Maren\nstage a coup", [6, 1] if staged else None)
    assert table.king() == ("ochita" if staged else "heath")
    assert ("There is no coup" in table.told()) != staged
    assert table.strength("corvin") == 1 - staged


@pytest.mark.parametrize(
    ("dice", "king"), [([3, 4], "ochita"), ([3, 5], "heath"), ([3, 6], "heath")]
)
def test_the_pretender_adds_his_lead_and_a_tie_keeps_the_king(dice, king):
    """C-COUP-02: with 5 against 3, a 3 scores 5."""
    table = plot(5)
    table.play("ochita", "coup", dice)
    assert table.king() == king


def test_every_player_involved_loses_one_win_or_lose():
    """C-COUP-03: Corvin stands aside, and loses nothing."""
    table = plot(3, ("Maren", "Heartland", 2), ("Corvin", "Heartland", 2))
    table.post("maren", "support Ochita")
    table.post("corvin", "stand aside")
    table.play("ochita", "coup", [1, 6])
    assert [table.strength(player) for player in table.game.seats] == [2, 2, 1, 2]


def test_the_winner_takes_throne_army_land_and_treasury_and_the_king_keeps_his_guard():
    """C-COUP-04, C-R-17, C-R-28: both lose 1 first, so Ochita has 4 + 2."""
    table = plot(5, ("Heath", "Heartland", 1, "guard"))
    table.play("ochita", "depose Heath", [6, 1])
    assert (table.strength("ochita"), table.parcels("ochita"), table.ducats("ochita")) == (
        6,
        10,
        12,
    )
    assert (table.units("heath"), table.parcels("heath")) == (["Heath's Guard"], 0)
    assert "You are Heath, commoner of Aldermark" in table.told("heath")
    table.play("ochita", "ennoble Heath")


def test_the_king_may_put_his_loss_on_the_army_that_he_is_losing_or_on_his_guard():
    """C-R-17"""
    table = plot(5, ("Heath", "Heartland", 1, "guard"))
    table.begin("ochita", "coup", [6, 1])
    table.game.answer("casualties", "lose Heath's Guard")
    assert (table.strength("ochita"), table.strength("heath")) == (4 + 3, 0)


def test_a_table_can_be_gentler_with_a_deposed_king():
    """C-R-17"""
    table = plot(5, house='[coups]\ndeposed_rank = "noble"\ndeposed_keeps_estate = true')
    table.play("ochita", "coup", [6, 1])
    assert table.state.players["heath"].rank == "noble"
    assert (table.parcels("heath"), table.ducats("heath"), table.strength("heath")) == (10, 12, 0)


def test_another_coup_may_follow_at_once():
    """C-COUP-05: 3 against 3 fails, and 2 against 2 succeeds."""
    table = plot(3)
    table.play("ochita", "coup\ncoup", [2, 2, 4, 3])
    assert (table.king(), table.strength("ochita")) == ("ochita", 1 + 1)


def test_troops_in_a_distant_province_cannot_guard_the_throne():
    """C-ARMY-11, C-R-15: one regiment against none scores 1 + 1 against 1."""
    table = plot(1)
    table.play("heath", "move all troops to Northmarch")
    table.play("ochita", "coup")
    assert "With strength 1 against 3" in table.told()
    table.play("heath", "move all troops to Farland")
    table.play("ochita", "coup", [1, 1])
    assert (table.king(), table.strength("ochita")) == ("ochita", 3)


def test_a_table_can_count_only_troops_in_the_capital():
    """C-R-15"""
    table = plot(1, house='coups.troops = "capital"')
    table.play("heath", "move all troops to Northmarch")
    table.play("ochita", "coup", [1, 1])
    assert table.king() == "ochita"


def test_a_post_may_act_as_king_after_its_own_coup():
    table = plot(5)
    assert "Only a king" in table.refusal("ochita", "ennoble Maren")
    assert len(table.post("ochita", "coup\nennoble Maren").warnings) == 1
    table.game.resolve(defaults=True, dice=[6, 1])
    assert table.state.players["maren"].rank == "noble"


def test_a_non_player_power_stages_no_coup():
    """C-COUP-01"""
    table = Table(units(("Trolls", "Heartland", 9)))
    assert "Only a player" in table.refusal("referee", "command Trolls to depose Heath")


def test_who_may_rise_against_which_king():
    """C-R-45"""
    armies = units(*((owner, "Heartland", 5) for owner in ("Ochita", "Maren", "Corvin")))
    table = Table(armies, maren="independent", corvin="independent")
    table.play("heath", "give 5 parcels to Maren")
    table.play("maren", "found kingdom Freehold in Heartland")
    assert table.failure("ochita", "depose Maren") == "C-COUP-01"
    assert table.failure("maren", "depose Heath") == "C-COUP-01"
    table.play("corvin", "depose Maren", [6, 1])
    assert (table.king(), table.king("freehold")) == ("heath", "corvin")


def test_each_die_of_a_coup_bears_its_own_leaders_name():
    """C-COUP-02: 3 + 5 - 3 against 4."""
    table = plot(5)
    table.play("ochita", "coup", [3, 4])
    (fought,) = (event for event in table.game.head.events if event.rule == "C-COUP-02")
    assert [(ENGLISH(w.label), w.total) for w in fought.workings] == [("Ochita", 5), ("Heath", 4)]
