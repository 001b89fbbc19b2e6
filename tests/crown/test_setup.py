import pytest

from fiefdom import Game, Refusal
from fiefdom.core import codec, limits
from tests.crown.table import Table
from tests.crown.test_worked_examples import TROLLS

SETUP = (TROLLS / "setup.toml").read_text("utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        SETUP.replace("\n", "\r\n").encode("utf-8-sig"),
        SETUP.encode("utf-16"),
        SETUP.replace("[[players]]", "[[Players]]").replace('rank = "noble"', 'Rank = "Noble"'),
        SETUP.replace('owner = "Polar Ice Trolls"', 'owner = "the polar ice trolls"'),
    ],
    ids=["notepad", "utf-16", "capitals", "loose name"],
)
def test_a_setup_file_as_people_save_it(saved):
    clean = Game.new("crown", setup=SETUP).state
    assert codec.plain(Game.new("crown", setup=saved).state) == codec.plain(clean)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("distant", "distent", r'Did you mean "distant"\? \(in provinces.1\)'),
        ('borders = ["Heartland"]', 'borders = ["Hartland"]', 'Did you mean "Heartland"'),
        ('name = "Sir Corvin"', 'name = "Lady Maren"', "is taken"),
        ("count = 3", "count = three", "not valid TOML.*line"),
        ("count = 3", "count = -3", ">= 0"),
        ('cause = "extreme cold"', "", "`cause` is missing"),
        ('borders = ["Heartland"]', 'borders = ["Troll Valley"]', "border"),
    ],
)
def test_a_faulty_setup_names_the_cause(old, new, why):
    with pytest.raises(Refusal, match=why):
        Game.new("crown", setup=SETUP.replace(old, new))


def test_a_misspelt_house_rule_gets_a_suggestion():
    with pytest.raises(Refusal, match='Did you mean "fortress_price"'):
        Game.new("crown", house="battles.fortres_price = 1")


@pytest.mark.parametrize(("seats", "size", "units"), [(1, 1, 0), (2, 2, 5), (30, 40, 2)])
def test_a_generated_game_has_the_size_asked_for_and_plays(seats, size, units):
    game = Game.new("crown", seats=seats, size=size, units=units, seed=1)
    owners = [unit.owner for unit in game.state.units.values()]
    assert (len(game.seats), len(game.state.provinces)) == (seats, size)
    assert {owners.count(seat) for seat in game.seats} == {units}
    game.play(2)
    assert game.turn == 3


@pytest.mark.parametrize("asked", [{"seats": 1001}, {"size": 100_001}, {"seats": 0}, {"units": -1}])
def test_a_game_past_the_limits_is_refused(asked):
    with pytest.raises(Refusal):
        Game.new("crown", **asked)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" = ", "\u00a0=\u00a0"),
        lambda text: text.replace("[[", "\ufeff[["),
        lambda text: text.replace("å", "a\u030a"),
    ],
    ids=["carriage returns", "non-breaking spaces", "byte-order marks", "decomposed"],
)
def test_what_cannot_be_seen_in_a_file_changes_nothing(resave):
    setup = SETUP.replace("Heath", "Håkon")
    assert Game.new("crown", setup=resave(setup)).state == Game.new("crown", setup=setup).state


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ("year = 1\nplayers = [{name = “Heath”}]", "That line reads: players = "),
        ('kingdoms = [{name = "North"}, {name = "South"}]', "South needs a `king` of its own"),
        ('provinces = [{name = "Isle", borders = ["Isle"]}]', "cannot border itself"),
    ],
)
def test_a_fault_is_told_in_the_referees_terms(setup, why):
    with pytest.raises(Refusal, match=why):
        Game.new("crown", setup=setup)


def test_a_house_rules_tables_may_be_capitalised():
    game = Game.new("crown", house="[Battles]\nFortress-Price = 9")
    assert (game.tables.battles.fortress_price, game.tables.battles.most_fortress) == (9, 3)


def test_the_limit_on_provinces_holds_for_a_setup_and_for_the_referee(monkeypatch):
    """C-R-14: with room for four, a world of three can gain one."""
    monkeypatch.setattr(limits.PROVINCES, "most", 4)
    table = Table()
    table.play("referee", 'add province "Fen" bordering Heartland')
    assert "fen" in table.state.provinces["heartland"].neighbours
    assert "past the limit" in table.refusal("referee", 'add province "Moor" bordering Heartland')
    monkeypatch.setattr(limits.PROVINCES, "most", 2)
    with pytest.raises(Refusal, match="past the limit"):
        Table()
