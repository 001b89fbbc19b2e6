"""Every address of the host."""

from django.urls import include, path

from fiefdom.web.api import routes as api
from fiefdom.web.desk import routes as desk
from fiefdom.web.forecasts import pages as forecasts
from fiefdom.web.house import pages as house
from fiefdom.web.pages import atlas, errors, gate, orders, reading, table
from fiefdom.web.sheets import founding as from_sheets
from fiefdom.web.sheets import pages as sheets
from fiefdom.web.timekeeping import pages as timekeeping

_SEAT = [
    *table.ROUTES,
    *orders.ROUTES,
    *forecasts.ROUTES,
    *atlas.ROUTES,
    *reading.ROUTES,
    *timekeeping.SEAT_ROUTES,
    *api.SEAT_ROUTES,
]

urlpatterns = [
    *gate.ROUTES,
    path("games/", include([*desk.NEW_GAME_ROUTES, *from_sheets.ROUTES])),
    path(
        "games/<int:game>/desk/",
        include(
            [
                *desk.ROUTES,
                *house.ROUTES,
                *sheets.ROUTES,
                *timekeeping.DESK_ROUTES,
                *api.DESK_ROUTES,
            ]
        ),
    ),
    path("games/<int:game>/as/<str:seat>/", include(_SEAT)),
    path("api/", include(api.ROUTES)),
]

handler400 = errors.bad_request
handler403 = errors.denied
handler404 = errors.not_found
handler500 = errors.fault
