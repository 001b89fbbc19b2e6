"""Writes SVG elements. All text and every attribute is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal

from fiefdom.core.chart import Point

INK, PAPER = "#2f2a24", "#f7f0dd"
_LETTER_WIDTH = 0.53

Strewing = Literal["detail", "substance"]


def tag(element: str, /, *content: str, **attributes: str | float) -> str:
    """`content` is markup. Underscores in attribute names become hyphens."""
    written = "".join(
        f' {key.replace("_", "-")}="{_plain(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return (
        f"<{element}{written}>{''.join(content)}</{element}>"
        if content
        else f"<{element}{written}/>"
    )


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _plain(words: str) -> str:
    if not words.isprintable():
        words = "".join(c if c.isprintable() else " " for c in words)
    return escape(words)


def text(words: str, x: float, y: float, size: float, **style: str | float) -> str:
    return tag("text", _plain(words), x=x, y=y, font_size=size, **style)


def tooltip(words: str) -> str:
    return tag("title", _plain(words))


def strewn(marks: Iterable[str], kind: Strewing = "detail", /, **style: str | float) -> str:
    """Small marks that each have a place. A viewer can leave out those that are out of sight and,
    from afar, the detail."""
    return tag("g", *marks, data_strewn=kind, **style)


def targets(shapes: Iterable[str]) -> str:
    """Unseen shapes above all else, one to an area, for a pointer to rest on or click."""
    return strewn(shapes, fill="#fff", fill_opacity=0)


def fitted(words: str, size: float, room: float) -> float:
    """The size at which the words take about that much room, or less."""
    return min(size, room / (_LETTER_WIDTH * max(1, len(words))))


def width_of(words: str, size: float) -> float:
    return _LETTER_WIDTH * size * len(words)


def at(x: float, y: float, *content: str, scale: float = 1) -> str:
    sized = "" if scale == 1 else f" scale({scale:.4f})"
    return tag("g", *content, transform=f"translate({number(x)} {number(y)}){sized}")


def trace(lines: Iterable[Sequence[Point]], end: str = "") -> str:
    """Path data. An `end` of "Z" closes each line."""
    return "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in line) + end for line in lines)


def arc(a: Point, through: Point, b: Point) -> str:
    x, y = 2 * through[0] - (a[0] + b[0]) / 2, 2 * through[1] - (a[1] + b[1]) / 2
    return f"M{a[0]:.1f},{a[1]:.1f}Q{x:.1f},{y:.1f} {b[0]:.1f},{b[1]:.1f}"


def stroke(path: str, colour: str, width: float, **style: str | float) -> str:
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **style)


def solid(path: str, colour: str, edge: str = INK, width: float = 1) -> str:
    return tag("path", d=path, fill=colour, stroke=edge, stroke_width=width)
