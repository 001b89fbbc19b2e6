"""TODO"""

from django.http import HttpResponse
from django.urls import path

from fiefdom.web.access import open_to
from fiefdom.web.visit import Visit


@open_to("seat")
def page(visit: Visit) -> HttpResponse:
    return visit.page("game.html")


ROUTES = [path("orders", page, name="orders")]
