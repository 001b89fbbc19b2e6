"""Each kind of addition, in a real game."""

from fractions import Fraction
from random import Random

import pytest

from fiefdom import Game, report
from fiefdom.core import codec
from fiefdom.core.rulebook import rulebook, rules_in_force
from fiefdom.core.wording import ENGLISH
from fiefdom.lab.random_play import play_a_step_at_random
from fiefdom.reports import render
from tests.borgherre.table import Table as Borgherre
from tests.crown.table import Table as Crown
from tests.eden.table import Table as Eden

TOURNEY = """
[custom_actions."Grand Tourney"]
description = "Lances are broken for glory."
cost = 3
dice = "2d6"
target = 8
"""
NORTH = """
[units.war_bears]
like = "knights"
price = 7
defence = 5
[terrain.ash_waste]
like = "desert"
mp = 5
"""
ASHLAND = """
regents = [{name = "Astrid", gb = 20, rp = 20}]
provinces = [{name = "Nordmark", level = 5, ruler = "Astrid", law = 2, terrain = "ash waste"}]
"""
EAST = """
world.letters.V = "volcano"
terrains.volcano.like = "mountain"
races.gnome = {like = "dwarf", volcano = 6}
assets.forge = {terrains = ["volcano"], price = 900, upkeep = 0, production = 50, steps = 1}
utilities.mint = {like = "market", price = 700}
fortifications.sky_tower = {like = "keep", price = 1100}
units.weapons.firelances = {melee = 3, price = 40}
units.armour.scale = {like = "light", price = 30}
units.subtypes.sappers = {like = "archers", price = 10}
units.feats.stubborn = {morale = 1, price = 5}
creatures.salamanders = {like = "elementals", value = 100}
"""
VOLCANOES = "VVVVVVVV\n" * 8
EMBER = f"""
map = '''
{VOLCANOES}'''
realms = [{{name = "Ember", capital = "0303", race = "gnome", bank = 90000}}]
centres = [{{hex = "0303", guilds = {{wizards.level = 4}}}}]
rivers = ["0303"]
units = [{{owner = "Ember", hex = "0303", count = 4, training = "elite"}}]
"""


def book(game):
    rules, tables = game.rules, game.tables
    printed = rulebook(rules, tables, rules_in_force(rules, codec.plain(tables)))
    return " ".join(render(printed, "text", ENGLISH).split())


def figures(game, calculator, **typed):
    return game.rules.calculators[calculator](typed, game.tables).figures


def grounds(game):
    chart = game.rules.chart(game.view(), game.tables)
    return {(ENGLISH(area.ground.name).lower(), area.ground.look) for area in chart.areas}


def test_a_custom_action_in_crown_ends_in_effects():
    """C-R-41"""
    table = Crown(house=TOURNEY)
    table.begin("heath", 'perform Grand Tourney "For the queen"', dice=[4, 4])
    (question,) = table.game.questions
    assert "succeeds: 8 against 8" in ENGLISH(question.prompt)
    assert "Lances are broken" in ENGLISH(question.prompt)
    table.game.answer(question.id, "award 5 ducats")
    assert table.ducats("heath") == 12 - 3 + 5
    assert "Heath performs grand tourney (“For the queen”)" in table.told("maren")
    assert table.failure("maren", "perform grand tourney") == "C-R-41"
    assert 'Did you mean "grand tourney"' in table.refusal("heath", "perform grand turney")
    assert figures(table.game, "custom", name="grand tourney")["success"] == Fraction(15, 36)
    assert all(told in book(table.game) for told in ("Lances are", "3 ducats", "8 or more"))


def test_a_custom_action_in_borgherre_takes_a_month():
    """B-R-111"""
    table = Borgherre(ASHLAND, phase=5, house=f"{NORTH}{TOURNEY}rp = 2")
    assert len(table.game.check("astrid", "perform grand tourney\n" * 4).problems) == 1
    table.begin("astrid", "perform grand tourney", dice=[3, 4])
    table.game.answer("outcomes", 'narrate "The stands collapse."')
    assert table.purse("astrid") == (17, 18)
    assert "fails: 7 against 8" in table.told("astrid")
    assert "The stands collapse." in table.told("astrid")
    assert "performs" not in table.told()


def test_a_custom_action_in_eden_takes_the_action_that_it_names():
    """E-R-200"""
    vigil = '[custom_actions.vigil]\ndescription = "Prayers."\ntakes = "free"'
    table = Eden('realms = [{name = "Avalon", capital = "0303"}]', house=TOURNEY + vigil)
    assert "too many" in table.refusal("avalon", "perform grand tourney\n" * 3)
    table.begin("avalon", "perform grand tourney\n" * 2 + "perform vigil")
    assert len(table.game.questions) == 3
    table.game.answer(table.game.questions[0].id, 'adjust Avalon by +50 rp because "Prizes"')
    table.finish()
    assert (table.change("avalon", "E-R-200"), table.change("avalon", "E-R-60")) == (-6, 50)
    assert "Avalon performs vigil." in table.told("avalon")
    assert "performs" not in table.told()


def test_borgherre_takes_a_unit_and_a_terrain():
    table = Borgherre(ASHLAND, phase=4, house=NORTH)
    table.play("astrid", "muster 2 war bears in Nordmark")
    assert table.purse("astrid")[0] == 20 - 2 * 7
    assert "War Bears 2" in table.told("astrid")
    game = table.game
    assert grounds(game) == {("ash waste", "sand")}
    assert figures(game, "march", units="2", terrain="ash_waste")["mp"] == 2 * 5
    attack = figures(game, "attack", unit="militia", target="war_bears", kind="melee")
    assert attack["difference"] == 3 - 5
    assert "War Bears 2 7 2 4 5" in book(game)
    assert "Terrain › ash waste" in book(game)


def test_eden_takes_a_terrain_a_race_and_improvements():
    table = Eden(EMBER, house=EAST)
    assert grounds(table.game) == {("volcano", "peaks")}
    for order, price in (("forge", 900), ("mint", 700), ("sky tower", 1100)):
        assert f"{price:,} RP" in table.remarks("ember", f"build {order} at 0303")[0]
        table.play("ember", f"build {order} at 0303")
        assert order in table.told("ember").lower()
    works = table.state.works["0303"]
    assert (list(works.assets), list(works.utilities)) == (["forge"], ["mint"])
    assert [fort.kind for fort in table.state.forts["0303"]] == ["sky_tower"]
    assert all(name in book(table.game) for name in ("Gnome", "Volcano", "Forge", "Sky Tower"))


def test_eden_takes_unit_parts_and_a_creature():
    table = Eden(EMBER, house=EAST)
    design = "design Burners as regular sappers with firelances, scale armour and stubborn at 0303"
    table.play("ember", f"{design}\nsummon salamanders at 0303")
    price = 250 + 40 + 30 + 10 + 5
    assert table.change("ember", "E-REG-08") == -price
    assert all(name in table.told("ember") for name in ("Burners 1", "Salamanders 1"))
    parts = {"weapon": "firelances", "armour": "scale", "subtype": "sappers", "feats": "stubborn"}
    unit = figures(table.game, "unit", training="regular", **parts)
    assert (unit["price"], unit["melee"], unit["morale"]) == (price, 3 + 3, 2 + 1)


@pytest.mark.parametrize(("rules", "house"), [("crown", ""), ("borgherre", NORTH), ("eden", EAST)])
def test_the_generator_and_stewards_cope_with_additions(rules, house):
    game, chance = Game.new(rules, seed=2, seats=3, house=house + TOURNEY), Random(2)
    game.play(1)
    while game.turn < 4:
        play_a_step_at_random(game, chance, with_stewards=True, most=6)
        assert game.rules.faults(game.state, game.tables) == []
    assert game.verify() == []
    assert all(game.seats[seat] in report(game, seat) for seat in game.seats)
