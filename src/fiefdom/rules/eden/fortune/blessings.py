"""Sacrifices and blessings."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Blessing


def answer_sacrifices(season: Season) -> None:
    """E-REG-24."""
    # TODO


def fade(season: Season) -> None:
    """A blessing lasts the season."""
    # TODO


def blessing_in(state: State, tables: Tables, realm: str, hex: Hex) -> Blessing | None:
    """That of the realm's units in a hex: the realm's own, or a Shield Province's."""
    return state.courts[realm].blessing if realm in state.courts else None  # TODO
