"""What must hold on every route. The routes come from the resolver, so a new one is covered."""

import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.test import override_settings
from django.urls import URLResolver, get_resolver, path, resolve

import fiefdom.web
from fiefdom.web import acts, throttle
from fiefdom.web.access import door_of
from fiefdom.web.models import Key
from tests.web.bots import Bot
from tests.web.host import Hosted, signed_in, stranger

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

FOR_ANYONE = {"home", "join", "sign_in", "sign_out", "language", "api_schema"}
FOR_ANY_TOKEN = {"GET api/games"}
FOR_ANY_REFEREE = {
    "account",
    "new_game",
    "new_game_on_map",
    "new_game_from_sheets",
    "import_game",
    "api_import_game",
    "POST api/games",
}
FOR_SPECTATORS = {"table", "realm", "report", "newspaper", "rules"} | {
    *("map", "map_place", "map_drawing", "map_svg", "map_png", "map_text"),
}


class Route(NamedTuple):
    name: str
    address: str
    door: str | None


def patterns(resolver=None, prefix="/"):
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def routes(game, seats=("maren", "referee", "public"), other="maren"):
    """Each address in the game, for each seat. A blank that is no game or seat takes `other`."""
    found = []
    for pattern, seat in product(patterns(), seats):
        address = re.sub(r"<(\w+:)?game>", str(game), re.sub(r"<(\w+:)?seat>", seat, pattern))
        address = re.sub(r"<[^>]+>", other, re.sub(r"<int:\w+>", "1", address))
        match = resolve(address)
        found.append(Route(match.url_name, address, door_of(match.func)))
    return list(dict.fromkeys(found))


def everything():
    """All that is stored, but for sessions, rate limits and when a token was last used."""
    return {
        model.__name__: [
            {field: value for field, value in row.items() if field != "used"}
            for row in model.objects.order_by("pk").values()
        ]
        for model in apps.get_models(include_auto_created=True)
        if model.__name__ not in ("Session", "Tally")
    }


def holding(client, bot):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {bot.token}"
    return client


@pytest.fixture
def host():
    """In the middle of a step, with a player, a token and orders to lose."""
    host = Hosted()
    host.player("maren")
    Bot.of_seat(host.hall, "maren")
    host.store.file(host.name, "maren", 'attempt "Fly"')
    acts.resolve(host.hall, against=None)
    host.store.file(host.name, "maren", 'attempt "Swim"')
    return host


def intruder(who, host):
    """A client with all the cookies and tokens that it can have, and the routes open to it."""
    if who in ("stranger", "spectator"):
        return stranger(), FOR_ANYONE
    if who == "rival":
        client = holding(host.player("corvin"), Bot.of_seat(host.hall, "corvin"))
        return client, FOR_ANYONE | FOR_ANY_TOKEN
    elsewhere = Hosted(name="Elsewhere", referee="operator")
    if who == "namesake in another game":
        client = holding(elsewhere.player("maren"), Bot.of_seat(elsewhere.hall, "maren"))
        return client, FOR_ANYONE | FOR_ANY_TOKEN
    User.objects.filter(username="operator").update(is_superuser=True)
    return holding(
        elsewhere.referee, Bot.of_referee("operator")
    ), FOR_ANYONE | FOR_ANY_TOKEN | FOR_ANY_REFEREE


@pytest.mark.parametrize(
    "who", ["stranger", "spectator", "rival", "namesake in another game", "another game's referee"]
)
def test_every_route_is_denied_to_an_outsider_and_changes_nothing(host, who):
    host.hall.is_public = who == "spectator"
    host.hall.save()
    (client, open_routes), before = intruder(who, host), everything()
    let_in = []
    for (name, address, _), method in product(routes(host.hall.pk), METHODS):
        is_watching = host.hall.is_public and "/as/public/" in address and name in FOR_SPECTATORS
        is_open = name in open_routes or f"{method} {address[1:]}" in open_routes
        if not (is_open or (is_watching and method in ("GET", "HEAD"))):
            response = client.generic(method, address)
            assert "default-src 'none'" in response["Content-Security-Policy"]
            if response.status_code not in (401, 403, 405):
                let_in.append((method, address, response.status_code))
    assert let_in == []
    assert everything() == before


def test_the_referee_gets_in_everywhere_and_reading_changes_nothing(host):
    """So the denials above are the guards' work, and not that of a wrong address."""
    client, before = holding(host.referee, Bot.of_referee()), everything()
    for route in routes(host.hall.pk, ["maren"]):
        response = client.get(route.address)
        assert response.status_code not in (401, 403), route
        assert not re.search("unsafe|data:|http|\\*", response["Content-Security-Policy"]), route
        assert "public" not in response["Cache-Control"], route
        if response["Content-Type"].startswith("text/html"):
            assert not INLINE.search(response.text), route
    assert everything() == before


def test_an_empty_form_breaks_no_route(host):
    client = holding(host.referee, Bot.of_referee())
    for route in routes(host.hall.pk, ["maren"]):
        if route.name != "sign_out":
            assert client.post(route.address).status_code < 500, route


def test_cookies_open_no_call_and_tokens_no_page(host):
    by_token = holding(stranger(), Bot.of_referee())
    for route in routes(host.hall.pk, ["maren"]):
        if route.name not in FOR_ANYONE:
            client = host.referee if route.door == "token" else by_token
            statuses = {client.generic(method, route.address).status_code for method in METHODS}
            assert statuses <= {401, 403, 405}, route


@pytest.mark.usefixtures("either_database")
def test_an_odd_address_is_no_fault():
    host = Hosted()
    odd = [*routes(10**30, ["maren"]), *routes(host.hall.pk, ["a%00"], other="a%00")]
    for client in (host.player("maren"), holding(host.referee, Bot.of_referee())):
        for route, method in product(odd, ("GET", "POST")):
            if re.search("%00|0{30}", route.address):
                assert 400 <= client.generic(method, route.address).status_code < 500, route


def test_every_route_declares_its_door_and_one_that_does_not_is_denied():
    assert [route for route in routes(1) if route.door is None] == []
    urls = ModuleType("urls")
    forgetful = path("forgetful", lambda request: HttpResponse("secret"))
    urls.urlpatterns = [forgetful, *get_resolver().url_patterns]
    with override_settings(ROOT_URLCONF=urls):
        assert signed_in("ref").get("/forgetful").status_code == 403


def test_no_page_takes_a_forged_form(host):
    forger = stranger(enforce_csrf_checks=True)
    forger.cookies, before = host.referee.cookies, everything()
    forger.get("/")
    for route in routes(host.hall.pk):
        if route.door != "token":
            response = forger.post(route.address)
            assert (response.status_code, "has expired" in response.text) == (403, True), route
    assert everything() == before


INLINE = re.compile(
    r"<script(?![^>]*(\ssrc=|application/json))|<style|<[^>]*\s(style|on[a-z]+|hx-on[\w:-]*)="
    r"|[\"'(](javascript|data):"
)


def test_no_template_or_static_file_has_inline_code_or_names_another_host():
    web = Path(fiefdom.web.__file__).parent
    files = [file for file in web.rglob("*") if file.suffix in (".html", ".css", ".js", ".svg")]
    assert files
    for file in files:
        text = file.read_text("utf-8").replace("http://www.w3.org/", "")  # names of XML dialects
        text = re.sub(r'placeholder="[^"]*"', "", text)
        assert not INLINE.search(text), file
        assert not re.search(r"https?://|[\"'(]//\w|\beval\(", text), file


def test_pages_and_the_api_share_one_limit_on_filing(host, monkeypatch):
    monkeypatch.setattr(throttle, "FILING", throttle.FILING._replace(most=2))
    player, bot = host.player("heath"), Bot.of_seat(host.hall, "heath")
    for _ in range(2):
        bot.post("orders", post="raise guard")
    refused = bot.send("post", "orders", {"post": "raise guard"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    page = host.url("orders", "heath")
    seen = re.search(r'name="token" value="(.*?)"', player.get(page).text)[1]
    refused = player.post(page, {"do": "save", "text": 'attempt "Sing"', "token": seen})
    assert (refused.status_code, "Sing" in refused.text) == (429, True)
    assert Bot.of_seat(host.hall, "corvin").post("orders", post="")["filed"]


def test_guessing_at_one_account_is_limited_across_addresses(monkeypatch):
    monkeypatch.setattr(throttle, "GUESSING", throttle.GUESSING._replace(most=2))
    tries = [
        stranger(REMOTE_ADDR=f"127.0.0.{n}").post("/sign-in", {"username": name})
        for n, name in enumerate(["ada", "ADA", "ada ", "bo"], 1)
    ]
    assert [each.status_code for each in tries] == [200, 200, 429, 200]


def test_oversized_bodies_are_refused(host):
    player, orders = host.player("heath"), host.url("orders", "heath")
    assert player.post(orders, {"post": "x" * 5_000_000}).status_code == 413
    huge = {"CONTENT_LENGTH": str(70 * 2**20)}
    for address in ("/games/import", "/api/games/import"):
        assert host.referee.post(address, **huge).status_code == 413


def test_no_token_is_stored(host, home):
    token = Bot.of_seat(host.hall, "heath").token
    assert Bot(token).get("games")
    assert Key.fitting(token, "api")
    assert not any(token.encode() in file.read_bytes() for file in home.iterdir())


def django_says(*command, **variables):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "fiefdom.web.settings"} | variables
    command = [sys.executable, "-m", "django", *command]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_the_secret_key_is_generated_private_and_stable(home):
    (home / "secret-key").unlink(missing_ok=True)
    first, second = (re.search("SECRET_KEY = '(.*)'", django_says("diffsettings"))[1] for _ in "12")
    assert first == second == (home / "secret-key").read_text()
    assert len(first) >= 50
    assert os.name == "nt" or (home / "secret-key").stat().st_mode & 0o077 == 0


def test_djangos_checks_for_deployment_pass_behind_https():
    told = django_says("check", "--deploy", FIEFDOM_URL="https://games.example.org")
    assert told == "System check identified no issues (0 silenced).\n"
