"""The fields and clauses that orders are made of."""

from typing import Annotated

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Name, NewName, Number, Prose

RegentId = Annotated[str, Name("regent")]
ProvinceId = Annotated[str, Name("province")]
UnitId = Annotated[str, Name("unit")]
"""One of the seat's own units."""
AnyUnitId = Annotated[str, Name("any_unit")]
"""Any unit that the seat can see. Another's is named with its owner: "Astrid's Knights 2"."""
KindId = Annotated[str, Name("unit_kind")]
Count = Annotated[int, Number(1, 10_000)]
Amount = Annotated[int, Number(0)]
Extra = Annotated[int, Number(0, 10_000, signed=True)]
"""RP or GB added to a roll, written "+3"."""
Title = Annotated[str, NewName()]
Speech = Annotated[str, Prose()]


class OneUnit(Clause, frozen=True):
    phrasings = ("{unit}",)
    unit: UnitId


class SomeUnits(Clause, frozen=True):
    phrasings = ("{count} {kind} [from|in {province}]",)
    count: Count
    kind: KindId
    province: ProvinceId | None = None


class AllUnits(Clause, frozen=True):
    phrasings = ("all [units|troops] [from|in {province}]", "[whole] army [from|in {province}]")
    province: ProvinceId | None = None


Troops = tuple[OneUnit | SomeUnits | AllUnits, ...]
