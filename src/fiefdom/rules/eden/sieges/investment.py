"""Sieges, week by week."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.week import Week


def press_all(season: Season, week: Week) -> None:
    """Lays, presses and lifts sieges (E-SUP-33, E-SUP-34)."""
    # TODO


def is_besieged(state: State, hex: Hex) -> bool:
    """By troops, a threat or a Burning Circle."""
    return hex in state.sieges  # TODO
