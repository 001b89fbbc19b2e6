"""Trade raids."""

from collections.abc import Sequence
from fractions import Fraction

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.council import Season


def toll(season: Season, one: str, other: str, route: Sequence[Hex], value: int) -> Fraction:
    """At collection: pays any raiders, tells all concerned, and gives the share lost (E-R-56)."""
    return Fraction(0)  # TODO
