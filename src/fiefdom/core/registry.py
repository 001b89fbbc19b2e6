"""Finds the installed rule sets, through the `fiefdom.rules` entry point group."""

from importlib.metadata import entry_points

from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say

_GROUP = "fiefdom.rules"


def rule_sets() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def find_rules(name: str) -> AnyRules:
    for entry in entry_points(group=_GROUP, name=name.lower()):
        rules: AnyRules = entry.load()
        return rules
    raise Refusal(unknown(say("rule set"), name, rule_sets()))
