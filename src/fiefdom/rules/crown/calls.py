"""The referee's call on what comes of something: narration and effects, or nothing."""

from collections.abc import Sequence
from functools import partial

from fiefdom.core.audience import Audience
from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Ask
from fiefdom.core.ruleset import declared_in
from fiefdom.rules.crown import effects
from fiefdom.rules.crown.court import Court, Deed
from fiefdom.rules.crown.world import AddPower, AddProvince, MarkDistance, SetModifier

_EFFECTS: tuple[type[Order], ...]
_EFFECTS = (*declared_in([effects], Order), AddPower, AddProvince, MarkDistance, SetModifier)


class NoEffects(Order, frozen=True):
    """Nothing comes of it."""

    phrasings = ("no effects", "none|nothing")
    rule = "C-R-03"
    example = "no effects"
    for_referee = True


class Uphold(Order, frozen=True):
    """An extraordinary tax has the result that the rule gives. Other effects may follow."""

    phrasings = ("as written",)
    rule = "C-R-12"
    example = 'as written; narrate "The reeves are pelted with turnips."'
    for_referee = True


def call(step: Court, question: Ask, actor: str, options: Sequence[Order]) -> list[Order]:
    """The referee's answer, which is refused whole if any of its effects cannot be had."""
    accepts = [*(type(option) for option in options), *_EFFECTS]
    return step.instruct(question, accepts, options, partial(_vet, step, actor))


def _vet(step: Court, actor: str, answer: list[Order]) -> list[Order]:
    if any(isinstance(order, Deed) and not isinstance(order, effects.Narrate) for order in answer):
        take_effect(step.rehearsal(), actor, answer)
    return answer


def take_effect(step: Court, actor: str, answer: list[Order], told_to: Audience = None) -> None:
    """Narration is told to `told_to`. Effects on the world are there for all to see."""
    for order in answer:
        if isinstance(order, effects.Narrate):
            step.record(order.rule, effects.Narrated(order.words), to=told_to)
        elif isinstance(order, Deed):
            order.carry_out(step, actor)
