"""All that a referee can change. The desk's pages and the API both come through here.

`against` is the `Store.revision` that the referee saw.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from fiefdom.campaigns.store import Stale, Store
from fiefdom.core import codec, limits
from fiefdom.core.archive import read_archive, write_archive
from fiefdom.core.dice import Secret
from fiefdom.core.events import Event
from fiefdom.core.game import Game, Stewards
from fiefdom.core.history import AnyRevision, Revision, Undo
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import proper_name
from fiefdom.core.orders.post import Receipt
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import temperament_called
from fiefdom.core.text import Text, say
from fiefdom.web import acts
from fiefdom.web.desk.moves import Change, Move, make
from fiefdom.web.models import Chair, Hall, Key
from fiefdom.web.timekeeping import addresses

# Campaigns


@transaction.atomic
def found(referee: User, name: str, game: Game) -> Hall:
    Store().create(name, game)
    return _hosted(name, referee)


def import_archive(referee: User, name: str, content: bytes) -> Hall:
    archive = read_archive(content)
    with transaction.atomic():
        Store().import_(name, archive)
        return _hosted(name, referee)


def _hosted(name: str, referee: User) -> Hall:
    hall = Hall.named(proper_name(name))
    hall.referees.add(referee)
    return hall


def export(hall: Hall) -> bytes:
    """It holds every secret of the game."""
    return write_archive(Store().export(hall.name))


@transaction.atomic
def copy_as_sandbox(hall: Hall, referee: User, name: str) -> Hall:
    """A new game that starts from this one's position and orders, under a secret of its own.

    The past stays behind, as only the real secret could verify or resume it. So does a step that
    waits: the copy starts just before it.
    """
    game, secret = Store().load(hall.name), Secret.new()
    base = game.history[-2] if game.waiting else game.head
    start: AnyRevision = Revision(
        kind="start",
        step=base.step,
        first_turn=base.turn,
        turn=base.turn,
        state=base.state,
        tables=base.tables,
        counts={},
        commitment=secret.commitment,
        deferred=base.deferred,
    )
    filings = {step: filed for step, filed in game.filings.items() if step > base.step}
    sandbox = found(referee, name, Game(game.rules, [start], [secret], filings))
    sandbox.is_sandbox = True
    sandbox.save()
    return sandbox


def discard_sandbox(hall: Hall) -> None:
    if not hall.is_sandbox:
        raise Refusal(say("Only a sandbox can be thrown away."))
    hall.campaign.delete()


# The position


def play(hall: Hall, move: Move, *, against: int | None) -> None:
    with acts.changing(hall, against=against) as game:
        make(game, move, hall.seats_of_the_steward())


def edit(hall: Hall, changes: Mapping[str, str], reason: str, *, against: int | None) -> None:
    play(hall, Change(dict(changes), reason), against=against)


def take_down(
    hall: Hall,
    posts: Mapping[str, str],
    then: Move | None,
    *,
    against: int | None,
    lang: str,
    provided: Callable[[Game], None],
) -> dict[str, Receipt]:
    """Files for several seats unless `provided` refuses, and moves on if every line was taken."""
    with acts.changing(hall, against=against) as game:
        provided(game)
        receipts = {seat: game.file(seat, post, lang=lang) for seat, post in posts.items()}
        if then and all(map(is_clean, receipts.values())):
            make(game, then, hall.seats_of_the_steward())
    return receipts


def is_clean(receipt: Receipt) -> bool:
    """At a table nobody writes prose, so a line that was passed over is a slip."""
    return not (receipt.problems or receipt.ignored)


def undo(hall: Hall, *, against: int | None) -> Undo:
    with acts.changing(hall, against=against) as game:
        return game.undo()


def reveal(hall: Hall, *, against: int | None) -> list[Secret]:
    with acts.changing(hall, against=against) as game:
        return game.reveal()


# Previews


class Preview(NamedTuple):
    """A copy of the game after the first `made` moves. `obstacle` is what stopped the next.

    `seal` names all that went into it, and `events` are those that the moves brought.
    """

    game: Game
    seal: str
    events: list[Event]
    made: int
    obstacle: Text | None


def preview(hall: Hall, moves: Sequence[Move]) -> Preview:
    """Saves nothing."""
    stewards = hall.seats_of_the_steward()
    # Sealed before loading, so that a write in between makes the preview stale and not wrong.
    seal = _seal(hall, moves, stewards)
    game = Store().load(hall.name, for_report=True)
    known, made, obstacle = len(_events(game)), 0, None
    try:
        for move in moves:
            make(game, move, stewards)
            made += 1
    except Refusal as refusal:
        obstacle = refusal.message
    return Preview(game, seal, _events(game)[known:], made, obstacle)


def _events(game: Game) -> list[Event]:
    return [event for revision in game.history for event in revision.events]


def publish(hall: Hall, moves: Sequence[Move], *, seal: str) -> None:
    """Gives exactly what the preview with this seal showed, or nothing."""
    with acts.changing(hall) as game:
        stewards = hall.seats_of_the_steward()
        if seal != _seal(hall, moves, stewards):
            raise Stale(say("Something has changed since that preview, so nothing was published."))
        for move in moves:
            make(game, move, stewards)


def _seal(hall: Hall, moves: Sequence[Move], stewards: Stewards) -> str:
    last_line = hall.campaign.log.aggregate(last=Max("number"))["last"]
    return sha256(codec.encode([hall.pk, last_line, stewards, moves])).hexdigest()


# Players


@transaction.atomic
def invite(hall: Hall, seat: str) -> str:
    """A new link. Whoever came in by an earlier one is shut out, and loses tokens and notices."""
    _require_real(hall)
    _require_seat(hall, seat)
    if seat in _seated(hall):
        revoke(hall, seat)
    return _first_link(hall, seat)


def _first_link(hall: Hall, seat: str) -> str:
    """Nobody has come in, so any address is one that the referee gave, and it stays."""
    hall.keys.filter(seat=seat).delete()
    return acts.invite(hall, seat)


def _seated(hall: Hall) -> set[str]:
    return set(hall.keys.exclude(used=None).values_list("seat", flat=True))


def uninvited(hall: Hall) -> list[str]:
    """The seats that have neither a link nor the steward."""
    linked = hall.keys.filter(kind="invitation").values_list("seat", flat=True)
    taken = {*linked, *hall.seats_of_the_steward()}
    return [seat for seat in Store().load(hall.name).seats if seat not in taken]


@transaction.atomic
def invite_all(hall: Hall, seats: Collection[str]) -> dict[str, str]:
    """A link for each of these seats, but nobody who has come in is shut out."""
    _require_real(hall)
    wanted = set(seats) - _seated(hall)
    return {
        seat: _first_link(hall, seat) for seat in Store().load(hall.name).seats if seat in wanted
    }


@transaction.atomic
def revoke(hall: Hall, seat: str) -> None:
    """Ends the holder's links, API tokens and e-mail. The seat's orders stand."""
    _require_seat(hall, seat)
    acts.revoke(hall, seat)
    addresses.forget(hall, seat)
    hall.chairs.filter(seat=seat).update(ready_for="")


def name_player(hall: Hall, seat: str, player: str, email: str) -> None:
    _require_real(hall)
    _require_seat(hall, seat)
    limits.NAME_LETTERS.check(len(player := tidy(player)))
    discord_id, lang = addresses.contact_of(hall, seat).discord_id, hall.chair(seat).language
    addresses.set_contact(hall, seat, email=email, discord_id=discord_id, lang=lang)
    hall.chairs.filter(seat=seat).update(player=player)


@transaction.atomic
def hand_over(hall: Hall, seat: str, player: str = "", email: str = "") -> str:
    """Gives a seat to another player, and returns their link."""
    revoke(hall, seat)
    name_player(hall, seat, player, email)
    return acts.invite(hall, seat)


def set_steward(hall: Hall, seat: str, *, has_steward: bool, temperament: str = "") -> None:
    """The player keeps the link, and any orders of theirs go before the steward's."""
    _require_seat(hall, seat)
    chosen = {
        "has_steward": has_steward,
        "temperament": temperament and temperament_called(temperament),
    }
    with acts.changing(hall):
        Chair.objects.update_or_create(hall=hall, seat=seat, defaults=chosen)


def set_public(hall: Hall, *, is_public: bool) -> None:
    _require_real(hall)
    hall.is_public = is_public
    hall.save(update_fields=["is_public"])


def _require_seat(hall: Hall, seat: str) -> None:
    if seat not in Store().load(hall.name).seats:
        raise Refusal(say("The game has no such seat."))


def _require_real(hall: Hall) -> None:
    if hall.is_sandbox:
        raise Refusal(say("A sandbox has no players or spectators."))


# Referees


@transaction.atomic
def enrol_referee(hall: Hall, host: User) -> str:
    """A link that serves once."""
    hall.referees.add(host)  # the operator would lose a game that had had no referee of its own
    return acts.link_to(Key.cut("enrolment", hall))


def cancel_enrolments(hall: Hall) -> None:
    hall.keys.filter(kind="enrolment").delete()


@transaction.atomic
def remove_referee(hall: Hall, username: str) -> None:
    """Unused enrolment links end too, since whoever leaves may have kept one."""
    Hall.objects.select_for_update().get(pk=hall.pk)  # or two could remove each other
    leaving = next((user for user in hall.referees.all() if user.username == username), None)
    if leaving is None:
        raise Refusal(say("The game has no such referee."))
    if hall.referees.count() == 1:
        raise Refusal(say("A game needs a referee. Add another first."))
    hall.referees.remove(leaving)
    hall.keys.filter(user=leaving).delete()
    cancel_enrolments(hall)
