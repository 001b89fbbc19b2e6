"""Documents out: what each seat is told, in the markup of the place where it will be read."""

from typing import TYPE_CHECKING, Any

from fiefdom.reports.formats import FORMATS, render

if TYPE_CHECKING:
    from fiefdom.reports.compose import report

__all__ = ["FORMATS", "render", "report"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, since a calculator renders its working without any game.
    if name != "report":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from fiefdom.reports.compose import report

    return report
