"""The referee's call on what the rules leave to the story."""

from collections.abc import Iterator

from fiefdom.core.audience import REFEREE, Audience
from fiefdom.core.document import Block, Quotation
from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre.council import Council, Deed, ask
from fiefdom.rules.borgherre.phrases import Speech


class Narrated(Event):
    words: str
    says = say("{words}")

    def blocks(self) -> Iterator[Block]:
        yield Quotation(self.words)


class Narrate(Deed, frozen=True):
    """Put your own words in the chronicle. As an answer, they go to those in the know."""

    phrasings = ("narrate {words}",)
    rule = "B-R-06"
    example = 'narrate "The winter is the hardest in living memory."'
    for_referee = True
    words: Speech

    def carry_out(self, step: Council, actor: str) -> None:
        step.record(self.rule, Narrated(self.words))


class LogOnly(Order, frozen=True):
    """The matter is recorded, and nothing more comes of it."""

    phrasings = ("log only",)
    rule = "B-R-31"
    example = "log only"
    for_referee = True


def call(step: Council, rule: str, facts: Text, told_to: Audience) -> None:
    """The referee narrates. For effects, he edits the position while the question waits."""
    prompt = say("{facts} What comes of it?", facts=facts)
    question = ask(step, REFEREE, "outcomes", rule, prompt)
    for order in step.instruct(question, [LogOnly, Narrate], [LogOnly()], list):
        if isinstance(order, Narrate):
            step.record(rule, Narrated(order.words), to=told_to)
