"""Tags for showing the clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.template import Library
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from fiefdom.web.language import page_wording
from fiefdom.web.timekeeping import moments, operations
from fiefdom.web.visit import Visit

register = Library()


@register.simple_tag
def outlook(visit: Visit) -> operations.Outlook:
    return operations.outlook(visit.hall, visit.seat)


@register.simple_tag
def moment(when: datetime, zone: str) -> SafeString:
    """In the game's time zone, until fiefdom.js puts it in the reader's."""
    place = ZoneInfo(zone)
    words = moments.written(when, place, page_wording().lang)
    stamp = when.astimezone(place).isoformat(timespec="seconds")
    return format_html('<time data-local datetime="{}">{}</time>', stamp, words)


@register.filter
def from_now(when: datetime) -> str:
    return moments.relative(when, timezone.now(), page_wording().lang)
