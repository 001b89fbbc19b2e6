"""The `fiefdom` command. Each command imports what it needs, so that the others start quickly."""

import atexit
import gc
import io
import sys

from fiefdom.cli import (
    forecasting,
    hosting,
    keeping,
    mapping,
    playing,
    reading,
    simulating,
    spreadsheets,
    starting,
)
from fiefdom.cli.shell import app

__all__ = [
    "app",
    "forecasting",
    "hosting",
    "keeping",
    "main",
    "mapping",
    "playing",
    "reading",
    "simulating",
    "spreadsheets",
    "starting",
]


def main() -> None:
    # A game is a great many small objects with hardly a cycle among them. At its usual pace the
    # collector spends a quarter of a large turn in finding nothing.
    gc.set_threshold(500_000, 50)
    atexit.register(gc.freeze)  # or it would make one last round
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="fiefdom")
