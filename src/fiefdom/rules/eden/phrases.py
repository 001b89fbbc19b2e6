"""The fields and clauses that many orders share."""

from dataclasses import dataclass
from typing import Annotated

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Language, Misreading, Name, NewName, Number, Prose
from fiefdom.core.orders.tokens import Span
from fiefdom.core.text import say
from fiefdom.rules.eden.terms import WEEKS

Place = Annotated[str, Name("hex")]
RealmId = Annotated[str, Name("realm")]
Race = Annotated[str, Name("race")]
TerrainId = Annotated[str, Name("terrain")]
FormationId = Annotated[str, Name("formation")]
Speech = Annotated[str, Prose()]
Title = Annotated[str, NewName()]
Amount = Annotated[int, Number(1, 1_000_000_000)]
Quantity = Annotated[int, Number(1, 1_000)]
WeekNumber = Annotated[int, Number(1, WEEKS)]
Kind = Annotated[str, Name("kind")]

_WHERE = "[in|at|from {hex}]"


@dataclass(frozen=True)
class _KindAlone(Name):
    """A formation may be called just what a kind of unit is, and then it is the one meant."""

    def read(self, span: Span, language: Language) -> str:
        if language.names.find("force", span.text):
            raise Misreading(lambda: (say("That is the name of a unit or formation."), 0))
        return super().read(span, language)


class Force(Clause, frozen=True):
    """A unit or a formation."""

    phrasings = (f"{{force}} {_WHERE}",)
    force: Annotated[str, Name("force")]
    hex: Place | None = None


class AllIn(Clause, frozen=True):
    phrasings = (f"all|everyone|everything|army [units|troops] {_WHERE}",)
    hex: Place | None = None


class Some(Clause, frozen=True):
    phrasings = (f"{{count}} {{kind}} {_WHERE}",)
    count: Quantity
    kind: Kind
    hex: Place | None = None


class EveryOfKind(Clause, frozen=True):
    phrasings = (f"all {{kind}} {_WHERE}", f"{{kind}} {_WHERE}")
    kind: Annotated[str, _KindAlone("kind")]
    hex: Place | None = None


class Numbered(Clause, frozen=True):
    """As the reports write them: Infantry 4 to 7."""

    phrasings = ("{kind} {first} to {last}",)
    kind: Kind
    first: Amount
    last: Amount


Troops = tuple[Force | AllIn | Some | EveryOfKind | Numbered, ...]
