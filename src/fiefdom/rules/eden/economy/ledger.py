"""The week-1 sheet (E-TURN-04), as events."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, Self

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Value, Words, say


class Booked(Event):
    """One line of a realm's income or upkeep."""

    realm: str
    side: Literal["income", "upkeep"]
    item: Words
    rp: int
    says = say("The {side} of {realm}: {rp} RP for {item}.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        for (realm, side), group in groupby(run, lambda line: (line.realm, line.side)):
            lines = list(group)
            total = sum(line.rp for line in lines)
            if side == "income":
                lead = say("{realm} collects {rp} RP.", realm=realm, rp=total)
            else:
                lead = say("{realm} pays {rp} RP of upkeep.", realm=realm, rp=total)
            rows: list[list[Value | Sum]] = [[line.item, line.rp, line.terms()] for line in lines]
            yield Paragraph(lead, "E-TURN-04")
            yield Table([side.capitalize(), say("RP"), say("Working")], rows)


class AccountsDrawnUp(Event):
    realm: str
    new: int
    banked: int

    def tell(self) -> Text:
        sentence = say("{realm} has {total} RP to spend: {new} new and {banked} in the bank.")
        return self.filling(sentence, total=self.new + self.banked)
