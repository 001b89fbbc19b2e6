"""Legal designs and their names."""

from fiefdom.core.text import Words
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


def bare(state: State, tables: Tables, realm: str) -> tuple[str, Design]:
    """The name and design of bare infantry of the lowest training that the realm has."""
    return "Levy", Design(state.realms[realm].race, "irregular")  # TODO


def described(design: Design) -> Words:
    """ "elite human cavalry with polearms, heavy armour and shield"."""
    return design.training  # TODO
