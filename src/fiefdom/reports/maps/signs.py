"""The signs that the map and its legend share. Each is drawn round the origin."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from math import atan2, degrees
from typing import NamedTuple

from fiefdom.core.chart import Area, Chart, LinkKind, Look, Point, Sign, Stronghold
from fiefdom.core.wording import Wording
from fiefdom.reports.maps.pen import (
    INK,
    PAPER,
    at,
    fitted,
    solid,
    stroke,
    tag,
    text,
    tooltip,
    width_of,
)

Entry = tuple[str, str]
"""A sign and its meaning."""

SEA, VOID = "#a9c6cf", "#fcf8ec"
ALARM = "#a81c1c"
# From Okabe and Ito's and Paul Tol's sets for colour-blind readers. Blues, like rivers, come last.
_COLOURS = (
    *("#d55e00", "#332288", "#cc79a7", "#f0e442", "#009e73", "#882255"),
    *("#e69f00", "#117733", "#999933", "#44aa99", "#0072b2", "#56b4e9"),
)
_LIGHT = 135


class Arms(NamedTuple):
    """No two factions have the same letters, so colour is never the only clue."""

    name: str
    letters: str
    colour: str
    number: int

    @property
    def ink(self) -> str:
        red, green, blue = bytes.fromhex(self.colour[1:])
        return "#000" if 0.3 * red + 0.59 * green + 0.11 * blue > _LIGHT else "#fff"


def grant_arms(chart: Chart, word: Wording, colours: Sequence[str] = _COLOURS) -> dict[str, Arms]:
    arms, taken = {}, set[str]()
    for number, faction in enumerate(chart.factions):
        name = word(faction.name)
        telling = name.split()[-1] if faction.is_wild else name
        first, *rest = [c for c in telling if c.isalnum()] or ["?"]
        seconds = chain([""], (c.lower() for c in rest), map(str, count(2)))
        letters = next(c for second in seconds if (c := first.upper() + second) not in taken)
        taken.add(letters)
        colour = "#3d3a38" if faction.is_wild else colours[number % len(colours)]
        arms[faction.id] = Arms(name, letters, colour, number)
    return arms


def described(area: Area, arms: Mapping[str, Arms], word: Wording) -> str:
    """The tooltip: what the area is, and who is in it."""
    facts = [word(area.name), word(area.ground.name)]
    facts += [word(area.settlement.kind)] if area.settlement else []
    facts += [arms[area.owner].name] if area.owner else []
    forces = (f"{arms[f.faction].name}: {word(list(f.members)) or f.size}" for f in area.forces)
    return tooltip(". ".join([", ".join(facts), *forces]))


def swatch(fill: str) -> str:
    return solid("M-20,-14H20V14H-20Z", fill, "#6d6353")


def figure(words: str, x: float, y: float, size: float, colour: str = INK) -> str:
    return text(words, x, y, size, fill=colour, font_weight=700, text_anchor="middle")


def shield(arms: Arms) -> str:
    face = solid("M-11,-12H11V1Q11,10 0,15Q-11,10 -11,1Z", arms.colour, width=1.2)
    return face + figure(arms.letters, 0, 5, fitted(arms.letters, 15, 15), arms.ink)


def rank(number: int) -> str:
    disc = tag("circle", r=12.5, fill="#fffdf5", stroke=INK, stroke_width=1.4)
    return disc + figure(str(number), 0, 5.5, fitted(str(number), 17, 17))


def stronghold(held: Stronghold) -> str:
    number = str(held.strength) if held.strength == held.full else f"{held.strength}/{held.full}"
    walls = "M-13,13L-11,-4L-13,-6V-14H-7.5V-10H-3V-14H3V-10H7.5V-14H13V-6L11,-4L13,13Z"
    tower = solid(walls, "#57534e") + figure(number, 0, 8, fitted(number, 15, 19), "#fff")
    if not held.is_besieged:
        return tower
    camp = tag("circle", r=20, fill="#fbe3dc", stroke=ALARM, stroke_width=1.5)
    stakes = {"stroke_dasharray": "3.5 4.35", "stroke_linecap": "butt"}
    return tag("circle", r=22, fill="none", stroke=ALARM, stroke_width=5, **stakes) + camp + tower


def unrest() -> str:
    flame = "M0,13C-12,12 -12,0 -6,-6L-3,-1Q-4,-10 3,-15C2,-7 10,-4 10,4Q10,13 0,13Z"
    return solid(flame, ALARM) + solid("M0,11C-6,9 -4,4 0,0C1,4 7,8 0,11Z", "#ffd166", "none")


def force_width(arms: Arms, size: int) -> float:
    return 29 + width_of(f"{arms.letters} {size}", 13)


def force(arms: Arms, size: int) -> str:
    width = force_width(arms, size)
    plate = {"x": -width / 2, "y": -10.0, "width": width, "height": 20.0, "rx": 4.0}
    swords = "M-5,5L5,-5M5,5L-5,-5M-5.5,1.5L-1.5,5.5M5.5,1.5L1.5,5.5"
    return (
        tag("rect", fill=arms.colour, stroke=INK, stroke_width=1.2, **plate)
        + at(11 - width / 2, 0, stroke(swords, arms.ink, 1.5))
        + figure(f"{arms.letters} {size}", 8, 4.5, 13, arms.ink)
    )


def stripes(arms: Arms) -> str:
    """The pattern on land that this faction has seized."""
    bar = tag("rect", width=6, height=15, fill=arms.colour, opacity=0.6)
    slant = {"patternUnits": "userSpaceOnUse", "patternTransform": "rotate(45)"}
    return tag("pattern", bar, id=f"seized{arms.number}", width=15, height=15, **slant)


def line(kind: LinkKind, path: str, colour: str = INK) -> str:
    match kind:
        case "river":
            return stroke(path, "#e4f1f5", 9) + stroke(path, "#3f86b0", 5.5)
        case "route":
            dashes = {"stroke_dasharray": "9 6", "stroke_linecap": "butt"}
            return stroke(path, INK, 4.6, **dashes) + stroke(path, colour, 2.8, **dashes)
        case "channel":
            glow = stroke(path, "#f3e6ff", 7, opacity=0.65)
            return glow + stroke(path, "#6a2ca0", 3.6, stroke_dasharray="0.1 7")
    return stroke(path, "#6f5233", 5) + stroke(path, "#f3dfae", 2.4)


def plan(path: str, before: Point, end: Point, arms: Arms, *, by_sea: bool = False) -> str:
    """A way still to be gone: broken and pale, with an open head."""
    angle = degrees(atan2(end[1] - before[1], end[0] - before[0]))
    dashes = {"stroke_dasharray": "0.1 8" if by_sea else "6 8"}
    ribbon = stroke(path, INK, 9.6) + stroke(path, "#fff", 7.4)
    head = solid("M12,0L-7,-10L-7,10Z", "#fff", INK, 1.2) + solid(
        "M6,0L-4,-5L-4,5Z", arms.colour, "none"
    )
    turned = tag("g", head, transform=f"rotate({angle:.0f})")
    return ribbon + stroke(path, arms.colour, 4, **dashes) + at(*end, turned)


def plan_sample(chart: Chart, arms: Mapping[str, Arms]) -> dict[Sign, str]:
    way = next((way for way in chart.journeys if way.is_planned), None)
    return {"plan": plan("M-16,0H8", (0, 0), (8, 0), arms[way.faction])} if way else {}


def bridge() -> str:
    rails = "M-14,-9L-9,-5H9L14,-9M-14,9L-9,5H9L14,9"
    return solid("M-11,-5H11V5H-11Z", "#e8d3a0", "none") + stroke(rails, INK, 2.2)


def ship(colour: str) -> str:
    hull = solid("M-16,-2Q-13,4 -8,4H8Q13,4 16,-2Q16,11 6,11H-6Q-16,11 -16,-2Z", "#6f5233")
    return (
        stroke("M0,4V-18", INK, 1.4) + solid("M-9,-15H9Q12,-7 9,0H-9Q-6,-7 -9,-15Z", colour) + hull
    )


def mountain(height: int, rock: str, shade: str, *, snow: bool) -> str:
    face = solid(f"M-14,8L0,{8 - height}L14,8", rock, "#5f564b")
    shadow = solid(f"M0,{8 - height}L14,8H4L1,1Z", shade, "none")
    cap = solid(f"M0,{8 - height}l5,9l-3,-1.5l-2,3l-2,-3l-3,1.5Z", "#fff", "#5f564b", 0.6)
    return face + shadow + (cap if snow else "")


_FIR = solid("M0,-11L5,-3H3L7,5H-7L-3,-3H-5Z", "#7c9c68", "#4d6b42", 0.8) + stroke(
    "M0,5V9", "#5b4a32", 1.4
)
_HILL = solid("M-13,5Q-2,-13 12,5", "#d9c78f", "#8c7748", 1.2) + stroke(
    "M3,-1l-2,4M7,2l-1,3", "#8c7748", 0.8
)

GROUNDS: Mapping[Look, tuple[str, str]] = {
    "plain": ("#ece7bd", stroke("M-3,2L-4,-1M0,2V-3M3,2L4,-1", "#b3b174", 1)),
    "trees": ("#c3d3a2", _FIR),
    "hills": ("#e4d5a5", _HILL),
    "crags": ("#d9cdb4", mountain(16, "#cbbda0", "#a3947a", snow=False)),
    "peaks": ("#cdc7bd", mountain(24, "#bdb5a8", "#8f877b", snow=True)),
    "summits": ("#a39e99", mountain(27, "#77716c", "#4b4744", snow=True)),
    "marsh": ("#c2d0b8", stroke("M-9,3H9M-4,7H5M0,3V-6M-3,3L-6,-4M3,3L6,-4", "#5d8279", 1.1)),
    "heath": ("#dcdfd3", stroke("M-8,2h5M1,2h7M-3,-2h6M-1,6h3", "#8e9888", 1.3)),
    "ice": ("#f3f8fa", stroke("M0,-6V6M-5,-3L5,3M-5,3L5,-3", "#8db4c8", 1.1)),
    "sand": ("#f4e0ad", stroke("M-11,3Q-4,-5 2,1Q6,4 11,1M-3,6h.1M3,7h.1", "#c29d55", 1.2)),
    "water": (SEA, stroke("M-10,0q2.5,-4 5,0t5,0t5,0t5,0", PAPER, 1.1)),
}
"""The colour of each look, and the glyph that is strewn over it."""
