"""The price of a Warship, from the functions that sell one."""

from fiefdom.core.calculators import Calculator, Reckoning, Request
from fiefdom.core.document import Paragraph
from fiefdom.core.text import say
from fiefdom.rules.eden.navy import shipyard
from fiefdom.rules.eden.navy.records import Hull
from fiefdom.rules.eden.tables import Tables


class WarshipRequest(Request, frozen=True):
    mab: int
    rab: int
    capacity: int
    hired: bool = False


def _warship(asked: WarshipRequest, tables: Tables) -> Reckoning:
    hull = Hull("warship", asked.mab, asked.rab, asked.capacity)
    shipyard.vet(hull, tables)
    price = shipyard.price(hull, tables, hired=asked.hired)
    upkeep = shipyard.hull_upkeep(hull, tables, hired=asked.hired)
    figures = {"price": price.total, "upkeep": upkeep.total, "wounds": hull.wounds}
    how = say("It costs {price} RP and {upkeep} a season. Its Wounds are {wounds}.", **figures)
    return Reckoning(figures, [Paragraph(how, "E-NAV-11", (price, upkeep))])


CALCULATORS: dict[str, Calculator[Tables]] = {
    "warship": Calculator(say("A Warship's price, upkeep and Wounds."), WarshipRequest, _warship),
}
