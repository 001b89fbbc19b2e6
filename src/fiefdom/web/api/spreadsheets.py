"""A campaign's spreadsheets, out and in."""

from django.http import HttpResponse
from ninja import File, Form, Router, UploadedFile

from fiefdom.campaigns.store import Store
from fiefdom.exchange import sheets
from fiefdom.exchange.sheets.workbooks import MEDIA_TYPE
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.shapes import Shape, giving
from fiefdom.web.desk import powers
from fiefdom.web.sheets.uploads import sheets_given

router = Router(tags=["Refereeing"])


class SheetChange(Shape):
    sheet: str
    row: int
    which: str
    change: str


class SheetsRead(Shape):
    changes: list[SheetChange]
    remarks: list[str]
    applied: bool
    revision: int
    """What the sheets were compared with."""


@router.get("sheets", response=dict[str, str])
def export_sheets(request: Call) -> dict[str, str]:
    """Each CSV file's name and text. They hold every seat's secrets."""
    files = sheets.as_csv(request.visit.game, lang=request.visit.word.lang)
    return {name: content.decode("utf-8-sig") for name, content in files.items()}


@router.get("workbook", openapi_extra=giving(MEDIA_TYPE))
def export_workbook(request: Call) -> HttpResponse:
    """All the sheets as xlsx."""
    content = sheets.as_workbook(request.visit.game, lang=request.visit.word.lang)
    return HttpResponse(content, content_type=MEDIA_TYPE)


@router.post("sheets", response=SheetsRead)
def read_sheets(
    request: Call,
    files: File[list[UploadedFile]],
    reason: Form[str] = "",
    revision: Form[int | None] = None,
) -> SheetsRead:
    """Shows what the files would change or, with a reason, changes it as one edit.

    If the position has changed since `revision`: 409.
    """
    visit, now = request.visit, Store().revision(request.visit.hall.name)
    game = Store().load(visit.hall.name)
    proposal = sheets.propose(game, sheets_given(request), lang=visit.word.lang)
    if applied := bool(reason and proposal.edits):
        powers.edit(
            visit.hall, proposal.edits, reason, against=now if revision is None else revision
        )
    return SheetsRead(
        changes=[SheetChange(**line._asdict()) for line in proposal.lines],
        remarks=list(map(visit.word, proposal.remarks)),
        applied=applied,
        revision=now,
    )
