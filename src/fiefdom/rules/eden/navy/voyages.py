"""The week at sea."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.week import Week


def sail(season: Season, week: Week) -> None:
    """Boarding, landing, passages, ships' moves and sea battles."""
    # TODO


def end_season(season: Season) -> None:
    """Whatever the navy settles as a season ends."""
    # TODO
