"""A province's shape, written "x,y x,y ..." with y growing southward."""

import re
from collections.abc import Iterable

from fiefdom.core.chart import Point

_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,17})?"
_POINT = f"{_NUMBER},{_NUMBER}"
_OUTLINE = re.compile(rf"\s*{_POINT}(?:\s+{_POINT}){{2,}}\s*")


def is_outline(text: str) -> bool:
    return bool(_OUTLINE.fullmatch(text))


def corners(outline: str) -> list[Point]:
    pairs = (corner.split(",") for corner in outline.split())
    return [(float(x), float(y)) for x, y in pairs]


def written(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x)},{round(y)}" for x, y in points)
