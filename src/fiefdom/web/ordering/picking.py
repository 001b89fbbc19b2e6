"""Choosing a place on the map. The half-filled form travels there and back in the address."""

from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict

from fiefdom.core.text import say
from fiefdom.web.visit import Visit

_ONE, _MORE = "pick", "pick_more"
"""The buttons, for a field of one place or of several. Each has the field's name as its value."""


def is_asked_for(visit: Visit) -> bool:
    return _ONE in visit.request.POST or _MORE in visit.request.POST


def to_the_map(visit: Visit) -> HttpResponse:
    form = visit.request.POST.copy()
    for name in ("csrfmiddlewaretoken", "token"):
        form.pop(name, None)
    response = visit.go("map", say("Choose a place, and then “Use this place”."))
    response["Location"] += "?" + urlencode({"form": form.urlencode()})
    return response


def way_back(visit: Visit, area: str) -> str | None:
    """The form with `area` filled in, if the map was opened from one."""
    query = visit.request.headers.get("HX-Current-URL", "").partition("#")[0].partition("?")[2]
    form = QueryDict(QueryDict(query).get("form", ""), mutable=True)
    if field := form.get(_MORE):
        area = ", ".join(filter(None, (form.get(field), area)))
    elif not (field := form.get(_ONE)):
        return None
    form[field] = area
    for name in (_ONE, _MORE):
        form.pop(name, None)
    return f"{visit.url('orders_form')}?{form.urlencode()}"
