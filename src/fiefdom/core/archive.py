"""The stored form of a game: versioned records, and the one portable file that holds them."""

import gzip
import hashlib
import operator
import zlib
from functools import cache, reduce
from io import BytesIO
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct

from fiefdom.core import codec, limits
from fiefdom.core.dice import Secret
from fiefdom.core.events import CORE_EVENTS
from fiefdom.core.game import Game
from fiefdom.core.history import AnyRevision, Revision, Undo
from fiefdom.core.journal import Filing
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import say

FORMAT = 1
"""The version of the core's own records. Each rule set numbers its part separately."""


class _Record(Struct):
    format: int
    version: int
    data: Raw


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
        data = msgspec.json.decode(record.data)
        for migrate in rules.migrations[record.version - 1 :]:
            migrate(data)
        return codec.convert(data, shape)
    except msgspec.DecodeError as error:
        raise Refusal(say("A stored record is damaged: {why}.", why=str(error))) from None


def _newer() -> Refusal:
    return Refusal(say("This game was saved by a newer Fiefdom. Upgrade to open it."))


class Logged(Struct, frozen=True):
    """A line of a campaign's log, with the packed revision or filing that it stands for.

    A revision that was undone or overtaken stays in the log, but is no longer `live`.
    """

    kind: str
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
            elif line.kind not in ("undo", "reveal"):
                revision = unpack_revision(rules, bytes(line.record))
                game.history += [revision] if line.live else []
        if not (game.secrets and game.history and game.history[0].kind == "start"):
            raise Refusal(say("The archive does not hold a whole game."))
        if faults := [] if game.waiting else rules.faults(game.state, game.tables):
            raise Refusal(say("The archive's position is unsound. {fault}", fault=faults[0]))
        return game


class _Envelope(Struct):
    fiefdom: int
    sha256: str
    archive: Raw


def write_archive(archive: Archive) -> bytes:
    body = codec.encode(archive)
    envelope = _Envelope(FORMAT, hashlib.sha256(body).hexdigest(), Raw(body))
    return gzip.compress(codec.encode(envelope), 6, mtime=0)


def read_archive(content: bytes) -> Archive:
    limits.UPLOAD_BYTES.check(len(content))
    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(content)).read(limits.UNPACKED_BYTES.most + 1)
        limits.UNPACKED_BYTES.check(len(unpacked))
        envelope = codec.decode(unpacked, _Envelope)
        if envelope.fiefdom > FORMAT:
            raise _newer()
        if hashlib.sha256(envelope.archive).hexdigest() != envelope.sha256:
            raise Refusal(say("The archive was altered after it was written."))
        return codec.decode(envelope.archive, Archive)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError, RecursionError):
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
    return read_archive(content).open()
