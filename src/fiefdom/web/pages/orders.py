"""The Orders page, the form for one order, and the orders that the map offers."""

from typing import NamedTuple

from django.http import HttpResponse, HttpResponseRedirect
from django.urls import path

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import title_of
from fiefdom.core.orders.fields import Prose
from fiefdom.core.orders.phrasing import kinds_of
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web import throttle
from fiefdom.web.access import open_to
from fiefdom.web.atlas.charts import area_of
from fiefdom.web.ordering import picking
from fiefdom.web.ordering.answering import AnswerForm
from fiefdom.web.ordering.builder import Builder, address
from fiefdom.web.ordering.catalogue import catalogue
from fiefdom.web.ordering.editing import Editing
from fiefdom.web.ordering.filling import filled
from fiefdom.web.ordering.here import Prospector
from fiefdom.web.ordering.listing import OrderList
from fiefdom.web.ordering.menus import Menus
from fiefdom.web.pages.errors import status_of
from fiefdom.web.readiness import occasion
from fiefdom.web.visit import Visit


class Example(NamedTuple):
    """One that `needs_words` has only a stand-in for the player's own."""

    title: str
    text: str
    needs_words: bool


@open_to("seat", ["GET", "POST"])
def page(visit: Visit) -> HttpResponse:
    request, editing = visit.request, Editing(visit)
    step = editing.orders.game.next_step
    if request.method == "POST":
        editing.obey()
    elif request.GET.get("as") == "text":
        editing.open_as_text()
    orders = editing.orders
    if orders.game.next_step != step and not editing.text:
        return _carried_out(visit)
    return visit.page(
        "ordering/page.html",
        status=status_of(editing.refusal) if editing.refusal else 200,
        orders=orders,
        editing=editing,
        occasion=occasion(orders.game),
        is_ready=visit.hall.chair(visit.player).ready_for == occasion(orders.game),
        examples=_examples(visit),
        catalogue=catalogue(visit.rules, visit.word, for_referee=visit.seat == REFEREE),
    )


def _examples(visit: Visit) -> list[Example]:
    scribe = visit.rules.scribe(visit.view, visit.word)
    return [
        Example(visit.word(title_of(type(order))), scribe.write(order), any(words))
        for order in visit.rules.template(visit.view, visit.game.tables)
        for fields in [kinds_of(type(order))]
        for words in [(getattr(order, name) for name, kind in fields if isinstance(kind, Prose))]
    ]


def _carried_out(visit: Visit) -> HttpResponse:
    told = say("That is saved, and the game has moved on at once.")
    response = visit.go("desk" if visit.seat == REFEREE else "table", told)
    if "HX-Request" in visit.request.headers:
        return HttpResponse(headers={"HX-Redirect": response["Location"]})
    return response


@open_to("seat", ["POST"])
def check(visit: Visit) -> HttpResponse:
    throttle.CHECKING.spend(visit.hall.pk, visit.player)
    return visit.page("ordering/unsaved.html", editing=Editing(visit))


@open_to("seat", ["GET", "POST"])
def form(visit: Visit) -> HttpResponse:
    if picking.is_asked_for(visit):
        return picking.to_the_map(visit)
    request, orders = visit.request, OrderList(visit)
    sent = request.POST if request.method == "POST" else request.GET
    try:
        builder = Builder(visit, orders, sent)
    except Refusal:
        if not sent.get("was"):
            raise
        return HttpResponseRedirect(f"{visit.url('orders')}?as=text#text")  # no form can hold it
    if "save" not in request.POST:
        throttle.CHECKING.spend(visit.hall.pk, visit.player)
        return builder.page()
    try:
        builder.save(request.POST.get("token", ""))
    except Refusal as refusal:
        return builder.page(refusal)
    if OrderList(visit, afresh=True).game.next_step != orders.game.next_step:
        return _carried_out(visit)
    return visit.go("orders", say("Saved: {order}", order=builder.text))


@open_to("seat", ["POST"])
def answer_form(visit: Visit) -> HttpResponse:
    """An answer's form, as it is being filled in."""
    throttle.CHECKING.spend(visit.hall.pk, visit.player)
    return visit.page("ordering/answer.html", form=AnswerForm.sent(visit, visit.game))


@open_to("seat")
def here(visit: Visit) -> HttpResponse:
    rules, word, asked = visit.rules, visit.word, visit.request.GET
    if rules.chart is None:
        raise Refusal(say("This game has no map."))
    throttle.CHECKING.spend(visit.hall.pk, visit.player)
    area = area_of(rules.chart(visit.view, visit.game.tables), asked.get("area", ""))
    if back := picking.way_back(visit, area.id):
        return visit.page("ordering/here.html", back=back)
    own = (thing for thing in area.things if thing.register)
    chosen = next((thing for thing in own if thing.id == asked.get("thing")), None)
    menus = Menus(visit.game, visit.player, word)
    leads = Prospector(menus, area, chosen).leads()
    return visit.page(
        "ordering/here.html",
        links=[
            (word(title_of(way.declared)), address(visit, way, filled(menus, way, values)))
            for way, values in leads
        ],
    )


ROUTES = [
    path("orders", page, name="orders"),
    path("orders/check", check, name="orders_check"),
    path("orders/form", form, name="orders_form"),
    path("orders/answer", answer_form, name="orders_answer"),
    path("orders/here", here, name="orders_here"),
]
