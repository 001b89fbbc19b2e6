"""A hex map, layer on layer from the sea up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby, pairwise

from msgspec import structs

from fiefdom.core.chart import Area, Chart, Point, Settlement
from fiefdom.core.hexes import Hex, Layout
from fiefdom.core.wording import Wording
from fiefdom.reports.maps import signs
from fiefdom.reports.maps.grid import scenery, tokens
from fiefdom.reports.maps.grid.geometry import (
    SIDE,
    Lattice,
    inset,
    stretch,
    weathered,
    whim,
    winding,
)
from fiefdom.reports.maps.pen import PAPER, at, fitted, strewn, stroke, tag, targets, text, trace
from fiefdom.reports.maps.shapes import between, bounds, widened
from fiefdom.reports.maps.signs import Arms

_RIVER_WIDTHS = (1.6, 2.2, 2.8, 3.3, 3.8, 4.2, 4.6, 5)
"""By the number of hexes upstream."""
_BENDS = 90
"""In one piece of the shore. A browser strokes all of any path that is partly in sight."""
_FAINT = {"fill_opacity": 0.25, "stroke_opacity": 0.25}
_HALO = {"stroke": PAPER, "stroke_width": "3.2", "paint_order": "stroke"}


class HexLand:
    def __init__(self, chart: Chart, layout: Layout, arms: Mapping[str, Arms], word: Wording):
        self._chart, self._arms, self._word = chart, arms, word
        self._lattice = Lattice((area.id for area in chart.areas), layout)
        self._middles = self._lattice.middles
        self._dry = {area.id: area for area in chart.areas if not area.ground.is_sea}
        self._sea = [area for area in chart.areas if area.ground.is_sea]
        self._coast = list(map(weathered, self._lattice.outlines(self._dry if self._sea else ())))
        # Where land reaches the map's edge, its shallows need room too.
        wholes = [widened(bounds(self._middles.values()), SIDE + 10)]
        if self._sea and self._dry:
            wholes.append(widened(bounds(map(self._middles.__getitem__, self._dry)), 2 * SIDE + 5))
        self.box = bounds(corner for box in wholes for corner in (box[:2], box[2:]))
        self.background = scenery.DEEP if self._sea else signs.VOID

    def definitions(self) -> Iterator[str]:
        yield tag("path", id="hex", d=trace([self._lattice.corners], "Z"))
        yield tag("g", scenery.waves(), id="waves")
        for look in dict.fromkeys(area.ground.look for area in self._dry.values()):
            for variant in range(scenery.VARIANTS):
                yield tag("g", scenery.tile(look, variant), id=f"{look}{variant}")
        places = {
            _id(area.settlement): area.settlement for area in self._chart.areas if area.settlement
        }
        yield from (tag("g", tokens.buildings(place), id=id) for id, place in places.items())
        for owner in dict.fromkeys(area.owner for area in self._chart.areas if area.owner):
            shield = at(-27, -5, signs.shield(self._arms[owner]), scale=0.62)
            yield tag("g", shield, id=f"arms{self._arms[owner].number}")
        if self._coast:
            yield tag("path", id="coast", d="".join(f"{stretch(c)}Z" for c in self._coast))
            pieces = (stretch(c, n, _BENDS) for c in self._coast for n in range(0, len(c), _BENDS))
            yield tag("g", *(tag("path", d=piece) for piece in pieces), id="shore")
            yield tag("clipPath", tag("use", href="#coast"), id="ashore")

    def layers(self) -> Iterator[str]:
        areas = self._chart.areas
        yield from self._waters()
        yield from self._grounds()
        yield from self._scenery()
        yield self._rivers()
        yield from self._roads()
        yield from self._regions()
        yield from self._journeys()
        yield strewn((self._signs(area) for area in areas if _has_signs(area)), "substance")
        yield from self._numbers()
        yield strewn((self._counters(area) for area in areas if area.forces), "substance")
        yield targets(map(self._target, areas))

    def _use(self, id: str, hex: Hex) -> str:
        x, y = self._middles[hex]
        return f'<use href="#{id}" x="{x:.0f}" y="{y:.1f}"/>'

    def _hexes(self, areas: Iterable[Area], **style: str | float) -> str:
        return strewn((self._use("hex", area.id) for area in areas), "substance", **style)

    def _waters(self) -> Iterator[str]:
        for colour, width in scenery.SHALLOWS if self._coast else ():
            yield tag("use", href="#shore", fill="none", stroke=colour, stroke_width=width)
        grid = (self._use("hex", area.id) for area in self._sea)
        yield strewn(grid, fill="none", stroke="#86aab9", stroke_width=0.8)
        yield strewn(self._use("waves", area.id) for area in self._sea if whim(area.id) > 0.55)

    def _grounds(self) -> Iterator[str]:
        by_look = sorted(self._dry.values(), key=lambda area: area.ground.look)
        fields = [
            self._hexes(areas, fill=scenery.colour(look), stroke="#9b9573", stroke_width=0.7)
            for look, areas in groupby(by_look, key=lambda area: area.ground.look)
        ]
        if not self._coast:
            yield from fields
            return
        yield tag("use", href="#coast", fill=scenery.BEACH)
        beach = tag("use", href="#shore", fill="none", stroke=scenery.BEACH, stroke_width=8)
        yield tag("g", *fields, beach, clip_path="url(#ashore)")
        yield tag("use", href="#shore", fill="none", stroke="#5f7479", stroke_width=1.3)

    def _scenery(self) -> Iterator[str]:
        """Faint behind a settlement or a ruin, whose ground must still be told."""
        clear, faint = list[str](), list[str]()
        for id, area in self._dry.items():
            variant = int((whim(id) + 1) * 100) % scenery.VARIANTS
            glyphs = self._use(f"{area.ground.look}{variant}", id)
            (faint if area.settlement or area.has_ruin else clear).append(glyphs)
        yield strewn(clear)
        yield strewn(faint, **_FAINT)

    def _bed(self, hex: Hex) -> Point:
        x, y = self._middles[hex]
        return x + 13 * whim(hex, "x"), y + 6 + 11 * whim(hex, "y")

    def _rivers(self) -> str:
        """Each hex's stretch meets the next at a ford, and widens with what has flowed in."""
        below = {link.start: link.end for link in self._chart.links if link.kind == "river"}
        above: defaultdict[Hex | None, list[Hex]] = defaultdict(list)
        fed: Counter[Hex] = Counter()
        for hex, onward in below.items():
            above[onward].append(hex)
            for _ in _RIVER_WIDTHS:
                if onward in below and onward:
                    fed[onward] += 1
                    onward = below[onward]

        def crossing(hex: Hex, onward: Hex) -> list[Point]:
            """A bend on each side of the border, and between them the ford."""
            a, b, sway = self._bed(hex), self._bed(onward), 9 * whim(hex, onward)
            bends = between(a, b, 0.33, sway), between(a, b, 0.67, -sway)
            return [bends[0], between(*bends), bends[1]]

        paths: defaultdict[float, str] = defaultdict(str)
        for hex, onward in below.items():
            x, y = bed = self._bed(hex)
            out = crossing(hex, onward)[:2] if onward else [(x + 10, y + 6), (x + 24, y + 2)]
            if onward and onward not in below:
                out = [out[0], between(self._middles[hex], self._middles[onward], 0.58)]
            ins = [crossing(feeder, hex)[1:] for feeder in above[hex]] or [[(x - 9, y - 8)]]
            width = _RIVER_WIDTHS[min(fed[hex], len(_RIVER_WIDTHS) - 1)]
            paths[width] += "".join(winding([*start, bed, *out]) for start in ins)
        return tokens.river(paths)

    def _roads(self) -> Iterator[str]:
        def way(start: Hex, end: Hex | None) -> str:
            x, y = a = self._middles[start]
            a, b = (a, self._middles[end]) if end else ((x - 34, y + 4), (x + 34, y + 4))
            sway = 7 * whim(start, end)
            return winding([a, between(a, b, 0.3, sway), between(a, b, 0.7, -sway), b])

        for kind in ("road", "highway"):
            ways = (way(link.start, link.end) for link in self._chart.links if link.kind == kind)
            if path := "".join(ways):
                yield tokens.road(kind, path)

    def _held(self, by: Callable[[Area], str | None]) -> Iterator[tuple[Arms, list[list[Point]]]]:
        regions: defaultdict[str, list[Hex]] = defaultdict(list)
        for area in self._chart.areas:
            if faction := by(area):
                regions[faction].append(area.id)
        for faction, region in regions.items():
            yield self._arms[faction], list(self._lattice.outlines(region))

    def _regions(self) -> Iterator[str]:
        explorers = {area.explored_by for area in self._chart.areas}

        def explorer(area: Area) -> str | None:
            return area.owner if area.owner and area.owner in explorers else area.explored_by

        for arms, rings in self._held(explorer):
            yield tokens.explored(trace((inset(ring, 2.5) for ring in rings), "Z"), arms)
        for arms, rings in self._held(lambda area: area.owner):
            edge = trace((inset(ring, 2.8) for ring in rings), "Z")
            glow = trace((inset(ring, 8) for ring in rings), "Z")
            yield tag("path", d=edge, fill=arms.colour, fill_opacity=0.05)
            yield stroke(glow, arms.colour, 7, stroke_opacity=0.22) + tokens.border(edge, arms)

    def _numbers(self) -> Iterator[str]:
        at_sea = {"fill": "#3f6678"}
        ashore = {**_HALO, "fill": "#453e31", "stroke_width": "2.4", "stroke_opacity": "0.55"}
        for areas, ink in ((self._sea, at_sea), (self._dry.values(), ashore)):
            places = ((area, *self._middles[area.id]) for area in areas)
            # A label is all digits, so there is nothing to escape.
            labels = (f'<text x="{x:.0f}" y="{y - 25:.0f}">{a.id}</text>' for a, x, y in places)
            yield strewn(labels, font_size=10.5, text_anchor="middle", **ink)

    def _journeys(self) -> Iterator[str]:
        """A little to the right of the way, so that there and back can be told apart."""
        for way in dict.fromkeys(
            structs.replace(each, areas=tuple(each.areas)) for each in self._chart.journeys
        ):
            arms, hexes = self._arms[way.faction], way.areas
            stops = [self._middles[hex] for hex, _ in groupby(hexes)]
            if len(stops) > 1:
                is_town = hexes[-1] in self._dry and self._dry[hexes[-1]].settlement
                turns = (between(a, b, 0, 8) for a, b in pairwise(stops[1:]))
                first, last = (
                    between(stops[0], stops[1], 0.2, 8),
                    between(stops[-2], stops[-1], 0.5 if is_town else 0.6, 8),
                )
                points = [first, *turns, last]
                if way.is_planned:
                    yield signs.plan(winding(points), points[-2], last, arms, by_sea=way.by_sea)
                else:
                    yield tokens.journey(points, arms, by_sea=way.by_sea)

    def _signs(self, area: Area) -> str:
        place, parts = area.settlement, list[str]()
        arms = self._arms[area.owner] if area.owner else None
        if place and place.is_besieged:
            parts.append(at(0, 0, tokens.siege(), scale=1.3))
        if place:
            parts.append(tag("use", href=f"#{_id(place)}", color=arms.colour if arms else PAPER))
            parts += [at(31, 2, tokens.port())] if place.has_port else []
            parts += [at(-27, -17, tokens.capital(), scale=0.85)] if place.is_capital else []
        elif area.has_ruin:
            parts.append(tokens.ruin())
        if arms:
            parts.append(tag("use", href=f"#arms{arms.number}"))
        if area.stronghold:
            parts.append(at(25 if place else 0, -14 if place else -4, tokens.fortress()))
        if area.has_clash:
            is_bare = not (place or area.stronghold or area.has_ruin)
            parts.append(
                at(0, -3, tokens.clash()) if is_bare else at(27, -32, tokens.clash(), scale=0.85)
            )
        if place:
            name = self._word(place.name)
            size = fitted(name, 14 if place.is_capital else 12, 2 * SIDE)
            weight = 700 if place.is_capital else 600
            parts.append(
                text(name, 0, 19.5, size, font_weight=weight, text_anchor="middle", **_HALO)
            )
        return at(*self._middles[area.id], *parts)

    def _counters(self, area: Area) -> str:
        """In a row at the foot of the hex, which shrinks to fit."""
        widths = [tokens.counter_width(self._arms[f.faction], f) + 2 for f in area.forces]
        row, left = [], -sum(widths) / 2
        for force, width in zip(area.forces, widths, strict=True):
            row.append(at(left + width / 2, 0, tokens.counter(self._arms[force.faction], force)))
            left += width
        x, y = self._middles[area.id]
        drop = 31 if area.settlement else 20 if _has_signs(area) else 2
        return at(x, y + drop, *row, scale=min(1, 1.5 * SIDE / sum(widths)))

    def _target(self, area: Area) -> str:
        x, y = self._middles[area.id]
        facts = signs.described(area, self._arms, self._word)
        return tag("use", facts, href="#hex", x=x, y=round(y, 1), data_area=area.id)


def _id(place: Settlement) -> str:
    return f"{'camp' if place.is_camp else 'town'}{place.size}"


def _has_signs(area: Area) -> bool:
    return any((area.settlement, area.owner, area.stronghold, area.has_ruin, area.has_clash))
