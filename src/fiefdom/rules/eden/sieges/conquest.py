"""Occupation and conquest."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.council import Season


def settle(season: Season) -> None:
    """E-SUP-35."""
    # TODO


def occupy(season: Season, realm: str, hex: Hex) -> None:
    """After a won assault: the realm's units in the hex are inside the centre."""
    # TODO
