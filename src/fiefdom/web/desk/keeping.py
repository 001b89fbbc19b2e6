"""The dice and their proof, and copies of the game."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path

from fiefdom.campaigns.store import Store
from fiefdom.core import limits
from fiefdom.core.audience import REFEREE
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.reports.compose import secret_notice
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, referee_of, revision_now, revision_seen
from fiefdom.web.desk.downloads import download
from fiefdom.web.language import page_wording
from fiefdom.web.pages.errors import status_of
from fiefdom.web.visit import Visit


@open_to("referee", FORM)
def keeping(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _keeping(visit)
    try:
        return _act(visit)
    except Refusal as refusal:
        return _keeping(visit, status=status_of(refusal), refusal=refusal)


def _act(visit: Visit) -> HttpResponse:
    request, hall = visit.request, visit.hall
    match request.POST.get("do"):
        case "verify":
            whole = Store().export(hall.name).open()
            rolls = [roll for revision in whole.history for roll in revision.rolls]
            typed = sum(roll.typed for roll in rolls)
            audit = {"differences": whole.verify(), "rolls": len(rolls), "typed": typed}
            return _keeping(visit, audit=audit)
        case "reveal":
            powers.reveal(hall, against=revision_seen(visit))
            return visit.go("desk_keeping", say("The secret is out. Later rolls use a new one."))
        case "copy":
            copy = powers.copy_as_sandbox(hall, referee_of(request), request.POST.get("name", ""))
            return Visit(request, copy, REFEREE, True).go("desk", say("This is the copy."))
        case "discard":
            powers.discard_sandbox(hall)
            messages.success(request, page_wording()(say("The sandbox is thrown away.")))
            return redirect("home")
    raise Refusal(say("That request could not be understood."))


def _keeping(visit: Visit, *, status: int = 200, **more: object) -> HttpResponse:
    revision, secrets = revision_now(visit), visit.game.secrets
    room = limits.NAME_LETTERS.most - 15
    usual = page_wording()(say("{game} sandbox", game=visit.hall.name[:room]))
    return visit.page(
        "desk/keeping.html",
        status=status,
        seen=[("revision", revision)],
        secrets=list(map(secret_notice, secrets)),
        is_seeded=secrets[0].seeded,
        copy_name=visit.request.POST.get("name", usual),
        **more,
    )


@open_to("referee")
def export(visit: Visit) -> HttpResponse:
    return download(powers.export(visit.hall), visit.hall.name, "fiefdom", "application/gzip")


ROUTES = [
    path("keeping", keeping, name="desk_keeping"),
    path("keeping/export", export, name="desk_keeping_export"),
]
