"""What a position can be: as a set-up makes it, and as the referee may edit it."""

from functools import cache

import pytest

from fiefdom import Game, Refusal
from tests.crown.table import Table
from tests.verdicts import fault


@cache
def busy():
    table = Table()
    table.play("referee", "set modifier 1 in Farland for fog")
    table.play(
        "heath",
        "recruit 1 regiment\nally with Maren\noffer Kingsbury and 1 parcel to Maren\nstand aside",
    )
    return table


@pytest.mark.parametrize(
    "changes",
    [
        {"kingdoms.aldermark.capital": "lost"},
        {"kingdoms.aldermark.king": "lost"},
        {"kingdoms.aldermark.shares.lost": 0},
        {"players.maren.home": "lost"},
        {"players.maren.kingdom": "lost"},
        {"provinces.farland.neighbours.+": "lost"},
        {"provinces.farland.parcels.lost": 1},
        {"provinces.farland.modifiers.0.sparing": ["lost"]},
        {"sites.kingsbury.province": "lost"},
        {"sites.kingsbury.landlord": "lost"},
        {"units.1st-royal-regiment.owner": "lost"},
        {"units.1st-royal-regiment.province": "lost"},
        {"musters.0.owner": "lost"},
        {"treasuries.lost": {}},
        {"alliances.0.invited": "lost"},
        {"offers.0.to": "lost"},
        {"offers.0.gives.0.site": "lost"},
        {"policies.lost": {}},
        {"policies.heath.backs": "lost"},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_nothing_may_name_what_does_not_exist(changes):
    assert 'names "lost", which does not exist' in fault(busy(), changes)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"provinces.Fen": {"name": "Fen"}}, "cannot be an id"),
        ({"provinces.referee": {"name": "Fen"}}, "cannot be an id"),
        ({"players.maren.name": "Corvin"}, "in use twice"),
        ({"players.maren.name": '""'}, "is empty"),
        ({"players.maren.name": "Lady  Maren"}, "not plain text"),
        ({"players.heath.rank": "commoner"}, 'must have the rank "noble"'),
        ({"kingdoms.aldermark.share": "3/2"}, "between 0 and 1"),
        ({"kingdoms.aldermark.shares.maren": "-1/2"}, "between 0 and 1"),
        ({"treasuries.maren": ""}, "has no treasury"),
        ({"players.maren.kingdom": "null"}, "must be independent"),
        ({"provinces.farland.neighbours.+": "heartland"}, "listed by both"),
        ({"alliances.0.invited": "heath"}, "two different players"),
        ({"alliances.+": {"proposer": "maren", "invited": "heath"}}, "listed once"),
        ({"sites.kingsbury.revenue": "-1"}, "cannot be negative"),
        ({"sites.kingsbury.parcels": 0}, "a town covers"),
        ({"sites.saltmouth.parcels": 0}, "a town covers"),
        ({"sites.saltmouth.parcels": 2}, "a town covers"),
        ({"sites.saltmouth.kind": "revenue"}, "a town covers"),
        ({"sites.saltmouth.province": "null"}, "a town covers"),
    ],
)
def test_an_edit_cannot_break_the_rules(changes, why):
    """C-TAX-02, C-CAP-03, C-CAP-04, C-R-25"""
    assert why in fault(busy(), changes)


def test_the_limits_themselves_are_sound():
    changes = {"kingdoms.aldermark.share": "1", "sites.kingsbury.revenue": "0"}
    changes |= {"sites.kingsbury.parcels": 4, "sites.saltmouth.kind": "revenue"}
    changes |= {"sites.saltmouth.parcels": 0, "sites.saltmouth.province": "null"}
    assert fault(busy(), changes) == ""


def test_a_setup_places_what_it_lists():
    """C-START-01, C-R-04, C-R-07"""
    state = Game.new(
        "crown",
        setup="""
        kingdoms = [{name = "North"}, {name = "South", king = "Elves", capital = "Vale"}]
        players = [{name = "Heath"}, {name = "Agnes", kingdom = "South", favour = 2, ducats = 3}]
        powers = [{name = "Elves", home = "Vale", ducats = 7}]
        provinces = [{name = "Hill", fortress = 2}, {name = "Vale", parcels = {Agnes = 0}}]
        structures = [{name = "Mine", kind = "revenue", owner = "Agnes", revenue = 1}]
        units = [
            {owner = "Heath", kind = "guard", count = 2},
            {owner = "Agnes", name = "Owls"},
            {owner = "Agnes", name = "Rooks", count = 2},
            {owner = "Agnes"},
            {owner = "Elves", name = "Archers"},
        ]
        """,
    ).state
    heath, agnes, elves = state.players.values()
    assert (agnes.home, agnes.favour, elves.kingdom, elves.rank) == ("vale", 2, "south", "noble")
    assert [treasury.ducats for treasury in state.treasuries.values()] == [12, 3, 7]
    assert (heath.had_free_guard, agnes.had_free_guard) == (True, False)
    assert (state.provinces["hill"].fortress, state.provinces["vale"].parcels) == (2, {"elves": 8})
    assert {site.name: (site.province, site.parcels) for site in state.sites.values()} == {
        "Mine": (None, 0),
        "Kingsbury": ("hill", 1),
        "Saltmouth": ("hill", 1),
        "Vale Town": ("vale", 1),
        "Vale Port": ("vale", 1),
    }
    assert [unit.name for unit in state.units.values()] == [
        *("Heath's Guard", "Heath's 2nd Guard", "Owls", "Rooks 1", "Rooks 2"),
        *("Agnes' 1st Regiment", "Archers"),
        *(f"{nth} Royal Regiment" for nth in ("1st", "2nd", "3rd")),
    ]


def test_regiments_are_numbered_in_english():
    names = Table('units = [{owner = "Heath", count = 114}]').units("heath")
    ordinals = [names[n - 1].split()[0] for n in (4, 10, 11, 12, 13, 14, 21, 22, 23, 101, 111)]
    assert " ".join(ordinals) == "4th 10th 11th 12th 13th 14th 21st 22nd 23rd 101st 111th"


def test_an_invented_map_rings_the_capital_and_every_fourth_province_is_far_and_cold():
    state = Game.new("crown", seats=14, size=9, seed=1).state
    ids = list(state.provinces)
    capital, *wilds = state.provinces.values()
    assert capital.neighbours == ids[1:4]
    assert wilds[3].neighbours[:2] == [ids[1], ids[3]]
    assert [at for at, wild in enumerate(wilds, 1) if wild.distant] == [4, 8]
    for wild in wilds:
        ((holder, parcels),) = wild.parcels.items()
        assert 7 <= parcels <= 12
        assert [(m.amount, m.sparing) for m in wild.modifiers] == [(-1, [holder])] * wild.distant
    assert [s.province for s in state.sites.values() if s.kind == "market"] == ids[2::2]
    powers = {id for id, player in state.players.items() if player.is_power}
    assert (len(powers), powers <= {unit.owner for unit in state.units.values()}) == (6, True)
    assert list(state.players)[12:14] == ["heath-2", "ochita-2"]


def test_seats_that_start_with_troops_may_keep_them():
    """C-RANK-01"""
    for units, rank in ((0, "commoner"), (1, "noble")):
        assert Game.new("crown", seats=2, units=units).state.players["ochita"].rank == rank


def test_a_setup_and_a_number_of_seats_must_agree():
    setup = 'players = [{name = "Heath"}]'
    assert list(Game.new("crown", setup=setup, seats=1).seats) == ["heath"]
    with pytest.raises(Refusal, match="lists 1 players, not 2"):
        Game.new("crown", setup=setup, seats=2)
