"""Banking."""

from fiefdom.rules.eden.council import Season


def bank_all(season: Season) -> None:
    """E-REG-03."""
    # TODO
