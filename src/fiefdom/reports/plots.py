"""Charts of estimates and their intervals, as SVG that report.css colours."""

import math
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol

_WIDTH = 760
_ROW = 24
_LETTER = 6.8
"""About the width of one, to leave room for a label."""
_LONGEST_LABEL = 54
_HUES = 8


class Spread(Protocol):
    @property
    def mean(self) -> float: ...
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


class Panel(NamedTuple):
    """One figure for each row. Those whose interval is clear of `par` stand out."""

    title: str
    figures: Sequence[Spread]
    shown: Callable[[float], str]
    par: float


def _ends(figure: Spread) -> tuple[float, float]:
    if figure.low is None or figure.high is None:
        return figure.mean, figure.mean
    return figure.low, figure.high


class Scale:
    """From figures to places on the page, with round figures to mark."""

    def __init__(self, figures: Sequence[float], start: float, end: float, marks: int) -> None:
        self._least, most = min(figures), max(figures)
        self._span = most - self._least or 1
        self._start, self._length = start, end - start
        rough = self._span / marks
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
        first, last = math.ceil(self._least / step), math.floor(most / step)
        self.marks: list[float] = [round(n * step, 9) for n in range(first, last + 1)]

    def __call__(self, figure: float) -> float:
        return round(self._start + (figure - self._least) / self._span * self._length, 1)


def intervals(title: str, labels: Sequence[str], panels: Sequence[Panel]) -> str:
    """A row for each label: in each panel a dot, the bar of its interval, and the figure."""
    left, top = max(_room_for(labels), _room_for([title]) + 14), 30
    width, bottom = (_WIDTH - left) / len(panels), top + _ROW * len(labels)
    parts = [_text(8, top - 14, title, "heading")]
    for row, label in enumerate(labels):
        y = top + _ROW * row
        if row % 2 == 0:
            parts.append(f'<rect class="stripe" y="{y}" width="{_WIDTH}" height="{_ROW}" rx="3"/>')
        parts.append(_text(8, y + _ROW / 2, _clipped(label)))
    for at, panel in enumerate(panels):
        parts += _panel(panel, left + width * at, width, top, bottom)
    return _svg(title, bottom + 24, parts)


def _panel(panel: Panel, left: float, width: float, top: int, bottom: int) -> Iterator[str]:
    shown = [panel.shown(figure.mean) for figure in panel.figures]
    start, end = left + _room_for(shown) + 8, left + width - 20
    reach = [panel.par, *(each for figure in panel.figures for each in _ends(figure))]
    x = Scale(reach, start, end, max(4, round((end - start) / 50)))
    yield _text(left + 8, top - 14, panel.title, "heading")
    for mark in x.marks:
        yield f'<path class="grid" d="M{x(mark)} {top}V{bottom}"/>'
    is_crowded = sum(len(panel.shown(mark)) for mark in x.marks) * _LETTER > end - start
    for mark in x.marks[:: 2 if is_crowded else 1]:
        yield _text(x(mark), bottom + 12, panel.shown(mark), "mark middle")
    yield f'<path class="par" d="M{x(panel.par)} {top - 3}V{bottom + 3}"/>'
    for row, figure in enumerate(panel.figures):
        y, (low, high) = top + _ROW * (row + 0.5), _ends(figure)
        is_plain = figure.low is None or low <= panel.par <= high
        tone = "even" if is_plain else "above" if low > panel.par else "below"
        yield (
            f'<g class="{tone}"><title>{panel.shown(low)} … {panel.shown(high)}</title>'
            f'<path class="bar" d="M{x(low)} {y}H{x(high)}"/>'
            f'<circle cx="{x(figure.mean)}" cy="{y}" r="4"/>'
            f"{_text(start - 14, y, shown[row], 'end')}</g>"
        )


def curves(
    title: str,
    steps: Sequence[int],
    series: Sequence[tuple[str, Sequence[Spread]]],
    shown: Callable[[float], str],
) -> str:
    """A line for each series, in the band of its intervals and named at its end."""
    top, bottom = 34, 250
    means = [figure.mean for _, figures in series for figure in figures]
    # One wide band must not flatten all the lines, so the bands are cut off at the frame.
    headroom = (max(0, *means) - min(0, *means)) / 4
    ends = [each for _, figures in series for figure in figures for each in _ends(figure)]
    least = max(min(0, *ends), min(means) - headroom if min(means) < 0 else 0)
    most = min(max(0, *ends), max(0, *means) + headroom)
    y = Scale([least, most], bottom, top, 6)
    left = _room_for([shown(mark) for mark in y.marks])
    right = _WIDTH - _room_for([name for name, _ in series])
    x = Scale(steps, left, right, min(12, steps[-1] - steps[0]))

    def points(figures: Sequence[float]) -> list[str]:
        pairs = zip(steps, figures, strict=True)
        return [f"{x(step)},{y(min(most, max(least, figure)))}" for step, figure in pairs]

    parts = [_text(8, 14, title, "heading")]
    for mark in y.marks:
        parts.append(f'<path class="{"grid" if mark else "par"}" d="M{left} {y(mark)}H{right}"/>')
        parts.append(_text(left - 8, y(mark), shown(mark), "mark end"))
    parts += [_text(x(mark), bottom + 16, f"{mark:,.0f}", "mark middle") for mark in x.marks]
    heights = _apart([y(figures[-1].mean) for _, figures in series], top, bottom)
    for at, (name, figures) in enumerate(series):
        lows, highs = zip(*map(_ends, figures), strict=True)
        parts.append(
            f'<g class="hue{at % _HUES}">'
            f'<polygon points="{" ".join(points(lows) + points(highs)[::-1])}"/>'
            f'<polyline points="{" ".join(points([figure.mean for figure in figures]))}"/>'
            f"{_text(right + 8, heights[at], _clipped(name))}</g>"
        )
    return _svg(title, bottom + 30, parts)


def _apart(wanted: Sequence[float], top: float, bottom: float) -> list[float]:
    """Heights for labels: near those wanted and in their order, but a line apart."""
    line, heights = 14, list(wanted)
    downward = sorted(range(len(wanted)), key=wanted.__getitem__)
    for at in downward:
        heights[at] = max(heights[at], top)
        top = heights[at] + line
    for at in reversed(downward):
        heights[at] = min(heights[at], bottom)
        bottom = heights[at] - line
    return heights


def _clipped(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _room_for(labels: Sequence[str]) -> int:
    return round(max((len(_clipped(label)) for label in labels), default=0) * _LETTER) + 22


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" class="{style}">{escape(words)}</text>'


def _svg(title: str, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg class="plot" viewBox="0 0 {_WIDTH} {height}" role="group" '
        f'aria-label="{escape(title)}">{"".join(parts)}</svg>'
    )
