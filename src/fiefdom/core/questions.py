"""Choices that a rule leaves to a player or the referee."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from fiefdom.core.board import Board
from fiefdom.core.text import Text

Form = Literal["choice", "number", "orders", "dice"]
Facts = dict[str, str | int]


class Ask(NamedTuple):
    """Who is asked what. `facts` are for programs, and hold only what the seat may know.

    With `standing`, the default is the seat's own standing order, and answers at once.
    `board` is called only if the step stops at the question.
    """

    seat: str
    topic: str
    rule: str
    prompt: Text
    facts: Facts | None = None
    standing: bool = False
    board: Callable[[], Board] | None = None


class Question(Struct, frozen=True):
    """Any of `options` is an answer. Unless `form` is "choice", other answers are possible too:

    a number in the prompt's range, orders of the kinds in `accepts`, or the faces of dice.
    """

    id: str
    seat: str
    topic: str
    rule: str
    prompt: Text
    form: Form
    options: tuple[str, ...]
    default: str
    accepts: tuple[str, ...] = ()
    facts: Facts = {}
    board: Board | None = None
