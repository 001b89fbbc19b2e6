"""What a token opens. Cookies count for nothing here, so no other site can forge a call."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer

from fiefdom.core.audience import REFEREE
from fiefdom.web.models import Hall, Key
from fiefdom.web.visit import PUBLIC, Visit


class Call(HttpRequest):
    """A request that has been let in. It has a `visit` if its address names a game."""

    auth: Key
    visit: Visit


class Token(HttpBearer):
    """Admits by the address, before the body is read: a game's with no seat is its referees'.

    A game or seat that does not exist is refused like any other, so refusals tell nothing.
    """

    def __init__(self, *, as_public: bool = False) -> None:
        super().__init__()
        self._as_public = as_public

    def authenticate(self, request: HttpRequest, token: str) -> Key | None:
        key, now = Key.fitting(token, "api"), timezone.now()
        if key is None:
            return None
        assert request.resolver_match
        if "game" in (place := request.resolver_match.kwargs):
            visit = self._admit(request, key, place["game"], place.get("seat", REFEREE))
            vars(request)["visit"] = visit
        elif request.method != "GET":
            referee_of(key)
        if key.used is None or now - key.used > timedelta(minutes=1):  # spares most calls a write
            Key.objects.filter(pk=key.pk).update(used=now)
        return key

    def _admit(self, request: HttpRequest, key: Key, game: int, seat: str) -> Visit:
        hall = halls_of(key).filter(pk=game).first()
        if hall is None or (key.hall and seat != key.seat):
            raise AuthorizationError
        visit = Visit(request, hall, None if seat == PUBLIC else seat, is_referee=not key.hall)
        if seat == REFEREE or (self._as_public if seat == PUBLIC else seat in visit.game.seats):
            return visit
        raise AuthorizationError


def referee_of(key: Key) -> User:
    """A key with a hall is a seat's, even if a referee made it."""
    if key.hall or key.user is None:
        raise AuthorizationError
    return key.user


def halls_of(key: Key) -> QuerySet[Hall]:
    if key.hall:
        return Hall.objects.select_related("campaign").filter(pk=key.hall.pk)
    return Hall.refereed_by(referee_of(key))
