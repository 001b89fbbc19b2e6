"""The season as a whole: its length, and what happens when nobody writes."""

from fiefdom import report
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.tidings import QuietSeason
from tests.eden.table import Table

AVALON = """
realms = [{name = "Avalon", capital = "0303", bank = 50000}, {name = "Brill", capital = "1010"}]
units = [{owner = "Avalon", hex = "0303", name = "Spears"}]
"""


def test_a_turn_is_a_season_and_four_make_a_year():
    """E-TURN-01."""
    table, names = Table(AVALON), []
    for turn in range(1, 6):
        assert table.game.turn == turn
        names.append(ENGLISH(table.game.rules.turn_name(turn)))
        table.step()
    for name, season in zip(names, ["Spring", "Summer", "Fall", "Winter", "Spring"], strict=True):
        assert season in name
    assert names[4] != names[0]


def test_a_season_has_thirteen_weeks():
    """E-TURN-01."""
    table = Table(AVALON)
    assert "13" in table.refusal("avalon", "move Spears 1 to 0304 from week 14")
    table.play("avalon", "move Spears 1 to 0304 from week 13")
    assert table.unit("avalon", "Spears 1").arrived == 13


def test_a_season_in_which_nobody_files_still_runs_and_says_so():
    """E-R-42: upkeep is paid and the rest banked, as if the realm had asked for nothing else."""
    silent, banking = Table(AVALON), Table(AVALON)
    silent.game.resolve()
    banking.play("avalon", "bank income")
    assert (silent.game.turn, silent.game.waiting) == (2, False)
    assert silent.bank("avalon") == banking.bank("avalon") > 50000
    (quiet,) = silent.events(QuietSeason)
    for seat in (None, "avalon", "brill", "referee"):
        assert ENGLISH(quiet.tell()) in " ".join(report(silent.game, seat).split())
    assert banking.events(QuietSeason) == []


def test_a_silent_realm_goes_on_with_its_march():
    """E-R-42."""
    table = Table(AVALON)
    table.play("avalon", "move Spears 1 to 0308 from week 13")
    assert table.places("avalon") != {"Spears 1": "0308"}
    table.step()
    assert table.places("avalon") == {"Spears 1": "0308"}
