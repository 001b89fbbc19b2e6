"""What holds for every request: no route is open by default, and no page runs foreign code."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from fiefdom.core import limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.access import door_of
from fiefdom.web.pages import errors

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _can_be_looked_up(blank: str | int) -> bool:
    """SQLite fails on a huge number, and PostgreSQL on a NUL."""
    return blank < 2**63 if isinstance(blank, int) else "\0" not in blank


class Guard:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._respond(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    def process_view(
        self, request: HttpRequest, view: object, _: object, blanks: dict[str, str | int]
    ) -> HttpResponse | None:
        """It comes before the check for forged forms, which would read all of a huge upload."""
        if door_of(view) is None or not all(map(_can_be_looked_up, blanks.values())):
            raise PermissionDenied
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:20]) > limits.UPLOAD_BYTES.most + limits.MB:
            return errors.trouble(request, say("That is past the limit of 64 MB for a file."), 413)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.refused(request, error) if isinstance(error, Refusal) else None
