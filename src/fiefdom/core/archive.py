"""The stored form of a game: versioned records, and the one portable file that holds them."""

import gzip
import hashlib
import operator
from functools import cache, reduce
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from fiefdom.core import codec, limits
from fiefdom.core.dice import Secret
from fiefdom.core.events import CORE_EVENTS
from fiefdom.core.files import GZIP_ERRORS, gunzipped
from fiefdom.core.game import Game
from fiefdom.core.history import AnyRevision, Kind, Revision, Undo
from fiefdom.core.journal import Filing
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say

FORMAT = 1
"""The version of the core's own records. Each rule set numbers its part separately."""


_Version = Annotated[int, Meta(ge=1)]


class _Record(Struct):
    """Of a newer format, only the number can be counted on."""

    format: _Version
    version: _Version = 1
    data: Raw = Raw(b"null")


class _Shapes(NamedTuple):
    revision: Any
    filing: Any


@cache
def _shapes(rules: AnyRules) -> _Shapes:
    orders = reduce(operator.or_, rules.orders)
    events = reduce(operator.or_, [*CORE_EVENTS, *rules.events])
    revision: Any = Revision
    filing: Any = Filing
    return _Shapes(revision[rules.state, orders, events], filing[orders])


def pack(rules: AnyRules, record: AnyRevision | Filing[Any]) -> bytes:
    return codec.encode(_Record(FORMAT, rules.version, Raw(codec.encode(record))))


def unpack_revision(rules: AnyRules, packed: bytes) -> AnyRevision:
    revision: AnyRevision = _unpack(rules, packed, _shapes(rules).revision)
    return revision


def unpack_filing(rules: AnyRules, packed: bytes) -> Filing[Any]:
    filing: Filing[Any] = _unpack(rules, packed, _shapes(rules).filing)
    return filing


def _unpack(rules: AnyRules, packed: bytes, shape: Any) -> Any:
    try:
        record = codec.decode(packed, _Record)
        if record.format > FORMAT or record.version > rules.version:
            raise _newer()
        if record.version == rules.version:
            return codec.decode(record.data, shape)
        return codec.convert(_migrated(rules, record), shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _damaged(error) from None


def _migrated(rules: AnyRules, record: _Record) -> dict[str, Any]:
    data = codec.decode(record.data, dict[str, Any])
    try:
        for migrate in rules.migrations[record.version - 1 :]:
            migrate(data)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise _damaged(error) from error
    return data


def _damaged(error: Exception) -> Refusal:
    return Refusal(say("A stored record is damaged: {why}.", why=str(error)[:200]))


def _newer() -> Refusal:
    return Refusal(say("This game was saved by a newer Fiefdom. Upgrade to open it."))


LogKind = Kind | Literal["filing", "undo", "reveal"]


class Logged(Struct, frozen=True):
    """A line of a campaign's log, with the packed revision or filing that it stands for.

    A revision that was undone or overtaken stays in the log, but is no longer `live`.
    """

    kind: LogKind
    record: Raw = Raw(b"null")
    live: bool = True
    at: str = ""


class Archive(Struct):
    rules: str
    secrets: list[Secret]
    undone: list[Undo]
    log: list[Logged]

    def open(self, rules: AnyRules | None = None) -> Game:
        """The game as it stands. Every record is read, so a damaged one is found now."""
        rules = rules or find_rules(self.rules)
        game = Game(rules, [], self.secrets, undone=self.undone)
        for line in self.log:
            if line.kind == "filing":
                filing = unpack_filing(rules, bytes(line.record))
                game.filings.setdefault(filing.step, []).append(filing)
            elif line.kind == "undo":
                _unpack_undo(line.record)
            elif line.kind != "reveal":
                revision = unpack_revision(rules, bytes(line.record))
                game.history += [revision] if line.live else []
        if not (game.secrets and _is_unbroken(game.history)):
            raise Refusal(say("The archive does not hold a whole game."))
        return game

    def admit(self) -> Game:
        """Opens one that comes from outside, and may hold a position that no rules could play."""
        game = self.open()
        for revision in game.history:  # old reports and `verify` need the tables of their day
            game.rules.tables_with(revision.tables)
        settled = game.history[-2] if game.waiting else game.head
        if faults := game.rules.faults(settled.state, game.tables):
            raise Refusal(say("The archive's position is unsound. {fault}", fault=faults[0]))
        return game


def _unpack_undo(record: Raw) -> Undo:
    try:
        return codec.decode(record, Undo)
    except msgspec.DecodeError as error:
        raise _damaged(error) from None


def _is_unbroken(history: list[AnyRevision]) -> bool:
    return (
        [revision.kind for revision in history[:1]] == ["start"]
        and all(bool(each.questions) == (each.kind == "pause") for each in history)
        and all(len(each.journal) == 1 for each in history if each.kind == "edit")
        and all(
            base.kind != "pause"
            and later.kind != "start"
            and later.step == base.step + (later.kind != "edit")
            for base, later in pairwise(history)
        )
    )


class _Envelope(Struct):
    """Of a newer format, only the number can be counted on."""

    fiefdom: _Version
    sha256: str = ""
    archive: Raw = Raw(b"null")


def write_archive(archive: Archive) -> bytes:
    body = codec.encode(archive)
    envelope = _Envelope(FORMAT, hashlib.sha256(body).hexdigest(), Raw(body))
    unpacked = codec.encode(envelope)
    if len(unpacked) <= limits.UNPACKED_BYTES.most:
        content = gzip.compress(unpacked, 6, mtime=0)
        if len(content) <= limits.UPLOAD_BYTES.most:
            return content
    too_long = say(
        "The game has outgrown an archive, which could not be read back past 64 MB, or 256 MB "
        "unpacked. A backup has no limit."
    )
    raise Refusal(too_long)


def read_archive(content: bytes) -> Archive:
    limits.UPLOAD_BYTES.check(len(content))
    try:
        envelope = codec.decode(gunzipped(content), _Envelope)
        if envelope.fiefdom > FORMAT:
            raise _newer()
        if hashlib.sha256(envelope.archive).hexdigest() != envelope.sha256:
            raise Refusal(say("The archive was altered after it was written."))
        return codec.decode(envelope.archive, Archive)
    except (*GZIP_ERRORS, msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(say("That is not a Fiefdom archive, or it was cut short.")) from None


def save(game: Game) -> bytes:
    """The game as an archive that `load` and `fiefdom import` read. It holds every secret."""
    rules = game.rules
    log = [
        Logged("filing" if isinstance(record, Filing) else record.kind, Raw(pack(rules, record)))
        for record in game.records()
    ]
    return write_archive(Archive(rules.name, game.secrets, game.undone, log))


def load(content: bytes) -> Game:
    return read_archive(content).admit()
