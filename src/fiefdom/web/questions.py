"""Open questions, as `table/question.html` shows them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from fiefdom.core.audience import REFEREE, admits
from fiefdom.core.game import Game
from fiefdom.core.orders.names import Names
from fiefdom.core.questions import Question
from fiefdom.core.text import Words, say
from fiefdom.core.wording import ENGLISH
from fiefdom.reports.asking import answer_in
from fiefdom.web.ordering.answering import AnswerForm
from fiefdom.web.ordering.controls import Sent
from fiefdom.web.readiness import occasion
from fiefdom.web.visit import Visit


class Option(NamedTuple):
    value: str
    label: str
    is_default: bool


class Card(NamedTuple):
    question: Question
    asked_of: Words
    prompt: str
    options: list[Option]
    occasion: str
    facts: list[tuple[str, str]]
    form: AnswerForm | None
    is_begun: bool
    """Its form was sent, and is shown again."""


def cards(visit: Visit, game: Game | None = None) -> list[Card]:
    """The seat's own or, for the referee, everybody's. `game` may be a preview."""
    shown = game or visit.game
    names = cache(lambda: shown.rules.names(shown.view(visit.seat)))
    asked = (each for each in shown.questions if admits((each.seat,), visit.seat))
    return [_card(visit, shown, question, names) for question in asked]


def answer_given(visit: Visit, game: Game | None = None) -> str:
    """What a card sent: an option, what its form built, or typed text."""
    sent = visit.request.POST
    if "form" in sent:
        return AnswerForm.sent(visit, game or visit.game).text
    return sent.get("option") or sent.get("text", "")


def _card(visit: Visit, game: Game, question: Question, names: Callable[[], Names]) -> Card:
    word, seat, name = visit.word, question.seat, "a-" + question.id.replace(".", "-")
    is_begun = visit.request.POST.get("form") == name
    sent = visit.request.POST if is_begun else Sent()
    return Card(
        question,
        say("The referee") if seat == REFEREE else game.seats[seat],
        word(question.prompt),
        [
            Option(each, answer_in(game, seat, each, word), each == question.default)
            for each in question.options
        ],
        occasion(game),
        list(_facts(question, names)) if word is ENGLISH else [],
        AnswerForm(visit, game, name, seat, question.accepts, sent) if question.accepts else None,
        is_begun,
    )


def _facts(question: Question, names: Callable[[], Names]) -> Iterator[tuple[str, str]]:
    """Those that the prompt leaves out and a person can read. Their keys are only in English."""
    prompt = ENGLISH(question.prompt).casefold()
    for key, value in question.facts.items():
        if value == question.seat:
            continue
        shown = ENGLISH(value) if isinstance(value, int) else _in_words(value, names())
        if shown and shown.casefold() not in prompt:
            yield key.replace("_", " ").capitalize(), shown


def _in_words(value: str, names: Names) -> str:
    for kind in names.kinds:
        if entry := names.entries(kind).get(value):
            return ENGLISH(entry.name)
    return value.replace("_", " ") if re.fullmatch(r"[a-z_]+", value) else ""
