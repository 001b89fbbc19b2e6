"""Open questions, as `table/question.html` shows them."""

from typing import NamedTuple

from fiefdom.core.audience import REFEREE, admits
from fiefdom.core.game import Game
from fiefdom.core.questions import Question
from fiefdom.core.text import Words, say
from fiefdom.reports.asking import answer_in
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


def cards(visit: Visit, game: Game | None = None) -> list[Card]:
    """The seat's own or, for the referee, everybody's. `game` may be a preview."""
    game, word = game or visit.game, visit.word
    return [
        Card(
            question,
            say("The referee") if question.seat == REFEREE else game.seats[question.seat],
            word(question.prompt),
            [
                Option(each, answer_in(game, question.seat, each, word), each == question.default)
                for each in question.options
            ],
            occasion(game),
        )
        for question in game.questions
        if admits((question.seat,), visit.seat)
    ]
