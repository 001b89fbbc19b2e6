"""The forecast beside the orders, and the page of calculators."""

from functools import partial

from django.http import HttpResponse
from django.urls import path

from fiefdom.core.calculators import Calculator
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import say
from fiefdom.web import throttle
from fiefdom.web.access import open_to
from fiefdom.web.forecasts.bounds import bounded, forecast_for
from fiefdom.web.forecasts.controls import controls
from fiefdom.web.forecasts.histogram import bars
from fiefdom.web.pages.errors import status_of
from fiefdom.web.visit import Visit

_RUNS = 400


@open_to("seat", ["POST"])
def forecast(visit: Visit) -> HttpResponse:
    """Of the orders as they would be if the box were saved."""
    form, is_live = visit.request.POST, "HX-Request" in visit.request.headers
    template = "forecasts/forecast.html" if is_live else "forecasts/page.html"
    text = form.get("text", "")
    append = form.get("mode") != "replace"
    try:
        foreseen = forecast_for(visit, text, append=append, runs=_RUNS)
    except Refusal as refusal:
        # htmx shows what comes with a 400, and keeps the page as it is on a 429.
        status = 400 if is_live else status_of(refusal)
        return visit.page(template, status=status, refusal=refusal)
    return visit.page(
        template,
        forecast=foreseen,
        turn=visit.word(visit.rules.turn_name(foreseen.turn)),
        has_unsaved=bool(text.strip()),
        accounts=[(spread, bars(spread)) for spread in foreseen.treasury],
        dangers=sorted(
            (r for r in foreseen.risks if r.chance.value), key=lambda r: -r.chance.value
        ),
        spared=[risk for risk in foreseen.risks if not risk.chance.value],
    )


@open_to("seat")
def calculators(visit: Visit, name: str = "") -> HttpResponse:
    known: dict[str, Calculator[object]] = dict(visit.rules.calculators)
    if not known:
        raise Refusal(say("This game has no calculators."))
    name = name or ("forecast" if "forecast" in known else next(iter(known)))
    if name not in known:
        raise Refusal(unknown(say("calculator"), name, known))
    calculator, asked = known[name], visit.request.GET
    typed = {key: asked[key] for key in calculator.keys if key in asked}
    given = {key: str(text) for key, text in typed.items() if str(text).strip()}
    working, refusal = None, None
    try:
        if typed or not calculator.keys:
            throttle.CHECKING.spend(visit.hall.pk, visit.seat)
            working = calculator(given, visit.game.tables, partial(bounded, visit)).working
    except Refusal as refused:
        refusal = refused
    return visit.page(
        "forecasts/calculators.html",
        status=status_of(refusal) if refusal else 200,
        names=list(known),
        name=name,
        about=calculator.about,
        controls=list(controls(calculator, {key: str(text) for key, text in typed.items()})),
        working=working,
        refusal=refusal,
    )


ROUTES = [
    path("orders/forecast", forecast, name="orders_forecast"),
    path("calculators", calculators, name="rules_calculators"),
    path("calculators/<str:name>", calculators, name="rules_calculators"),
]
