"""Random events."""

from fiefdom.rules.eden.council import Season


def roll_for_all(season: Season) -> None:
    """E-SUP-14."""
    # TODO
