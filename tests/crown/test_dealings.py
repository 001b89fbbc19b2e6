from tests.crown.table import Table, units


def test_an_alliance_needs_both_and_is_secret_until_they_act_together():
    """C-R-25, C-R-30"""
    table = Table(units(("Ochita", "Heartland", 3), ("Maren", "Heartland", 2)))
    table.play("ochita", "ally with Maren")
    table.begin("ochita", "coup")
    assert table.asked() == {"maren": "support Heath"}
    table.finish()
    table.play("maren", "ally with Ochita")
    assert "Ochita and Maren are allies" in table.told("maren")
    assert "alli" not in table.told("heath") + table.told()
    table.play("ochita", "coup", [1, 6])
    assert "It comes to light that Ochita and Maren are allies" in table.told()


def test_either_ally_can_end_it():
    """C-R-25"""
    table = Table()
    table.post("ochita", "ally with Maren")
    table.play("maren", "ally with Ochita")
    table.play("maren", "end alliance with Ochita")
    assert table.state.alliances == []
    assert "Maren will have no alliance with Ochita" in table.told("ochita")
    assert "alliance" not in table.told()


def test_anybody_may_give_ducats_parcels_structures_and_units():
    """C-R-26"""
    table = Table()
    table.post(
        "heath", "give 3 ducats, 2 parcels in Heartland, Saltmouth and 1st Royal Regiment to Maren"
    )
    table.play("maren", "give Corvin 1 ducat\ngive 1 parcel in Heartland to Corvin")
    assert (table.ducats("maren"), table.parcels("maren"), table.strength("maren")) == (2, 1, 1)
    assert (table.ducats("corvin"), table.parcels("corvin")) == (1, 1)
    assert table.state.sites["saltmouth"].owner == "maren"


def test_the_same_coin_cannot_be_given_twice():
    table = Table()
    assert table.failure("heath", "give 7 ducats and 7 ducats to Maren") == "C-R-26"
    assert table.failure("heath", "give 7 ducats to Maren\ngive 7 ducats to Corvin") == "C-R-26"
    assert [table.ducats(player) for player in table.game.seats] == [5, 0, 7, 0]


def test_an_exchange_takes_effect_when_both_have_ordered_it():
    """C-R-26"""
    table = Table()
    table.edit({"treasuries.maren.ducats": 5})
    table.play("maren", "offer 5 ducats to Heath for 2 parcels in Heartland")
    assert table.ducats("maren") == 5
    assert "offers" not in table.told("corvin")
    table.play("heath", "offer 3 parcels in Heartland to Maren for 5 ducats")
    assert table.parcels("maren") == 0
    table.play("heath", "offer 2 parcels in Heartland to Maren for 5 ducats")
    assert (table.ducats("maren"), table.parcels("maren"), table.ducats("heath")) == (0, 2, 17)


def test_an_offer_changed_at_the_last_moment_is_not_accepted():
    table = Table()
    table.play("maren", "request 1 ducat from Heath")
    table.post("maren", "request 12 ducats from Heath")
    assert table.failure("heath", "accept offer from Maren") == "C-R-26"
    assert table.ducats("heath") == 12


def test_half_an_exchange_never_happens():
    table = Table()
    table.play("heath", "offer 10 ducats to Maren for the land under Saltmouth")
    assert table.failure("maren", "accept offer from Heath") == "C-R-26"
    assert table.ducats("maren") == 0


def test_treasuries_are_public_unless_the_table_hides_them():
    """C-R-30"""
    for house, public in (("", True), ("secrets.hide_treasuries = true", False)):
        table = Table(house=house)
        table.edit({"treasuries.heath.ducats": 777})
        table.post("heath", "ennoble Corvin")
        assert ("777" in table.told("ochita")) == public
        assert ("777" in table.told()) == public
        assert "777" in table.told("heath")
        assert "ennoble Corvin" not in table.told("ochita") + table.told()


def test_a_corrected_post_keeps_its_place_in_the_queue():
    """C-R-32"""
    table = Table()
    table.game.file("heath", "ennoble Maren")
    table.game.file("ochita", "raise guard")
    table.game.file("heath", "ennoble Ochita")
    table.game.resolve()
    assert (table.strength("ochita"), table.state.players["maren"].rank) == (1, "commoner")
