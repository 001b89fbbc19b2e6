"""Mid-season reactions."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def ask_all(season: Season, week: Week) -> None:
    """E-R-18."""
    # TODO
