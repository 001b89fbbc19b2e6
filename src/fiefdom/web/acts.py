"""What can be done to a hosted game. Pages, the API and the clock all come through here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from fiefdom.campaigns.store import WHATEVER_STANDS, Against, Stale, Stamp, Store
from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.orders.post import Receipt
from fiefdom.core.text import say
from fiefdom.web import throttle
from fiefdom.web.models import Chair, Hall, Key
from fiefdom.web.readiness import occasion
from fiefdom.web.timekeeping import pace


def file(
    hall: Hall, seat: str, post: str, *, against: Stamp | None, append: bool = False, lang: str
) -> Receipt:
    throttle.FILING.spend(hall.pk, seat)
    _, receipt = Store().file(hall.name, seat, post, append=append, lang=lang, against=against)
    pace.move_on(hall)
    return receipt


def call_ready(hall: Hall, seat: str, *, is_ready: bool, seen: str | None) -> None:
    """`seen` is the `occasion` on which it was called."""
    throttle.FILING.spend(hall.pk, seat)
    now = occasion(Store().load(hall.name))
    if seen not in (None, now):
        raise Stale(say("The game has moved on since you looked. Look again."))
    change = {"ready_for": now if is_ready else ""}
    Chair.objects.update_or_create(hall=hall, seat=seat, defaults=change)
    pace.move_on(hall)


def answer(
    hall: Hall,
    seat: str,
    question: str,
    text: str,
    *,
    seen: str | None,
    dice: Sequence[int] | None = None,
) -> None:
    """A seat answers its own questions, and the referee anybody's. Others' answers in the same
    batch do not make it stale, but an undo does, since the question may then be another."""
    throttle.FILING.spend(hall.pk, seat)
    with changing(hall, against=WHATEVER_STANDS) as game:
        is_open = any(q.id == question and seat in (q.seat, REFEREE) for q in game.questions)
        if not is_open or seen not in (None, occasion(game)):
            raise Stale(say("That question is no longer open."))
        game.answer(question, text, dice=dice if seat == REFEREE else None)


def resolve(
    hall: Hall, *, against: int | None, defaults: bool = False, dice: Sequence[int] | None = None
) -> None:
    with changing(hall, against=against) as game:
        game.resolve(defaults=defaults, dice=dice, stewards=hall.seats_of_the_steward())


@contextmanager
def changing(hall: Hall, *, against: Against = None) -> Iterator[Game]:
    """Afterwards the steward answers whatever its seats have been asked."""
    with Store().changing(hall.name, against=against) as game:
        yield game
        stewards = hall.seats_of_the_steward()
        if any(question.seat in stewards for question in game.questions):
            game.resolve(stewards=stewards)
    pace.move_on(hall)


def link_to(token: str) -> str:
    return str(settings.PUBLIC_URL) + reverse("join", args=[token])


@transaction.atomic
def invite(hall: Hall, seat: str) -> str:
    """A new link to a seat. Whoever held the seat before is shut out."""
    revoke(hall, seat)
    Chair.objects.filter(hall=hall, seat=seat).update(has_steward=False)
    return link_to(Key.cut("invitation", hall, seat))


def revoke(hall: Hall, seat: str) -> None:
    if hall.keys.filter(seat=seat).delete()[0]:
        Chair.objects.filter(hall=hall, seat=seat).update(email="")
