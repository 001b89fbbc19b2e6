"""The tables. A campaign's log only grows: undo adds a line and deletes none."""

from datetime import datetime

from django.db import models
from django.utils import timezone


class Campaign(models.Model):
    name: "models.CharField[str, str]" = models.CharField(max_length=60)
    key: "models.TextField[str, str]" = models.TextField(unique=True)
    """The name in folded case. The databases' own folding may know no letter outside ASCII."""
    rules: "models.CharField[str, str]" = models.CharField(max_length=60)
    secrets = models.JSONField()
    undone = models.JSONField(default=list)

    log: "models.Manager[Line]"


class Line(models.Model):
    """A revision, a filing, an undo or a reveal. The columns beside `record` are for finding it."""

    campaign: "models.ForeignKey[Campaign, Campaign]" = models.ForeignKey(
        Campaign, models.CASCADE, related_name="log"
    )
    number: "models.IntegerField[int, int]" = models.IntegerField()
    at: "models.DateTimeField[datetime, datetime]" = models.DateTimeField(default=timezone.now)
    kind: "models.CharField[str, str]" = models.CharField(max_length=20)
    live: "models.BooleanField[bool, bool]" = models.BooleanField(default=True)
    step: "models.IntegerField[int, int]" = models.IntegerField(default=0)
    seat: "models.TextField[str, str]" = models.TextField(default="")
    first_turn: "models.BigIntegerField[int, int]" = models.BigIntegerField(default=0)
    turn: "models.BigIntegerField[int, int]" = models.BigIntegerField(default=0)
    record: "models.BinaryField[bytes, bytes]" = models.BinaryField()
    """Compressed JSON, which carries its own format version."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "number"), name="line_number"),)
        indexes = (
            models.Index(fields=("campaign", "step"), name="line_step"),
            models.Index(fields=("campaign", "turn"), name="line_turn"),
        )
