"""The pages on which API tokens are made and revoked."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse

from fiefdom.core.audience import REFEREE
from fiefdom.core.text import say
from fiefdom.web.access import account_of, open_to
from fiefdom.web.models import Key
from fiefdom.web.visit import Visit

_MOST = 10


@open_to("seat", ["GET", "POST"])
def of_seat(visit: Visit) -> HttpResponse:
    if visit.seat == REFEREE:
        return visit.go("desk_api")
    return _tokens(visit, "bots", "api/seat.html", hall=visit.hall, seat=visit.player)


@open_to("referee", ["GET", "POST"])
def of_referee(visit: Visit) -> HttpResponse:
    return _tokens(visit, "desk_api", "api/referee.html", hall=None, user=account_of(visit.request))


def _tokens(visit: Visit, page: str, template: str, **whose: Any) -> HttpResponse:
    form, keys = visit.request.POST, Key.objects.filter(kind="api", **whose).order_by("made")
    token, status = None, 200
    if "revoke" in form:
        keys.filter(pk__in=[key.pk for key in keys if key.digest == form["revoke"]]).delete()
        return visit.go(page, say("The token no longer works."))
    if "make" in form and keys.count() >= _MOST:
        status = 400
    elif "make" in form:
        # One that a referee makes for a seat bears their name, and ends if they leave the game.
        whose["user"] = account_of(visit.request) if visit.is_referee else None
        token = Key.cut("api", **whose)
    seat = "" if visit.seat == REFEREE else f"/as/{visit.seat}"
    address = f"{settings.PUBLIC_URL}/api/games/{visit.hall.pk}{seat}"
    shown = {"keys": keys, "token": token, "is_full": len(keys) >= _MOST, "address": address}
    return visit.page(template, status=status, **shown)
