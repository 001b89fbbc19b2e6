"""New games: the usual start, set-up files, the generator and what keeps a position sound."""

from functools import cache
from itertools import combinations

import pytest

from fiefdom import Game
from fiefdom.core import codec
from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden import land
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.world import sites
from fiefdom.rules.eden.world.geography import grid
from fiefdom.rules.eden.world.names import centre_name
from tests.eden.table import Table

AVALON = 'realms = [{name = "Avalon", capital = "0506"}]\n'
COAST = 'map = """\n~PPP\n~PFH\n~PPM\n"""\n'


@cache
def generated(seed):
    return Game.new("eden", seats=10, seed=seed)


def test_the_usual_start():
    """E-SUP-06, E-REALM-04, E-R-13, E-REALM-29."""
    table = Table(AVALON)
    capital, court = table.centre("0506"), table.state.courts["avalon"]
    assert (table.state.turn, court.bank) == (1, 1000)
    assert (capital.size, capital.garrison) == ("large_town", True)
    assert land.place(table.state, "0506") == "0506 Avalon Town"
    assert [unit.design for unit in table.state.troops.at("0506")] == [
        *[Design("human", "regular", armour="light", shield=True)] * 3,
        Design("human", "regular", armour="light", subtype="scout"),
    ]
    assert list(court.designs)[:2] == ["Infantry", "Scouts"]
    assert len(court.designs) == 3


def test_the_free_garrison_is_an_option():
    """E-R-13."""
    assert not Table(AVALON, no_free_garrison=True).centre("0506").garrison


@pytest.mark.parametrize(
    ("is_odd", "beside"), [(False, "0405 0406 0605 0606"), (True, "0406 0407 0606 0607")]
)
def test_the_hexes_round_the_capital_are_explored(is_odd, beside):
    """E-R-12, E-SUP-06."""
    explored = Table(AVALON, odd_columns_lower=is_odd).state.courts["avalon"].explored
    assert set(explored) == {"0505", "0506", "0507", *beside.split()}


def test_nomads_start_with_two_large_camps():
    """E-SUP-06, E-REALM-03."""
    table = Table(
        '[[realms]]\nname = "Horde"\nrace = "Orc"\ncivilisation = "Nomadic"\n'
        "capital = 506\ncamp = 606"
    )
    camps = {hex: (camp.size, camp.race) for hex, camp in table.state.centres.items()}
    assert camps == {"0506": ("large_camp", "orc"), "0606": ("large_camp", "orc")}


def test_a_set_up_places_rivers_ships_and_passengers():
    """E-SUP-05."""
    table = Table(f"""{COAST}
        rivers = [402, 302, 202, 102]
        realms = [{{name = "Avalon", capital = 202}}]
        centres = [{{hex = 202, guilds = {{church = 2}}, forts = ["Town Wall"]}}]
        ships = [{{owner = "avalon", hex = 102}}]
        units = [{{owner = "Avalon", hex = 102, aboard = true}}]
    """)
    state = table.state
    flow = {hex: ground.flows_to for hex, ground in state.land.items() if ground.river}
    assert flow == {"0402": "0302", "0302": "0202", "0202": "0102"}
    assert (state.works["0202"].guilds["church"].level, state.forts["0202"][0].kind) == (
        2,
        "town_wall",
    )
    assert state.ships[table.unit("avalon", "Infantry 1").aboard].name == "Transport 1"


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        ('map = """\nPPP\nPP\n"""', "map (row 2): It has 2 hexes, and row 1 has 3."),
        ('map = "PXP"', '"X" is no terrain'),
        (COAST + 'realms = [{name = "A", capital = 101}]', "realms (A): 0101 is in the ocean"),
        (COAST + 'realms = [{name = "A", capital = 909}]', "runs from 0101 to 0403"),
        ('realms = [{name = "A", race = "dwarve"}]', 'Did you mean "dwarf"?'),
        ('realms = [{name = "Ayr"}, {name = "ayr"}]', 'already a realm called "ayr"'),
        ('realms = [{name = "The Wild"}]', "cannot be called"),
        ('realms = [{name = "A", allies = ["B"]}]', 'realms (A): There is no realm "B"'),
        ('realms = [{name = "A", wars = ["A"]}]', "its own ally"),
        ('realms = [{name = "A", capital = 303}, {name = "B", capital = 303}]', "capital of A"),
        (AVALON + "centres = [{hex = 101}]", "needs an `owner`"),
        (AVALON + 'centres = [{hex = 506, forts = ["kep"]}]', 'Did you mean "keep"?'),
        (AVALON + 'units = [{owner = "Avalon", hex = 506, wounds = 2}]', "would kill it"),
        (AVALON + 'units = [{owner = "Avalon", hex = 506, aboard = true}]', "No ship"),
        (AVALON + 'units = [{owner = "Avalon", hex = 506, armour = "tin"}]', 'no armour "tin"'),
        (AVALON + "roads = [1313]", "in roads: There is no hex"),
    ],
)
def test_a_faulty_set_up_is_refused_by_entry_and_cause(setup, complaint):
    with pytest.raises(Refusal) as refusal:
        Table(setup)
    assert complaint in str(refusal.value)


def test_a_set_up_may_give_only_realms_or_only_a_map():
    realms = 'realms = [{name = "Avalon", race = "elf"}, {name = "Later", founded = false}]'
    state = Game.new("eden", seed=1, setup=realms, seats=3).state
    assert [bool(realm.capital) for realm in state.realms.values()] == [True, False, True]
    assert state.land[state.realms["avalon"].capital].terrain == "forest"
    state = Game.new("eden", seed=1, setup=COAST, seats=2).state
    assert len(state.land) == 12
    assert [state.land[realm.capital].river for realm in state.realms.values()] == [True, True]


def test_the_sample_campaign_shows_every_kind_of_realm():
    """E-REALM-03, E-REALM-25."""
    state = Game.new("eden", seed=1).state
    realms = state.realms.values()
    kinds = zip(*((r.race, r.civilisation, r.government) for r in realms), strict=True)
    assert [len(set(kind)) for kind in kinds] == [5, 4, 5]
    assert all(reaches_the_sea(state, realm.capital) for realm in realms)


def reaches_the_sea(state, hex):
    for _ in state.land:
        if not state.land[hex].river:
            break
        assert state.land[hex].flows_to in land.around(state, hex)
        hex = state.land[hex].flows_to
    return land.is_ocean(state, hex)


@pytest.mark.parametrize("seed", range(4))
def test_generated_starts_are_fair(seed):
    """E-REALM-25, E-SUP-01: every race has a terrain of V 7 or more."""
    game = generated(seed)
    state, races = game.state, game.tables.races
    capitals = {realm.capital: realm.race for realm in state.realms.values()}
    assert all(reaches_the_sea(state, hex) for hex, ground in state.land.items() if ground.river)
    assert min(land.distance(state, *pair) for pair in combinations(capitals, 2)) >= 4
    assert sum(land.is_shore(state, hex) for hex in capitals) > 5
    for hex, race in capitals.items():
        values = [races[race][state.land[near].terrain] for near in sites.within(state, hex, 2)]
        assert state.land[hex].river
        assert values[0] == max(races[race].values())
        assert sum(value >= 7 for value in values) >= 8


def test_a_seed_gives_one_world():
    assert codec.encode(Game.new("eden", seats=10, seed=0).state) == codec.encode(
        generated(0).state
    )
    assert generated(0).state.land != generated(1).state.land


@pytest.mark.parametrize(("size", "digits"), [(1, 4), (97, 4), (8000, 4), (9801, 4), (9802, 6)])
def test_a_map_has_the_size_asked_for_and_the_shortest_labels(size, digits):
    labels = set(grid(size))
    assert (len(labels), {len(label) for label in labels}) == (size, {digits})


def test_a_map_too_small_is_refused():
    with pytest.raises(Refusal, match="at least 60 hexes"):
        Game.new("eden", seats=5, size=20)


@pytest.mark.parametrize("units", [0, 2, 100])
def test_a_large_army_comes_with_the_means_to_keep_it(units):
    """E-REALM-05."""
    game = Game.new("eden", seats=5, units=units, seed=1, house="options.no_random_events = true")
    for seat in game.seats:
        assert sum(game.tables.sizes[c.size].cap for c in game.state.provinces.of(seat)) >= units
    for _ in range(3):
        game.resolve(defaults=True)
    assert [game.state.troops.count_of(seat) for seat in game.seats] == [units] * 5


@pytest.mark.parametrize("race", ["dwarf", "gnome"])
def test_places_never_run_out_of_names(race):
    taken = []
    for _ in range(120):
        taken.append(centre_name(race, "0506", taken))
    assert len(set(taken)) == 120
    assert centre_name(race, "0506", [taken[0].upper()]) == taken[1]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"units.avalon-scouts-1.hex": "1414"}, '"1414", which does not exist'),
        ({"units.avalon-scouts-1.wounds": 2}, "below its 2 Wounds"),
        ({"units.avalon-scouts-1.formation": "ghosts"}, '"ghosts", which does not exist'),
        ({"units.avalon-scouts-1.design.armour": "tin"}, '"tin", which does not exist'),
        ({"units.avalon-scouts-1.id": "other"}, "calls itself other"),
        ({"realms.avalon.allies": ["brill"]}, "must list it too"),
        ({"realms.avalon.race": "gnome"}, '"gnome", which does not exist'),
        ({"centres.0506.owner": "brill"}, "belongs to another"),
        ({"works.0506": ""}, "both centres and works"),
        ({"land.0506.terrain": "ocean"}, "in the ocean"),
    ],
)
def test_an_unsound_edit_is_refused(changes, complaint):
    table = Table('realms = [{name = "Avalon", capital = 506}, {name = "Brill", capital = 909}]')
    with pytest.raises(Refusal, match=complaint):
        table.edit(changes)


def test_labels_are_as_long_as_the_longer_side_needs():
    """E-REALM-29."""
    table = Table(f'map = "{"P" * 100}"\nrealms = [{{name = "Avalon", capital = "100001"}}]')
    assert (min(table.state.land), max(table.state.land)) == ("001001", "100001")


def test_what_a_set_up_lists_is_there_from_before_the_first_season():
    """E-SUP-06: a tie listed on one side binds both."""
    state = Table("""
        realms = [
            {name = "Avalon", capital = 202, wars = ["Brill"], treaties = ["Corm"]},
            {name = "Brill", capital = 909},
            {name = "Corm", capital = 209},
        ]
        centres = [{hex = 606, owner = "Avalon", race = "elf", name = "Lea"}]
        units = [{owner = "Avalon", hex = 606}]
    """).state
    avalon, brill, corm = state.realms.values()
    assert (avalon.wars, brill.wars) == ({"brill": 0}, {"avalon": 0})
    assert (avalon.treaties, corm.treaties) == ({"corm": 0}, {"avalon": 0})
    assert (state.courts["avalon"].explored["0606"], state.troops.at("0606")[0].raised) == (0, 0)
    lea = state.centres["0606"]
    assert (lea.name, lea.size, lea.race, lea.garrison) == ("Lea", "thorpe", "elf", False)


def test_a_map_of_a_given_size_gets_the_seats_that_it_has_room_for():
    """E-R-70."""
    house = "world.generator.hexes_a_seat = 70"
    assert len(Game.new("eden", size=150, seed=1, house=house).seats) == 2


def test_a_set_up_puts_only_fliers_and_passengers_over_the_ocean():
    """E-SUP-05, E-R-37."""
    setup = COAST + 'realms = [{name = "A", capital = 303}]\nunits = [{owner = "A", hex = 101%s}]'
    assert Table(setup % ', type = "aerial"').places("a") == {"Infantry 1": "0101"}
    with pytest.raises(Refusal, match="0101 is in the ocean"):
        Table(setup % "")


def test_a_large_army_is_quartered_and_paid_for():
    """E-REALM-05: centres are added only while the caps fall short."""
    setup = 'map = """\n' + "PPPPPP\n" * 6 + '"""\nrealms = [{name = "Avalon", capital = 303}]'
    for units, centres in ((24, 1), (25, 2)):
        state = Game.new("eden", setup=setup, units=units, seed=1).state
        assert (len(state.units), len(state.centres)) == (units, centres)
        assert [unit.hex for unit in state.units.values()][:4] == ["0303"] * 4
        assert {unit.hex for unit in state.units.values()} == set(state.centres)
        assert all(
            set(land.around(state, hex)) <= set(state.courts["avalon"].explored)
            for hex in state.centres
        )


def test_a_second_camp_must_be_beside_the_capital():
    """E-SUP-06."""
    with pytest.raises(Refusal, match="free land beside the capital"):
        Table('realms = [{name = "A", capital = 303, camp = 305, civilisation = "nomadic"}]')
