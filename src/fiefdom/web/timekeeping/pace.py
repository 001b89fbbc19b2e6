"""When a game moves on without its referee."""

import logging
from datetime import datetime

from django.db import Error
from django.utils import timezone

from fiefdom.campaigns.store import WHATEVER_STANDS, Store
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web.models import Hall
from fiefdom.web.timekeeping.herald import Herald
from fiefdom.web.timekeeping.keeper import Keeper
from fiefdom.web.timekeeping.timetable import Timetable, locked

_log = logging.getLogger(__name__)


def move_on(hall: Hall, now: datetime | None = None) -> list[Text]:
    """Runs whatever is due, and says what. It is called after each act, and by the clock.

    It never raises: the act has been saved, and other games are waiting.
    """
    now = now or timezone.now()
    try:
        timetable = Timetable.kept_for(hall)
        return _attend(hall, now) if timetable and _needs_attention(hall, timetable, now) else []
    except Exception:
        _log.exception("The clock could not attend to game %s, and will try again.", hall.pk)
        return []


def _needs_attention(hall: Hall, timetable: Timetable, now: datetime) -> bool:
    """Told without a lock, and without loading the game."""
    if timetable.line != timetable.last_line(hall):
        return True
    return not timetable.trouble and (
        timetable.is_past_deadline(now)
        or timetable.is_past_answering(now)
        or timetable.is_time_to_remind(now)
        or timetable.may_run_early(hall)
    )


def _attend(hall: Hall, now: datetime) -> list[Text]:
    try:
        with locked(hall) as timetable:
            if not _needs_attention(hall, timetable, now):
                return []  # another worker came first
            # Not through `acts`, which would call `move_on` again.
            with Store().changing(hall.name, against=WHATEVER_STANDS) as game:
                keeper = Keeper(hall, game, timetable, now)
                keeper.keep_time()
            timetable.line = timetable.last_line(hall)
        return keeper.done
    except Exception as error:
        if isinstance(error, Error) or isinstance(error.__cause__, Error):
            raise  # no fault of the game's
        _log.exception("The clock of game %s has stopped.", hall.pk)
        return [_stop(hall, error, now)]


def _stop(hall: Hall, error: Exception, now: datetime) -> Text:
    fault = say("Fiefdom met a fault of its own. The server's log has more.")
    with locked(hall) as timetable:
        if not timetable.trouble:
            Herald(hall, timetable, now).report_trouble()
        timetable.trouble = error.message if isinstance(error, Refusal) else fault
        timetable.line = timetable.last_line(hall)
    return say("The clock has stopped. {why}", why=timetable.trouble)
