"""The outbox, as the referee sees it."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from fiefdom.core.audience import REFEREE
from fiefdom.core.text import Text, Words, say
from fiefdom.web.models import Hall
from fiefdom.web.timekeeping.models import CHANNEL, Notice

_SHOWN = 20
_KINDS = {
    "reminder": say("Reminder"),
    "question": say("Question"),
    "results": say("Results"),
    "trouble": say("Stopped clock"),
    "test": say("Test"),
}


class Entry(NamedTuple):
    what: Text
    to: Words
    made: datetime
    next_try: datetime | None
    problem: Text | None


def entries(hall: Hall, seats: dict[str, str]) -> list[Entry]:
    """The latest, and before them any that are in trouble."""
    names: dict[str, Words] = {**seats, REFEREE: say("The referee"), CHANNEL: "Discord"}
    latest = Notice.objects.filter(hall=hall).order_by("-pk")
    retried = latest.filter(failures__gt=0, next_try__isnull=False)
    return [
        Entry(
            _KINDS[notice.kind],
            names.get(notice.seat) or say("A former player"),
            notice.made,
            notice.next_try,
            notice.problem and msgspec.convert(notice.problem, Text),
        )
        for notice in dict.fromkeys([*retried[:_SHOWN], *latest[:_SHOWN]])
    ]
