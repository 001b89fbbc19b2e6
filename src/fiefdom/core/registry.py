"""Finds the installed rule sets, through the `fiefdom.rules` entry point group."""

from __future__ import annotations

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING

from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import say
from fiefdom.core.wording import Wording

if TYPE_CHECKING:
    from fiefdom.core.reckoner import AnyReckoner
    from fiefdom.core.ruleset import AnyRules

_GROUP = "fiefdom.rules"
_RECKONERS = "fiefdom.reckoners"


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


def find_reckoner(name: str) -> AnyReckoner:
    """Without the rest of its rule set, if that offers it alone."""
    for entry in entry_points(group=_RECKONERS, name=name.lower()):
        reckoner: AnyReckoner = entry.load()
        return reckoner
    return find_rules(name)
