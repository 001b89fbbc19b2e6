"""Where a game's notices go, for the pages and the API."""

import re
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.models import Chair, Hall
from fiefdom.web.throttle import Rate
from fiefdom.web.timekeeping import discord
from fiefdom.web.timekeeping.herald import Herald
from fiefdom.web.timekeeping.models import Channel, Mention, Notice
from fiefdom.web.timekeeping.timetable import Timetable, locked

_TESTING = Rate("test notice", most=5, minutes=10)


class Contact(NamedTuple):
    email: str
    discord_id: str


def contact_of(hall: Hall, seat: str) -> Contact:
    mention = Mention.objects.filter(hall=hall, seat=seat).first()
    return Contact(hall.chair(seat).email, mention.discord_id if mention else "")


def set_contact(hall: Hall, seat: str, *, email: str, discord_id: str = "", lang: str) -> None:
    """Either may be empty, which stops those notices."""
    email, discord_id = email.strip(), discord_id.strip()
    if email and not _is_address(email):
        raise Refusal(say("That does not look like an e-mail address."))
    if not re.fullmatch("([1-9][0-9]{16,18})?", discord_id):
        raise Refusal(say("A Discord user ID is a number of 17 to 19 digits, and not a name."))
    with locked(hall):  # which also has the clock follow the game from now on
        written = {"email": email, "language": lang}
        Chair.objects.update_or_create(hall=hall, seat=seat, defaults=written)
        Mention.objects.filter(hall=hall, seat=seat).delete()
        if discord_id:
            Mention.objects.create(hall=hall, seat=seat, discord_id=discord_id)


def forget(hall: Hall, seat: str) -> None:
    """When a seat changes hands."""
    hall.chairs.filter(seat=seat).update(email="")
    Mention.objects.filter(hall=hall, seat=seat).delete()
    Notice.objects.filter(hall=hall, seat=seat, next_try__isnull=False).delete()


def _is_address(email: str) -> bool:
    try:
        validate_email(email)
    except ValidationError:
        return False
    return len(email) <= 254 and email.isprintable()


def set_webhook(hall: Hall, address: str, *, lang: str) -> None:
    """An empty address removes it. The channel is addressed in `lang`."""
    webhook = address.strip() and discord.checked(address)
    with locked(hall):
        Channel.objects.filter(hall=hall).delete()
        if webhook:
            Channel.objects.create(hall=hall, webhook=webhook, language=lang)


def send_test(hall: Hall) -> None:
    """To the referee and the channel, by way of the outbox."""
    if hall.is_sandbox:
        raise Refusal(say("A sandbox sends no notices."))
    _TESTING.spend(hall.pk)
    if not Herald(hall, Timetable.of(hall), timezone.now()).test():
        raise Refusal(say("There is nowhere to send it. Give a webhook or your e-mail address."))
