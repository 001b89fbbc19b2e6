"""What each phase of a battle is handed."""

from typing import NamedTuple

from fiefdom.rules.borgherre.battle.field import Field
from fiefdom.rules.borgherre.battle.herald import Herald
from fiefdom.rules.borgherre.battle.tactician import Tactician


class Fray(NamedTuple):
    """`captains` make each side's choices: the steward, or a regent who is asked."""

    field: Field
    herald: Herald
    captains: list[Tactician]
