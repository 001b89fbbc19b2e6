"""What the server does unasked."""

import logging
import time
from collections.abc import Callable
from datetime import datetime
from threading import Thread

from django.db import close_old_connections
from django.utils import timezone

from fiefdom.core.text import plural
from fiefdom.core.wording import ENGLISH
from fiefdom.web.models import Hall
from fiefdom.web.timekeeping import outbox, pace

_PAUSE_SECONDS = 5
_log = logging.getLogger(__name__)

_Chore = Callable[[datetime], list[str]]


def start() -> None:
    """Each worker keeps time. Notices have a thread of their own, so that no turn waits for one."""
    for chore in (_run_games, _send_notices):
        Thread(target=_repeat, args=[chore], name=chore.__name__, daemon=True).start()


def tick(now: datetime | None = None) -> list[str]:
    """Runs what is due, and sends what waits in the outbox. Gives a line for each thing done."""
    return _run_games(now or timezone.now()) + _send_notices(now or timezone.now())


def _run_games(now: datetime) -> list[str]:
    halls = list(Hall.objects.filter(schedule__isnull=False).select_related("campaign"))
    return [f"{hall.name}: {ENGLISH(done)}" for hall in halls for done in pace.move_on(hall, now)]


def _send_notices(now: datetime) -> list[str]:
    sent = outbox.send_waiting(now)
    return [ENGLISH(plural("Sent {n} notice.", "Sent {n} notices.", sent))] if sent else []


def _repeat(chore: _Chore) -> None:
    while True:
        time.sleep(_PAUSE_SECONDS)
        try:
            close_old_connections()
            chore(timezone.now())
        except Exception:
            _log.exception("The clock missed a round.")
