"""What comes of trying to send a notice."""

from typing import NamedTuple

from fiefdom.core.text import Text

TIMEOUT_SECONDS = 10


class Outcome(NamedTuple):
    """With no `problem`, it was sent. A problem never quotes an address or a service's reply."""

    problem: Text | None = None
    is_final: bool = False
    """Trying again would not help."""
    rest: float = 0
    """Seconds for which the service asks to be left alone."""
    is_rest_for_all: bool = False
    is_gone: bool = False
    """The address must not be used again."""
