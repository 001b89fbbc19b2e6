"""Upkeep."""

from fiefdom.rules.eden.council import Season


def pay_all(season: Season) -> None:
    """Centres, improvements, government, units and ships."""
    # TODO


def count_despots_guards(season: Season) -> None:
    """E-REALM-16, E-R-22. Also lets sacked centres decline, unless that is done at collection."""
    # TODO
