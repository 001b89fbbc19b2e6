"""Incomes and prices, from the functions that resolve a season."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.calculators import Calculator, Reckoning, Request
from fiefdom.core.document import Paragraph
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sums import Sum
from fiefdom.core.text import say
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.economy import bills, production
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, Civilisation, Government, Size, title


class GovernmentUpkeep(Request, frozen=True):
    style: Government
    provinces: Annotated[int, Meta(ge=1)]


class UpgradePrice(Request, frozen=True):
    size: Size
    civilisation: Civilisation = "cultured"
    government: Government = "neutral"
    church: bool = False
    port: bool = False
    garrison: bool = False


class ProvinceIncome(Request, frozen=True):
    size: Size
    terrain: str
    race: str = "human"
    civilisation: Civilisation = "cultured"
    government: Government = "neutral"


def _government(asked: GovernmentUpkeep, tables: Tables) -> Reckoning:
    rate = bills.government_rate(tables, asked.style, asked.provinces)
    is_flat = tables.options.flat_government_upkeep
    how = say(
        "Government {style}, provinces {n}: the upkeep is {share}.",
        style=title(asked.style),
        n=asked.provinces,
        share=say("{n} RP", n=rate) if is_flat else say("{n}% of their production", n=rate),
    )
    return Reckoning({"percent": rate}, [Paragraph(how, "E-R-01")])


def _upgrade(asked: UpgradePrice, tables: Tables) -> Reckoning:
    grown, is_camp = prices.next_size(asked.size), asked.size in CAMP_SIZES
    if grown is None:
        raise Refusal(say("A {size} cannot grow.", size=title(asked.size)), "E-RLM-16")
    if asked.civilisation == "nomadic" and not is_camp:
        raise Refusal(say("Nomads upgrade only camps, such as size=small_camp."), "E-REALM-06")
    if is_camp and (asked.port or asked.church):
        raise Refusal(say("A camp takes no port or church."), "E-SUP-03")
    price = prices.upgrade_from(
        tables,
        asked.size,
        asked.civilisation,
        asked.government,
        church=asked.church,
        port=asked.port,
        garrison=asked.garrison,
    )
    how = say("Growing into a {size} costs {price} RP.", size=title(grown), price=price.total)
    return Reckoning({"price": price.total}, [Paragraph(how, "E-RLM-16", (price,))])


def _income(asked: ProvinceIncome, tables: Tables) -> Reckoning:
    if asked.race not in tables.races:
        raise Refusal(unknown(say("race"), asked.race, tables.races))
    if asked.terrain not in tables.terrains:
        raise Refusal(unknown(say("terrain"), asked.terrain, tables.terrains))
    terms = production.base_terms(
        tables, asked.size, asked.race, asked.terrain, asked.civilisation, asked.government
    )
    income = Sum.of(say("Production"), *terms)
    how = say("With no improvements, it produces {rp} RP a season.", rp=income.total)
    return Reckoning({"income": income.total}, [Paragraph(how, "E-INC-01", (income,))])


CALCULATORS: dict[str, Calculator[Tables]] = {
    "government": Calculator(say("A government's upkeep."), GovernmentUpkeep, _government),
    "upgrade": Calculator(say("The price of a centre's next size."), UpgradePrice, _upgrade),
    "income": Calculator(say("A province's production."), ProvinceIncome, _income),
}
