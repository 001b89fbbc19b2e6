"""Gifts."""

from fiefdom.rules.eden.council import Season


def deliver(season: Season) -> None:
    """E-R-11."""
    # TODO
