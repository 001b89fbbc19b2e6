"""What must hold in any position."""

from fiefdom.core.text import Text
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


def faults(state: State, tables: Tables) -> list[Text]:
    """"""
    return []  # TODO
