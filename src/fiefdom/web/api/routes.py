"""The API's addresses, its schema and its errors."""

from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.renderers import JSONRenderer

from fiefdom.core.text import say
from fiefdom.web.access import Page, declare, open_to
from fiefdom.web.api import (
    campaigns,
    deadlines,
    forecasts,
    pages,
    players,
    playing,
    reading,
    refereeing,
    spreadsheets,
    vocabulary,
)
from fiefdom.web.api.bearers import Token
from fiefdom.web.api.shapes import Error
from fiefdom.web.pages.errors import trouble

_ABOUT = """\
Send a token as `Authorization: Bearer TOKEN`. A seat's token opens that seat alone. A referee's \
opens the games that they referee, and every seat in them. Sentences follow `Accept-Language`."""

_ERROR = {
    "description": "400 refused, 401 no valid token, 403 not open to this token, 404 no such "
    "route, 409 stale, 413 too large, 429 too often (see Retry-After).",
    "content": {"application/json": {"schema": Error.json_schema()}},
}
_PLACES = {"game": "integer", "seat": "string"}


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **how: Any) -> OpenAPISchema:
        """Adds what all routes share, and no view declares."""
        schema = super().get_openapi_schema(path_prefix="/api/")
        for address, operations in schema["paths"].items():
            for operation in operations.values():
                operation["responses"]["4XX"] = _ERROR
                operation["parameters"] += [
                    {"in": "path", "name": name, "required": True, "schema": {"type": kind}}
                    for name, kind in _PLACES.items()
                    if f"{{{name}}}" in address
                ]
        return schema


class _StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Unlike the standard library, it refuses half a character, which nothing can store."""
        return msgspec.json.decode(request.body)


class _ExactRenderer(JSONRenderer):
    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        """Django rounds a moment to milliseconds, and one sent back would then not match."""
        return msgspec.json.encode(data)


api = _Api(
    title="Fiefdom",
    version="1",
    description=_ABOUT,
    auth=Token(),
    parser=_StrictParser(),
    renderer=_ExactRenderer(),
    openapi_url=None,
)
_GAME = "games/{int:game}"
api.add_router("games", campaigns.games)
api.add_router(_GAME, refereeing.router)
api.add_router(_GAME, campaigns.router)
api.add_router(_GAME, spreadsheets.router)
api.add_router(f"{_GAME}/schedule", deadlines.router)
api.add_router(f"{_GAME}/players", players.router)
for _router in (reading.router, vocabulary.router, playing.router, forecasts.router):
    api.add_router(f"{_GAME}/as/{{seat}}", _router)


@api.exception_handler(HttpError)
def _refused(request: HttpRequest, error: HttpError) -> HttpResponse:
    if error.status_code == 401:
        response = trouble(request, say("Send a valid token, as Authorization: Bearer TOKEN."), 401)
        response["WWW-Authenticate"] = "Bearer"
        return response
    if error.status_code == 403:
        return trouble(request, say("That is not open to this token."), 403)
    return trouble(request, say("The body of the request is not JSON."), 400)


@api.exception_handler(ValidationError)
def _misshapen(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = ".".join(str(part) for part in first["loc"] if part != "given")
    return trouble(request, say("{field}: {fault}.", field=field, fault=first["msg"]), 400)


def _by_token(view: Page) -> Page:
    @wraps(view)
    def guarded(request: HttpRequest, **place: object) -> HttpResponseBase:
        response = view(request, **place)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        response = trouble(request, say("This address takes only {verbs}.", verbs=allowed), 405)
        response["Allow"] = allowed
        return response

    return declare(guarded, "token")


@open_to("anyone")
def schema(request: HttpRequest) -> HttpResponse:
    return api.create_response(request, api.get_openapi_schema(), status=200)


ROUTES = [
    path("openapi.json", schema, name="api_schema"),
    *(
        URLPattern(route.pattern, _by_token(route.callback), name=f"api_{route.name}")
        for route in api.urls[0]
        if isinstance(route, URLPattern) and route.name != "api-root"
    ),
]
SEAT_ROUTES = [path("bots", pages.of_seat, name="bots")]
DESK_ROUTES = [path("bots", pages.of_referee, name="desk_api")]
