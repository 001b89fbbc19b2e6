"""What the referee may make of a position, a set-up and the tables."""

import pytest

from fiefdom import Game, Refusal
from tests.eden.seaboard import seaboard
from tests.eden.table import Table
from tests.verdicts import fault

SPEARS, COG = "units.avalon-spears-1", "ships.avalon-cog-1"
MIST = {"spell": "mist_filled_realm", "caster": "avalon"}


@pytest.mark.parametrize(
    "changes",
    [
        {"land.0505.terrain": "lost"},
        {"land.0505.flows_to": "lost"},
        {"battlefields": ["lost"]},
        {"centres.0403.owner": "lost"},
        {"centres.0403.occupiers": ["lost"]},
        {"centres.0403.race": "lost"},
        {"works.0403.assets.lost": 1},
        {"works.0403.utilities": ["lost"]},
        {"forts.0307.0.kind": "lost"},
        {"forts.0307.0.owner": "lost"},
        {"sieges.lost": {}},
        {"sieges.0307": {"besiegers": ["lost"]}},
        {"enchantments.0303": [MIST | {"caster": "lost"}]},
        {"enchantments.0303": [MIST | {"terrain": "lost"}]},
        {"enchantments.0303": [MIST | {"leads_to": "lost"}]},
        {"realms.dale.race": "lost"},
        {"realms.dale.capital": "lost"},
        {"realms.dale.allies": ["lost"]},
        {"courts.dale.claims.lost": 1},
        {"courts.dale.trails": [{"hexes": ["lost"]}]},
        {"courts.dale.projects": [{"kind": "road", "hex": "lost"}]},
        {"courts.dale.projects": [{"kind": "asset", "hex": "0311", "item": "lost"}]},
        {"courts.dale.designs.Levy.race": "lost"},
        {"courts.dale.thirds": [{"kind": "Levy", "design": {"race": "lost"}}]},
        {f"{SPEARS}.design.weapon": "lost"},
        {f"{SPEARS}.design.armour": "lost"},
        {f"{SPEARS}.design.subtype": "lost"},
        {f"{SPEARS}.design.feats": ["lost"]},
        {f"{SPEARS}.design.terrain": "lost"},
        {f"{SPEARS}.design.creature": "lost"},
        {f"{SPEARS}.owner": "lost"},
        {f"{SPEARS}.came_from": "lost"},
        {f"{SPEARS}.aboard": "lost"},
        {f"{SPEARS}.formation": "lost"},
        {f"{COG}.owner": "lost"},
        {f"{COG}.hex": "lost"},
        {f"{COG}.fleet": "lost"},
    ],
)
def test_nothing_may_name_what_does_not_exist(changes):
    assert 'names "lost", which does not exist' in fault(seaboard(), changes)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"land.05a5": {"terrain": "plains"}}, "no label"),
        ({"land.050505": {"terrain": "plains"}}, "no label"),
        ({"realms.wild": {"name": "Wilds"}}, "cannot be called"),
        ({"realms.Holm": {"name": "Holm"}}, "cannot be called"),
        ({"realms.holm": {"name": "Holm"}}, "both realms and courts"),
        ({"realms.dale.capital": "null"}, "has no capital"),
        ({"realms.dale.allies": ["dale"]}, "the realm itself"),
        ({"realms.cairn.wars.avalon": 1, "realms.avalon.wars.cairn": 1}, "allied and at war"),
        ({"forts.0307.0.wounds": 10}, "below 10"),
        ({f"{COG}.wounds": 2}, "no Wounds left"),
        ({f"{COG}.rab": -1}, "below 0"),
        ({f"{COG}.errands": [{"kind": "sail", "hex": "9999"}]}, "hexes on the map"),
        ({f"{COG}.errands": [{"kind": "patrol", "hex": "0205"}]}, "hexes on the map"),
        ({f"{SPEARS}.aboard": "passage"}, "no passage"),
        ({f"{SPEARS}.aboard": "avalon-barge-1"}, "no ship of its realm"),
        ({f"{SPEARS}.aboard": "avalon-ram-1", "ships.avalon-ram-1.capacity": 0}, "its capacity"),
    ],
)
def test_an_edit_cannot_break_the_rules(changes, why):
    assert why in fault(seaboard(), changes)


def test_the_limits_themselves_are_sound():
    changes = {"forts.0307.0.wounds": 9, f"{COG}.wounds": 1, "ships.avalon-barge-1.capacity": 1}
    changes |= {f"{COG}.errands": [{"kind": "sail", "hex": "0205"}], f"{SPEARS}.aboard": "passage"}
    changes |= {"courts.avalon.admiralty.passages.avalon-spears-1": "0301"}
    assert fault(seaboard(), changes) == ""


@pytest.mark.parametrize(
    ("house", "why"),
    [
        ("units.shield.price = -126", "less than nothing"),
        ("navy.warship.rab.least = 6", "more than `most`"),
        ("navy.warship.mab.least = 0", "no Wounds"),
        ("navy.transport.capacity.least = 0", "no Wounds"),
        ('world.start.army = ["Giants"]', "has no `Giants`"),
        ('world.letters.P = "lava"', "no terrain"),
    ],
)
def test_house_rules_cannot_make_nonsense(house, why):
    """E-R-43, E-R-55: an Irregular with improvised weapons costs 125."""
    with pytest.raises(Refusal, match=why):
        Table('realms = [{name = "Avalon", capital = "0303"}]', house=house)


def test_house_rules_may_go_to_the_limit():
    house = "units.shield.price = -125\nnavy.warship.rab.least = 5"
    table = Table('realms = [{name = "Avalon", capital = "0303"}]', house=house)
    assert table.game.tables.units.shield.price == -125


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ('centres = [{hex = "0303", owner = "Gull"}]', "already belongs to Avalon"),
        ('units = [{hex = "0303", owner = "Gull"}]', "can own nothing"),
        (
            'ships = [{hex = "0303", owner = "Avalon", capacity = 2}]\n'
            'units = [{hex = "0303", owner = "Avalon", count = 3, aboard = true}]',
            "has room",
        ),
    ],
)
def test_a_setup_cannot_contradict_itself(setup, why):
    with pytest.raises(Refusal, match=why):
        Table(f'realms = [{{name = "Avalon", capital = "0303"}}, {{name = "Gull"}}]\n{setup}')


@pytest.mark.parametrize(
    ("asked", "why"), [({"seats": 1}, "2 seats already"), ({"size": 5}, "has 4 hexes")]
)
def test_a_setup_and_the_size_asked_for_must_agree(asked, why):
    setup = 'map = "PP\\nPP"\nrealms = [{name = "Avalon"}, {name = "Gull"}]'
    assert len(Game.new("eden", setup=setup, seats=2, size=4).seats) == 2
    with pytest.raises(Refusal, match=why):
        Game.new("eden", setup=setup, **asked)


def reckon(asked):
    name, *pairs = asked.split()
    game = seaboard().game
    return game.rules.calculators[name](
        dict(pair.split("=") for pair in pairs), game.tables
    ).figures


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ("unit training=elite feats=brave,brave", "each feat once"),
        ("upgrade size=village civilisation=nomadic", "E-REALM-06"),
        ("upgrade size=small_camp port=yes", "E-SUP-03"),
        ("income size=village terrain=plains race=gnome", "no race"),
        ("income size=village terrain=lava", "no terrain"),
        ("warship mab=0 rab=0 capacity=0", "E-R-55"),
    ],
)
def test_a_calculator_refuses_what_the_rules_do(asked, why):
    with pytest.raises(Refusal, match=why):
        reckon(asked)


def test_the_calculators_know_camps_and_warlords():
    """E-SUP-03, E-REALM-17, E-UNIT-06"""
    assert reckon("upgrade size=small_camp civilisation=nomadic") == {"price": 300}
    assert reckon("unit training=regular government=warlord")["command"] == 2 + 2


@pytest.mark.parametrize(
    "changes",
    [
        {"ruins.lost": "village"},
        {"wilds.lost": {}},
        {"courts.dale.explored.lost": 1},
        {
            "courts.dale.standing.upon_alarm": [
                {"units": [], "tasks": [{"kind": "move", "hex": "lost"}], "week": 1}
            ]
        },
        {f"{SPEARS}.tasks": [{"kind": "move", "hex": "0403", "via": ["lost"]}]},
        {f"{SPEARS}.training_as": {"race": "lost"}},
    ],
)
def test_no_plan_or_record_may_name_what_does_not_exist(changes):
    assert 'names "lost", which does not exist' in fault(seaboard(), changes)
