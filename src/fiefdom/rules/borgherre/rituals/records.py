"""A ritual that is still at work."""

from typing import Self

from msgspec import Struct, structs


class Spell(Struct, forbid_unknown_fields=True):
    """`provinces` holds the RP that each cost. It ends after phase `ends[1]` of turn `ends[0]`."""

    ritual: str
    caster: str
    ends: tuple[int, int]
    provinces: dict[str, int] = {}
    units: list[str] = []

    def seen_by(self, seat: str | None) -> Self | None:
        """Who cast it is secret."""
        return self if seat == self.caster else structs.replace(self, caster="", units=[])
