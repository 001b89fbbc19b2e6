"""What a seat reads. A referee reads as any seat, as `referee`, or as `public`."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpResponse
from ninja import Field, Query, Router

from fiefdom import reports
from fiefdom.campaigns.store import Store
from fiefdom.core import codec, limits, rulebook
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.reports import maps
from fiefdom.web import throttle
from fiefdom.web.api.bearers import Call, Token
from fiefdom.web.api.shapes import Shape, Status, giving, position
from fiefdom.web.readiness import occasion
from fiefdom.web.timekeeping.operations import outlook

router = Router(auth=Token(as_public=True), tags=["Reading"])

Format = Literal["json", "text", "markdown", "bbcode", "rpol", "html"]
_MEDIA_TYPES = {"json": "application/json", "markdown": "text/markdown", "html": "text/html"}
_DOCUMENT = giving("text/plain", *_MEDIA_TYPES.values())


class SeatStatus(Status):
    ready: bool
    due: datetime | None
    """The next deadline."""
    answers_due: datetime | None


class Printing(Shape):
    format: Format = "json"
    lang: str | None = None
    """By default that of `Accept-Language`, or English if the rule set lacks it."""

    def language(self, request: Call) -> str:
        return self.lang or request.visit.word.lang

    def response(self, document: str) -> HttpResponse:
        media_type = _MEDIA_TYPES.get(self.format, "text/plain")
        return HttpResponse(document, content_type=f"{media_type}; charset=utf-8")


class Reporting(Printing):
    part: Literal["whole", "latest", "sheet", "newspaper"] = "whole"
    """`latest` is the last step's news alone, and `sheet` the seat's own realm."""
    turn: int | None = Field(None, ge=0, le=limits.NUMBER.most)


def seat_status(request: Call) -> SeatStatus:
    visit = request.visit
    game = Store().load(visit.hall.name)
    ready = visit.hall.chair(visit.seat or "").ready_for == occasion(game)
    clock = outlook(visit.hall, visit.seat)
    times = {"due": clock.due, "answers_due": clock.answers_due}
    return SeatStatus.of(game, visit.seat, visit.word, ready=ready, **times)


@router.get("", response=SeatStatus)
def status(request: Call) -> SeatStatus:
    """The turn, and the seat's open questions."""
    return seat_status(request)


@router.get("view", response=dict[str, Any])
def view(request: Call) -> HttpResponse:
    """All that the seat may know of the position, in the rule set's own shape."""
    return position(request.visit.view)


@router.get("report", openapi_extra=_DOCUMENT)
def report(request: Call, how: Query[Reporting]) -> HttpResponse:
    """The seat's report, a part of it, or the newspaper."""
    visit = request.visit
    document = reports.report(
        visit.game_in(how.turn),
        visit.seat,
        turn=how.turn,
        latest=how.part == "latest",
        sheet=how.part == "sheet",
        newspaper=how.part == "newspaper",
        format=how.format,
        lang=how.language(request),
    )
    return how.response(document)


@router.get("rulebook", openapi_extra=_DOCUMENT)
def rules_in_force(request: Call, how: Query[Printing], rule: str | None = None) -> HttpResponse:
    """With this game's figures and rulings. `rule` picks one by its id."""
    rules, tables = request.visit.rules, request.visit.game.tables
    book = rulebook.rules_in_force(rules, codec.plain(tables))
    chosen = rulebook.rulebook(rules, tables, [rulebook.find_rule(book, rule)] if rule else book)
    return how.response(reports.render(chosen, how.format, rules.wording(how.language(request))))


@router.get("map", openapi_extra=giving("image/svg+xml", "image/png"))
def draw_map(
    request: Call, format: Literal["svg", "png"] = "svg", lang: str | None = None
) -> HttpResponse:
    """The map as the seat knows it."""
    visit, rules = request.visit, request.visit.rules
    if rules.chart is None:
        raise Refusal(say("A game of {rules} has no map to draw.", rules=rules.name))
    throttle.CHECKING.spend(visit.hall.pk, visit.seat)
    chart, word = rules.chart(visit.view, visit.game.tables), rules.wording(lang or visit.word.lang)
    if format == "png":
        return HttpResponse(maps.png(chart, word), content_type="image/png")
    return HttpResponse(maps.svg(chart, word), content_type="image/svg+xml")
