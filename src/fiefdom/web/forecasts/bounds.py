"""Lengthy work takes one of a worker's threads at most, and not for long."""

from collections.abc import Callable
from threading import Lock
from time import thread_time
from typing import TypeVar

from fiefdom.core.calculators import Stop
from fiefdom.core.text import say
from fiefdom.lab.forecasts import Forecast, forecast
from fiefdom.web.throttle import Rate, TooOften
from fiefdom.web.visit import Visit

R = TypeVar("R")

CPU_SECONDS = 2
FORECASTING = Rate("forecasting", most=10, minutes=1)

_at_work = Lock()


class Busy(TooOften):
    def __init__(self) -> None:
        super().__init__(minutes=1)
        self.reason = say("Another forecast is being worked out. Try again in a few seconds.")
        self.seconds = CPU_SECONDS


def bounded(visit: Visit, work: Callable[[Stop], R]) -> R:
    """No transaction is open meanwhile. Being turned away as busy uses up no try."""
    if not _at_work.acquire(blocking=False):
        raise Busy
    try:
        FORECASTING.spend(visit.hall.pk, visit.seat)
        deadline = thread_time() + CPU_SECONDS
        return work(lambda: thread_time() >= deadline)
    finally:
        _at_work.release()


def forecast_for(visit: Visit, post: str | None, *, append: bool, runs: int) -> Forecast:
    game, seat, lang = visit.game, visit.player, visit.word.lang
    return bounded(
        visit,
        lambda stop: forecast(game, seat, post, append=append, runs=runs, lang=lang, stop=stop),
    )
