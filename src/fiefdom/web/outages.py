"""Makes each request an errand of the store, and answers it when the database has failed."""

import logging
from collections.abc import Callable
from copy import copy

from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from fiefdom.campaigns.database import Outage
from fiefdom.campaigns.errand import errand
from fiefdom.core.text import say
from fiefdom.web.pages.errors import trouble

_log = logging.getLogger(__name__)


class Errands:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with errand():
            return self._respond(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Outage | OperationalError | InterfaceError):
            return None
        _log.error("The database failed: %s", error)
        nameless = copy(request)  # or the page would ask the database who is signed in
        vars(nameless).update(user=AnonymousUser(), session={})
        failed = say(
            "The server's database has failed. Try again in a moment, but look first: "
            "what you sent may have been saved."
        )
        return trouble(nameless, failed, 503)
