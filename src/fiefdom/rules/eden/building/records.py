"""Work that is paid for and not yet finished."""

from msgspec import Struct

from fiefdom.core.hexes import Hex


class Project(Struct, omit_defaults=True):
    """It is finished after week 13 of the turn `due`."""

    kind: str
    hex: Hex
    paid: int
    due: int
