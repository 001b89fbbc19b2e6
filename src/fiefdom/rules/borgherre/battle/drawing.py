"""The field as fixed-width text and as SVG. The defender is at the top."""

from collections import Counter
from html import escape
from itertools import zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from fiefdom.core.text import Text, Words, say
from fiefdom.core.wording import Wording
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.battle import terms
from fiefdom.rules.borgherre.battle.ground import (
    AREA_NAMES,
    ATTACKER,
    CAMP,
    COLUMNS,
    DEFENDER,
    ROWS,
    Edge,
    Landmark,
    Placed,
)

Plight = Literal["", "locked", "routed"]

MARKS = "▲", "▼"
KEY = say("In the pictures ▲ attacks and ▼ defends; * is a hit, x is locked and ! is routed.")
_SIGNS: dict[Plight, str] = {"": "", "locked": "x", "routed": "!"}
_MOST_LISTED = 12


class Piece(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A unit in a picture. It has an `ally` if its owner is not the leader of its side."""

    side: int
    kind: str
    number: int
    area: int
    hits: int = 0
    plight: Plight = ""
    name: str = ""
    ally: Words = ""

    @property
    def called(self) -> Words:
        kind = words.kind_name(self.kind)
        name = self.name or say("{kind} {n}", kind=kind, n=str(self.number))
        return say("{owner}'s {unit}", owner=self.ally, unit=name) if self.ally else name

    @property
    def marked(self) -> Text:
        return say("{mark}{unit}", mark=MARKS[self.side], unit=self.called)


class _Chip(NamedTuple):
    side: int
    name: str
    signs: str
    routed: bool = False

    def label(self, width: int) -> str:
        signs = f" {self.signs}" if self.signs else ""
        return MARKS[self.side] + _shortened(self.name, width - 1 - len(signs)) + signs


def _shortened(name: str, width: int) -> str:
    """Takes letters from the longest words, since the number is what tells units apart."""
    parts = name.split()
    while len(" ".join(parts)) > width:
        longest = max(parts, key=lambda part: 0 if part.isdigit() else len(part))
        if len(longest) <= 2 or longest.isdigit():
            return " ".join(parts)[: max(1, width)]
        parts[parts.index(longest)] = longest[:-1]
    return " ".join(parts)


def _chips(pieces: list[Piece], area: int, sides: tuple[int, ...], word: Wording) -> list[_Chip]:
    """A great crowd is counted by kind."""
    chips = []
    for side in sides:
        here = [piece for piece in pieces if (piece.area, piece.side) == (area, side)]
        if len(here) <= _MOST_LISTED:
            chips += [
                _Chip(side, word(p.called), "*" * p.hits + _SIGNS[p.plight], p.plight == "routed")
                for p in here
            ]
            continue
        for (kind, plight), n in Counter((piece.kind, piece.plight) for piece in here).items():
            name = f"{n} {word(words.kind_name(kind))}"
            chips.append(_Chip(side, name, _SIGNS[plight], plight == "routed"))
    return chips


def _rows(pieces: list[Piece], word: Wording) -> list[dict[int, list[_Chip]]]:
    return [
        {
            area: _chips(pieces, area, (DEFENDER, ATTACKER), word)
            for area in range(row * COLUMNS, (row + 1) * COLUMNS)
        }
        for row in reversed(range(ROWS))
    ]


def _caption(area: int, features: list[Placed], word: Wording) -> str:
    named = [word(terms.FEATURES[placed.feature]) for placed in features if placed.area == area]
    return " ".join([AREA_NAMES[area], *named])


# Text

_CELL = 15


def lines(pieces: list[Piece], features: list[Placed], word: Wording) -> list[str]:
    """A closed side is drawn with #."""
    closed = {(placed.area, placed.closed) for placed in features}

    def border(below: int) -> str:
        """The line above the row that starts with the area `below`."""
        walls = (
            (area, "north") in closed or (area + COLUMNS, "south") in closed
            for area in range(below, below + COLUMNS)
        )
        return "+" + "+".join(("#" if wall else "-") * _CELL for wall in walls) + "+"

    drawn = _camp_lines(pieces, DEFENDER, word)
    for row in _rows(pieces, word):
        areas = list(row)
        posts = ["#" if (areas[0], "west") in closed else "|"]
        posts += [
            "#"
            if (area, "east") in closed or (area + 1 in row and (area + 1, "west") in closed)
            else "|"
            for area in areas
        ]
        cells = [
            [_caption(area, features, word)[:_CELL], *(chip.label(_CELL) for chip in chips)]
            for area, chips in row.items()
        ]
        drawn.append(border(areas[0]))
        for texts in zip_longest(*cells, fillvalue=""):
            padded = (text.ljust(_CELL) + post for text, post in zip(texts, posts[1:], strict=True))
            drawn.append(posts[0] + "".join(padded))
    return [*drawn, border(-COLUMNS), *_camp_lines(pieces, ATTACKER, word)]


def _camp_lines(pieces: list[Piece], side: int, word: Wording) -> list[str]:
    width = (_CELL + 1) * COLUMNS
    drawn = [f" {word(terms.CAMPS[side])}"]
    for chip in _chips(pieces, CAMP, (side,), word):
        label = chip.label(width // 2)
        if len(drawn[-1]) + 2 + len(label) > width:
            drawn.append("")
        drawn[-1] += f"  {label}"
    return drawn


# SVG. It brings its own paper, so that it reads the same on a light page and a dark one.

_WIDE, _LINE, _MARGIN, _LETTERS = 112, 19, 6, 17
_INK, _PAPER, _GRASS, _RULED = "#2b2118", "#f1e9d6", "#e4e6c3", "#9a9474"
_COLOURS = "#9c2f24", "#24508c"
_TINTS: dict[Landmark, str] = {
    "fort": "#c9c5bd",
    "river": "#c5dfeb",
    "cliff": "#d3bfa6",
    "bog": "#b9c4ad",
    "woods": "#a9cc98",
    "hill": "#e6cf94",
}


def svg(pieces: list[Piece], features: list[Placed], word: Wording) -> str:
    placed_in = {placed.area: placed for placed in features}
    shapes, walls = list[str](), list[str]()
    top = _camp_shapes(shapes, pieces, DEFENDER, _MARGIN, word)
    for row in _rows(pieces, word):
        height = _LINE * (1 + max(2, *map(len, row.values()))) + 4
        for column, (area, chips) in enumerate(row.items()):
            left, placed = _MARGIN + column * _WIDE, placed_in.get(area)
            fill = _TINTS[placed.feature] if placed else _GRASS
            shapes.append(_box(left, top, _WIDE, height, fill, _RULED))
            shapes.append(_text(left + 5, top + 14, _caption(area, features, word), _INK))
            shapes += [_chip(chip, left, top + _LINE * n) for n, chip in enumerate(chips, 1)]
            if placed and placed.closed:
                walls.append(_wall(placed.feature, placed.closed, left, top, height))
        top += height
    width = COLUMNS * _WIDE + 2 * _MARGIN
    height = _camp_shapes(shapes, pieces, ATTACKER, top, word) + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="sans-serif" font-size="11"><title>{escape(word(say("The battlefield")))}'
        f"</title>{_box(0, 0, width, height, _PAPER, _RULED)}{''.join(shapes + walls)}</svg>"
    )


def _camp_shapes(shapes: list[str], pieces: list[Piece], side: int, top: int, word: Wording) -> int:
    """Gives the camp's lower edge."""
    shapes.append(_text(_MARGIN + 5, top + 14, word(terms.CAMPS[side]), _COLOURS[side]))
    chips = _chips(pieces, CAMP, (side,), word)
    for place, chip in enumerate(chips, 1):
        line, column = divmod(place, COLUMNS)
        shapes.append(_chip(chip, _MARGIN + column * _WIDE, top + 3 + line * _LINE))
    return top + (len(chips) // COLUMNS + 1) * _LINE + 4


def _chip(chip: _Chip, left: int, top: int) -> str:
    colour = _COLOURS[chip.side]
    fill, ink = ("#fff", colour) if chip.routed else (colour, "#fff")
    box = _box(left + 3, top, _WIDE - 6, _LINE - 2, fill, colour)
    label = _text(left + 6, top + 13, chip.label(_LETTERS), ink)
    return f"<g><title>{escape(chip.name)}</title>{box}{label}</g>"


def _wall(feature: Landmark, edge: Edge, left: int, top: int, height: int) -> str:
    x = left + (_WIDE if edge == "east" else 0)
    y = top + (height if edge == "south" else 0)
    run = f"h{_WIDE}" if edge in ("north", "south") else f"v{height}"
    colour = "#2f86b8" if feature == "river" else "#4a3826"
    return f'<path d="M{x} {y}{run}" stroke="{colour}" stroke-width="5" stroke-linecap="round"/>'


def _box(x: int, y: int, width: int, height: int, fill: str, stroke: str) -> str:
    size = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<rect {size} fill="{fill}" stroke="{stroke}"/>'


def _text(x: int, y: int, text: str, ink: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}">{escape(text)}</text>'
