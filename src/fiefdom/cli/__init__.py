"""The `fiefdom` command. Each command imports what it needs, so that the others start quickly."""

import io
import sys

from fiefdom.cli import playing, reading, forecasting, simulating, mapping, keeping, hosting  # isort: skip (the order of `--help`)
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
]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="fiefdom")
