"""Spells from week to week."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def end_week(season: Season, week: Week) -> None:
    """Raises Border Watch alarms, closes fallen Portals, and ends spells that have run out."""
    # TODO
