"""How each kind of ground is drawn in a hex."""

from collections.abc import Mapping
from random import Random

from fiefdom.core.chart import Look, Point
from fiefdom.reports.maps.pen import at, solid, stroke, tag
from fiefdom.reports.maps.signs import GROUNDS, mountain

DEEP, BEACH = "#9dbfcb", "#f3e7c2"
SHALLOWS = (("#a6c6d0", 74), ("#b1ced6", 46), ("#bfd8dc", 24), ("#d3e5e4", 9))
VARIANTS = 4

_OAK = stroke("M0,3V9", "#5b4a32", 1.5) + solid(
    "M-4,5C-10,4 -9,-3 -5,-4C-5,-11 5,-11 5,-4C9,-3 10,4 4,5Z", "#8fae6c", "#4d6b42", 0.8
)
_POOL = tag("ellipse", rx=13, ry=6, fill="#a9cfdb", stroke="#6f9fb2", stroke_width=0.8) + stroke(
    "M-6,0q1.5,-2 3,0t3,0t3,0t3,0", "#fff", 0.8
)
_TUFT = stroke("M-3,2L-4.5,-1.5M0,2V-3.5M3,2L4.5,-1.5", "#a9ad68", 1)
_WOOD: list[Point] = [(-21, -12), (-6, -11), (10, -11), (24, -9), (-29, 1), (-14, 2), (1, 0)]
_WOOD += [(15, 4), (30, 5), (-20, 17), (-5, 16), (9, 22), (21, 19)]
_FEW: list[Point] = [(-15, -9), (17, -3), (-18, 14), (8, 21)]

_STYLES: Mapping[Look, tuple[str, list[str], list[Point], float]] = {
    "plain": ("#e3e5b0", [_TUFT], _FEW, 1),
    "trees": ("#b2cb93", [GROUNDS["trees"][1], GROUNDS["trees"][1], _OAK], _WOOD, 0.95),
    "hills": ("#dfcd98", [GROUNDS["hills"][1]], [(-10, -10), (18, -2), (-17, 10), (7, 21)], 1.15),
    "peaks": (
        "#c6bdae",
        [mountain(height, "#d9d2c5", "#8f8678", snow=True) for height in (21, 24, 26)],
        [(8, -1), (-18, 5), (21, 16), (-4, 23)],
        1.2,
    ),
    "marsh": ("#b7cbb2", [GROUNDS["marsh"][1]], [*_FEW, (0, 6)], 1),
    "sand": ("#f4dfa6", [GROUNDS["sand"][1]], _FEW, 1.1),
    "water": ("#cfe0c2", [_POOL], [(-11, -8), (17, 5), (-9, 19)], 1.1),
}
"""The colour, the glyphs, where they stand and their size."""


def colour(look: Look) -> str:
    return _STYLES[look][0] if look in _STYLES else GROUNDS[look][0]


def tile(look: Look, variant: int) -> str:
    """The glyphs of one hex, the furthest first."""
    _, glyphs, spots, size = _STYLES.get(look, ("", [GROUNDS[look][1]], _FEW, 1))
    chance, mirror = Random(variant), -1 if variant % 2 else 1
    placed = [(y + chance.uniform(-2, 2), mirror * x + chance.uniform(-3, 3)) for x, y in spots]
    return "".join(
        at(x, y, chance.choice(glyphs), scale=size * chance.uniform(0.88, 1.08))
        for y, x in sorted(placed)
    )


def waves() -> str:
    return at(0, 6, stroke("M-12,0q3,-4 6,0t6,0t6,0M-4,6q3,-4 6,0t6,0t6,0", "#d3e5e9", 1.1))
