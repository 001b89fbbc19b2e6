"""Finds the installed rule sets, through the `fiefdom.rules` entry point group."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say
from fiefdom.core.wording import Wording

_GROUP = "fiefdom.rules"


def rule_sets() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def catalogues_in(lang: str) -> list[Path]:
    installed = (find_rules(name) for name in rule_sets() if lang != "en")
    return list(dict.fromkeys(path for rules in installed for path in rules.catalogues(lang)))


def any_wording(lang: str) -> Wording:
    """For a message that may have come from any rule set."""
    return Wording(lang, catalogues_in(lang))


@cache
def find_rules(name: str) -> AnyRules:
    for entry in entry_points(group=_GROUP, name=name.lower()):
        rules: AnyRules = entry.load()
        return rules
    raise Refusal(unknown(say("rule set"), name, rule_sets()))
