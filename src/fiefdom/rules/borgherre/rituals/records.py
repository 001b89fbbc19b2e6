"""A ritual that is still at work."""

from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from fiefdom.rules.borgherre.rituals.lore import Lasting

Natural = Annotated[int, Meta(ge=0)]


class Spell(Struct, forbid_unknown_fields=True):
    """It lies on `provinces`, which holds the RP that each cost, or on `units`.

    It ends after phase `ends[1]` of turn `ends[0]`. A plague has no such date, and lasts while
    there are provinces `ahead` of it.
    """

    ritual: Lasting
    caster: str
    ends: tuple[int, int] | None
    provinces: dict[str, Natural] = {}
    units: list[str] = []
    rp: Natural = 0
    """The price of the whole casting."""
    ahead: dict[str, Natural] = {}
    levels: Natural = 0
    """Of a conjured castle."""

    def seen_by(self, seat: str | None) -> Self | None:
        """Others see what lies on the land, but not who cast it or where a plague goes next.

        Prices are hidden too, since some give away the level of a source.
        """
        if seat == self.caster:
            return self
        if self.ritual == "shield" or not self.provinces:
            return None
        places = dict.fromkeys(self.provinces, 0)
        return structs.replace(self, caster="", provinces=places, units=[], rp=0, ahead={})
