"""What the referee may make of a position, and what the calculators say without one."""

from fractions import Fraction

import pytest

from fiefdom import Refusal
from tests.borgherre.borderland import borderland
from tests.verdicts import fault

ROADS = {"owner": "astrid", "province": "wood", "work": "roads", "price": 6, "pace": "d6"}
FOG = {"ritual": "warding", "caster": "astrid", "ends": [2, 8], "provinces": {"home": 5}}


@pytest.mark.parametrize(
    "changes",
    [
        {"provinces.far.neighbours.+": "lost"},
        {"provinces.far.ruler": "lost"},
        {"provinces.far.conquest": {"by": "lost"}},
        {"provinces.home.castle.besieger": "lost"},
        {"provinces.home.levies.+": {"units": ["lost"]}},
        {"holdings.lost": []},
        {"holdings.home.0.contested_by": "lost"},
        {"units.astrid-1.owner": "lost"},
        {"units.astrid-1.goal": "lost"},
        {"realms.lost": {"location": "home"}},
        {"realms.kari.location": "lost"},
        {"realms.kari.rituals.+": "lost"},
        {"wars.0.defender": "lost"},
        {"ley_lines.0.end": "lost"},
        {"projects.+": ROADS | {"work": "stone_bridge", "detail": "lost"}},
        {"spells.+": FOG | {"caster": "lost"}},
        {"spells.+": FOG | {"ahead": {"lost": 1}}},
        {"spells.+": FOG | {"units": ["lost"]}},
    ],
)
def test_nothing_may_name_what_does_not_exist(changes):
    assert 'names "lost", which does not exist' in fault(borderland(), changes)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"provinces.far.terrain": "lava"}, "no terrain"),
        ({"units.astrid-1.kind": "dragons"}, "no kind of unit"),
        ({"provinces.Fen": {"name": "Fen", "terrain": "plains", "level": 1}}, "cannot be an id"),
        ({"provinces.far.name": "Vale"}, "in use twice"),
        ({"regents.kari.name": "Kari  K"}, "not plain text"),
        ({"units.astrid-1.name": "Old  Guard"}, "not plain text"),
        ({"realms.kari.lieutenants.+": {"name": ""}}, "is empty"),
        ({"order.+": "kari"}, "each regent once"),
        ({"regents.kari.main": ["law", "law"]}, "B-PROV-07"),
        ({"realms.kari": ""}, "no entry under realms"),
        ({"realms.kari.policy.withdraw_at": "3/2"}, "between 0 and 1"),
        ({"provinces.far.level": 10}, "B-PROV-03"),
        ({"provinces.home.castle.level": 3}, "above its full level"),
        ({"provinces.far.conquest": {"by": "kari"}}, "its own ruler"),
        ({"provinces.far.outline": "0,0 1,1"}, "three points"),
        ({"provinces.far.neighbours.+": "vale"}, "twice"),
        ({"provinces.far.neighbours.+": "far"}, "border itself"),
        ({"provinces.far.neighbours.+": "home"}, "both list their border"),
        ({"provinces.far.rivers.+": "vale"}, "both list their river"),
        ({"provinces.far.bridges.vale": "stone_bridge"}, "needs a river"),
        ({"provinces.home.bridges.port": "stone_bridge"}, "the same bridge"),
        ({"holdings.home.+": {"kind": "law", "owner": "astrid"}}, "B-R-10"),
        ({"holdings.home.0.level": 4}, "B-PROV-04"),
        ({"provinces.home.level": 4}, "B-PROV-05"),
        ({"units.astrid-1.hits": 2}, "at most 1"),
        ({"units.astrid-5.garrison": True}, "B-ACT-20"),
        ({"wars.0.defender": "astrid"}, "both sides"),
        (
            {"routes.+": {"owner": "astrid", "origin": "home", "end": "port"}},
            "an end and a partner",
        ),
        ({"projects.+": ROADS | {"pace": "slow"}}, "pace of a project"),
        ({"projects.+": ROADS | {"paid": 7}}, "than its price"),
        ({"projects.+": ROADS | {"work": "walls", "detail": "inn"}}, "no kind of holding"),
        ({"spells.+": FOG | {"ends": [2, 0]}}, "from 1 to 8"),
        ({"spells.+": FOG | {"ends": [2, 9]}}, "from 1 to 8"),
    ],
)
def test_an_edit_cannot_break_the_rules(changes, why):
    assert why in fault(borderland(), changes)


def test_the_limits_themselves_are_sound():
    changes = {"realms.kari.policy.withdraw_at": "1", "realms.nils.policy.withdraw_at": "0"}
    changes |= {"projects.+": ROADS | {"paid": 6}, "spells": [FOG, FOG | {"ends": [2, 1]}]}
    changes |= {"units.astrid-2.garrison": True, "wars.0.defender": "outlaws"}
    assert fault(borderland(), changes) == ""


def reckon(asked):
    name, *pairs = asked.split()
    game = borderland().game
    return game.rules.calculators[name](
        dict(pair.split("=") for pair in pairs), game.tables
    ).figures


@pytest.mark.parametrize(
    ("asked", "figures"),
    [
        ("tax province=1 rate=light", {"min": 0, "max": 1, "mean": Fraction(1, 3)}),
        ("tax province=0 rate=light", {"min": 0, "max": 0, "mean": 0}),
        ("dues province=3 holding=3", {"min": 1, "max": 4}),
        ("march units=3 terrain=swamp hostile=yes", {"mp": 18, "gb": 2}),
        ("march units=3 terrain=roads", {"mp": 3, "gb": 1}),
        ("attack unit=infantry target=infantry kind=melee fort=1", {"difference": -1, "rout": 0}),
        ("attack unit=infantry target=levy kind=melee feature=fort", {"hit": Fraction(5, 9)}),
        ("attack unit=infantry target=levy kind=melee fort=5", {"difference": -2}),
        ("attack unit=infantry target=infantry kind=melee feature=hill hits=1", {"difference": -2}),
        ("attack unit=archers target=cavalry kind=missile blessed=yes", {"difference": 3}),
        ("attack unit=archers target=infantry kind=missile feature=woods", {"difference": 0}),
        ("attack unit=artillery target=infantry kind=missile feature=cliff", {"difference": 2}),
        ("attack unit=undead target=infantry kind=melee", {"fall_back": 0, "miss": Fraction(4, 9)}),
        ("ritual name=alchemy check=0 amount=3", {"targets": 1, "rp": 12, "gb": 1}),
        ("ritual name=compel check=15 units=2", {"rp": 10, "gb": 2}),
        ("ritual name=compel check=25 levels=4", {"targets": 1, "rp": 12}),
        ("ritual name=far_sight check=15 distance=3", {"rp": 11}),
        ("ritual name=raze check=20 castle=4", {"rp": 40, "gb": 8}),
        ("ritual name=dispel check=19 against=warding", {"targets": 0}),
        ("ritual name=transport check=21 distance=3 unwilling=yes", {"targets": 3, "rp": 24}),
        ("ritual name=transport check=20 distance=3", {"targets": 0}),
        ("ritual name=drought check=25 levels=3,7 source=3", {"targets": 3, "rp": 1 + 4 + 4}),
        ("ritual name=warding check=50", {"targets": 5, "gb": 10}),
    ],
)
def test_a_calculator_follows_the_tables(asked, figures):
    """Tables T, H, G and A, and B-RIT-03 to 17."""
    found = reckon(asked)
    assert {key: found[key] for key in figures} == figures


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ("dues province=3 holding=4", "B-PROV-04"),
        ("march units=1 terrain=lava", "no terrain"),
        ("march units=1 terrain=impassable_mountains", "B-WAR-03"),
        ("attack unit=dragons target=levy kind=melee", "no kind of unit"),
        ("attack unit=infantry target=levy kind=melee hits=2", "from 0 to 1"),
        ("attack unit=infantry target=levy kind=melee fort=1 feature=hill", "B-R-60"),
        ("attack unit=infantry target=levy kind=missile", "B-BAT-13"),
        ("attack unit=knights target=levy kind=charge feature=bog", "B-R-63"),
        ("attack unit=archers target=levy kind=missile feature=cliff", "B-R-62"),
        ("attack unit=knights target=levy kind=melee fort=1", "B-R-61"),
        ("ritual name=drought check=15 source=1", "B-RIT-02"),
    ],
)
def test_a_calculator_refuses_what_the_rules_do(asked, why):
    with pytest.raises(Refusal, match=why):
        reckon(asked)
