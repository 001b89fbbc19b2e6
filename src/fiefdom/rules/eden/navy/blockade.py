"""Blockades."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.state import State


def is_port_open(state: State, hex: Hex) -> bool:
    """A port that is not blockaded (E-R-40)."""
    return hex in state.centres and state.centres[hex].port  # TODO
