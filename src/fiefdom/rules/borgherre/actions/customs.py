"""The custom actions of the house rules: a month, GB and RP, and the referee's call (B-R-111)."""

from fiefdom.core import custom_actions
from fiefdom.core.custom_actions import CustomId, Details, custom_action, perform
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import say
from fiefdom.rules.borgherre.calls import call
from fiefdom.rules.borgherre.council import Action, Council, name, only, pay


class Perform(Action, frozen=True):
    """Do something that this table's house rules add. The referee says what comes of it."""

    phrasings = custom_actions.PHRASINGS
    rule = "B-R-111"
    example = 'perform tourney "In honour of the queen"'
    custom_action: CustomId
    details: Details = ""

    def carry_out(self, step: Council, actor: str) -> None:
        key, regent, told_to = self.custom_action, name(step, actor), only(step, actor)
        action = custom_action(step.tables.custom_actions, key)
        rp = Sum.of(say("RP"), plus(action.rp, say("by the house rules")))
        paid = pay(step, actor, action.price(say("GB")), rp)
        facts = perform(
            step, actor, regent, key, self.details, rule=self.rule, paid=paid, to=told_to
        )
        call(step, self.rule, facts, told_to)
