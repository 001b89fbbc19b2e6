"""A referee's unpublished moves. They live in the session, so nobody else can come upon them."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct, structs

from fiefdom.campaigns.store import Stale
from fiefdom.core import codec
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.desk import powers
from fiefdom.web.desk.moves import Move
from fiefdom.web.visit import Visit


class Draft(Struct, frozen=True):
    """`revision` is the one at which it was begun."""

    revision: int
    moves: Sequence[Move] = ()

    @classmethod
    def of(cls, visit: Visit) -> Self | None:
        kept = visit.request.session.get(_key(visit))
        return codec.convert(kept, cls) if kept else None

    def keep(self, visit: Visit) -> None:
        visit.request.session[_key(visit)] = codec.plain(self)

    @staticmethod
    def drop(visit: Visit) -> None:
        visit.request.session.pop(_key(visit), None)

    def preview(self, visit: Visit) -> powers.Preview:
        return powers.preview(visit.hall, self.moves)

    def add(self, visit: Visit, move: Move) -> None:
        """Only a move that can be made is kept."""
        longer = structs.replace(self, moves=[*self.moves, move])
        if obstacle := longer.preview(visit).obstacle:
            raise Refusal(obstacle)
        longer.keep(visit)

    def go_back(self, visit: Visit) -> None:
        structs.replace(self, moves=self.moves[:-1]).keep(visit)


def require_seen(visit: Visit, shown: powers.Preview) -> None:
    if visit.request.POST.get("seal") != shown.seal:
        raise Stale(say("The preview has changed since you looked. Look again."))


def _key(visit: Visit) -> str:
    return f"draft {visit.hall.pk}"
