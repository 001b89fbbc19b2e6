"""Draws a chart, as SVG or PNG."""

from importlib.resources import files
from math import sqrt

from fiefdom.core.chart import Chart
from fiefdom.core.wording import ENGLISH, Wording
from fiefdom.reports.maps.sheet import draw

__all__ = ["png", "svg"]

_FONTS = ("Regular", "Semibold", "Bold", "It")
_ZOOM, _MOST_PIXELS, _LONGEST_SIDE = 1.5, 40_000_000, 16_000


def svg(chart: Chart, wording: Wording = ENGLISH) -> str:
    return draw(chart, wording).svg


def png(chart: Chart, wording: Wording = ENGLISH, *, most_pixels: int = _MOST_PIXELS) -> bytes:
    """The font comes with Fiefdom. The system's are asked only for scripts that it lacks."""
    from resvg_py import svg_to_bytes

    drawing, width, height = draw(chart, wording)
    zoom = min(_ZOOM, sqrt(most_pixels / (width * height)), _LONGEST_SIDE / max(width, height))
    folder = files("font_source_serif_pro") / "files"
    return svg_to_bytes(
        svg_string=drawing,
        zoom=zoom,
        font_files=[str(folder / f"SourceSerifPro-{style}.ttf") for style in _FONTS],
        skip_system_fonts=all(c < "\u0180" or c in "–—‘’“”…" for c in set(drawing)),
    )
