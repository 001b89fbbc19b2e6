"""What spies have brought home."""

from msgspec import Struct


class Dossier(Struct, omit_defaults=True):
    """The last report on a province, true or not."""

    turn: int
