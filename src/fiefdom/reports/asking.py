"""Questions and answers as a reader of any language sees them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec import structs

from fiefdom.core.audience import Viewer, admits
from fiefdom.core.document import Block, Listing, Paragraph
from fiefdom.core.events import OrderFailed
from fiefdom.core.game import Game
from fiefdom.core.orders.declaration import tag_of
from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.orders.phrasing import phrasings_of
from fiefdom.core.questions import Question
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.core.wording import ENGLISH, Wording

T = TypeVar("T")


def answer_in(game: Game, seat: str, answer: str, word: Wording) -> str:
    """Options and defaults are stored in English, and accepted in any language."""
    if word is ENGLISH:
        return answer
    rules = game.rules
    grammar = rules.grammar.of(*rules.answers, *rules.orders)
    scribe = Scribe(grammar, rules.names(rules.view(game.state, game.tables, seat)), word)
    with suppress(Refusal):
        return "; ".join(scribe.write(scribe.read(line)) for line in grammar.split(answer))
    return word.variants(answer)[0]


def quoting_in(game: Game, events: Iterable[T], viewer: Viewer, word: Wording) -> Iterable[T]:
    """The events, with each failed order quoted in the reader's language."""

    def quoting(event: T) -> T:
        if isinstance(event, OrderFailed) and viewer and admits(event.audience, viewer):
            return structs.replace(event, order=answer_in(game, viewer, event.order, word))
        return event

    return events if word is ENGLISH else map(quoting, events)


def asked(game: Game, question: Question, word: Wording) -> Iterator[Block]:
    yield Paragraph(say("{id}: {prompt}", id=question.id, prompt=question.prompt), question.rule)
    options: list[Words] = [
        say("{option}  (default)", option=shown) if option == question.default else shown
        for option in question.options
        for shown in [answer_in(game, question.seat, option, word)]
    ]
    is_short = question.form in ("number", "dice")
    yield Listing([" | ".join(map(word, options))] if is_short else options)
    if verbs := _other_verbs(game, question, word):
        yield Paragraph(say("Or write orders that begin with: {verbs}.", verbs=", ".join(verbs)))


def _other_verbs(game: Game, question: Question, word: Wording) -> list[str]:
    """Of the orders that are an answer, although no option shows them."""
    rules, shown = game.rules, {option.partition(" ")[0] for option in question.options}
    accepted = (
        each for each in (*rules.answers, *rules.orders) if tag_of(each) in question.accepts
    )
    others = (each for each in accepted if shown.isdisjoint(phrasings_of(each)[0].verbs))
    return sorted({phrasings_of(each, word)[0].form.partition(" ")[0] for each in others})
