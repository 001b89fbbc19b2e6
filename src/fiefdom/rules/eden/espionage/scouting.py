"""Hidden Scouts."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def search(season: Season, week: Week) -> None:
    """After the week's moves and before its battles (E-SUP-18)."""
    # TODO


def report_back(season: Season) -> None:
    """Delivers the Scouts' free Spy reports."""
    # TODO
