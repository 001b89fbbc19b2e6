import pytest

from fiefdom import Game
from fiefdom.rules.crown import realm
from tests.crown.table import Table, units


def test_the_kingdom_at_the_start():
    """C-START-01, C-START-02, C-ARMY-01, C-R-04"""
    game = Game.new("crown")
    state = game.state
    assert state.treasuries["heath"].ducats == 12
    assert realm.revenue(state, game.tables, "heath").total == 15
    assert [state.units[id].strength for id in realm.troops_of(state, "heath")] == [1, 1, 1]
    assert state.provinces["heartland"].parcels == {"heath": 8}
    estate = [(s.kind, s.revenue, s.parcels) for s in state.sites.values() if s.owner == "heath"]
    assert estate == [("town", 3, 1), ("port", 2, 1)]
    for subject in list(game.seats)[1:]:
        assert (realm.parcels_of(state, subject), realm.troops_of(state, subject)) == (0, [])


def test_a_table_can_divide_the_revenue_otherwise():
    """C-R-04: 12 + 2 parcels, and a town of 1."""
    table = Table(house="[start]\nopen_parcels = 12\ntown_revenue = 1\nport_revenue = 0")
    table.pass_year()
    assert table.parcels("heath") == 14
    assert table.ducats("heath") == 12 + 15 - 3


def test_only_the_king_sets_favour_and_it_changes_nothing_else():
    """C-FAV-01"""
    favoured, plain = Table(), Table()
    favoured.play("heath", "set favour of Ochita to 9")
    assert "Ochita's favour with Heath goes from 0 to 9" in favoured.told()
    assert "C-FAV-01" in favoured.refusal("maren", "set favour of Ochita to -9")
    for table in (favoured, plain):
        table.play("ochita", 'attempt "Ask a boon"', dice=[3])
        assert "it is a minor success" in table.told()


def test_a_noble_may_raise_troops_and_a_commoner_may_not():
    """C-RANK-01, C-RANK-02"""
    table = Table()
    assert table.failure("ochita", "raise guard") == "C-RANK-02"
    table.post("heath", "ennoble Lord Ochita")
    table.play("ochita", "raise guard")
    assert table.strength("ochita") == 1
    assert "C-RANK-01" in table.refusal("ochita", "ennoble Maren")


def test_land_gives_a_commoner_tax_but_no_recruits():
    """C-RANK-02, C-RANK-03, C-TAX-01"""
    table = Table()
    table.play("heath", "grant 4 parcels in Heartland to Lord Ochita")
    table.pass_year()
    assert (table.ducats("ochita"), table.ducats("heath")) == (4, 12 + 11 - 3)
    assert table.failure("ochita", "recruit 1 regiment") == "C-RANK-02"
    table.play("ochita", "declare independence\nrecruit 2 regiments\nraise guard")
    table.pass_year()
    assert table.strength("ochita") == 3


@pytest.mark.parametrize(("grant", "tax"), [("Kingsbury", 3), ("Kingsbury with its land", 4)])
def test_a_town_can_be_granted_without_its_land(grant, tax):
    """C-RANK-04, C-TAX-04"""
    table = Table()
    table.play("heath", f"grant {grant} to Maren")
    table.pass_year()
    assert (table.ducats("maren"), table.ducats("heath")) == (tax, 12 + 15 - tax - 3)


def test_an_independent_keeps_his_own_owes_nothing_and_may_be_attacked():
    """C-R-27"""
    table = Table(units(("Ochita", "Northmarch", 1)))
    table.play("heath", "grant 4 parcels in Heartland to Ochita\ndemand half from all")
    table.play("ochita", "declare independence")
    assert "Ochita breaks with Aldermark" in table.told()
    table.pass_year()
    assert (table.ducats("ochita"), table.strength("ochita")) == (4 - 1, 1)
    table.play("heath", "attack Heartland held by Ochita", dice=[3])
    assert table.parcels("ochita") == 1


def test_an_independent_returns_only_if_the_king_agrees():
    """C-R-27"""
    table = Table(ochita="independent")
    table.play("ochita", "swear fealty to the king")
    assert table.state.players["ochita"].rank == "independent"
    table.begin("ochita", "swear fealty to Heath")
    table.game.answer("heath", "As Noble")
    assert realm.subjects(table.state, "heath") == ["ochita", "maren", "corvin"]


def test_the_kings_peace_holds_until_somebody_leaves_it():
    """C-R-31"""
    table = Table()
    table.play("heath", "grant 4 parcels in Heartland to Ochita")
    assert table.failure("heath", "attack Heartland") == "C-R-31"
    table.play("heath", "outlaw Ochita\nattack Heartland", dice=[4])
    assert table.parcels("ochita") == 0


def test_a_table_can_allow_feuds():
    """C-R-31"""
    table = Table(units(("Ochita", "Heartland", 1)), house="battles.kings_peace = false")
    table.play("heath", "move the Royal Army to Northmarch")
    table.play("ochita", "attack Heartland", dice=[2])
    assert table.parcels("ochita") == 2


def test_a_player_can_join_at_any_time():
    """C-R-38"""
    table = Table()
    table.pass_year()
    table.play("referee", 'add player "Dame Isolde"')
    assert table.game.seats["isolde"] == "Dame Isolde"
    assert "You are Dame Isolde, commoner of Aldermark" in table.told("isolde")
    table.post("heath", "ennoble Isolde")
    table.play("isolde", "raise my guard")
    assert table.units("isolde") == ["Dame Isolde's Guard"]


@pytest.mark.parametrize("name", ["Referee", "Lord Heath", "heart land", "Saltmouth"])
def test_one_name_means_one_thing(name):
    assert "is taken" in Table().refusal("referee", f'add player "{name}"')
