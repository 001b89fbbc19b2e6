"""Magical and environmental attacks."""

from collections.abc import Sequence

from fiefdom.core.text import Text
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import Unit


def strike(
    season: Season,
    units: Sequence[Unit],
    bonus: int,
    cause: Text,
    rule: str,
    *,
    divine: bool = False,
) -> None:
    """Outside battle: one attack on each unit, with Morale and deaths, all recorded (E-SUP-20)."""
    # TODO
