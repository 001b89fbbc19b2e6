"""The fields and clauses that orders are made of."""

from typing import Annotated

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Name, Number, Prose
from fiefdom.rules.crown.free_text import BareName

PlayerId = Annotated[str, Name("player")]
ProvinceId = Annotated[str, Name("province")]
SiteId = Annotated[str, Name("site")]
KingdomId = Annotated[str, Name("kingdom")]
UnitId = Annotated[str, Name("unit")]
Troops = tuple[Annotated[str, Name("troops")], ...]
"""Units, or the groups below."""
Count = Annotated[int, Number()]
Amount = Annotated[int, Number(0)]
Title = Annotated[str, BareName()]
Speech = Annotated[str, Prose()]

ALL_TROOPS = "all-troops"
ROYAL_ARMY = "royal-army"
GUARD = "guard"
GROUPS = (ALL_TROOPS, ROYAL_ARMY, GUARD)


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
