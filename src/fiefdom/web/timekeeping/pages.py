"""The referee's page for the clock, and a seat's page for its notices."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.http import HttpResponse, QueryDict
from django.urls import path
from django.utils.translation import get_language

from fiefdom.campaigns.store import Stale
from fiefdom.core.audience import REFEREE
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.access import open_to
from fiefdom.web.pages.errors import status_of
from fiefdom.web.timekeeping import addresses, discord, ledger, operations
from fiefdom.web.timekeeping.forms import PlanForm
from fiefdom.web.timekeeping.models import Channel
from fiefdom.web.visit import Visit

_FORM = ("GET", "POST")


@open_to("referee", _FORM)
def clock(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _clock_page(visit)
    typed = visit.request.POST.copy()
    form = _plan_form(visit, typed)
    if not form.is_valid():
        return _clock_page(visit, 400, form=form)
    try:
        operations.set_plan(visit.hall, form.plan, against=form.cleaned_data["version"])
    except Refusal as refusal:
        if isinstance(refusal, Stale):
            typed["version"] = str(operations.outlook(visit.hall, REFEREE).version)
        return _clock_page(visit, status_of(refusal), form=form, plan_refusal=refusal.message)
    return visit.go("desk_clock", say("The schedule is saved."))


@open_to("referee", ["POST"])
def extend(visit: Visit) -> HttpResponse:
    form, hours, seen = visit.request.POST, 0, None
    with suppress(ValueError):
        hours, seen = int(form.get("hours", "")), datetime.fromisoformat(form.get("seen", ""))
    if seen is None or seen.tzinfo is None:
        raise Refusal(say("That request could not be understood."))
    operations.extend(visit.hall, hours, seen=seen)
    return visit.go(_way_back(visit), say("The time has been extended."))


@open_to("referee", ["POST"])
def resume(visit: Visit) -> HttpResponse:
    operations.resume(visit.hall)
    is_stopped = operations.outlook(visit.hall, REFEREE).is_stopped
    return visit.go(_way_back(visit), None if is_stopped else say("The clock is running again."))


@open_to("referee", ["POST"])
def channel(visit: Visit) -> HttpResponse:
    """A refused address is not sent back with the page, since it may be a secret."""
    address = visit.request.POST.get("webhook", "").strip()
    try:
        addresses.set_webhook(visit.hall, address, lang=get_language())
    except Refusal as refusal:
        return _clock_page(visit, status_of(refusal), webhook_refusal=refusal.message)
    told = say("The webhook is saved.") if address else say("The webhook is removed.")
    return visit.go("desk_clock", told)


@open_to("referee", ["POST"])
def send_test(visit: Visit) -> HttpResponse:
    try:
        addresses.send_test(visit.hall)
    except Refusal as refusal:
        return _clock_page(visit, status_of(refusal), test_refusal=refusal.message)
    return visit.go("desk_clock", say("A test is in the outbox, and goes out in a few seconds."))


@open_to("referee")
def outbox(visit: Visit) -> HttpResponse:
    return visit.page("timekeeping/outbox.html", **_outbox(visit))


@open_to("seat", _FORM)
def notices(visit: Visit) -> HttpResponse:
    hall, seat, form = visit.hall, visit.player, visit.request.POST
    shown: dict[str, object] = {
        "contact": addresses.contact_of(hall, seat),
        "has_mail": bool(settings.EMAIL_HOST),
        "has_channel": Channel.objects.filter(hall=hall, is_gone=False).exists(),
    }
    if visit.request.method != "POST":
        return visit.page("timekeeping/notices.html", status=200, **shown)
    typed = addresses.Contact(form.get("email", ""), form.get("discord_id", ""))
    is_own = seat == REFEREE or not visit.is_referee
    lang = get_language() if is_own else hall.chair(seat).language
    try:
        addresses.set_contact(hall, seat, email=typed.email, discord_id=typed.discord_id, lang=lang)
    except Refusal as refusal:
        shown |= {"contact": typed, "refusal": refusal.message}
        return visit.page("timekeeping/notices.html", status=status_of(refusal), **shown)
    return visit.go("desk_clock" if seat == REFEREE else "table", say("Your notices are set."))


def _way_back(visit: Visit) -> str:
    return "desk_clock" if visit.request.POST.get("from", "").startswith("desk_clock") else "desk"


def _plan_form(visit: Visit, typed: QueryDict | None = None) -> PlanForm:
    outlook = operations.outlook(visit.hall, REFEREE)
    return PlanForm(visit.rules, outlook.plan, outlook.version, typed)


def _outbox(visit: Visit) -> dict[str, Any]:
    entries = ledger.entries(visit.hall, visit.game.seats)
    return {"entries": entries, "is_sending": any(entry.next_try for entry in entries)}


def _clock_page(visit: Visit, status: int = 200, **shown: object) -> HttpResponse:
    hall, seats = visit.hall, visit.game.seats
    kept = Channel.objects.filter(hall=hall).first()
    context: dict[str, object] = {
        "form": _plan_form(visit),
        "webhook": kept and discord.masked(kept.webhook),
        "is_webhook_gone": kept and kept.is_gone,
        "has_mail": bool(settings.EMAIL_HOST),
        "own_email": hall.chair(REFEREE).email,
        "addressed": hall.chairs.filter(seat__in=seats).exclude(email="").count(),
        "players": len(seats),
    }
    return visit.page("timekeeping/clock.html", status=status, **context | _outbox(visit) | shown)


SEAT_ROUTES = [path("notices", notices, name="notices")]
DESK_ROUTES = [
    path("clock", clock, name="desk_clock"),
    path("clock/extend", extend, name="desk_clock_extend"),
    path("clock/resume", resume, name="desk_clock_resume"),
    path("clock/channel", channel, name="desk_clock_channel"),
    path("clock/test", send_test, name="desk_clock_test"),
    path("clock/outbox", outbox, name="desk_clock_outbox"),
]
