"""The fields and clauses that many orders share."""

from typing import Annotated

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Name, NewName, Number, Prose
from fiefdom.rules.eden.terms import WEEKS

Place = Annotated[str, Name("hex")]
RealmId = Annotated[str, Name("realm")]
Race = Annotated[str, Name("race")]
TerrainId = Annotated[str, Name("terrain")]
DesignId = Annotated[str, Name("design")]
FormationId = Annotated[str, Name("formation")]
Speech = Annotated[str, Prose()]
Title = Annotated[str, NewName()]
Amount = Annotated[int, Number(1, 1_000_000_000)]
Quantity = Annotated[int, Number(1, 1_000)]
WeekNumber = Annotated[int, Number(1, WEEKS)]


class Force(Clause, frozen=True):
    """A unit or a formation."""

    phrasings = ("{force}",)
    force: Annotated[str, Name("force")]


class AllIn(Clause, frozen=True):
    phrasings = ("all|everyone|everything [units|troops] in|at {hex}",)
    hex: Place


class Some(Clause, frozen=True):
    phrasings = ("{count} {kind} [in|at {hex}]",)
    count: Quantity
    kind: Annotated[str, Name("kind")]
    hex: Place | None = None


Troops = tuple[Force | AllIn | Some, ...]
