"""What the cells of several sheets can name."""

from collections.abc import Container

from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import Choice, Figure, names_of, one_of
from fiefdom.core.text import say
from fiefdom.rules.borgherre import words

REGENT = Choice(say("regent"), lambda state, _: names_of(state.regents))
PROVINCE = Choice(say("province"), lambda state, _: names_of(state.provinces))
HOLDING = one_of(say("kind of holding"), words.HOLDINGS)
LEVEL = Figure(0, 10)


def new_id(name: str, taken: Container[str]) -> str:
    if slug(name) in taken:
        raise Refusal(say('The name "{name}" is taken. Choose another.', name=name))
    return slug(name)
