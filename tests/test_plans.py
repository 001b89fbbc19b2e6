"""The ways ahead that the map draws."""

from fiefdom.core.step import Step
from tests.borgherre.battlefield import world
from tests.borgherre.table import Table as Council
from tests.eden.table import Table as Realms

SHORES = '''
    map = """
    PPPP~~P
    PPPP~~P
    PPPP~~P
    """
    ships = [{owner = "Avalon", hex = "0402", kind = "transport", capacity = 1}]
    units = [{owner = "Avalon", name = "Spears", hex = "0102"}]
    [[realms]]
    name = "Avalon"
    capital = "0102"
'''


def ways(game, seat):
    rules, orders = game.rules, [filed.order for filed in game.pending if filed.seat == seat]
    rehearsal = Step(rules, rules.assume(game.view(seat)), game.tables)
    return [
        (way.areas[0], way.areas[-1], way.by_sea) for way in rules.plans(rehearsal, seat, orders)
    ]


def test_each_leg_of_a_march_and_a_voyage():
    game = Realms(SHORES).game
    game.file("avalon", "move all in 0102 to 0301\nmove all in 0102 to 0403")
    game.file("avalon", "sail Transport 1 to 0702", append=True)
    assert ways(game, "avalon") == [
        ("0102", "0301", False),
        ("0301", "0403", False),
        ("0402", "0702", True),
    ]


def test_an_unfinished_march_is_drawn_until_a_new_order_replaces_it():
    game = Realms(SHORES).game
    game.file("avalon", "move all in 0102 to 0403 from week 13")
    game.resolve(defaults=True)
    (unit,) = game.state.troops.of("avalon")
    assert ways(game, "avalon") == [(unit.hex, "0403", False)]
    game.file("avalon", f"stay {unit.name}")
    assert ways(game, "avalon") == []


def test_a_march_to_war_is_drawn_though_a_later_month_follows():
    game = Council(world("infantry", "pikemen"), phase=5).game
    game.file("astrid", "declare war on Bjørn\nmarch all to Utvik\nrule Nordmark")
    assert len(game.pending) == 3
    assert set(ways(game, "astrid")) == {("nordmark", "utvik", False)}
    assert ways(game, "bjørn") == []
