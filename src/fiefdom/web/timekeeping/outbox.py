"""Sending the notices that wait. No transaction is open while a service is spoken to."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from time import monotonic

import msgspec

from fiefdom.core.text import say
from fiefdom.web.timekeeping import discord, mail
from fiefdom.web.timekeeping.delivery import Outcome
from fiefdom.web.timekeeping.models import CHANNEL, Channel, Notice

_CLAIM = timedelta(minutes=10)
"""If a worker dies while it sends, another takes over after this long."""
_RETRY_MINUTES = (1, 4, 15, 60, 240, 720)
_KEPT = timedelta(days=30)
_log = logging.getLogger(__name__)


def send_waiting(start: datetime) -> int:
    """Gives the number sent. A service that fails is left alone for the rest of the round."""
    began, sent, failing = monotonic(), 0, set[int | None]()

    def now() -> datetime:
        return start + timedelta(seconds=monotonic() - began)

    due = Notice.objects.filter(next_try__lte=start).select_related("hall")
    for notice in list(due.order_by("failures", "pk")):
        service = notice.hall.pk if notice.seat == CHANNEL else None
        if service in failing or _is_resting(notice, now()) or not _claim(notice, now()):
            continue
        outcome = _attempt(notice, now)
        _record(notice, outcome, now())
        sent += outcome.problem is None
        if outcome.problem and not outcome.is_final:
            failing.add(service)
    if (old := Notice.objects.filter(made__lt=start - _KEPT)).exists():
        old.delete()
    return sent


def _is_resting(notice: Notice, now: datetime) -> bool:
    resting = Channel.objects.filter(hall=notice.hall, rests_until__gt=now)
    return notice.seat == CHANNEL and resting.exists()


def _claim(notice: Notice, now: datetime) -> bool:
    """Of all the workers that have read the notice, one finds it unchanged."""
    unchanged = Notice.objects.filter(pk=notice.pk, next_try=notice.next_try)
    return bool(unchanged.update(next_try=now + _CLAIM))


def _attempt(notice: Notice, now: Callable[[], datetime]) -> Outcome:
    try:
        if notice.seat == CHANNEL:
            return _post(notice, now)
        if address := notice.hall.chair(notice.seat).email:
            return mail.send(address, notice.subject, notice.body)
    except Exception as error:
        # Its message could quote the webhook.
        _log.error("Sending notice %s raised %s.", notice.pk, type(error).__name__)
        return Outcome(say("Fiefdom met a fault of its own. The server's log has more."))
    return Outcome(say("The address has been removed."), is_final=True)


def _post(notice: Notice, now: Callable[[], datetime]) -> Outcome:
    channel = Channel.objects.filter(hall=notice.hall, is_gone=False).first()
    if channel is None:
        return Outcome(say("The webhook is no longer in use."), is_final=True)
    outcome = discord.post(channel.webhook, notice.body, notice.mentions)
    sharing = Channel.objects.filter(webhook=channel.webhook)
    if outcome.is_gone:
        sharing.update(is_gone=True)
    if outcome.rest:
        until = now() + timedelta(seconds=outcome.rest)
        resting = Channel.objects.all() if outcome.is_rest_for_all else sharing
        resting.exclude(rests_until__gt=until).update(rests_until=until)
    return outcome


def _record(notice: Notice, outcome: Outcome, now: datetime) -> None:
    next_try, failures = None, notice.failures + bool(outcome.problem)
    if outcome.problem and not outcome.is_final and failures <= len(_RETRY_MINUTES):
        backoff = timedelta(minutes=_RETRY_MINUTES[notice.failures])
        next_try = now + (timedelta(seconds=outcome.rest) or backoff)
    problem = msgspec.to_builtins(outcome.problem)
    Notice.objects.filter(pk=notice.pk).update(
        next_try=next_try, failures=failures, problem=problem
    )
