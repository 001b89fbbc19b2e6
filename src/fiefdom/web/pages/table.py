"""A seat's first page: what is asked of it, its orders, and the latest news."""

from django.http import HttpResponse
from django.urls import path

from fiefdom.core.audience import REFEREE
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.reports.asking import answer_in
from fiefdom.reports.compose import account
from fiefdom.web import acts
from fiefdom.web.access import open_to
from fiefdom.web.glossary import glossary_of
from fiefdom.web.language import page_wording
from fiefdom.web.ordering.listing import OrderList
from fiefdom.web.pages.errors import status_of
from fiefdom.web.questions import answer_given, cards
from fiefdom.web.readiness import occasion
from fiefdom.web.visit import Visit


@open_to("onlooker")
def table(visit: Visit) -> HttpResponse:
    if visit.seat == REFEREE:
        return visit.go("desk")
    game, seat, word = visit.game, visit.seat, visit.word
    own = [filed for filed in game.pending if filed.seat == seat]
    begun = game.head.orders if game.waiting else []
    under_way = [filed for filed in begun if filed.seat == seat and filed not in game.head.deferred]
    is_new = game.head.step == 0
    return visit.page(
        "table/today.html",
        is_new=is_new,
        has_news=not is_new or game.head.kind != "start" or bool(game.undone),
        about=glossary_of(visit.rules).summary(page_wording().lang),
        under_way=[answer_in(game, filed.seat, filed.text, word) for filed in under_way],
        refused=OrderList(visit).left_out if seat else 0,
        cards=cards(visit),
        notices=[word(notice) for notice in visit.rules.notices(visit.view, visit.game.tables)],
        orders=[answer_in(game, filed.seat, filed.text, word) for filed in own],
        is_ready=bool(seat) and visit.hall.chair(visit.player).ready_for == occasion(game),
        occasion=occasion(game),
        is_waiting=game.waiting,
        news=account(game, seat, None, word).news(),
    )


@open_to("seat", ["POST"])
def ready(visit: Visit) -> HttpResponse:
    form = visit.request.POST
    is_ready = form.get("ready") == "yes"
    acts.call_ready(visit.hall, visit.player, is_ready=is_ready, seen=form.get("occasion", ""))
    return visit.go("table")


@open_to("seat", ["POST"])
def answer(visit: Visit) -> HttpResponse:
    form, hall = visit.request.POST, visit.hall
    question, text = form.get("question", ""), ""
    try:
        text = answer_given(visit)
        acts.answer(hall, visit.player, question, text, seen=form.get("occasion", ""))
    except Refusal as refusal:
        again = [card for card in cards(visit) if card.question.id == question]
        typed = form.get("text", "") if again else text
        shown = {"cards": again, "refusal": refusal.message, "typed": typed}
        return visit.page("table/answer.html", status=status_of(refusal), **shown)
    return visit.go("desk" if visit.seat == REFEREE else "table", say("Your answer is in."))


ROUTES = [
    path("", table, name="table"),
    path("ready", ready, name="ready"),
    path("answer", answer, name="answer"),
]
