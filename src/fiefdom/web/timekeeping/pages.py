"""TODO"""

from django.urls import URLPattern

SEAT_ROUTES: list[URLPattern] = []
DESK_ROUTES: list[URLPattern] = []
