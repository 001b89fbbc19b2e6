"""Fiefdom referees realm-rulership games. These names are its Python API: see docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fiefdom.core.archive import load, save
    from fiefdom.core.game import Game
    from fiefdom.core.refusal import Refusal
    from fiefdom.core.registry import rule_sets
    from fiefdom.exchange.maps import read_map
    from fiefdom.lab.forecasts import forecast
    from fiefdom.reports import report

__all__ = ["Game", "Refusal", "forecast", "load", "read_map", "report", "rule_sets", "save"]

_HOMES = {
    "Game": "core.game",
    "Refusal": "core.refusal",
    "forecast": "lab.forecasts",
    "load": "core.archive",
    "read_map": "exchange.maps",
    "report": "reports",
    "rule_sets": "core.registry",
    "save": "core.archive",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `fiefdom --help` need not import the whole library.
    if name not in _HOMES:
        raise AttributeError(f"module 'fiefdom' has no attribute {name!r}")
    return getattr(import_module(f"fiefdom.{_HOMES[name]}"), name)
