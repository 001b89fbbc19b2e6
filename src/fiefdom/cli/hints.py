"""The last lines of a command's output: what the referee types next."""

from shlex import quote
from typing import TYPE_CHECKING

from fiefdom.core.text import Text, say
from fiefdom.core.wording import ENGLISH, Wording

if TYPE_CHECKING:
    from fiefdom.core.game import Game


def how_to_begin(name: str) -> None:
    _hint(
        ENGLISH,
        (say("A player's report:"), f"report {quote(name)} SEAT"),
        (say("To file a post:"), f"orders {quote(name)} SEAT FILE"),
        (say("To run the step:"), f"resolve {quote(name)}"),
    )


def how_to_answer(game: "Game", name: str, word: Wording) -> None:
    if game.waiting:
        question = game.questions[0].id if len(game.questions) == 1 else "QUESTION"
        _hint(
            word,
            (say("To answer:"), f'answer {quote(name)} {question} "ANSWER"'),
            (say("To take every default:"), f"resolve {quote(name)} --defaults"),
        )


def how_to_take_back(name: str, word: Wording) -> None:
    _hint(word, (say("Nobody had filed orders. To take the step back:"), f"undo {quote(name)}"))


def _hint(word: Wording, *lines: tuple[Text, str]) -> None:
    widest = max(len(word(purpose)) for purpose, _ in lines)
    print()
    for purpose, command in lines:
        print(f"{word(purpose):{widest}}  fiefdom {command}")
