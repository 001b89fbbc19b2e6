"""What the reports say of marches."""

from collections.abc import Iterator, Sequence
from typing import Self

from fiefdom.core.document import Block, Table
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Value, Words, plural, say


class Marched(Event):
    """A stack's week. Its workings are the RP paid and the MP spent, of the `mp` that it has."""

    realm: str
    troops: list[Words]
    start: str
    hexes: list[str]
    mp: int
    outcome: Text
    says = say("{troops} of {realm} marched from {start} through {hexes}: {outcome}.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        columns = [say("On the march"), say("Route"), say("MP"), say("RP"), say("Outcome")]
        is_shared = len({event.realm for event in run}) > 1
        yield Table(columns, [event._row(with_realm=is_shared) for event in run])

    def _row(self, *, with_realm: bool) -> list[Value | Sum]:
        rp, mp = (working for working in self.workings if isinstance(working, Sum))
        who = self.filling(
            say("{troops} of {realm} ({mp} MP)" if with_realm else "{troops} ({mp} MP)")
        )
        return [who, " > ".join([self.start, *self.hexes]), mp, rp, self.outcome]


class StrangersSeen(Event):
    realm: str
    troops: list[Words]
    places: list[Words]
    says = say("Troops of {realm} entered {places}: {troops}.")


class MarchDelayed(Event):
    troops: list[Words]
    place: str
    reason: Text
    says = say("{troops} waited in {place}. {reason}")


class TasksAbandoned(Event):
    troops: list[Words]
    place: str
    reason: Text
    says = say("{troops} stopped in {place} to await new orders. {reason}")


class PathsCrossed(Event):
    """For the referee: it carries the lot that placed a meeting."""

    one: str
    other: str
    place: str
    says = say("Stacks set out from {one} and {other} for each other's hex, and met in {place}.")


class Ensnared(Event):
    troops: list[Words]
    place: str
    weeks: int

    def tell(self) -> Text:
        one = "{troops} met impenetrable woods in {place}, and cannot move for {n} week."
        many = "{troops} met impenetrable woods in {place}, and cannot move for {n} weeks."
        return self.filling(plural(one, many, self.weeks))


class WayLost(Event):
    troops: list[Words]
    sought: str
    place: str
    dc: int
    says = say("{troops} could not find {sought} (DC {dc}), and ended the week in {place}.")


class WayFound(Event):
    troops: list[Words]
    sought: str
    dc: int
    says = say("{troops} saw through the spell that hides {sought} (DC {dc}).")


class UnitsFortified(Event):
    troops: list[Words]
    place: str
    says = say("{troops} fortified in {place}.")


class NoRoomToFortify(Event):
    troops: list[Words]
    place: str
    says = say("{troops} found no shelter with room in {place}, and stayed in the open.")


class ShelterLeft(Event):
    troops: list[Words]
    place: str
    says = say("{troops} spent the week leaving shelter in {place}.")


class WoundsHealed(Event):
    troops: list[Words]
    place: str
    says = say("{troops} recovered fully in {place}.")


class RouteGivenUp(Event):
    troops: list[Words]
    place: str
    says = say("After the battle in {place}, {troops} gave up their earlier orders.")


class PlanFollowed(Event):
    troops: list[Words]
    says = say("At the Border Watch's warning, {troops} took up the orders that you had stored.")
