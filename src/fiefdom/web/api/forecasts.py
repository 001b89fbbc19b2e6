"""What a seat's orders are likely to bring."""

from typing import Any

from ninja import Field, Router

from fiefdom.core.battle_odds import MOST_RUNS
from fiefdom.lab.forecasts.figures import USUAL_RUNS
from fiefdom.lab.forecasts.telling import as_data
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.playing import Complaint
from fiefdom.web.api.shapes import Given, Shape
from fiefdom.web.forecasts.bounds import forecast_for

router = Router(tags=["Playing"])


class Draft(Given):
    post: str | None = None
    """Without one, the seat's filed orders."""
    append: bool = False
    """Whether the post comes after the filed orders, or takes their place."""
    runs: int = Field(USUAL_RUNS, ge=1, le=MOST_RUNS)
    """At most: the host stops when its time is up."""


class Chance(Shape):
    value: float
    low: float
    high: float
    """With `low`, a 95% confidence interval."""
    exact: str | None
    """A fraction such as 13/20, where the odds are known exactly."""


class Mean(Shape):
    mean: float
    error: float | None
    """Half of a 95% confidence interval."""


class Spread(Shape):
    account: str
    name: str
    now: int
    least: int
    low: int
    median: int
    high: int
    """With `low`, what holds nine runs in ten."""
    most: int
    mean: float


class Outlook(Shape):
    order: str
    carried_out: Chance
    succeeds: Chance
    aim: str | None
    """What counts as success, if that is more than being carried out."""
    obstacle: str | None


class Battle(Shape):
    place: str
    foes: list[str]
    fought: Chance
    win: Chance
    tie: Chance
    loss: Chance
    measure: str
    lost: Mean
    slain: Mean


class Risk(Shape):
    risk: str
    name: str
    chance: Chance


class Forecast(Shape):
    seat: str
    turn: int
    runs: int
    exact: bool
    cut_short: bool
    treasury: list[Spread]
    orders: list[Outlook]
    battles: list[Battle]
    risks: list[Risk]
    assumptions: list[str]
    problems: list[Complaint]


@router.post("forecast", response=Forecast)
def forecast_orders(request: Call, given: Draft) -> dict[str, Any]:
    """Plays orders many times on what the seat knows. Nothing is kept. If the host is busy: 429."""
    visit = request.visit
    foreseen = forecast_for(visit, given.post, append=given.append, runs=given.runs)
    return as_data(foreseen, visit.word)
