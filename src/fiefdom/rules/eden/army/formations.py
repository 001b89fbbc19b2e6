"""Formations."""

from fiefdom.rules.eden.council import Season


def review(season: Season) -> None:
    """At the end of a week: those that were forming, and those below half strength."""
    # TODO
