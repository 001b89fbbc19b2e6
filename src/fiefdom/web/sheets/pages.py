"""The desk's page of sheets."""

from django.core import signing
from django.http import Http404, HttpResponse
from django.urls import path

from fiefdom.campaigns.store import Stale
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange import sheets as exchange
from fiefdom.exchange.sheets import workbooks
from fiefdom.exchange.sheets.exporting import file_name, in_order
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, revision_now, revision_seen
from fiefdom.web.desk.downloads import download
from fiefdom.web.pages.errors import status_of
from fiefdom.web.sheets.uploads import sheets_given
from fiefdom.web.visit import Visit


@open_to("referee", FORM)
def sheets(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _page(visit)
    try:
        return _confirm(visit) if "edits" in visit.request.POST else _preview(visit)
    except Refusal as refusal:
        return _page(visit, status=status_of(refusal), refusal=refusal)


def _salt(visit: Visit, revision: int) -> str:
    return f"sheets/{visit.hall.pk}/{revision}"


def _preview(visit: Visit) -> HttpResponse:
    """The form carries the edits along, since a browser will not send a file twice."""
    revision = revision_now(visit)
    proposal = exchange.propose(visit.game, sheets_given(visit.request), lang=visit.word.lang)
    edits = signing.dumps(proposal.edits, salt=_salt(visit, revision), compress=True)
    typed = [(name, visit.request.POST.get(name, "")) for name in ("pasted", "sheet")]
    return _page(
        visit,
        proposal=proposal,
        blocks=list(proposal.blocks()),
        seen=[("revision", revision), ("edits", edits), *typed],
    )


def _confirm(visit: Visit) -> HttpResponse:
    form, revision = visit.request.POST, revision_seen(visit)
    try:
        edits = signing.loads(form["edits"], salt=_salt(visit, revision))
    except signing.BadSignature:
        raise Stale(say("The game has moved on since you looked. Look again.")) from None
    powers.edit(visit.hall, edits, form.get("reason", ""), against=revision)
    return visit.go("desk_sheets", say("The campaign is updated. Undo takes it all back at once."))


def _page(visit: Visit, *, status: int = 200, **more: object) -> HttpResponse:
    return visit.page(
        "sheets/desk.html",
        status=status,
        titles=[visit.word(sheet.title) for sheet in in_order(visit.rules)],
        has_workbooks=workbooks.is_installed(),
        typed=visit.request.POST,
        **more,
    )


@open_to("referee")
def workbook(visit: Visit) -> HttpResponse:
    content = exchange.as_workbook(visit.game, lang=visit.word.lang)
    return download(content, visit.hall.name, "xlsx", workbooks.MEDIA_TYPE)


@open_to("referee")
def one_sheet(visit: Visit) -> HttpResponse:
    title = visit.request.GET.get("sheet", "")
    if not (content := exchange.as_csv(visit.game, lang=visit.word.lang).get(file_name(title))):
        raise Http404
    return download(content, f"{visit.hall.name} {title}", "csv", "text/csv; charset=utf-8")


ROUTES = [
    path("sheets", sheets, name="desk_sheets"),
    path("sheets/workbook", workbook, name="desk_sheets_workbook"),
    path("sheets/csv", one_sheet, name="desk_sheets_csv"),
]
