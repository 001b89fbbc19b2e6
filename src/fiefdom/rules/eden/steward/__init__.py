"""The built-in regent. It keeps no memory, and decides each time from its seat's view alone."""

from functools import partial

from fiefdom.core.ruleset import Steward, Temperament
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.steward import agenda, answers
from fiefdom.rules.eden.tables import Tables


def _steward(temper: Temperament | None) -> Steward[Tables, View]:
    """With no `temper`, each realm has the one that suits its government and alignment."""
    return Steward(
        orders=partial(agenda.orders, temper=temper), answer=partial(answers.answer, temper=temper)
    )


STEWARD = Steward.with_temperaments(_steward)
