"""What hosting adds to a campaign: who may come in, and as whom. None of it is in an archive."""

from datetime import datetime
from typing import Literal, Self

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from fiefdom.campaigns.models import Campaign
from fiefdom.web.tokens import digest, new_token


class Hall(models.Model):
    """A campaign as it is hosted. One with no referees is the operator's."""

    campaign: "models.OneToOneField[Campaign, Campaign]" = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="hall"
    )
    referees: "models.ManyToManyField[User, models.Model]" = models.ManyToManyField(
        User, related_name="halls"
    )
    is_public: "models.BooleanField[bool, bool]" = models.BooleanField(default=False)
    is_sandbox: "models.BooleanField[bool, bool]" = models.BooleanField(default=False)

    chairs: "models.Manager[Chair]"
    keys: "models.Manager[Key]"

    @property
    def name(self) -> str:
        return self.campaign.name

    @classmethod
    def named(cls, name: str) -> "Hall":
        return cls.objects.get_or_create(campaign=Campaign.objects.get(key=name.casefold()))[0]

    @classmethod
    def refereed_by(cls, user: User) -> "models.QuerySet[Hall]":
        own = models.Q(referees=user)
        if user.is_superuser:
            own |= models.Q(referees=None)
            for made_by_command in Campaign.objects.filter(hall=None):
                cls.objects.get_or_create(campaign=made_by_command)
        return cls.objects.filter(own).select_related("campaign").order_by("campaign__name")

    def chair(self, seat: str) -> "Chair":
        return self.chairs.filter(seat=seat).first() or Chair(hall=self, seat=seat)

    def seats_of_the_steward(self) -> dict[str, str | None]:
        """Each with its temperament, if the referee chose one."""
        chairs = self.chairs.filter(has_steward=True).order_by("seat")
        return {chair.seat: chair.temperament or None for chair in chairs}


class Chair(models.Model):
    """A seat, and whoever sits in it. `ready_for` names the step that it last called ready for."""

    hall: "models.ForeignKey[Hall, Hall]" = models.ForeignKey(
        Hall, models.CASCADE, related_name="chairs"
    )
    seat: "models.TextField[str, str]" = models.TextField()
    player: "models.CharField[str, str]" = models.CharField(max_length=60, blank=True)
    email: "models.EmailField[str, str]" = models.EmailField(blank=True)
    language: "models.CharField[str, str]" = models.CharField(max_length=10, default="en")
    has_steward: "models.BooleanField[bool, bool]" = models.BooleanField(default=False)
    temperament: "models.CharField[str, str]" = models.CharField(max_length=20, blank=True)
    ready_for: "models.CharField[str, str]" = models.CharField(max_length=40, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("hall", "seat"), name="one_chair_a_seat"),)


KeyKind = Literal["invitation", "api", "enrolment", "sign_in"]


class Key(models.Model):
    """A token's hash, and what the token opens. Deleting it revokes it at once.

    An invitation opens a seat, any number of times. An enrolment makes its holder a referee of the
    hall or, with none, the operator. A sign-in opens an account. Those two serve once.
    """

    digest: "models.CharField[str, str]" = models.CharField(max_length=64, unique=True)
    kind: "models.CharField[str, str]" = models.CharField(max_length=20)
    hall: "models.ForeignKey[Hall | None, Hall | None]" = models.ForeignKey(
        Hall, models.CASCADE, null=True, related_name="keys"
    )
    seat: "models.TextField[str, str]" = models.TextField(blank=True)
    user: "models.ForeignKey[User | None, User | None]" = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="keys"
    )
    made: "models.DateTimeField[datetime, datetime]" = models.DateTimeField(default=timezone.now)
    used: "models.DateTimeField[datetime | None, datetime | None]" = models.DateTimeField(null=True)

    @classmethod
    def cut(
        cls, kind: KeyKind, hall: Hall | None = None, seat: str = "", user: User | None = None
    ) -> str:
        """The token, which can never be shown again."""
        token = new_token()
        cls.objects.create(digest=digest(token), kind=kind, hall=hall, seat=seat, user=user)
        return token

    @classmethod
    def fitting(cls, token: str, *kinds: KeyKind) -> Self | None:
        keys = cls.objects.select_related("hall__campaign", "user")
        return keys.filter(digest=digest(token), kind__in=kinds).first()


class Tally(models.Model):
    """How often something has been tried, until `ends`. It is shared by all workers."""

    name: "models.CharField[str, str]" = models.CharField(max_length=64, primary_key=True)
    tries: "models.IntegerField[int, int]" = models.IntegerField(default=0)
    ends: "models.DateTimeField[datetime, datetime]" = models.DateTimeField(db_index=True)
