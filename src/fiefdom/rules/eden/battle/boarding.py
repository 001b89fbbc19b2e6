"""A fight on deck."""

from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import Unit


def board(
    season: Season,
    hex: Hex,
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    *,
    halved: tuple[bool, bool],
) -> str | None:
    """Melee only, settled and recorded at once (E-SUP-37). The winning realm, if any.

    A `halved` side is on a Transport. Wounds and deaths are applied; nobody retreats.
    """
    return None  # TODO
