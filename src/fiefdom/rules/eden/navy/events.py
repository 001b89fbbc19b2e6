"""What a realm is told of its ships, of its troops at sea and of its trade."""

from collections.abc import Iterator, Sequence
from typing import Self

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, say


class ShipsLaunched(Event):
    realm: str
    ships: list[Words]
    place: str
    price: int
    is_hired: bool = False

    def tell(self) -> Text:
        if self.is_hired:
            return self.filling(say("{realm} hires {ships} at {place} for {price} RP."))
        return self.filling(say("{realm} launches {ships} at {place} for {price} RP."))


class ShipsScrapped(Event):
    realm: str
    ships: list[Words]
    says = say("{realm} gives up {ships}.")


class HiredShipsLeft(Event):
    realm: str
    ships: list[Words]
    says = say("Winter is coming, and {realm} loses the hired crews of {ships}.")


class PutAshore(Event):
    ship: str
    units: list[Words]
    place: str
    says = say("Before it leaves, {ship} puts {units} ashore at {place}.")


class FleetFormed(Event):
    realm: str
    fleet: str
    ships: list[Words]
    says = say("{realm} forms {fleet} from {ships}.")


class FleetDissolved(Event):
    realm: str
    fleet: str
    says = say("{realm} dissolves {fleet}.")


class Sailed(Event):
    vessel: str
    start: str
    end: str
    hexes: int
    says = say("{vessel} sails from {start} to {end}.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        if len(run) == 1:
            yield from run[0].blocks()
        else:
            columns = say("Under sail"), say("From"), say("To"), say("Hexes")
            yield Table(columns, [(e.vessel, e.start, e.end, e.hexes) for e in run])


class Embarked(Event):
    units: list[Words]
    vessel: str
    place: str
    says = say("At {place}, {vessel} takes {units} aboard.")


class Landed(Event):
    realm: str
    units: list[Words]
    place: str
    says = say("{realm} lands {units} at {place}.")


class PassageTaken(Event):
    units: list[Words]
    start: str
    end: str
    price: int
    says = say("Passage from {start} to {end} is bought for {units}, at {price} RP.")


class VoyageAbandoned(Event):
    who: list[Words]
    reason: Text
    says = say("The orders for {who} are dropped. {reason}")


class LookoutKept(Event):
    """For the referee: a roll or a lot that settles who meets whom."""

    place: str
    says = say("Lookouts search the waters of {place}.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        rolls = [working for event in run for working in event.workings]
        yield Paragraph(say("Lookouts search the waters."), run[0].rule, rolls)


class PortBlockaded(Event):
    place: str
    realms: list[Words]
    says = say("Warships of {realms} blockade {place}.")


class TradeRaided(Event):
    raiders: list[Words]
    partners: list[Words]
    says = say(
        "Raiders of {raiders} prey on the trade between {partners}. "
        "Unless the route is patrolled, it will be Disrupted next season."
    )


class RaidPaid(Event):
    realm: str
    partners: list[Words]
    taken: int
    says = say("Raiders of {realm} take {taken} RP from the trade between {partners}.")


class RaidFoiled(Event):
    realm: str
    partners: list[Words]
    says = say("Raiders of {realm} find nothing to take from the trade between {partners}.")


class RouteDisrupted(Event):
    partners: list[Words]
    route: list[Words]
    says = say(
        "The trade between {partners} is Disrupted until its route is patrolled. "
        "It runs through {route}."
    )
