"""All that the author of a rule set imports. docs/rule-sets.md is the guide.

These names are a promise. The modules that they come from are not.
"""

from typing import TYPE_CHECKING

from msgspec import Meta, Struct

from fiefdom.core.audience import REFEREE
from fiefdom.core.calculators import Calculator, Reckoning, Request, chance_text, odds
from fiefdom.core.chart import Area, Chart, Faction, Ground
from fiefdom.core.codec import copy
from fiefdom.core.document import Block, Heading, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.fields import Name, Number, Prose
from fiefdom.core.orders.names import Named, Names, Register, slug
from fiefdom.core.questions import Ask, Question
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import Demo, Opening, RuleSet, Steward, View
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum, minus, plus, rolled, times
from fiefdom.core.tables import Section
from fiefdom.core.text import Text, plural, say

if TYPE_CHECKING:
    from fiefdom.lab.suite import RuleSetSuite
else:

    def __getattr__(name):
        # The suite brings in every report and map, which loading a rule set should not wait for.
        if name != "RuleSetSuite":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from fiefdom.lab.suite import RuleSetSuite

        return RuleSetSuite


__all__ = [
    "REFEREE",
    "Area",
    "Ask",
    "Block",
    "Calculator",
    "Chart",
    "Demo",
    "Event",
    "Faction",
    "Ground",
    "Heading",
    "Meta",
    "Name",
    "Named",
    "Names",
    "Number",
    "Opening",
    "Order",
    "Paragraph",
    "Prose",
    "Question",
    "Reckoning",
    "Refusal",
    "Register",
    "Request",
    "RuleSet",
    "RuleSetSuite",
    "Section",
    "Step",
    "Steward",
    "Struct",
    "Sum",
    "Table",
    "Text",
    "View",
    "chance_text",
    "copy",
    "minus",
    "odds",
    "plural",
    "plus",
    "rolled",
    "say",
    "slug",
    "times",
]
