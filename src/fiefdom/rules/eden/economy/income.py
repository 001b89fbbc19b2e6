"""Production and its collection."""

from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import State


def collect(season: Season) -> None:
    """E-INC-01. Leaves each centre's `Works.produced`."""
    # TODO


def produced_by(state: State, realm: str) -> int:
    """A realm's province production at the last collection, as government and war bonus count it."""
    return sum(state.works[centre.hex].produced for centre in state.provinces.of(realm))  # TODO
