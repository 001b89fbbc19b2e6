"""Table mode: one screen for a referee whose players sit round a table."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpResponse, HttpResponseRedirect
from django.urls import path

from fiefdom.campaigns.store import Stale
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.core.document import Block
from fiefdom.core.game import Game
from fiefdom.core.orders.post import Receipt
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.reports.asking import answer_in, quoting_in
from fiefdom.reports.compose import chronicle, last_step
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, inbox, move_asked_for, revision_now, revision_seen
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.desk.moves import Resolve
from fiefdom.web.pages.errors import status_of
from fiefdom.web.tokens import digest
from fiefdom.web.visit import Visit

_ROLLS_FOR_US = "rolls for the table"


class _Slate(NamedTuple):
    """A seat's box of orders. `mark` stands for those that are filed."""

    seat: str
    name: Words
    text: str
    mark: str
    receipt: Receipt | None


def _names(game: Game) -> dict[str, Words]:
    return {**game.seats, REFEREE: say("The referee")}


def _filed(visit: Visit, game: Game) -> defaultdict[str, str]:
    posts = defaultdict[str, str](str)
    for filed in game.pending:
        posts[filed.seat] += f"{answer_in(game, filed.seat, filed.text, visit.word)}\n"
    return posts


def _mark(post: str) -> str:
    return digest(" ".join(post.split()))[:16]


def _rewritten(visit: Visit) -> dict[str, str]:
    """The boxes that the referee has typed in. The others leave their seats' orders alone."""
    form = visit.request.POST
    boxes = (name for name in form if name.startswith("orders:"))
    typed = {name.removeprefix("orders:"): form.get(name, "") for name in boxes}
    return {seat: post for seat, post in typed.items() if _mark(post) != form.get(f"mark:{seat}")}


@open_to("referee", FORM)
def table(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _show(visit)
    try:
        return _act(visit)
    except Refusal as refusal:
        return _show(visit, refusal)


def _act(visit: Visit) -> HttpResponse:
    form, posts = visit.request.POST, _rewritten(visit)

    def require_unchanged(game: Game) -> None:
        filed = _filed(visit, game)
        if changed := [seat for seat in posts if _mark(filed[seat]) != form.get(f"mark:{seat}")]:
            who = [_names(game)[game.seat(seat)] for seat in changed]
            raise Stale(say("New orders came in for {who}. Save again to replace them.", who=who))

    move = None if "save" in form else move_asked_for(visit)
    receipts = powers.take_down(
        visit.hall,
        posts,
        move,
        against=revision_seen(visit),
        lang=visit.word.lang,
        provided=require_unchanged,
    )
    if not all(map(powers.is_clean, receipts.values())):
        unread = Refusal(say("Some lines were not taken as orders, so no step was run."))
        return _show(visit, unread, receipts)
    if move is None:
        return _show(visit, None, receipts)
    if isinstance(move, Resolve):
        visit.request.session[_ROLLS_FOR_US] = not move.own_dice
    return HttpResponseRedirect(visit.request.get_full_path(), status=303)


def _show(
    visit: Visit, refusal: Refusal | None = None, receipts: dict[str, Receipt] | None = None
) -> HttpResponse:
    revision, game = revision_now(visit), visit.game
    is_public = "players" in visit.request.GET
    viewer = None if is_public else REFEREE
    names = _names(game)
    return visit.page(
        "desk/table.html",
        status=status_of(refusal) if refusal else 200,
        refusal=refusal,
        game=game,
        seen=[("revision", revision)],
        step=game.head.step if game.waiting else game.next_step,
        is_public=is_public,
        own_dice=not visit.request.session.get(_ROLLS_FOR_US),
        notices=map(visit.word, visit.rules.notices(game.view(viewer), game.tables)),
        awaited=[names[seat] for seat in dict.fromkeys(q.seat for q in game.questions)],
        slates=[] if is_public else list(_slates(visit, receipts or {})),
        has_typed=bool(_rewritten(visit)),
        news=_news(visit, viewer),
        **({} if is_public else inbox(visit, game)),
    )


def _slates(visit: Visit, receipts: dict[str, Receipt]) -> Iterator[_Slate]:
    filed, typed = _filed(visit, visit.game), _rewritten(visit)
    for seat, name in _names(visit.game).items():
        receipt = receipts.get(seat)
        is_taken = receipt is not None and powers.is_clean(receipt)
        text = filed[seat] if is_taken else typed.get(seat, filed[seat])
        yield _Slate(seat, name, text, _mark(filed[seat]), receipt)


def _news(visit: Visit, viewer: Viewer) -> list[Block]:
    game, step = visit.game, last_step(visit.game).step
    happened = (event for each in game.history if each.step == step for event in each.events)
    events = Guide(game, visit.word).retold(happened)
    return list(chronicle(quoting_in(game, events, viewer, visit.word), viewer))


ROUTES = [path("table", table, name="desk_table")]
