"""Reading a house-rules file: what it may say, and what it is told when it may not."""

from fractions import Fraction

import pytest

from fiefdom import Refusal, rule_sets
from fiefdom.core.house.changes import as_toml, own_rules
from fiefdom.core.house.reading import read_house
from fiefdom.core.registry import find_rules

FEAST = 'custom_actions.feast.description = "A feast"\n'
VOLCANO = """
[terrains.volcano]
like = "mountain"
wet = true
[races.gnome]
like = "dwarf"
hill = 9
[races.elf]
volcano = 1
[creatures.monster]
fear = false
"""


def tables(rules, house):
    return read_house(find_rules(rules), house)


@pytest.mark.parametrize(
    ("rules", "house", "told"),
    [
        ("crown", "armies.gaurd_price = 2", 'Did you mean "guard_price"?'),
        ("crown", 'presett = "guarded"', 'Did you mean "preset"?'),
        ("crown", "gaurded", 'Did you mean "guarded"?'),
        ("crown", "armies.parcels_per_regiment = 0", "from 1 to 1,000"),
        ("crown", "armies.guard_price = -1", "at armies.guard_price: -1 will not do"),
        ("crown", 'armies.guard_price = "1,5"', "give a whole number"),
        ("crown", "armies.guard_price = true", "give a whole number"),
        ("crown", "armies = 3", "This is a table"),
        ("crown", 'armies.movement = "anywere"', 'Did you mean "anywhere"?'),
        ("crown", "armies.guard_price = 1\nArmies.guard_price = 2", "given twice"),
        ("crown", 'taxes.extraordinary.success = "1/0"', "a fraction such as 1/2"),
        ("crown", 'taxes.extraordinary.success = "-1/2"', "from 0 to"),
        ("crown", "custom_actions.feast.cost = 1", "needs description"),
        ("crown", FEAST + "custom_actions.feast.target = 3", "needs dice"),
        ("crown", FEAST + 'custom_actions.feast.dice = "2x6"', "is not a roll"),
        ("crown", FEAST + 'custom_actions.feast.dice = "99d9999"', "2000 at most"),
        ("crown", 'custom_actions."<b>".description = "x"', "cannot be a name"),
        ("borgherre", 'building.palace = "d6-6"', "can come to less than 1"),
        ("borgherre", "battle.results = []", "from 1 to"),
        ("borgherre", "battle.results = [[1, 1, 1, 1, 1]]", "add up to 9"),
        ("borgherre", 'income.tax.light = ["d4"]', "must have 11 items, and has 1"),
        ("borgherre", "units.knight.price = 5", 'Did you mean "knights"?'),
        ("borgherre", "units.ogres.price = 5", "needs move, defence, morale and melee"),
        ("borgherre", 'units.ogres.like = "gaints"', 'Did you mean "giants"?'),
        ("eden", "[races.elv]\nforest = 9", 'Did you mean "elf"?'),
        ("eden", "races.elf.forrest = 9", 'Did you mean "forest"?'),
        ("eden", "terrains.forrest.rough = true", 'Did you mean "forest"?'),
        ("eden", "herold.weights.great_batle = 1", 'Did you mean "great_battle"?'),
        ("eden", "terrains.volcano.rough = true", "races.human: It needs a figure for volcano"),
        ("eden", "races.gnome.hill = 9", "It needs a figure for aquatic, desert"),
        ("eden", 'terrains.ocean.like = "aquatic"', "cannot be a terrain"),
        ("eden", 'spells.divine_army = "angels"', 'no entry "angels"'),
        ("eden", "spells.price = -1", "from 0 to"),
        ("eden", "units.armour.light.price = -200", "less than nothing"),
        ("eden", 'utilities.market.needs = "small_camp"', "no choice"),
        ("eden", "navy.transport.capacity.least = 0", "no Wounds"),
    ],
)
def test_what_would_break_the_rules_is_refused(rules, house, told):
    with pytest.raises(Refusal) as refusal:
        tables(rules, house)
    assert told in str(refusal.value)


def test_case_spacing_and_quotation_marks_are_free():
    typed = '[Armies]\n"Guard Price" = "3"\nMovement = "Anywhere"\ndistance-holds-troops = "no"'
    armies = tables("crown", typed).armies
    assert (armies.guard_price, armies.movement) == (3, "anywhere")
    assert not armies.distance_holds_troops
    share = tables("crown", "taxes.extraordinary.success = 0.75").taxes.extraordinary.success
    assert share == Fraction(3, 4)


def test_an_addition_follows_its_model_through_the_other_tables():
    own = tables("eden", VOLCANO)
    assert (own.terrains["volcano"].rough, own.terrains["volcano"].wet) == (True, True)
    values = {race: own.races[race]["volcano"] for race in ("human", "dwarf", "gnome", "elf")}
    assert values == {"human": 2, "dwarf": 8, "gnome": 8, "elf": 1}
    assert own.assets["mine"].terrains == ["hill", "mountain", "volcano"]
    stated = tables("eden", VOLCANO + '[assets.mine]\nterrains = ["mountain"]')
    assert stated.assets["mine"].terrains == ["mountain"]


def test_a_name_like_another_can_be_marked_as_new():
    assert tables("borgherre", "terrain.hill = {new = true, mp = 3}").terrain["hill"].mp == 3


def test_a_file_goes_on_top_of_its_preset():
    own = tables("crown", 'preset = "Guarded"\ncoups.troops = "not_distant"')
    assert (own.battles.attacks, own.coups.troops) == ("once_a_year", "not_distant")


@pytest.mark.parametrize(
    ("name", "house"),
    [
        ("crown", 'custom_actions."Høst fest".description = \'Say "skål" \\ twice\''),
        ("borgherre", 'terrain.swamp.mp = "none"\nunits.knight = {like = "knights", wage = 3}'),
        ("eden", VOLCANO + '[world.letters]\nV = "volcano"'),
    ],
)
def test_a_tables_own_rules_read_back(name, house):
    rules, own = find_rules(name), tables(name, house)
    assert own != rules.tables_with({})
    assert read_house(rules, as_toml(rules, own)) == own


@pytest.mark.parametrize("name", rule_sets())
def test_the_shipped_tables_pass_their_own_checks(name):
    rules = find_rules(name)
    for file in rules.folder.rglob("tables.toml"):
        assert own_rules(rules, read_house(rules, file.read_bytes())) == []
