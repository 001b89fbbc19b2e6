"""An issue of the newspaper, as it was printed."""

from msgspec import Struct


class Edition(Struct, omit_defaults=True):
    turn: int
