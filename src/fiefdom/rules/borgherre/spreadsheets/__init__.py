"""The provinces, regents, holdings and units as spreadsheets."""

from fiefdom.core.sheets import Binder, Column, Figure, Sheet
from fiefdom.core.text import say
from fiefdom.rules.borgherre.spreadsheets.provinces import PROVINCES
from fiefdom.rules.borgherre.spreadsheets.realms import HOLDINGS, REGENTS, ROUTES, UNITS
from fiefdom.rules.borgherre.state import LOYALTY, State
from fiefdom.rules.borgherre.tables import Tables

_CAMPAIGN = Sheet[State, Tables](
    say("Campaign"),
    lambda state: [()],
    [
        Column(say("Turn"), Figure(1, 1_000_000), "turn", also=("Quarter",), at_start=True),
        Column(say("Phase"), Figure(1, LOYALTY), "phase", at_start=True),
    ],
)

BINDER = Binder[State, Tables](
    (_CAMPAIGN, PROVINCES, REGENTS, HOLDINGS, UNITS, ROUTES), lambda _: State()
)
