"""The map itself, layer on layer from the sea up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import atan2, degrees, dist, sqrt
from random import Random
from textwrap import wrap

from fiefdom.core.chart import Area, Chart, Link, Point
from fiefdom.core.wording import Wording
from fiefdom.reports.maps import signs
from fiefdom.reports.maps.grid.geometry import winding
from fiefdom.reports.maps.pen import (
    INK,
    PAPER,
    arc,
    at,
    fitted,
    solid,
    strewn,
    stroke,
    tag,
    targets,
    text,
    trace,
)
from fiefdom.reports.maps.shapes import between, bounds, is_inside, sides, surface, widened
from fiefdom.reports.maps.signs import GROUNDS, Arms
from fiefdom.reports.maps.survey import Survey

_HUB_RISE = 17
"""How far above an area's centre its badges stand, and its roads meet."""
_OPEN_SEA = 70
_MOST_GLYPHS = 15_000
_HALO = {"stroke": PAPER, "stroke_width": "4", "paint_order": "stroke"}


class Land:
    def __init__(self, chart: Chart, arms: Mapping[str, Arms], word: Wording):
        self._chart, self._survey, self._arms, self._word = chart, Survey(chart), arms, word
        self._paths = {id: trace([ring], "Z") for id, ring in self._survey.shapes.items()}
        self.box = widened(self._survey.box, _OPEN_SEA)
        self.background = signs.SEA if self._survey.has_sea else signs.VOID

    def definitions(self) -> Iterator[str]:
        areas = self._chart.areas
        for look in dict.fromkeys(area.ground.look for area in areas):
            yield tag("g", GROUNDS[look][1], id=look)
        for id in dict.fromkeys(area.seized_by for area in areas if area.seized_by):
            yield signs.stripes(self._arms[id])

    def layers(self) -> Iterator[str]:
        areas = self._chart.areas
        yield from self._backdrop()
        yield from (solid(self._paths[a.id], GROUNDS[a.ground.look][0], "none") for a in areas)
        yield strewn(self._scenery())
        yield from self._realms()
        yield from self._links()
        yield from self._plans()
        yield strewn(map(self._label, areas), "substance")
        yield targets(map(self._target, areas))

    def _backdrop(self) -> Iterator[str]:
        survey = self._survey
        if survey.has_sea:
            shore = trace(line for near in survey.borders.values() for line in near.get(None, ()))
            for colour, width in (("#b0ccd4", 70), ("#bad3d9", 42), ("#c8dde0", 18)):
                yield stroke(shore, colour, width)
        for (one, other), bend in survey.ties.items():
            yield stroke(arc(survey.hearts[one], bend, survey.hearts[other]), "#a39880", 2.5)

    def _scenery(self) -> Iterator[str]:
        """Glyphs in staggered rows, clear of borders and labels, and sparser on a vast map."""
        shapes = self._survey.shapes
        step = max(29, sqrt(sum(map(surface, shapes.values())) / _MOST_GLYPHS))
        for area in self._chart.areas:
            edges, chance = sides(shapes[area.id]), Random(area.id)
            left, top, right, bottom = bounds(shapes[area.id])
            cx, cy = self._survey.hearts[area.id]
            foot = cy + (42 if area.forces else 22)
            for row in range(int((bottom - top) / (0.8 * step)) + 1):
                for column in range(int((right - left) / step) + 1):
                    x = left + step * (column + row % 2 / 2 + chance.uniform(-0.17, 0.17))
                    y = top + 0.8 * step * (row + chance.uniform(-0.17, 0.17))
                    if abs(x - cx) < (50 if y > cy - 8 else 38) and cy - 36 < y < foot + 6:
                        continue
                    reach = ((x - 15, y + 10), (x + 15, y + 10), (x, y - 18))
                    if all(is_inside(point, edges) for point in reach):
                        yield tag("use", href=f"#{area.ground.look}", x=round(x), y=round(y))

    def _realms(self) -> Iterator[str]:
        """A wash and an inner band in the owner's colour, and a heavy line round the realm."""
        borders, areas = self._survey.borders, self._chart.areas
        owners: dict[str | None, str | None] = {area.id: area.owner for area in areas}
        realms: dict[str, list[str]] = {}
        for area in areas:
            if area.owner:
                realms.setdefault(area.owner, []).append(area.id)
            if area.seized_by:
                pattern = f"url(#seized{self._arms[area.seized_by].number})"
                yield solid(self._paths[area.id], pattern, "none")
        frontiers = []
        for owner, ids in realms.items():
            arms, whole = self._arms[owner], "".join(self._paths[id] for id in ids)
            beyond = (pair for id in ids for pair in borders[id].items())
            edge = trace(
                line for far, lines in beyond if owners.get(far) != owner for line in lines
            )
            frontiers.append(edge)
            yield tag("clipPath", tag("path", d=whole), id=f"realm{arms.number}")
            yield tag(
                "g",
                tag("path", d=whole, fill=arms.colour, fill_opacity=0.13),
                stroke(edge, arms.colour, 28, stroke_opacity=0.25),
                stroke(edge, arms.colour, 11, stroke_opacity=0.9),
                clip_path=f"url(#realm{arms.number})",
            )
        yield stroke("".join(self._paths.values()), "#6d6353", 1)
        yield stroke("".join(frontiers), INK, 1.8)

    def _hub(self, id: str) -> Point:
        x, y = self._survey.hearts[id]
        return x, y - _HUB_RISE

    def _links(self) -> Iterator[str]:
        links, survey = self._chart.links, self._survey
        yield signs.line("river", "".join(self._river(k) for k in links if k.kind == "river"))
        yield signs.line("road", "".join(self._road(k) for k in links if k.kind == "road"))
        earlier: Counter[frozenset[str | None]] = Counter()
        for link in links:
            start, colour = self._hub(link.start), self._colour(link)
            if link.kind == "bridge" and link.end:
                end = self._hub(link.end)
                angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
                turned = tag("g", signs.bridge(), transform=f"rotate({angle:.0f})")
                yield at(*survey.crossing(link.start, link.end), turned)
            elif link.kind in ("route", "channel"):
                nth = earlier[ends := frozenset((link.start, link.end))]
                earlier[ends] += 1
                end = self._hub(link.end) if link.end else survey.offing(link.start, nth)
                # Bowed, so that it hides neither a road nor another line between the same two.
                bow = -(min(70, 0.17 * dist(start, end)) + 14 * nth)
                bend = between(min(start, end), max(start, end), aside=bow)
                yield signs.line(link.kind, arc(start, bend, end), colour)
                if not link.end:
                    yield at(*end, signs.ship(colour))

    def _plans(self) -> Iterator[str]:
        """From centre to centre, stopping short of the last one's name."""
        survey = self._survey
        planned = (way for way in self._chart.journeys if way.is_planned and way.areas[1:])
        for faction, ids in dict.fromkeys((way.faction, tuple(way.areas)) for way in planned):
            points = [survey.hearts[ids[0]]]
            for here, there in pairwise(ids):
                points += [survey.crossing(here, there), survey.hearts[there]]
            points[0] = between(points[0], points[1], 0.35)
            points[-1] = between(points[-2], points[-1], 0.4)
            yield signs.plan(winding(points), points[-2], points[-1], self._arms[faction])

    def _colour(self, link: Link) -> str:
        return self._arms[link.faction].colour if link.faction else PAPER

    def _river(self, link: Link) -> str:
        """Along the border or, where the outlines share none, a short stretch across the way."""
        survey, far = self._survey, link.end or link.start
        if lines := survey.borders[link.start].get(link.end):
            return trace(lines)
        middle, onward = survey.crossing(link.start, far), survey.hearts[far]
        a, b = (between(middle, onward, 0, aside) for aside in (-30, 30))
        return arc(a, between(a, middle, aside=4), middle) + arc(
            middle, between(middle, b, aside=-4), b
        )

    def _road(self, link: Link) -> str:
        x, y = start = self._hub(link.start)
        if link.end is None:
            return arc((x - 62, y + 4), (x, y - 2), (x + 62, y + 4))
        return arc(start, self._survey.crossing(link.start, link.end), self._hub(link.end))

    def _target(self, area: Area) -> str:
        facts = signs.described(area, self._arms, self._word)
        x, y = self._survey.hearts[area.id]
        return tag("path", facts, d=self._paths[area.id], data_area=area.id, data_x=x, data_y=y)

    def _label(self, area: Area) -> str:
        """Badges, then the name, then the forces; all smaller in a small area."""
        word, arms = self._word, self._arms
        badges = [(26, signs.shield(arms[id])) for id in (area.owner, area.seized_by) if id]
        if area.rank is not None:
            badges.append((29, signs.rank(area.rank)))
        if held := area.stronghold:
            badges.append((50 if held.is_besieged else 30, signs.stronghold(held)))
        if area.has_unrest:
            badges.append((25, signs.unrest()))
        name = word(area.name)
        lifted = 8 if held and held.is_besieged else 0
        parts = list(_row(badges, -_HUB_RISE - lifted))
        lines, y = wrap(name, max(16, len(name) // 2 + 4), break_on_hyphens=False), -2.0
        size = fitted(max(lines, key=len, default=""), 17, 140)
        for line in lines:
            y += size
            parts.append(text(line, 0, y, size, font_weight=600, text_anchor="middle", **_HALO))
        tokens = [
            (
                signs.force_width(arms[force.faction], force.size) + 4,
                signs.force(arms[force.faction], force.size),
            )
            for force in area.forces
        ]
        for first in range(0, len(tokens), 2):
            parts += _row(tokens[first : first + 2], y + 18 + 11.5 * first)
        room = sqrt(surface(self._survey.shapes[area.id])) / 130
        return at(*self._survey.hearts[area.id], *parts, scale=max(0.45, min(1, room)))


def _row(items: list[tuple[float, str]] | list[tuple[int, str]], y: float) -> Iterator[str]:
    x = -sum(width for width, _ in items) / 2
    for width, item in items:
        yield at(x + width / 2, y, item)
        x += width
