"""Who may open what. A view that does not say is never run: see `guard`."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Literal, TypeVar

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_http_methods

from fiefdom.core.audience import REFEREE
from fiefdom.web.models import Hall, Key
from fiefdom.web.visit import PUBLIC, Visit

Door = Literal["anyone", "account", "onlooker", "seat", "referee", "token"]
Page = Callable[..., HttpResponseBase]
P = TypeVar("P", bound=Page)

_INVITATIONS = "invitations"


def declare(view: P, door: Door) -> P:
    vars(view)["door"] = door
    return view


def door_of(view: object) -> Door | None:
    return getattr(view, "door", None)


def open_to(door: Door, methods: Iterable[str] = ("GET",)) -> Callable[[Page], Page]:
    """A page for `anyone` or an `account` is handed the request, and any other a `Visit`.

    A `seat`'s pages are for its player and the game's referees. An `onlooker`'s are also for
    spectators, if the game has let them in.
    """
    allowed = require_http_methods([*methods, *(["HEAD"] if "GET" in methods else [])])

    def guarded(page: Page) -> Page:
        @wraps(page)
        def view(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if door == "account" and not account_of(request):
                raise PermissionDenied
            if door in ("anyone", "account"):
                return page(request, **arguments)
            game, seat = arguments.pop("game"), arguments.pop("seat", REFEREE)
            return page(_admit(request, door, game, seat), **arguments)

        return declare(allowed(view), door)

    return guarded


def _admit(request: HttpRequest, door: Door, game: int, seat: str) -> Visit:
    """A game or seat that does not exist is refused like any other, so refusals tell nothing."""
    user = account_of(request)
    own = Hall.refereed_by(user).filter(pk=game).first() if user else None
    hall = own or Hall.objects.select_related("campaign").filter(pk=game).first()
    if hall is None:
        raise PermissionDenied
    visit = Visit(request, hall, None if seat == PUBLIC else seat, is_referee=own is not None)
    if visit.seat is None:
        may_enter = door == "onlooker" and (visit.is_referee or hall.is_public)
    elif seat == REFEREE or door == "referee":
        may_enter = visit.is_referee
    else:
        is_invited = visit.is_referee or invitations(request).filter(hall=hall, seat=seat).exists()
        may_enter = is_invited and seat in visit.game.seats
    if not may_enter:
        raise PermissionDenied
    return visit


def account_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def invitations(request: HttpRequest) -> QuerySet[Key]:
    """Those that this browser has accepted, and that have not been revoked."""
    return Key.objects.filter(kind="invitation", digest__in=request.session.get(_INVITATIONS, []))


def accept(request: HttpRequest, invitation: Key) -> None:
    held = list(invitations(request).values_list("digest", flat=True))
    request.session.cycle_key()
    request.session[_INVITATIONS] = sorted({*held, invitation.digest})
