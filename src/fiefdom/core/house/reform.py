"""A change of house rules in a game that is under way."""

from typing import Any

from fiefdom.core import codec
from fiefdom.core.events import RuleChanged, RulesChanged
from fiefdom.core.house.changes import changes
from fiefdom.core.refusal import Refusal
from fiefdom.core.rulebook import rules_in_force
from fiefdom.core.step import Step
from fiefdom.core.text import say


def announce(step: Step[Any, Any], earlier: Any, reason: str) -> None:
    """Tells everybody how the step's tables differ from the `earlier` ones, if they can be had."""
    rules = step.rules
    if not (made := changes(rules, earlier, step.tables)):
        raise Refusal(say("Those are the rules in force already."))
    if faults := rules.faults(step.state, step.tables):
        unsound = say("The position would not hold under those rules. {fault}", fault=faults[0])
        raise Refusal(unsound)
    book = rules_in_force(rules, codec.plain(step.tables))
    with step.scene(say("New house rules")):
        step.record("", RulesChanged(reason))
        for change in made:
            citing = [rule for rule in book if any(map(change.touches, rule.cites))]
            option = next((rule for rule in citing if any(map(change.touches, rule.options))), None)
            told = RuleChanged(change.name, change.was, change.now, option and option.text)
            step.record((option or citing[0]).id if citing else "", told)
