"""Buying and keeping ships."""

from fiefdom.core.sums import Sum
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.tables import Tables


def upkeep(ship: Ship, tables: Tables) -> Sum:
    """E-NAV-08, E-NAV-10, E-NAV-12."""
    return Sum("", 0)  # TODO


def pay_off(season: Season, ship: Ship) -> None:
    """Removes a ship whose upkeep is not paid, and sees to its troops."""
    # TODO
