"""What is shown in place of a page."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from fiefdom.campaigns.database import Outage
from fiefdom.campaigns.store import Stale
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web.language import page_wording
from fiefdom.web.throttle import TooOften


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, Outage):
        return 503
    return 429 if isinstance(refusal, TooOften) else 409 if isinstance(refusal, Stale) else 400


def trouble(request: HttpRequest, message: Text, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": page_wording()(message)}, status=status)
    return render(request, "trouble.html", {"message": message, "status": status}, status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = trouble(request, refusal.message, status_of(refusal))
    if isinstance(refusal, TooOften):
        response["Retry-After"] = refusal.seconds
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return trouble(request, say("That is past the limit of 1 MB for a post."), 413)
    return trouble(request, say("That request could not be understood."), 400)


def denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    way_in = say(
        "This page is not open to you. A player comes in by the link that the referee sent, "
        "and a referee by signing in."
    )
    return trouble(request, way_in, 403)


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    expired = say("That form has expired. Go back, copy what you wrote, and load the page again.")
    return trouble(request, expired, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, say("There is no such page."), 404)


def fault(request: HttpRequest) -> HttpResponse:
    return trouble(request, say("Fiefdom met a fault of its own. The server's log has more."), 500)
