"""How many units a realm may have."""

from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


def unit_cap(state: State, tables: Tables, realm: str) -> int:
    """E-REALM-05."""
    return sum(tables.sizes[centre.size].cap for centre in state.provinces.of(realm))  # TODO


def room(state: State, tables: Tables, realm: str, design: Design) -> int:
    """How many more of this design the caps allow."""
    return unit_cap(state, tables, realm) - state.troops.count_of(realm)  # TODO
