"""The fields and clauses that orders are made of."""

import re
from typing import Annotated

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Language, Misreading, Name, Number, Prose
from fiefdom.core.orders.tokens import Span
from fiefdom.core.text import say
from fiefdom.rules.crown.free_text import BareName

_SIGN_OR_FRACTION = re.compile(r"[-−–] ?\d|\d[^\w ]\d")


class _UnitsName(Name):
    """Names ignore punctuation, which would make "-2 regiments" two, and "1/2 regiments" twelve."""

    def read(self, span: Span, language: Language) -> str:
        id = super().read(span, language)
        if so_many(id) and _SIGN_OR_FRACTION.search(span.text):
            raise Misreading(lambda: (say("Count regiments in whole numbers, from 1."), 100))
        return id


PlayerId = Annotated[str, Name("player")]
ProvinceId = Annotated[str, Name("province")]
SiteId = Annotated[str, Name("site")]
KingdomId = Annotated[str, Name("kingdom")]
UnitId = Annotated[str, Name("unit")]
Troops = tuple[Annotated[str, _UnitsName("troops")], ...]
"""Units, or the groups below."""
Count = Annotated[int, Number()]
Amount = Annotated[int, Number(0)]
Title = Annotated[str, BareName()]
Speech = Annotated[str, Prose()]

ALL_TROOPS = "all-troops"
ROYAL_ARMY = "royal-army"
GUARD = "guard"
_COUNTED = re.compile(r"([1-9][0-9]{0,6})-regiments")


def so_many(group: str) -> int:
    """The number in a group such as "2-regiments", or 0 for any other id."""
    counted = _COUNTED.fullmatch(group)
    return int(counted[1]) if counted else 0


def is_group(id: str) -> bool:
    return id in (ALL_TROOPS, ROYAL_ARMY, GUARD) or so_many(id) > 0


class Ducats(Clause, frozen=True):
    phrasings = ("{count} ducat(s)|gold",)
    count: Count


class Parcels(Clause, frozen=True):
    phrasings = ("{count} parcel(s) [of land] in|of {province}",)
    count: Count
    province: ProvinceId


class Land(Clause, frozen=True):
    """Parcels of a giver who has open land in only one province."""

    phrasings = ("{count} parcel(s) [of land]",)
    count: Count


class Structure(Clause, frozen=True):
    phrasings = ("{site} [with its {with_land:land}]",)
    site: SiteId
    with_land: bool = False


class Ground(Clause, frozen=True):
    phrasings = ("land under {site}",)
    site: SiteId


class Regiment(Clause, frozen=True):
    phrasings = ("{unit}",)
    unit: UnitId


class Crown(Clause, frozen=True):
    phrasings = ("kingdom|crown|throne",)


Good = Ducats | Parcels | Structure | Ground | Regiment
Stake = Good | Crown
"""A kingdom changes hands only when both sides agree, so it is never a mere gift."""
