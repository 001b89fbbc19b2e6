"""The sheets that a form brings."""

from django.http import HttpRequest

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.language import page_wording


def sheets_given(request: HttpRequest) -> dict[str, str | bytes]:
    """Its `files`, and any cells `pasted`, which `sheet` may name."""
    given: dict[str, str | bytes] = {}
    for n, file in enumerate(request.FILES.getlist("files"), 1):
        name = file.name or ""
        given[f"{n}/{name}" if name in given else name] = file.read()
    if (pasted := request.POST.get("pasted", "")).strip():
        given[request.POST.get("sheet", "")[:60] or page_wording()(say("What you pasted"))] = pasted
    if not given:
        raise Refusal(say("Choose a file, or paste some cells."))
    return given
