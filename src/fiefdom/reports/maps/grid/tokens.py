"""The signs of a hex map, which its legend shares. Each is drawn round the origin."""

from math import atan2, degrees

from fiefdom.core.chart import Force, LinkKind, Point, Settlement
from fiefdom.reports.maps.grid.geometry import winding
from fiefdom.reports.maps.pen import INK, PAPER, at, solid, stroke, tag, width_of
from fiefdom.reports.maps.signs import ALARM, Arms, figure

COLOURS = ("#c2410c", "#3f2381", "#f5e030", "#44b9ff", "#10705b", "#ffb0c4", "#560d14")
"""They stay apart under each kind of colour-blindness. Further factions add a dashed border."""
_DASHES = ("", "7 7", "0.1 6", "14 5 0.1 5", "0.1 5 0.1 14")
_WALL, _STONE, _WATER = "#fffaf0", "#ddd5c6", "#4f93b8"


def border(path: str, arms: Arms) -> str:
    dashes = _DASHES[arms.number // len(COLOURS) % len(_DASHES)]
    band = stroke(path, INK, 5.6, stroke_opacity=0.75) + stroke(path, arms.colour, 4)
    return band + (stroke(path, arms.ink, 1.8, stroke_dasharray=dashes) if dashes else "")


def explored(path: str, arms: Arms) -> str:
    dashes = {"stroke_dasharray": "6 5", "stroke_linecap": "butt"}
    wash = tag("path", d=path, fill="#fff", fill_opacity=0.2)
    return wash + stroke(path, INK, 3.2, **dashes) + stroke(path, arms.colour, 2, **dashes)


def river(paths: dict[float, str]) -> str:
    """`paths` are by width."""
    banks = (stroke(path, "#dcecee", width + 2.4, opacity=0.8) for width, path in paths.items())
    return "".join([*banks, *(stroke(path, _WATER, width) for width, path in paths.items())])


def road(kind: LinkKind, path: str) -> str:
    if kind == "highway":
        return stroke(path, "#5a3d22", 6.4) + stroke(path, "#f7e3b0", 3.4)
    return stroke(path, "#f7ecd0", 5, opacity=0.8) + stroke(path, "#7a5230", 2.4)


def journey(points: list[Point], arms: Arms, *, by_sea: bool) -> str:
    (ax, ay), (bx, by), path = points[-2], points[-1], winding(points)
    dashes = {"stroke_dasharray": "0.1 8"} if by_sea else {}
    head = solid("M7,0L-7,-7L-4,0L-7,7Z", arms.colour)
    turned = tag("g", head, transform=f"rotate({degrees(atan2(by - ay, bx - ax)):.0f})")
    shaft = stroke(path, INK, 5.4, **dashes) + stroke(path, arms.colour, 3.4, **dashes)
    return shaft + at(bx, by, turned)


# Roofs take `currentColor`, so that one drawing of each size serves every owner.


def _house(x: float, y: float) -> str:
    walls = solid("M-4.5,0V-6H4.5V0Z", _WALL, width=0.8) + stroke("M0,-0.5V-2.5", INK, 1.4)
    return at(x, y, walls, solid("M-6,-5.5L0,-11.5L6,-5.5Z", "currentColor", width=0.8))


def _tower(x: float, y: float, height: float) -> str:
    shaft = solid(f"M-3.5,0V{-height}H3.5V0Z", _WALL, width=0.8)
    spire = solid(f"M-5,{-height}l5,-9l5,9Z", "currentColor", width=0.8)
    return at(x, y, shaft, spire, stroke(f"M0,{3 - height}v2", INK, 1.3))


def _dome(x: float, y: float) -> str:
    cupola = solid("M-7,-13C-7,-24 7,-24 7,-13Z", "currentColor", width=0.8)
    return at(x, y, solid("M-6,0V-13H6V0Z", _WALL, width=0.8), stroke("M0,-21v-4", INK, 1), cupola)


def _rampart(half: int) -> str:
    teeth = "h2v1.6h2v-1.6" * (half // 2)
    wall = solid(f"M{-half - 1},7V0{teeth}h2V7Z", _STONE, width=0.8)
    return wall + solid("M-2,7V4.5Q0,1.5 2,4.5V7Z", INK, "none")


def _tent(x: float, y: float) -> str:
    cloth = solid("M-8,0L0,-14L8,0Z", _WALL, width=0.8) + solid("M-2,0L0,-5L2,0Z", INK, "none")
    top = solid("M-4.3,-6.5L0,-14L4.3,-6.5Z", "currentColor", width=0.8)
    return at(x, y, stroke("M-2,-17.5L0,-14L2,-17.5", INK, 0.9), cloth, top)


_STREET = _house(-10, 3) + _house(10, 3)
_TOWNS = (
    _house(0, 5),
    _house(-5, 2) + _house(5, 6),
    _house(0, -1) + _house(-8, 6) + _house(8, 6),
    _tower(0, 3, 14) + _STREET + _house(-3, 7),
    _tower(0, 2, 16) + _house(-9, 1) + _house(9, 1) + _rampart(14),
    _tower(-6, 0, 16) + _tower(6, 0, 12) + _house(-12, 3) + _house(12, 3) + _rampart(16),
    _tower(0, 0, 17) + _house(-8, 1) + _house(8, 1) + _rampart(16),
    _tower(-9, 0, 15) + _tower(9, 0, 15) + _dome(0, 0) + _rampart(16),
)
_GATE_TOWERS, _GREAT = _tower(-17, 7, 12) + _tower(17, 7, 12), 7
_CAMPS = (_tent(0, 6), _tent(-6, 3) + _tent(6, 7), _tent(0, 0) + _tent(-10, 7) + _tent(10, 7))


def buildings(place: Settlement) -> str:
    drawings = _CAMPS if place.is_camp else _TOWNS
    drawing = drawings[max(1, min(place.size, len(drawings))) - 1]
    return drawing + (_GATE_TOWERS if place.size >= _GREAT else "")


def capital() -> str:
    return solid("M-7,4L-8.5,-5L-3.5,-1L0,-7L3.5,-1L8.5,-5L7,4Z", "#f7c948", width=0.9)


def port() -> str:
    anchor = "M0,-3V5M-2.6,-1.4H2.6M-4.4,1.6Q-3.5,5 0,5Q3.5,5 4.4,1.6M0,-3a1.1,1.1 0 1 1 .1,0"
    disc = tag("circle", r=7.5, fill="#1f4e6b", stroke=PAPER, stroke_width=1)
    return disc + stroke(anchor, "#fff", 1.2)


def fortress() -> str:
    walls = "M-6,7L-5,-2L-6.5,-3.5V-8H-3.8V-5.8H-1.4V-8H1.4V-5.8H3.8V-8H6.5V-3.5L5,-2L6,7Z"
    return solid(walls, "#57534e", PAPER) + solid("M-1.7,6.5V3Q0,0 1.7,3V6.5Z", PAPER, "none")


def siege() -> str:
    stakes = {"stroke_dasharray": "2.6 3.68", "stroke_linecap": "butt"}
    ring = tag("circle", r=23, fill="#fbe3dc", fill_opacity=0.7, stroke=ALARM, stroke_width=1.6)
    return ring + tag("circle", r=25, fill="none", stroke=ALARM, stroke_width=5, **stakes)


def ruin() -> str:
    walls = "M-12,7V-6L-9,-9L-7,-4V0H-3V-3L0,-1V7ZM4,7V-8L7,-11L9,-7V3L13,4V7Z"
    return solid(walls, "#a39b8e", width=0.9)


def clash() -> str:
    burst = "M0,-14L3,-9L9,-11L9,-5L14,-2L10,2L12,9L5,9L1,14L-3,9L-10,11L-9,4L-14,0L-9,-4L-9,-11"
    swords = "M-5.5,5.5L5.5,-5.5M5.5,5.5L-5.5,-5.5M-5.5,1.5L-1.5,5.5M5.5,1.5L1.5,5.5"
    return solid(burst + "L-3,-9Z", ALARM, PAPER, 1.2) + stroke(swords, "#fff", 1.6)


def counter_width(arms: Arms, force: Force) -> float:
    return 20 + width_of(f"{arms.letters} {force.size}", 11)


def counter(arms: Arms, force: Force) -> str:
    """Square with a sword for troops, and round with a sail for ships."""
    width = counter_width(arms, force)
    plate = {"x": -width / 2, "y": -7.5, "width": width, "height": 15.0}
    if force.is_afloat:
        emblem = solid("M-5,2H5L3,5H-3ZM-1,-5.5Q5,-2 4,1H-1ZM-2,-3V1H-5Z", arms.ink, "none")
    else:
        emblem = stroke("M-4,4L4,-4M-4,0.5L-0.5,4", arms.ink, 1.5)
    corner = 7.5 if force.is_afloat else 1.5
    return (
        tag("rect", rx=corner, fill=arms.colour, stroke=INK, stroke_width=1, **plate)
        + at(8.5 - width / 2, 0, emblem)
        + figure(f"{arms.letters} {force.size}", 5.5, 3.8, 11, arms.ink)
    )
