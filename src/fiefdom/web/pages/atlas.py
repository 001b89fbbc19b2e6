"""The map as a seat knows it: the page, its drawing, one place's panel, and files to keep."""

from hashlib import sha256
from importlib.metadata import version
from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, quote_etag
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.views.decorators.gzip import gzip_page

from fiefdom.core import codec
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange.maps import textmapper
from fiefdom.reports import maps
from fiefdom.reports.maps.sheet import bare, icon, legend_of
from fiefdom.web import throttle
from fiefdom.web.access import open_to
from fiefdom.web.atlas import charts, places
from fiefdom.web.atlas.charts import Charted
from fiefdom.web.pages.reading import Leafing
from fiefdom.web.visit import Visit

_RELEASE = version("fiefdom")
_SVG = "image/svg+xml; charset=utf-8"
_MOST_AREAS_IN_A_PNG = 1_500
_MOST_PIXELS = 8_000_000
_PAINTING = throttle.Rate("painting a map", most=12, minutes=5)


@open_to("onlooker")
def page(visit: Visit) -> HttpResponse:
    shown, word = charts.asked_for(visit, with_plans=True), visit.word
    chart = shown.chart
    legend = [
        [(mark_safe(icon(sign)), meaning) for sign, meaning in group]
        for group in legend_of(chart, word)
    ]
    return visit.page(
        "atlas/map.html",
        title=word(chart.title),
        turns=Leafing.at(visit, shown.turn),
        home=places.home(chart, visit.seat),
        places=places.listed(chart, visit.seat, word),
        legend=list(filter(None, legend)),
        has_hexes=bool(chart.grid),
        has_png=len(chart.areas) <= _MOST_AREAS_IN_A_PNG,
        **_chosen(visit, shown),
    )


@open_to("onlooker")
def panel(visit: Visit) -> HttpResponse:
    return visit.page("atlas/place.html", **_chosen(visit, charts.asked_for(visit)))


def _chosen(visit: Visit, shown: Charted) -> dict[str, Any]:
    chart, query = shown.chart, visit.request.GET
    context: dict[str, Any] = {
        "past_turn": None if shown.is_current else shown.turn,
        "gives_orders": shown.is_current and visit.seat is not None,
    }
    if wanted := query.get("area", "").strip():
        try:
            area = charts.area_of(chart, wanted, visit.word)
        except Refusal as refusal:
            return context | {"refusal": refusal.message}
        own = (thing.id for thing in area.things if thing.register)
        context["place"] = places.place(chart, area, visit.word)
        context["chosen"] = query["thing"] if query.get("thing", "") in own else None
    return context


@open_to("onlooker")
def drawing(visit: Visit) -> HttpResponse:
    """Drawing is the host's slowest work, so a browser keeps its copy until the chart changes."""
    chart = charts.asked_for(visit, with_plans=True).chart
    mark = quote_etag(sha256(codec.encode([_RELEASE, visit.word.lang, chart])).hexdigest())
    unchanged = get_conditional_response(visit.request, etag=mark)
    response = unchanged or HttpResponse(bare(chart, visit.word), _SVG)
    response["ETag"], response["Cache-Control"] = mark, "private, no-cache"
    return response


@open_to("onlooker")
def svg(visit: Visit) -> HttpResponse:
    shown = charts.asked_for(visit, with_plans=True)
    return HttpResponse(maps.svg(shown.chart, visit.word), _SVG, headers=_file(visit, shown, "svg"))


@open_to("onlooker")
def png(visit: Visit) -> HttpResponse:
    shown = charts.asked_for(visit, with_plans=True)
    if len(shown.chart.areas) > _MOST_AREAS_IN_A_PNG:
        raise Refusal(say("This map is too large for a PNG. Take the SVG, which has it all."))
    _PAINTING.spend(visit.hall.pk, visit.seat)
    picture = maps.png(shown.chart, visit.word, most_pixels=_MOST_PIXELS)
    return HttpResponse(picture, "image/png", headers=_file(visit, shown, "png"))


@open_to("onlooker")
def text_mapper(visit: Visit) -> HttpResponse:
    shown = charts.asked_for(visit, with_plans=False)
    text, plain = textmapper.write(shown.chart, visit.word), "text/plain; charset=utf-8"
    return HttpResponse(text, plain, headers=_file(visit, shown, "txt"))


def _file(visit: Visit, shown: Charted, ending: str) -> dict[str, str | None]:
    name = slugify(f"{visit.hall.name} {visit.word(visit.rules.turn_name(shown.turn))}")
    return {"Content-Disposition": content_disposition_header(True, f"{name or 'map'}.{ending}")}


ROUTES = [
    path("map", page, name="map"),
    path("map/place", panel, name="map_place"),
    path("map/drawing", gzip_page(drawing), name="map_drawing"),
    path("map.svg", gzip_page(svg), name="map_svg"),
    path("map.png", png, name="map_png"),
    path("map.txt", text_mapper, name="map_text"),
]
