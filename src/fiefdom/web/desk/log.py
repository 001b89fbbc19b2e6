"""The campaign's log, newest first, with names and questions in place of ids."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import path

from fiefdom.campaigns.store import Store
from fiefdom.core.archive import Logged, unpack_filing, unpack_revision
from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Edited
from fiefdom.core.history import AnyRevision
from fiefdom.core.journal import Answer, Answerer, Edit, Typed
from fiefdom.core.text import Text, Words, say
from fiefdom.reports.ledger import LogLine, log_lines
from fiefdom.web.access import open_to
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.visit import Visit

_ON_A_PAGE = 40
_ANSWERERS: dict[Answerer, Text] = {
    "standing order": say("by standing order"),
    "steward": say("by the steward"),
    "default": say("by default"),
}


class _Line(NamedTuple):
    at: datetime
    is_undone: bool
    summary: Text
    details: list[Words]


class _Reteller:
    """The ledger speaks in ids and paths, as the command line takes them."""

    def __init__(self, visit: Visit) -> None:
        self._rules, self._seats = visit.rules, visit.game.seats
        self._guide = Guide(visit.game, visit.word)
        self._pause: AnyRevision | None = None

    def retold(self, line: LogLine, logged: Logged) -> _Line:
        summary, details = line.summary, line.details
        if line.kind == "filing":
            filing = unpack_filing(self._rules, bytes(logged.record))
            summary = say("{seat} files for step {n}.", seat=self._who(filing.seat), n=filing.step)
        elif line.kind == "undo":
            self._pause = None
        elif line.kind != "reveal":
            revision = unpack_revision(self._rules, bytes(logged.record))
            details = list(self._news_in(revision))
            self._pause = revision if line.kind == "pause" else None
            if self._pause:
                asked = list(map(self._who, dict.fromkeys(q.seat for q in revision.questions)))
                summary = say("Step {n} waits for an answer: {who}.", n=revision.step, who=asked)
        is_undone = not line.live and line.kind != "pause"
        return _Line(datetime.fromisoformat(line.at), is_undone, summary, details)

    def _who(self, seat: str) -> Words:
        if seat == REFEREE:
            return say("The referee")
        return self._seats.get(seat) or say("A former player")

    def _news_in(self, revision: AnyRevision) -> Iterator[Words]:
        """A step grows from pause to pause, and each line tells only what is new."""
        pause = self._pause
        prompts = {question.id: question.prompt for question in pause.questions} if pause else {}
        for entry in revision.journal[len(pause.journal) if pause else 0 :]:
            match entry:
                case Answer(question, seat, text, by, prompt):
                    told = say("{seat} answers “{answer}”", seat=self._who(seat), answer=text)
                    if by in _ANSWERERS:
                        told = say("{answered} ({how})", answered=told, how=_ANSWERERS[by])
                    prompt = prompt or prompts.get(question)
                    yield (
                        say("{prompt} {answered}", prompt=prompt, answered=told) if prompt else told
                    )
                case Typed(faces) if faces:
                    yield say("Dice typed in: {faces}", faces=", ".join(map(str, faces)))
                case Edit(reason=reason):
                    yield say("The reason for the edit: {reason}", reason=reason)
        events = self._guide.retold(revision.events[len(pause.events) if pause else 0 :])
        yield from (event.tell() for event in events if isinstance(event, Edited))


@open_to("referee")
def log(visit: Visit) -> HttpResponse:
    whole = Store().export(visit.hall.name).log
    page = Paginator(range(len(whole))[::-1], _ON_A_PAGE).get_page(visit.request.GET.get("page"))
    first, last = page[-1], page[0]
    # The page is read from the revision before it, whose questions it may answer.
    start = next((n for n in reversed(range(first)) if whole[n].kind != "filing"), first)
    part, reteller = whole[start : last + 1], _Reteller(visit)
    lines = list(map(reteller.retold, log_lines(visit.rules, part), part))[first - start :]
    return visit.page("desk/log.html", lines=lines[::-1], page=page)


ROUTES = [path("log", log, name="desk_log")]
