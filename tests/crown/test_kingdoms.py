import pytest

from fiefdom.rules.crown import realm
from tests.crown.table import Table, units

FOUND = 'found kingdom "Freemark" in Farland'


def rebels(setup="", **parcels):
    """Independents, all allied to Ochita, with so many parcels each in Farland."""
    table = Table(setup, **dict.fromkeys(parcels, "independent"))
    table.edit({"provinces.farland.parcels": parcels})
    for ally in list(parcels)[1:]:
        table.post(ally, "ally with Ochita")
        table.play("ochita", f"ally with {ally}")
    return table


def test_allied_independents_need_five_parcels_in_one_province():
    """C-KING-01: Maren's parcel in Heartland does not count."""
    table = rebels(ochita=2, maren=2)
    table.edit({"provinces.heartland.parcels.maren": 1})
    assert table.failure("ochita", FOUND) == "C-KING-01"
    table.edit({"provinces.farland.parcels.maren": 3})
    table.play("ochita", FOUND)
    assert (table.king("freemark"), realm.subjects(table.state, "ochita")) == ("ochita", ["maren"])


def test_subjects_and_allies_who_stand_aside_found_nothing():
    """C-KING-01"""
    table = rebels(ochita=3, maren=2)
    table.begin("ochita", FOUND)
    table.game.answer("votes", "stand aside")
    table.edit({"provinces.farland.parcels.corvin": 5})
    assert table.failure("corvin", FOUND) == "C-KING-01"
    assert list(table.state.kingdoms) == ["aldermark"]


def test_the_founders_elect_a_king_with_every_power_in_his_own_kingdom():
    """C-KING-02"""
    table = rebels(ochita=4, maren=4, corvin=1)
    table.begin("ochita", FOUND)
    table.game.answer("maren", "Corvin")
    table.game.answer("corvin", "Corvin")
    assert table.king("freemark") == "corvin"
    table.play("corvin", "demand half from all\nset favour of Maren to 3")
    table.pass_year()
    assert table.ducats("corvin") == 1 + 2 + 2
    assert table.failure("heath", "set favour of Maren to 0") == "C-FAV-01"


@pytest.mark.parametrize(("maren", "king"), [(4, "maren"), (3, "ochita"), (2, "ochita")])
def test_a_tied_vote_goes_to_the_most_parcels_and_then_to_the_proposer(maren, king):
    """C-R-23"""
    table = rebels(ochita=3, maren=maren)
    table.begin("ochita", FOUND)
    table.game.answer("votes", "Maren")
    assert table.king("freemark") == king


def two_kingdoms():
    table = rebels(units(("Heath", "Farland", 3), ("Ochita", "Heartland", 2)), ochita=4, maren=1)
    table.edit({"treasuries.ochita.ducats": 7})
    table.play("ochita", FOUND)
    return table


def test_a_settlement_can_annex_a_kingdom():
    """C-KING-03, C-R-37: Heath gets the treasury of 7, the land and the army, for a port."""
    table = two_kingdoms()
    table.play("ochita", "offer my kingdom to Heath for Saltmouth")
    table.play("heath", "accept the offer from Ochita")
    assert list(table.state.kingdoms) == ["aldermark"]
    assert (table.ducats("heath"), table.parcels("heath"), table.strength("heath")) == (19, 14, 5)
    assert realm.subjects(table.state, "heath") == ["ochita", "maren", "corvin"]
    assert table.state.sites["saltmouth"].owner == "ochita"


def test_taking_the_last_parcel_annexes_a_kingdom_and_takes_its_treasury():
    """C-KING-04, C-R-37: it lives on in its subject's last parcel."""
    table = two_kingdoms()
    table.play("heath", "attack Ochita in Farland", [6])
    assert len(table.state.kingdoms) == 2
    table.play("heath", "attack Farland", [1])
    assert "Freemark is no more" in table.told()
    assert (table.ducats("heath"), table.ducats("ochita"), table.strength("ochita")) == (19, 0, 2)
    assert realm.king_over(table.state, "ochita") == "heath"


def test_a_conqueror_without_a_kingdom_takes_the_crown():
    """C-R-37"""
    table = Table(units(("Ochita", "Heartland", 4), ("Heath", "Farland", 1)), ochita="independent")
    table.play("ochita", "capture Kingsbury with Ochita's 1st Regiment\ncapture Saltmouth")
    table.play("ochita", "attack Heartland", [6])
    table.play("ochita", "attack Heartland", [2])
    assert (table.king(), table.ducats("ochita")) == ("ochita", 12)


def test_one_independent_founds_a_kingdom_and_a_king_who_gave_all_away_keeps_his():
    """C-R-46"""
    table = Table(maren="independent")
    table.play("heath", "give 8 parcels, Kingsbury with its land, Saltmouth with its land to Maren")
    table.play("maren", "found kingdom Freehold in Heartland")
    assert (table.king(), table.parcels("heath"), table.king("freehold")) == ("heath", 0, "maren")
    assert table.state.players["maren"].rank == "noble"
