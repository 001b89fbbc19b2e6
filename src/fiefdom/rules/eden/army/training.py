"""Training."""

from fiefdom.rules.eden.council import Season


def finish(season: Season) -> None:
    """E-REG-30."""
    # TODO
