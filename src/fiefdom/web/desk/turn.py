"""The desk itself, from which a whole turn is run; and taking a step back."""

from collections import Counter

from django.http import HttpResponse
from django.urls import path

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Edited, Overruled, RuleChanged, RulesChanged
from fiefdom.core.history import Undo
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, inbox, move_asked_for, revision_now, revision_seen
from fiefdom.web.desk.drafts import Draft
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.pages.errors import status_of
from fiefdom.web.readiness import standings
from fiefdom.web.visit import Visit


@open_to("referee", FORM)
def desk(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _desk(visit)
    try:
        powers.play(visit.hall, move_asked_for(visit), against=revision_seen(visit))
    except Refusal as refusal:
        return _desk(visit, refusal)
    return visit.go("desk", outcome(visit))


def outcome(visit: Visit) -> Text:
    step = visit.game.head.step
    if visit.game.waiting:
        return say("Step {n} has stopped for an answer.", n=step)
    return say("Step {n} is done, and the reports are out.", n=step)


def _desk(visit: Visit, refusal: Refusal | None = None) -> HttpResponse:
    revision, game = revision_now(visit), visit.game
    seats = standings(visit.hall, game)
    if game.waiting:  # the orders that matter now are those that went into the step
        given = Counter(filed.seat for filed in game.head.orders)
        seats = [seat._replace(orders=given[seat.seat]) for seat in seats]
    return visit.page(
        "desk/turn.html",
        status=status_of(refusal) if refusal else 200,
        refusal=refusal,
        game=game,
        seen=[("revision", revision)],
        seats=seats,
        filed=sum(bool(seat.orders) for seat in seats),
        ready=sum(seat.is_ready for seat in seats),
        own_orders=[filed.text for filed in game.pending if filed.seat == REFEREE],
        notices=map(visit.word, visit.rules.notices(visit.view, game.tables)),
        has_draft=Draft.of(visit) is not None,
        needs_players=not (visit.hall.is_sandbox or visit.hall.keys.filter(kind="invitation")),
        **inbox(visit, game),
    )


@open_to("referee", FORM)
def undo(visit: Visit) -> HttpResponse:
    back = "desk_table" if "table" in visit.request.GET else "desk"
    if visit.request.method != "POST":
        return _confirm_undo(visit, back)
    try:
        undone = powers.undo(visit.hall, against=revision_seen(visit))
    except Refusal as refusal:
        # No new button is offered: the second click of a double click must not lead to a third.
        shown = {"refusal": refusal, "back": back}
        return visit.page("desk/undo.html", status=status_of(refusal), **shown)
    if undone.is_reform:
        return visit.go(back, say("The earlier rules hold again, and every report tells of it."))
    if undone.kind == "edit":
        return visit.go(back, say("The edit is taken back."))
    return visit.go(back, say("Step {n} is taken back.", n=undone.step))


def _confirm_undo(visit: Visit, back: str) -> HttpResponse:
    revision, head = revision_now(visit), visit.game.head
    told = Edited | Overruled | RulesChanged | RuleChanged
    edits = (event for event in head.events if isinstance(event, told))
    return visit.page(
        "desk/undo.html",
        seen=[("revision", revision)],
        back=back,
        head=head,
        is_reform=Undo.of(head).is_reform,
        turn=visit.word(visit.rules.turn_name(head.first_turn)),
        edits=[event.tell() for event in Guide(visit.game, visit.word).retold(edits)],
        has_later_orders=head.kind != "edit" and visit.game.next_step in visit.game.filings,
    )


ROUTES = [path("", desk, name="desk"), path("undo", undo, name="desk_undo")]
