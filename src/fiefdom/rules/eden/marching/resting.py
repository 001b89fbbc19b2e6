"""Healing."""

from fiefdom.rules.eden.council import Season


def heal(season: Season) -> None:
    """E-SUP-31."""
    # TODO
