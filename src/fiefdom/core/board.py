"""A question as a board to play on. Rule sets fill it with what the seat that is asked may know."""

from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct

from fiefdom.core.text import Words

PIECE: Final = "{piece}"
"""Stands in a choice for the piece that makes it, so that many pieces can share one choice."""

Edge = Literal["north", "south", "east", "west"]
Look = Literal["plain", "camp", "walls", "water", "crags", "marsh", "trees", "hills"]


class Square(Struct, frozen=True, omit_defaults=True):
    """Nothing can cross its `closed` edge. A camp has the `side` that it belongs to."""

    id: str
    name: Words
    look: Look = "plain"
    feature: Words = ""
    closed: Edge | None = None
    side: int | None = None


class Choice(Struct, frozen=True, omit_defaults=True):
    """`text` is a line of the answer, and `says` the same for a reader.

    It is made by pointing at a `square` or a `target` piece or, with neither, by its words alone.
    """

    text: str
    says: Words
    square: str | None = None
    target: str | None = None


class Piece(Struct, frozen=True, omit_defaults=True):
    """`choices` are places in the board's list, and `written` is its name in order text.

    With no `square`, it is still to be put on the board. `strength` is what is left of `full`.
    """

    id: str
    side: int
    name: Words
    square: str | None = None
    strength: int = 0
    full: int = 0
    state: Literal["", "engaged", "fleeing"] = ""
    notes: Sequence[Words] = ()
    written: str = ""
    choices: Sequence[int] = ()


class Board(Struct, frozen=True, omit_defaults=True):
    """The answer is one choice each for some pieces: `least` of them, and at `most`.

    `rows` run from the north, and a row of one square is as wide as the board. `sides` are the
    names of the two that play. With no `choices`, the board only shows the position.
    """

    sides: Sequence[Words]
    rows: Sequence[Sequence[Square]]
    pieces: Sequence[Piece]
    choices: Sequence[Choice] = ()
    least: int = 1
    most: int | None = None
