"""When a game moves on without its referee."""

from fiefdom.web.models import Hall


def move_on(hall: Hall) -> None:
    """Called after each filing, "ready", answer and step: runs the turn early if it may."""
    # TODO
