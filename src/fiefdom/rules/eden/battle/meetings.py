"""Who fights whom."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def fight_all(season: Season, week: Week) -> None:
    """Every meeting, assault and sally of the week, with retreats and recovery."""
    # TODO
