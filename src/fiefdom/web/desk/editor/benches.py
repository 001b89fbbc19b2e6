"""What the editor works on: the game itself, or a preview of it."""

from typing import Protocol

from fiefdom.campaigns.store import Stale
from fiefdom.core import codec
from fiefdom.core.game import Game
from fiefdom.core.text import say
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import revision_now, revision_seen
from fiefdom.web.desk.drafts import Draft, require_seen
from fiefdom.web.desk.editor.places import Alteration
from fiefdom.web.desk.moves import Change
from fiefdom.web.visit import Visit


class Bench(Protocol):
    """`page` is the editor's route, and `seen` what its forms send along."""

    page: str
    game: Game
    seen: list[tuple[str, object]]
    position: str
    """Changes whenever `game` may have been rearranged."""

    def require_seen(self) -> None: ...
    def commit(self, change: Change) -> None: ...


class Live:
    page = "desk_edit"

    def __init__(self, visit: Visit) -> None:
        self._visit, self._revision = visit, revision_now(visit)
        self.game, self.position = visit.game, str(self._revision)
        self.seen: list[tuple[str, object]] = [("revision", self._revision)]

    def require_seen(self) -> None:
        if revision_seen(self._visit) != self._revision:
            raise Stale(say("The game has moved on since you looked. Look again."))

    def commit(self, change: Change) -> None:
        powers.play(self._visit.hall, change, against=self._revision)


class Drafted:
    page = "desk_preview_edit"

    def __init__(self, visit: Visit, draft: Draft) -> None:
        self._visit, self._draft, self._shown = visit, draft, draft.preview(visit)
        self.game, self.position = self._shown.game, self._shown.seal
        self.seen: list[tuple[str, object]] = [("seal", self._shown.seal)]

    def require_seen(self) -> None:
        require_seen(self._visit, self._shown)

    def commit(self, change: Change) -> None:
        self._draft.add(self._visit, change)


class Held:
    """Alterations that wait for others, as the rules may demand that both sides of a tie agree.

    They lapse when the position changes, since their places may then be others.
    """

    def __init__(self, visit: Visit, bench: Bench) -> None:
        self._session, self._position = visit.request.session, bench.position
        self._key = f"held {visit.hall.pk} {bench.page}"
        position, kept = self._session.get(self._key, ("", []))
        self.has_lapsed = bool(kept) and position != self._position
        self.alterations = [] if self.has_lapsed else codec.convert(kept, list[Alteration])

    def keep(self, alterations: list[Alteration]) -> None:
        self._session[self._key] = [self._position, codec.plain(alterations)]
