"""Finishing what was paid for."""

from fiefdom.rules.eden.council import Season


def carry_on(season: Season) -> None:
    """Work in its second season takes this season's Realm action too (E-R-23). Checks call it."""
    # TODO


def finish(season: Season) -> None:
    """E-R-15."""
    # TODO
