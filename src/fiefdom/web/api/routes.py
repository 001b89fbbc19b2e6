"""TODO"""

from django.urls import URLPattern, URLResolver

ROUTES: list[URLPattern | URLResolver] = []
SEAT_ROUTES: list[URLPattern] = []
