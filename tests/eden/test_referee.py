"""The referee's orders, and attempts that no rule covers."""

from tests.eden.table import Table

TWO = """
    realms = [{name = "Avalon", capital = "0303"}, {name = "Mordane", capital = "0909"}]
    units = [{owner = "Avalon", hex = "0303", count = 18}]
"""


def test_choosing_reviews():
    """E-UNIT-01."""
    table = Table(TWO)
    table.play("referee", "review unpaid upkeep and battles")
    assert table.state.reviews == ["battles", "unpaid_upkeep"]
    table.play("referee", "review nothing")
    assert table.state.reviews == []


def test_a_special_unit():
    """E-UNIT-02, E-R-50: 500 is a tenth of 18 x 250 + 500."""
    table = Table(TWO)
    scores = "value 500 melee +6 defense 15 wounds 4 flying morale 3"
    table.play("referee", f'allow Avalon special unit "Griffins" {scores}')
    assert "Melee +6, Defense 15, Wounds 4, Morale +3, Command +0, 126 MP" in table.told("avalon")
    table.play("avalon", "muster Griffins")
    assert table.change("avalon", "E-REG-19") == -500
    assert "E-UNIT-02" in table.refusal("avalon", "muster Griffins")


def test_adjustments():
    """E-R-60: a fine takes no more than the 1,000 + 7,000 - 2,194 in hand."""
    table = Table(TWO)
    table.play(
        "referee",
        'adjust Avalon by +500 rp because "A hoard"\nadjust Mordane by -9000 rp because "A fine"\n'
        'adjust production in 0303 by -20 percent because "Locusts"',
    )
    assert (table.change("avalon", "E-R-60"), table.change("mordane", "E-R-60")) == (500, -5806)
    assert table.change("avalon", "E-INC-01") == 5600
    assert "Locusts" not in table.told("mordane")
    table.step()
    assert table.change("avalon", "E-INC-01") == 7000


def test_narration():
    """E-R-60."""
    table = Table(TWO)
    table.play("referee", 'narrate "A comet."\nnarrate "A whisper." to Avalon')
    assert "A comet." in table.told()
    assert "A whisper." in table.told("avalon")
    assert "A whisper." not in table.told("mordane")


def test_attempts_reach_the_referee_in_one_batch():
    """E-R-60."""
    table = Table(TWO)
    table.post("mordane", 'attempt "Drain the sea"')
    table.begin("avalon", 'attempt "Find the hoard"')
    hoard, _ = table.game.questions
    table.game.answer(hoard.id, 'narrate "Gold gleams."\nadjust Avalon by 300 rp because "Found"')
    table.finish()
    assert table.change("avalon", "E-R-60") == 300
    assert "Gold gleams." in table.told("avalon")
    assert "Gold" not in table.told("mordane")
    assert "hoard" not in table.told("mordane")
