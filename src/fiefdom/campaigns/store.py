"""The one service that reads and writes stored games. Each write is one transaction."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple, cast

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from msgspec import Raw

from fiefdom.campaigns import errand
from fiefdom.campaigns.database import plain_errors, snapshot
from fiefdom.campaigns.models import Campaign, Line
from fiefdom.core import codec
from fiefdom.core.archive import Archive, Logged, LogKind, pack, unpack_filing, unpack_revision
from fiefdom.core.dice import Secret
from fiefdom.core.game import Game
from fiefdom.core.history import AnyRevision, Undo
from fiefdom.core.journal import Filing
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import proper_name
from fiefdom.core.orders.post import Receipt
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say

_REVISIONS = ("start", "step", "pause", "edit")
_MARKERS = ("undo", "reveal")

WHATEVER_STANDS: Final = "whatever stands"
"""In place of a revision, for a write that checks for itself whether it still makes sense."""
Against = int | Literal["whatever stands"] | None


class Stale(Refusal):
    """A write was made against a position or filing that is no longer the latest."""


class Stamp(NamedTuple):
    """What a seat's orders were written against: the step, and how often it has filed for it."""

    step: int
    undos: int
    filing: int

    @classmethod
    def of(cls, game: Game, seat: str) -> "Stamp":
        own = [each for each in game.filings.get(game.next_step, []) if each.seat == seat]
        return cls(game.next_step, len(game.undone), len(own))


class Store:
    def create(self, name: str, game: Game) -> None:
        with _transaction():
            campaign = _new_campaign(name, game.rules, game.secrets, game.undone)
            _append(campaign, [_line(game.rules, record) for record in game.records()])

    def load(self, name: str, *, turn: int | None = None, for_report: bool = False) -> Game:
        """With only as much history as is needed: a long campaign opens as fast as a new one."""
        with snapshot():
            return _load(_campaign(name), turn, for_report)[0]

    def revision(self, name: str) -> int:
        """A number that changes whenever the position does. See `changing`."""
        with snapshot():
            return _last_number(_campaign(name).log.exclude(kind="filing"))

    @contextmanager
    def changing(
        self, name: str, *, against: Against = None, for_report: bool = False
    ) -> Iterator[Game]:
        """Saves all that the block does to the game or, if the block raises, none of it.

        `against` is the `revision` that the user saw. With none, it is the one that stood when the
        command or request began, so that of two at once only one gets through.
        """
        with _transaction():
            campaign = _campaign(name, lock=True)
            is_outdated = isinstance(against, int) and against != self.revision(name)
            if is_outdated or (against is None and _has_news(campaign, *_REVISIONS, *_MARKERS)):
                raise Stale(say("The game has moved on since you looked. Look again."))
            game, numbers = _load(campaign, None, for_report)
            loaded = game.records()
            undos, secrets = len(game.undone), len(game.secrets)
            yield game
            now = game.records()
            before, after = set(map(id, loaded)), set(map(id, now))
            gone = [number for record, number in numbers if id(record) not in after]
            campaign.log.filter(number__in=gone).update(live=False)
            lines = [_marker("undo", undo) for undo in game.undone[undos:]]
            lines += [_line(game.rules, record) for record in now if id(record) not in before]
            lines += [_marker("reveal", None) for _ in game.secrets[secrets:]]
            _append(campaign, lines)
            campaign.secrets, campaign.undone = codec.plain(game.secrets), codec.plain(game.undone)
            campaign.save()

    def stamp(self, name: str, seat: str) -> Stamp:
        return Stamp.of(self.load(name), seat)

    def file(
        self,
        name: str,
        seat: str,
        post: str | bytes,
        *,
        append: bool = False,
        lang: str = "en",
        against: Stamp | None = None,
    ) -> tuple[Game, Receipt]:
        with self.changing(name, against=WHATEVER_STANDS) as game:
            if against is not None and against != Stamp.of(game, game.seat(seat)):
                raise Stale(say("The step or your orders have changed since you looked."))
            if against is None and _has_news(_campaign(name), "step", "pause", "undo"):
                raise Stale(say("The game moved on as these orders came in, so none is filed."))
            return game, game.file(seat, post, append=append, lang=lang)

    def export(self, name: str) -> Archive:
        with snapshot():
            campaign = _campaign(name)
            log = [
                Logged(cast(LogKind, line.kind), Raw(_record(line)), line.live, line.at.isoformat())
                for line in campaign.log.order_by("number")
            ]
            return Archive(campaign.rules, *_secrets_and_undos(campaign), log)

    def import_(self, name: str, archive: Archive) -> Game:
        game = archive.admit()
        lines = [_imported(game.rules, logged) for logged in archive.log]
        with _transaction():
            _append(_new_campaign(name, game.rules, archive.secrets, archive.undone), lines)
        return game


@contextmanager
def _transaction() -> Iterator[None]:
    with plain_errors(), transaction.atomic():
        yield
        if served := errand.current.get():
            served.has_written, served.looked = True, datetime.now(UTC)


def _has_news(campaign: Campaign, *kinds: str) -> bool:
    """Whether there is such a line that the errand cannot know of. A time still to come is a
    wrong clock's, and must not lock the game."""
    served = errand.current.get()
    times = campaign.log.filter(kind__in=kinds).order_by("-number").values_list("at", flat=True)
    return served is not None and any(served.looked < at <= datetime.now(UTC) for at in times[:1])


def _campaign(name: str, *, lock: bool = False) -> Campaign:
    campaigns = Campaign.objects.select_for_update() if lock else Campaign.objects.all()
    with suppress(Campaign.DoesNotExist):
        return campaigns.get(key=tidy(name).casefold())
    raise Refusal(unknown(say("game"), tidy(name), Campaign.objects.values_list("name", flat=True)))


def _new_campaign(
    name: str, rules: AnyRules, secrets: list[Secret], undone: list[Undo]
) -> Campaign:
    name = proper_name(name)
    kept = {"secrets": codec.plain(secrets), "undone": codec.plain(undone)}
    campaign, is_new = Campaign.objects.get_or_create(
        key=name.casefold(), defaults={"name": name, "rules": rules.name, **kept}
    )
    if not is_new:
        raise Refusal(say('There is a game "{name}" already.', name=name))
    return campaign


def _secrets_and_undos(campaign: Campaign) -> tuple[list[Secret], list[Undo]]:
    return codec.convert(campaign.secrets, list[Secret]), codec.convert(campaign.undone, list[Undo])


def _revisions(campaign: Campaign) -> QuerySet[Line]:
    return campaign.log.filter(live=True, kind__in=_REVISIONS).order_by("-number")


def _load(
    campaign: Campaign, turn: int | None, for_report: bool
) -> tuple[Game, list[tuple[AnyRevision, int]]]:
    """The game, and the line number of each revision in it."""
    rules, revisions = find_rules(campaign.rules), _revisions(campaign)
    outlines = revisions.values_list("number", "kind", "first_turn", named=True)
    latest = list(outlines[:2])
    wanted = Q(number__gte=latest[-1].number)
    if turn is not None:
        wanted |= Q(first_turn__lte=turn, turn__gte=turn)
    elif for_report:
        last_step = ([r for r in latest if r.kind != "edit"] or outlines.exclude(kind="edit"))[0]
        wanted |= Q(turn__gte=last_step.first_turn) | Q(number__gte=last_step.number)
    lines = revisions.filter(wanted).reverse().values_list("number", "record")
    numbered = [(_revision(rules, n, bytes(record)), n) for n, record in lines]
    secrets, undone = _secrets_and_undos(campaign)
    game = Game(rules, [revision for revision, _ in numbered], secrets, undone=undone)
    # The head's own filings come too, as an undo makes them pending again.
    filings = campaign.log.filter(kind="filing", step__gte=game.head.step).order_by("number")
    for number, record in filings.values_list("number", "record"):
        filing = _filing(rules, number, bytes(record))
        game.filings.setdefault(filing.step, []).append(filing)
    return game, numbered


@lru_cache(maxsize=32)
def _revision(rules: AnyRules, number: int, record: bytes) -> AnyRevision:
    """Nothing changes a stored revision, so all of a server's requests can share one."""
    return unpack_revision(rules, _inflated(number, record))


@lru_cache(maxsize=1024)
def _filing(rules: AnyRules, number: int, record: bytes) -> Filing[Any]:
    return unpack_filing(rules, _inflated(number, record))


def _record(line: Line) -> bytes:
    return _inflated(line.number, line.record)


def _inflated(number: int, record: bytes) -> bytes:
    try:
        return zlib.decompress(record)
    except zlib.error:
        raise Refusal(say("Line {n} of the game's log is damaged.", n=number)) from None


def _line(rules: AnyRules, record: AnyRevision | Filing[Any]) -> Line:
    line = Line(step=record.step, record=zlib.compress(pack(rules, record), 1))
    if isinstance(record, Filing):
        line.kind, line.seat = "filing", record.seat
    else:
        line.kind, line.first_turn, line.turn = record.kind, record.first_turn, record.turn
    return line


def _marker(kind: str, record: Undo | None) -> Line:
    return Line(kind=kind, record=zlib.compress(codec.encode(record)))


def _imported(rules: AnyRules, logged: Logged) -> Line:
    packed = bytes(logged.record)
    if logged.kind == "filing":
        line = _line(rules, unpack_filing(rules, packed))
    elif logged.kind in _REVISIONS:
        line = _line(rules, unpack_revision(rules, packed))
    else:
        line = Line(kind=logged.kind, record=zlib.compress(packed))
    line.live = logged.live
    if logged.at:
        try:
            line.at = datetime.fromisoformat(logged.at).astimezone(UTC)
        except (ValueError, OverflowError):
            raise Refusal(say("A stored record is damaged: {why}.", why=logged.at[:40])) from None
    return line


def _last_number(lines: QuerySet[Line]) -> int:
    return lines.aggregate(last=Max("number"))["last"] or 0


def _append(campaign: Campaign, lines: list[Line]) -> None:
    for number, line in enumerate(lines, _last_number(campaign.log.all()) + 1):
        line.campaign, line.number = campaign, number
    Line.objects.bulk_create(lines)
