"""A new campaign from the referee's own sheets."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from fiefdom.core.audience import REFEREE
from fiefdom.core.house.changes import as_toml
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.text import say
from fiefdom.exchange.sheets import start
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, referee_of
from fiefdom.web.desk.founding import Opening
from fiefdom.web.language import page_wording
from fiefdom.web.sheets.uploads import sheets_given
from fiefdom.web.visit import Visit

_MOST_REMARKS = 10


class _FromSheets(Opening):
    seats = size = units = setup = None  # type: ignore[assignment]  # Django's way to drop fields


@open_to("account", FORM)
def new_game_from_sheets(request: HttpRequest) -> HttpResponse:
    form = _FromSheets(request.POST, request.FILES) if request.method == "POST" else _FromSheets()
    try:
        if form.is_valid():
            return _found(request, form)
    except Refusal as refusal:
        form.add_error(None, page_wording()(refusal.message))
    return render(request, "sheets/new.html", {"form": form}, status=400 if form.is_bound else 200)


def _found(request: HttpRequest, form: _FromSheets) -> HttpResponse:
    given = form.cleaned_data
    rules = find_rules(given["rules"])
    house = as_toml(rules, form.house_tables)
    game, remarks = start(rules, sheets_given(request), seed=given["seed"] or None, house=house)
    visit = Visit(request, powers.found(referee_of(request), given["name"], game), REFEREE, True)
    for remark in remarks[:_MOST_REMARKS]:
        messages.warning(request, visit.word(remark))
    return visit.go("desk_players", say("The campaign is ready. Now invite its players."))


ROUTES = [path("new/sheets", new_game_from_sheets, name="new_game_from_sheets")]
