"""A game's schedule, where its notices go, and the outbox. None of it is in an archive."""

from datetime import datetime
from typing import Literal

from django.db import models

from fiefdom.web.models import Hall


class Schedule(models.Model):
    """A game's `Timetable`, which is written only under the lock of its campaign."""

    hall: "models.OneToOneField[Hall, Hall]" = models.OneToOneField(
        Hall, models.CASCADE, primary_key=True, related_name="schedule"
    )
    timetable = models.JSONField()


class Channel(models.Model):
    """A Discord channel. Whoever knows `webhook` can post there, so it is never shown or logged."""

    hall: "models.OneToOneField[Hall, Hall]" = models.OneToOneField(
        Hall, models.CASCADE, primary_key=True, related_name="channel"
    )
    webhook: "models.TextField[str, str]" = models.TextField()
    language: "models.CharField[str, str]" = models.CharField(max_length=10)
    is_gone: "models.BooleanField[bool, bool]" = models.BooleanField(default=False)
    rests_until: "models.DateTimeField[datetime | None, datetime | None]" = models.DateTimeField(
        null=True
    )


class Mention(models.Model):
    """A player's consent to be named in the channel when late."""

    hall: "models.ForeignKey[Hall, Hall]" = models.ForeignKey(Hall, models.CASCADE)
    seat: "models.TextField[str, str]" = models.TextField()
    discord_id: "models.CharField[str, str]" = models.CharField(max_length=20)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("hall", "seat"), name="one_mention_a_seat"),)


Kind = Literal["reminder", "question", "results", "trouble", "test"]

CHANNEL = ""
"""In place of a seat, on a notice for Discord."""


class Notice(models.Model):
    """A message in the outbox. Its address is looked up only as it is sent."""

    hall: "models.ForeignKey[Hall, Hall]" = models.ForeignKey(Hall, models.CASCADE)
    seat: "models.TextField[str, str]" = models.TextField()
    kind: "models.CharField[str, str]" = models.CharField(max_length=20)
    subject: "models.TextField[str, str]" = models.TextField(default="")
    body: "models.TextField[str, str]" = models.TextField()
    mentions = models.JSONField(default=list)
    made: "models.DateTimeField[datetime, datetime]" = models.DateTimeField(db_index=True)
    next_try: "models.DateTimeField[datetime | None, datetime | None]" = models.DateTimeField(
        null=True, db_index=True
    )
    """None once it has been sent or given up."""
    failures: "models.IntegerField[int, int]" = models.IntegerField(default=0)
    problem = models.JSONField(null=True)
