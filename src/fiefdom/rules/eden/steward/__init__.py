"""The built-in regent. It keeps no memory, and decides each time from its seat's view alone.

Its modules are loaded when it is first consulted, since most commands never do that.
"""

from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Question
from fiefdom.core.ruleset import Steward, Temperament
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.tables import Tables


def _steward(temper: Temperament | None) -> Steward[Tables, View]:
    """With no `temper`, each realm has the one that suits its government and alignment."""

    def orders(view: View, tables: Tables, chance: Random) -> list[Order]:
        from fiefdom.rules.eden.steward import agenda

        return agenda.orders(view, tables, chance, temper)

    def answer(view: View, tables: Tables, question: Question, chance: Random) -> str | None:
        from fiefdom.rules.eden.steward import answers

        return answers.answer(view, tables, question, chance, temper)

    return Steward(orders=orders, answer=answer)


STEWARD = Steward.with_temperaments(_steward)
