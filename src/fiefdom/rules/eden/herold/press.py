"""Going to press."""

from fiefdom.rules.eden.council import Season


def publish(season: Season) -> None:
    """E-R-61."""
    # TODO
