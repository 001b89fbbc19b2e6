"""The week's moves."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def march(season: Season, week: Week) -> None:
    """E-R-16."""
    # TODO
