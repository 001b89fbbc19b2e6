"""Pacts that need both regents."""

from fiefdom.rules.eden.council import Season


def conclude(season: Season) -> None:
    """Matches the season's offers (E-R-19)."""
    # TODO
