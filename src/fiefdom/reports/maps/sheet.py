"""The whole page: a title, the map in its frame, and a legend of what it shows."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil, sqrt
from typing import NamedTuple

from fiefdom.core.chart import Chart, Stronghold
from fiefdom.core.wording import Wording
from fiefdom.reports.maps import signs
from fiefdom.reports.maps.grid import key, tokens
from fiefdom.reports.maps.grid.land import HexLand
from fiefdom.reports.maps.land import Land
from fiefdom.reports.maps.pen import (
    INK,
    PAPER,
    at,
    fitted,
    number,
    solid,
    stroke,
    tag,
    text,
    tooltip,
)
from fiefdom.reports.maps.signs import GROUNDS, Arms, Entry

_FONT = "'Source Serif Pro', 'Source Serif 4', Georgia, serif"
_MARGIN, _HEAD = 28, 74
_COLUMN, _ROW, _NARROWEST = 205, 36, 820


class Drawing(NamedTuple):
    svg: str
    width: int
    height: int


def draw(chart: Chart, word: Wording) -> Drawing:
    land, groups = _land(chart, word), legend_of(chart, word)
    left, top, right, bottom = land.box
    wide, tall = max(_NARROWEST, right - left), bottom - top
    # The lettering round the map grows with it, so as to be legible when the page is seen whole.
    columns = min(int(wide / _COLUMN), max(6, round(sqrt(sum(map(len, groups)) / 2))))
    scale = wide / (columns * _COLUMN)
    margin, head = _MARGIN * scale, _HEAD * scale
    legend, foot = _legend(groups, columns)
    width, height = ceil(wide + 2 * margin), ceil(head + tall + foot * scale + margin)
    frame = f"M{margin:.1f},{head:.1f}h{wide:.1f}v{tall:.1f}h{-wide:.1f}Z"
    layers = "\n".join(land.layers())
    parts = (
        tooltip(word(chart.title)),
        tag("defs", *land.definitions()),
        tag("rect", width=width, height=height, fill=PAPER),
        at(margin, 0, *_heading(chart, columns * _COLUMN, word), scale=scale),
        solid(frame, land.background, "none"),
        at(margin + (wide - left - right) / 2, head - top, layers),
        stroke(frame, INK, 2 * scale),
        at(margin, head + tall, *legend, scale=scale),
    )
    page = _svg(parts, (0, 0, width, height), role="img", lang=word.lang)
    return Drawing(page + "\n", width, height)


def bare(chart: Chart, word: Wording) -> str:
    """The map with no title, frame or legend, for a page that has its own."""
    land = _land(chart, word)
    left, top, right, bottom = land.box
    parts = tag("defs", *land.definitions()), *land.layers()
    box = left, top, right - left, bottom - top
    return _svg(parts, box, lang=word.lang, data_background=land.background)


def icon(sign: str) -> str:
    """One sign of the legend, to stand beside its meaning."""
    return _svg([sign], (-24, -20, 48, 40), aria_hidden="true")


def legend_of(chart: Chart, word: Wording) -> list[list[Entry]]:
    arms = arms_of(chart, word)
    if chart.grid:
        return [_factions(chart, arms), *key.explain(chart, arms, word)]
    return [_factions(chart, arms), _grounds(chart, word), list(_signs(chart, arms, word))]


def arms_of(chart: Chart, word: Wording) -> dict[str, Arms]:
    if chart.grid:
        return signs.grant_arms(chart, word, tokens.COLOURS)
    return signs.grant_arms(chart, word)


def _land(chart: Chart, word: Wording) -> Land | HexLand:
    arms = arms_of(chart, word)
    return HexLand(chart, chart.grid, arms, word) if chart.grid else Land(chart, arms, word)


def _svg(parts: Iterable[str], box: Iterable[float], **attributes: str) -> str:
    return tag(
        "svg",
        "\n".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, box)),
        **attributes,
        font_family=_FONT,
        fill=INK,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _heading(chart: Chart, room: float, word: Wording) -> Iterator[str]:
    title, subtitle = word(chart.title), word(chart.subtitle)
    yield text(title, 0, 52, fitted(title, 32, 0.75 * room), font_weight=600)
    size = fitted(subtitle, 20, 0.22 * room)
    yield text(subtitle, room, 52, size, font_style="italic", text_anchor="end")


def _legend(groups: list[list[Entry]], columns: int) -> tuple[list[str], float]:
    """Gives the parts, and their height."""
    parts, y = list[str](), 6.0
    for group in filter(None, groups):
        if parts:
            parts.append(stroke(f"M0,{y}H{columns * _COLUMN}", "#d5caad", 1))
        for n, (sign, meaning) in enumerate(group):
            caption = text(meaning, 30, 5.5, fitted(meaning, 16, _COLUMN - 50))
            row, column = divmod(n, columns)
            parts.append(at(24 + column * _COLUMN, y + 24 + row * _ROW, sign, caption))
        y += ceil(len(group) / columns) * _ROW + 12
    return parts, y - 12


def _factions(chart: Chart, arms: Mapping[str, Arms]) -> list[Entry]:
    shown = {
        id for a in chart.areas for id in (a.owner, a.seized_by, *(f.faction for f in a.forces))
    }
    shown |= {link.faction for link in chart.links}
    return [(signs.shield(each), each.name) for id, each in arms.items() if id in shown]


def _grounds(chart: Chart, word: Wording) -> list[Entry]:
    grounds = dict.fromkeys((area.ground.look, word(area.ground.name)) for area in chart.areas)
    return [
        (signs.swatch(colour) + at(0, 2, glyph, scale=0.8), name)
        for look, (colour, glyph) in GROUNDS.items()
        for its_look, name in grounds
        if its_look == look
    ]


def _signs(chart: Chart, arms: Mapping[str, Arms], word: Wording) -> Iterator[Entry]:
    samples = signs.plan_sample(chart, arms)
    for area in chart.areas:
        if area.rank is not None and "rank" not in samples:
            samples["rank"] = signs.rank(area.rank)
        if area.stronghold and area.stronghold.is_besieged:
            samples["siege"] = at(0, 0, signs.stronghold(area.stronghold), scale=0.7)
        elif area.stronghold:
            samples["stronghold"] = signs.stronghold(Stronghold(2, 2))
        if area.seized_by:
            samples["seized"] = signs.swatch(f"url(#seized{arms[area.seized_by].number})")
        if area.has_unrest:
            samples["unrest"] = signs.unrest()
        if area.forces and "force" not in samples:
            force = area.forces[0]
            samples["force"] = at(0, 0, signs.force(arms[force.faction], force.size), scale=0.85)
    for kind in {link.kind for link in chart.links}:
        stretch = signs.line(kind, "M-19,3Q-9,-7 0,0T19,-3", PAPER)
        samples[kind] = signs.bridge() if kind == "bridge" else stretch
    return ((samples[sign], word(term)) for sign, term in chart.terms.items() if sign in samples)
