"""A question's board in the reader's language, as `atlas/board.html` shows it."""

import json
from collections import defaultdict
from typing import NamedTuple

from fiefdom.core.board import PIECE, Board, Piece, Square
from fiefdom.core.wording import Wording


class Token(NamedTuple):
    """`short` fits a square on a phone, and `pips` has whether each of its strength is left."""

    piece: Piece
    side: str
    name: str
    short: str
    notes: str
    pips: list[bool]


class Cell(NamedTuple):
    square: Square
    name: str
    feature: str
    owner: str
    tokens: list[Token]


class Laid(NamedTuple):
    """`script` is what board.js needs, as JSON."""

    rows: list[list[Cell]]
    in_hand: list[Token]
    script: str


def lay_out(board: Board, word: Wording) -> Laid:
    sides = [word(side) for side in board.sides]
    standing: defaultdict[str | None, list[Token]] = defaultdict(list)
    for piece in board.pieces:
        name, notes = word(piece.name), ", ".join(map(word, piece.notes))
        pips = [at < piece.strength for at in range(piece.full)]
        token = Token(piece, sides[piece.side], name, _short(name), notes, pips)
        standing[piece.square].append(token)

    def cell(square: Square) -> Cell:
        owner = "" if square.side is None else sides[square.side]
        return Cell(square, word(square.name), word(square.feature), owner, standing[square.id])

    script = {
        "blank": PIECE,
        "least": board.least,
        "most": board.most,
        "choices": [
            {"text": each.text, "says": word(each.says), "at": each.square, "on": each.target}
            for each in board.choices
        ],
        "pieces": {
            piece.id: {"written": piece.written, "choices": piece.choices} for piece in board.pieces
        },
    }
    rows = [list(map(cell, row)) for row in board.rows]
    return Laid(rows, standing[None], json.dumps(script, separators=(",", ":")))


def _short(name: str) -> str:
    """The number is what tells units apart, so it stays: "Elite Infantry 3" is "EIn 3"."""
    words = name.split()
    number = words.pop() if words[1:] and words[-1].isdecimal() else ""
    *first, last = words[-2:] or [""]
    letters = "".join(word[0] for word in first) + last
    return f"{letters[:3]} {number}" if number else letters[:5]
