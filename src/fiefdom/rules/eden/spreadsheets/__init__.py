"""The realms, the map, the provinces and the forces as spreadsheets."""

from typing import get_args

from fiefdom.core.hexes import Layout
from fiefdom.core.sheets import Binder, Column, Figure, Sheet
from fiefdom.core.text import say
from fiefdom.rules.eden.spreadsheets.forces import SHIPS, UNITS
from fiefdom.rules.eden.spreadsheets.places import FORTIFICATIONS, MAP, PROVINCES
from fiefdom.rules.eden.spreadsheets.realms import REALMS
from fiefdom.rules.eden.spreadsheets.terms import fixed
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables

_CAMPAIGN = Sheet[State, Tables](
    say("Campaign"),
    lambda state: [()],
    [
        Column(say("Turn"), Figure(1, 1_000_000), "turn", at_start=True),
        Column(
            say("Shifted hexes"), fixed(say("layout"), get_args(Layout)), "layout", at_start=True
        ),
    ],
)


def _blank(tables: Tables) -> State:
    return State("odd_columns" if tables.options.odd_columns_lower else "even_columns", {})


BINDER = Binder[State, Tables](
    (_CAMPAIGN, REALMS, MAP, PROVINCES, FORTIFICATIONS, SHIPS, UNITS), _blank
)
