"""Text Mapper's language, in and out. Its includes and its SVG are never followed or kept."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from fiefdom.core import hexes, limits
from fiefdom.core.chart import Area, Chart, Look
from fiefdom.core.geography import Geography
from fiefdom.core.hexes import Layout, Position
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.core.wording import ENGLISH, Wording
from fiefdom.exchange.maps import wording
from fiefdom.exchange.maps.sketch import Sketch

_POINT = r"(?:(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d{2,9}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_HEX = re.compile(rf"^[ \t]*{_POINT}(?:[^\S\n]+(.*))?$", re.MULTILINE)
_PATH = re.compile(r"([-.\d]+)\s+(\S+)")
_STOP = re.compile(rf"{_POINT}(?:-|$)")
_LABEL = re.compile(r'(?:\b([a-z]+)=)?["“]([^"”]*)["”]\s*\d*((?:\s*[a-z]+\([^)]*\))*)')
_DRAWING = re.compile(
    r"[#<]|(?:text|glow|label|license|other|url)\s|\S+\s+(?:attributes|lib|xml|path)\s"
)
_LONGEST_HEX_LINE = 500
_LINES = limits.Limit(1_000_000, say("100,000 provinces, in 1,000,000 lines"))
_LAYOUT_NOTE = "# Fiefdom layout: "

# As the library default.txt has them.
_TYPES: dict[Look, str] = {
    "plain": "plain",
    "trees": "forest",
    "hills": "hill",
    "crags": "mountain",
    "peaks": "mountain",
    "summits": "mountain",
    "marsh": "swamp",
    "heath": "tundra",
    "ice": "tundra",
    "sand": "sand",
    "water": "coast",
}


def has_hexes(text: str) -> bool:
    return bool(_HEX.search(text.replace("\r", "\n")))


def read(text: str) -> Geography:
    _LINES.check(max(text.count("\n"), text.count("\r")))
    noted = (layout for layout in get_args(Layout) if _LAYOUT_NOTE + layout in text)
    sketch = Sketch("Text Mapper", next(noted, "even_columns"))
    places = (_place(hex, sketch.layout) for hex in _HEX.finditer(text))
    limits.PROVINCES.check_distinct(at for at, level in places if not level)
    paths, includes, strange, levels = [], [], [], set()
    for line in (found[0].strip() for found in re.finditer(r"\S[^\r\n]*", text)):
        if hex := _HEX.match(line):
            at, level = _place(hex, sketch.layout)
            levels.add(level)
            if not level:
                _paint(sketch, at, (hex[7] or "")[:_LONGEST_HEX_LINE])
        elif (path := _PATH.match(line)) and (stops := _stops(path[1], sketch.layout)):
            paths.append((path[2], stops))
        elif line.startswith("include "):
            includes.append(line.split()[1])
        elif not _DRAWING.match(line):
            strange.append(line)
    for kind, stops in paths:
        if way := wording.way(kind):
            sketch.trace(way, [at for at, level in stops if not level])
    other_paths = wording.some(kind for kind, _ in paths if not wording.way(kind))
    remarks = (
        (levels - {0}, say("Only level 00 is read.")),
        (other_paths, say("Paths that are no river or road: {some}.", some=other_paths)),
        (includes, say("Includes are never followed: {some}.", some=wording.some(includes))),
        (strange, say("These lines were not understood: {some}.", some=wording.some(strange))),
    )
    sketch.remarks += [remark for applies, remark in remarks if applies]
    return sketch.geography()


def _place(point: re.Match[str], layout: Layout) -> tuple[Position, int]:
    """Undoes `_written`."""
    x, y, z = point.group(1, 2, 3) if point[1] else point.group(4, 5, 6)
    line, along = int(x) - layout.startswith("odd"), int(y)
    return (line, along) if layout.endswith("columns") else (along, line), int(z or 0)


def _stops(path: str, layout: Layout) -> list[tuple[Position, int]]:
    stops, done = [], 0
    while stop := _STOP.match(path, done):
        stops.append(_place(stop, layout))
        done = stop.end()
    return stops if done == len(path) else []


def _paint(sketch: Sketch, at: Position, rest: str) -> None:
    cell = sketch.paint(at, filter(None, map(wording.clean, _LABEL.sub(" ", rest).split())))
    for tag, label, transform in _LABEL.findall(rest):
        if tag == "name" or not (tag or transform or cell.name):
            cell.name = label
        elif tag in wording.STATE_WORDS:
            cell.state = label


def write(chart: Chart, word: Wording = ENGLISH) -> str:
    """The ground, settlements, rivers and roads that a chart shows."""
    if (layout := chart.grid) is None:
        raise Refusal(say("Text Mapper draws hexes, and this game is played on provinces."))
    return "".join(f"{line}\n" for line in _lines(chart, layout, word))


def _lines(chart: Chart, layout: Layout, word: Wording) -> Iterator[str]:
    def quoted(words: Words) -> str:
        # Text Mapper puts a label into its SVG as it stands.
        return '"{}"'.format(" ".join(re.sub(r'["“”<>&=]', " ", word(words)).split()))

    yield f"# {quoted(chart.title)}, {quoted(chart.subtitle)}"
    if layout != "even_columns":
        yield "# Text Mapper lays hexes out in another way, so each bears its label in the game."
        yield _LAYOUT_NOTE + layout
    realms = {faction.id: faction.name for faction in chart.factions}
    grounds = {area.ground.name: area.ground for area in chart.areas if not area.ground.is_sea}
    sharing = Counter(_TYPES[ground.look] for ground in grounds.values())
    for area in chart.areas:
        kind = "sea" if area.ground.is_sea else _TYPES[area.ground.look]
        line = [_written(area.id, layout), kind, *_buildings(area)]
        if sharing[kind] > 1 and (own := slug(ENGLISH(area.ground.name))) != kind:
            line.append(own)
        if name := word(area.name).removeprefix(area.id).strip():
            line.append(quoted(name))
        if area.owner:
            line.append(f"realm={quoted(realms[area.owner])}")
        if layout != "even_columns":
            line.append(f'hex="{area.id}"')
        yield " ".join(line)
    for link in chart.links:
        if link.kind in ("river", "road", "highway"):
            start, end = _written(link.start, layout), _written(link.end or link.start, layout)
            yield f"{start}-{end} {'river' if link.kind == 'river' else 'road'}"
    yield "include default.txt"


def _written(hex: str, layout: Layout) -> str:
    """Turned and moved so that the even columns are the lower, which keeps every border."""
    line, along = hexes.position(hex) if layout.endswith("columns") else hexes.position(hex)[::-1]
    line += layout.startswith("odd")
    return hexes.label(line, along) if len(hex) == 4 and line < 100 else f"{line:02}.{along:02}"


def _buildings(area: Area) -> Iterator[str]:
    if town := area.settlement:
        yield "castle" if area.stronghold else "house"
        yield "village" if town.size < 4 else "town" if town.size < 6 else "city"
        if town.is_capital:
            yield "capital"
        if town.has_port:
            yield "port"
