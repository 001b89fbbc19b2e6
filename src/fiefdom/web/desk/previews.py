"""Preview a step, change it, publish it."""

from django.http import HttpResponse
from django.urls import path

from fiefdom.campaigns.store import Stale
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.core.document import Block
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.reports.asking import quoting_in
from fiefdom.reports.compose import chronicle
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, inbox, move_asked_for, revision_now
from fiefdom.web.desk.drafts import Draft, require_seen
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.desk.moves import Change, Move, Reply, Resolve, TakeDefaults
from fiefdom.web.desk.turn import outcome
from fiefdom.web.pages.errors import status_of
from fiefdom.web.visit import PUBLIC, Visit


@open_to("referee", ["POST"])
def begin(visit: Visit) -> HttpResponse:
    """A step that waits is previewed from where it stopped."""
    if Draft.of(visit) is None:
        Draft(revision_now(visit), [] if visit.game.waiting else [Resolve()]).keep(visit)
    return visit.go("desk_preview")


@open_to("referee", FORM)
def preview(visit: Visit) -> HttpResponse:
    draft, is_post = Draft.of(visit), visit.request.method == "POST"
    if draft is None and is_post:
        raise Stale(say("That draft has been published or thrown away already."))
    if draft is None:
        return visit.go("desk")
    try:
        return _act_on(visit, draft) if is_post else _show(visit, draft)
    except Refusal as refusal:
        return _show(visit, draft, refusal)


def _act_on(visit: Visit, draft: Draft) -> HttpResponse:
    form = visit.request.POST
    if "discard" in form:
        Draft.drop(visit)
        return visit.go("desk", say("The draft is thrown away."))
    if "publish" in form:
        powers.publish(visit.hall, draft.moves, seal=form.get("seal", ""))
        Draft.drop(visit)
        return visit.go("desk", outcome(visit))
    require_seen(visit, shown := draft.preview(visit))
    if "back" in form:
        draft.go_back(visit)
    else:
        draft.add(visit, move_asked_for(visit, shown.game))
    return visit.go("desk_preview")


def _show(visit: Visit, draft: Draft, refusal: Refusal | None = None) -> HttpResponse:
    shown, asked = draft.preview(visit), visit.request.GET
    game, reader = shown.game, asked.get("reader", REFEREE)
    viewer = None if reader == PUBLIC else reader if reader in game.seats else REFEREE
    return visit.page(
        "desk/preview.html",
        status=status_of(refusal) if refusal else 200,
        refusal=refusal,
        game=game,
        shown=shown,
        seen=[("seal", shown.seal)],
        moves=list(map(_told, draft.moves)),
        has_step=game.head.step > visit.game.head.step or visit.game.waiting,
        is_overtaken=draft.revision != revision_now(visit),
        seats=game.seats.items(),
        reader=viewer or PUBLIC,
        blocks=_report(visit, shown, viewer, sheet="sheet" in asked),
        **inbox(visit, game),
    )


def _report(visit: Visit, shown: powers.Preview, viewer: Viewer, *, sheet: bool) -> list[Block]:
    game = shown.game
    if sheet:
        return list(game.rules.sheet(game.view(viewer), game.tables))
    events = Guide(game, visit.word).retold(shown.events)
    return list(chronicle(quoting_in(game, events, viewer, visit.word), viewer))


def _told(move: Move) -> Text:
    match move:
        case Resolve(rest_of_turn=whole):
            return say("Run the rest of the turn") if whole else say("Run the step")
        case TakeDefaults(own):
            return say("Take my defaults") if own else say("Take all defaults")
        case Reply(text=text):
            return say("Answer: {answer}", answer=text)
        case Change(reason=reason):
            return say("Edit: {reason}", reason=reason)


ROUTES = [
    path("preview", preview, name="desk_preview"),
    path("preview/begin", begin, name="desk_preview_begin"),
]
