"""Posting to a Discord webhook, by the rules of discord.com/developers/docs."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from importlib.metadata import version
from typing import Any
from urllib.parse import SplitResult, parse_qs, urlencode, urlsplit

from django.conf import settings

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.timekeeping.delivery import TIMEOUT_SECONDS, Outcome

_ORIGIN = re.compile(r"https://((canary|ptb)\.)?discord(app)?\.com")
_PATH = re.compile(r"/api(/v[0-9]+)?(?P<hook>/webhooks/[0-9]{1,20}/[\w-]+)/?")
_ID = re.compile("[0-9]{1,20}")
_MOST_LETTERS = 2000
_MOST_MENTIONS = 50
"""Of 24 characters each, which leaves room for the words. Discord allows 100."""
_LONGEST_REST = 24 * 3600


def checked(address: str) -> str:
    """The address as it is kept. The server posts wherever it points, so only the operator can
    allow any but Discord's."""
    parts = _split(address.strip())
    origin = f"{parts.scheme}://{parts.netloc}".lower()
    if origin in settings.WEBHOOK_ORIGINS:
        return parts._replace(fragment="").geturl()
    path, threads = _PATH.fullmatch(parts.path), parse_qs(parts.query).get("thread_id", [])[:1]
    if not (_ORIGIN.fullmatch(origin) and path and all(map(_ID.fullmatch, threads))):
        raise Refusal(
            say("That is no Discord webhook. It should begin https://discord.com/api/webhooks/")
        )
    # The version is named, since older ones count `retry_after` in milliseconds.
    thread = "".join(f"?thread_id={id}" for id in threads)
    return f"https://discord.com/api/v10{path['hook']}{thread}"


def _split(address: str) -> SplitResult:
    with suppress(ValueError):
        if re.fullmatch(r"https?://[!-~]{1,500}", address, re.IGNORECASE | re.ASCII):
            return urlsplit(address)
    return urlsplit("")


def masked(address: str) -> str:
    return f"{urlsplit(address).hostname}/••••••••"


def escaped(text: str) -> str:
    """No markup, mention, emoji or link is left in it."""
    text = re.sub(r"[\\`*_~|\[\]()<>#:-]", r"\\\g<0>", " ".join(text.split()))
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def timestamp(moment: datetime) -> str:
    """Each reader sees it in their own time zone."""
    return "<t:{0}:F> (<t:{0}:R>)".format(int(moment.timestamp()))


def batches(users: Sequence[str]) -> list[Sequence[str]]:
    """At least one, though it be empty."""
    return [users[at : at + _MOST_MENTIONS] for at in range(0, len(users) or 1, _MOST_MENTIONS)]


def content(game: str, words: str, link: str, users: Sequence[str]) -> str:
    """The angle brackets keep Discord from showing a preview of the link."""
    end = f"\n<{link}>\n{' '.join(f'<@{user}>' for user in users)}".rstrip()
    return f"**{escaped(game)}**: {words}"[: _MOST_LETTERS - len(end)] + end


def post(webhook: str, text: str, users: Sequence[str]) -> Outcome:
    """`http.client` follows no redirect."""
    try:
        parts = urlsplit(checked(webhook))
    except Refusal:
        return Outcome(say("The server no longer allows this webhook."), is_final=True)
    query = urlencode(parse_qs(parts.query) | {"wait": ["true"]}, doseq=True)
    message = {"content": text, "allowed_mentions": {"parse": [], "users": list(users)}}
    agent = f"DiscordBot ({settings.PUBLIC_URL}, {version('fiefdom')})"
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", f"{parts.path or '/'}?{query}", json.dumps(message), headers)
            with connection.getresponse() as response:
                is_limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
                reply = response.read(4096) if is_limited else b""
                return _outcome(response.status, response.headers, reply)
    except (OSError, HTTPException):
        return Outcome(say("Discord could not be reached."))


def _outcome(status: int, headers: HTTPMessage, reply: bytes) -> Outcome:
    is_spent = headers["X-RateLimit-Remaining"] == "0"
    rest = _seconds(headers["X-RateLimit-Reset-After"]) if is_spent else 0
    if status in range(200, 300):
        return Outcome(rest=rest)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        told = _fields(reply)
        asked = _seconds(told.get("retry_after")) or _seconds(headers["Retry-After"])
        for_all = told.get("global") is True or "X-RateLimit-Global" in headers
        wait = say("Discord asked for a pause.")
        return Outcome(wait, rest=max(asked, rest) or 60, is_rest_for_all=for_all)
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return Outcome(say("Discord does not know the webhook."), is_final=True, is_gone=True)
    if status == HTTPStatus.BAD_REQUEST:
        forum = say("Discord refused it. A forum channel's webhook needs a thread_id.")
        return Outcome(forum, is_final=True, rest=rest)
    error = say("Discord answered with error {status}.", status=status)
    return Outcome(error, is_final=status < 500, rest=rest)


def _fields(reply: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(fields := json.loads(reply), dict):
            return fields
    return {}


def _seconds(told: Any) -> float:
    with suppress(TypeError, ValueError):
        if math.isfinite(seconds := float(told)):
            return min(max(seconds, 0), _LONGEST_REST)
    return 0
