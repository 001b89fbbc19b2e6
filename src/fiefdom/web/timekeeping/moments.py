"""Moments in words."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_datetime, format_timedelta


def written(moment: datetime, zone: ZoneInfo, lang: str) -> str:
    day_and_time = "EEEE d MMMM y, HH:mm" if lang == "en" else "EEEE d. MMMM y, HH:mm"
    return f"{format_datetime(moment, day_and_time, zone, lang)} ({zone.key.replace('_', ' ')})"


def relative(moment: datetime, now: datetime, lang: str) -> str:
    """As "in 3 days". It keeps to hours until two days are left, so as not to promise too much."""
    return format_timedelta(moment - now, threshold=2, add_direction=True, locale=lang)
