"""A siege in progress."""

from msgspec import Struct


class Siege(Struct, omit_defaults=True):
    """With no `besiegers`, it is a Burning Circle that shuts the centre in (E-SPELL-09)."""

    besiegers: list[str] = []
    weeks: int = 0
