"""Who may see a thing."""

from typing import Final

REFEREE: Final = "referee"

Viewer = str | None
"""A seat, or None for a spectator."""

Audience = tuple[str, ...] | None
"""The seats that may see something, besides the referee; None for everyone."""

EVERYONE: Final[Audience] = None
REFEREE_ONLY: Final[Audience] = ()


def admits(audience: Audience, viewer: Viewer) -> bool:
    return audience is None or viewer == REFEREE or viewer in audience
