"""Rate limits."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import plural
from fiefdom.web.models import Tally
from fiefdom.web.tokens import digest


class TooOften(Refusal):
    def __init__(self, minutes: int) -> None:
        wait = plural(
            "Too many tries. Wait a minute.", "Too many tries. Wait {n} minutes.", minutes
        )
        super().__init__(wait)
        self.seconds = minutes * 60


class Rate(NamedTuple):
    name: str
    most: int
    minutes: int

    def spend(self, *whose: object) -> None:
        """Call it outside a transaction, or a refused try would be forgotten with the rest."""
        name, now = digest(repr((self.name, whose))), timezone.now()
        allowed = Tally.objects.filter(name=name, ends__gt=now, tries__lt=self.most)
        if allowed.update(tries=F("tries") + 1):
            return
        Tally.objects.filter(ends__lte=now).delete()
        fresh = Tally(name=name, ends=now + timedelta(minutes=self.minutes))
        Tally.objects.bulk_create([fresh], ignore_conflicts=True)
        if not allowed.update(tries=F("tries") + 1):
            raise TooOften(self.minutes)


SIGNING_IN = Rate("sign-in from an address", most=20, minutes=10)
GUESSING = Rate("sign-in to an account", most=60, minutes=60)
FILING = Rate("filing", most=60, minutes=1)
CHECKING = Rate("checking", most=300, minutes=1)


def address_of(request: HttpRequest) -> str:
    """Behind HTTPS there is a proxy, and only the address that it added can be trusted."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.IS_HTTPS else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META.get("REMOTE_ADDR"))
