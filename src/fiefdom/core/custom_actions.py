"""Actions that a table adds in its house rules: a cost, a roll, and then the referee's call.

A rule set declares the order with `PHRASINGS`, pays, calls `perform`, and puts what that returns
to the referee.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from fiefdom.core.audience import EVERYONE, Audience
from fiefdom.core.calculators import Calculator, Reckoning, Request, chance_text, odds
from fiefdom.core.dice import dice
from fiefdom.core.document import Paragraph
from fiefdom.core.events import Performed
from fiefdom.core.house.shapes import spoken
from fiefdom.core.orders.fields import Name, Prose
from fiefdom.core.orders.names import Named, Register
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum, plus
from fiefdom.core.tables import Section, declared_spelling, rolls
from fiefdom.core.text import Text, Words, say

TABLE, REGISTER = "custom_actions", "custom action"
PHRASINGS = ("perform {custom_action} [{details}]",)
CustomId = Annotated[str, Name(REGISTER)]
Details = Annotated[str, Prose()]

_MOST_SIDES_IN_ALL = 2000


class CustomAction(Section, frozen=True):
    """With no `dice` nothing is rolled. With no `target` the referee reads the roll."""

    description: Annotated[str, Meta(min_length=1, max_length=1000)]
    cost: Annotated[int, Meta(ge=0)] = 0
    dice: Annotated[str, rolls(or_nothing=True)] = ""
    target: int | None = None

    def __post_init__(self) -> None:
        if self.target is not None and not self.dice:
            raise ValueError("A custom action with a target needs dice")
        if self.dice and dice(self.dice).number * dice(self.dice).sides > _MOST_SIDES_IN_ALL:
            raise ValueError(f"A custom action's dice can add up to {_MOST_SIDES_IN_ALL} at most")

    def price(self, label: Text) -> Sum:
        return Sum.of(label, plus(self.cost, say("by the house rules")))

    def terms(self) -> Text:
        """What it takes, in the rule set's own money and actions."""
        return say("{cost}", cost=self.cost)

    @property
    def chance(self) -> Fraction:
        """Of reaching the target, if there is one."""
        target = self.target
        return Fraction(1) if target is None else odds(lambda n: n >= target, self.dice)[True]

    def odds_in_words(self) -> Text:
        if self.target is None:
            return say("roll {dice}", dice=self.dice) if self.dice else say("no roll")
        return say(
            "{target} or more on {dice}, which succeeds {chance}",
            target=self.target,
            dice=self.dice,
            chance=chance_text(self.chance),
        )


C = TypeVar("C", bound=CustomAction)


def register(keys: Iterable[str]) -> Register:
    return Register(say("custom action"), lambda: (Named(key, spoken(key)) for key in keys))


def custom_action(actions: Mapping[str, C], key: str) -> C:
    """The house rules may have changed since the order was filed."""
    if key not in actions:
        raise Refusal(say("{id} is no longer in the game.", id=spoken(key)))
    return actions[key]


def perform(
    step: Step[Any, Any],
    actor: str,
    who: Words,
    key: str,
    details: str,
    *,
    rule: str,
    paid: Sequence[Sum],
    to: Audience = EVERYONE,
) -> Text:
    """Rolls and records it. Gives the facts on which the referee is to rule."""
    action: CustomAction = step.tables.custom_actions[key]
    if step.is_rehearsal:
        step.remark(action.odds_in_words())
    label = say("{who} performs {action}", who=who, action=spoken(key))
    rolled = [step.roll(action.dice, actor, f"custom/{key}", label)] if action.dice else []
    total = rolled[0].total if rolled else None
    performed = Performed(who, spoken(key), details, total, action.target)
    step.record(rule, performed, *rolled, *paid, to=to)
    return say(
        "{performed} The house rule: “{description}”",
        performed=performed.tell(),
        description=action.description,
    )


class _Odds(Request, frozen=True):
    name: str


def _reckon(request: _Odds, tables: Any) -> Reckoning:
    if not (action := tables.custom_actions.get(declared_spelling(request.name))):
        raise Refusal(unknown(say("custom action"), request.name, tables.custom_actions))
    told = say("It takes {terms}: {odds}.", terms=action.terms(), odds=action.odds_in_words())
    figures = {"cost": action.cost, "success": action.chance}
    return Reckoning(figures, [Paragraph(action.description), Paragraph(told)])


CALCULATOR: Calculator[Any] = Calculator(
    say("The cost and odds of a custom action from the house rules"), _Odds, _reckon
)
