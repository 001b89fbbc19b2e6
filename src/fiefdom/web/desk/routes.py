"""TODO"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from fiefdom.web.access import open_to
from fiefdom.web.visit import Visit


@open_to("referee")
def desk(visit: Visit) -> HttpResponse:
    return visit.page("desk/base.html")


@open_to("account")
def new_game(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


ROUTES = [path("", desk, name="desk")]
NEW_GAME_ROUTES = [path("new", new_game, name="new_game")]
