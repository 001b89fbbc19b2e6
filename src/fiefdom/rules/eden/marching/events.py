"""What the reports say of marches."""

from collections.abc import Sequence

from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, plural, say


def way_through(hexes: Sequence[str]) -> Text:
    *passed, end = hexes
    if passed:
        return say("through {hexes} to {end}", hexes=[*passed], end=end)
    return say("to {end}", end=end)


class Marched(Event):
    """A stack's week. Its workings are the RP paid and the MP spent."""

    realm: str
    troops: list[Words]
    start: str
    hexes: list[str]
    outcome: Text
    says = say("{realm} moves {troops} from {start} {way}, {outcome}.")

    def tell(self) -> Text:
        return self.filling(self.says, way=way_through(self.hexes))


class StrangersSeen(Event):
    realm: str
    troops: list[Words]
    places: list[Words]
    says = say("Troops of {realm} enter {places}: {troops}.")


class MarchDelayed(Event):
    troops: list[Words]
    place: str
    reason: Text
    says = say("{troops} must wait in {place}. {reason}")


class TasksAbandoned(Event):
    troops: list[Words]
    place: str
    reason: Text
    says = say("{troops} must stop in {place} and await new orders. {reason}")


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


class ShelterShared(Event):
    """For the referee: it carries the lot."""

    realms: list[Words]
    place: str
    says = say("In {place}, {realms} seek shelter in that order.")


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
