"""Documents out: what each seat is told, in the markup of the place where it will be read."""

from fiefdom.reports.compose import report
from fiefdom.reports.formats import FORMATS, render

__all__ = ["FORMATS", "render", "report"]
