"""Colonies, and the chains of road, port and portal that link places."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.state import State


def colonies(state: State, realm: str) -> list[Hex]:
    """E-R-26."""
    return []  # TODO


def trade_route(state: State, one: str, other: str) -> list[Hex] | None:
    """The shortest link between two realms, hex by hex, over land or sea (E-REG-27, E-R-56)."""
    return None  # TODO


def is_linked_for_plunder(state: State, realm: str, hex: Hex) -> bool:
    """By road to the realm or to a port (E-MAR-09, E-R-39)."""
    return False  # TODO
