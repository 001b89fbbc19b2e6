"""Plunder and razing."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def plunder_and_raze(season: Season, week: Week) -> None:
    """E-MAR-09, E-MAR-10."""
    # TODO
