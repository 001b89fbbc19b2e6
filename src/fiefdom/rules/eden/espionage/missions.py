"""Espionage actions."""

from fiefdom.rules.eden.council import Season


def report_back(season: Season) -> None:
    """Lets the referee see the spies' reports, all at once, and delivers them."""
    # TODO
