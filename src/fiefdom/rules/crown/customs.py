"""The custom actions of the house rules: paid in ducats, and settled like a venture (C-R-41)."""

from fiefdom.core import custom_actions
from fiefdom.core.audience import REFEREE
from fiefdom.core.custom_actions import CustomId, Details, custom_action, perform
from fiefdom.core.text import say
from fiefdom.rules.crown.calls import NoEffects, call, take_effect
from fiefdom.rules.crown.court import Court, Deed, ask, name, spend


class Perform(Deed, frozen=True):
    """Do something that this table's house rules add. The referee says what comes of it."""

    phrasings = custom_actions.PHRASINGS
    rule = "C-R-41"
    example = 'perform tourney "In honour of the queen"'
    custom_action: CustomId
    details: Details = ""

    def carry_out(self, step: Court, actor: str) -> None:
        key, player = self.custom_action, name(step, actor)
        price = custom_action(step.tables.custom_actions, key).price(say("Cost"))
        paid = [spend(step, actor, price, self.rule)]
        facts = perform(step, actor, player, key, self.details, rule=self.rule, paid=paid)
        prompt = say("{facts} What comes of it?", facts=facts)
        question = ask(step, REFEREE, "outcomes", self.rule, prompt)
        take_effect(step, actor, call(step, question, actor, [NoEffects()]))
