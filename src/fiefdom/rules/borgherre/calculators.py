"""Incomes and costs, from the functions that resolve a quarter."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core import custom_actions
from fiefdom.core.calculators import Calculator, Reckoning, Request
from fiefdom.core.document import Block, Paragraph
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import income, upkeep, words
from fiefdom.rules.borgherre.battle import odds as battle_odds
from fiefdom.rules.borgherre.battle.forecaster import FORECASTER
from fiefdom.rules.borgherre.rituals import odds as ritual_odds
from fiefdom.rules.borgherre.state import Level, Rate
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.war import marching


class Tax(Request, frozen=True):
    province: Level
    rate: Rate


class Dues(Request, frozen=True):
    province: Level
    holding: Level


class Upkeep(Request, frozen=True):
    count: Annotated[int, Meta(ge=0)]


class March(Request, frozen=True):
    units: Annotated[int, Meta(ge=1)]
    terrain: str
    hostile: bool = False
    roads: bool = False


def _spread(tables: Tables, expression: str, rule: str) -> Reckoning:
    least, most, mean = income.spread(tables, income.Source("", say("GB"), expression))
    how: Text = say("The table gives no income.")
    if expression:
        how = say(
            "The roll is {dice}: from {least} to {most} GB, and {mean} on average.",
            dice=expression,
            least=least,
            most=most,
            mean=str(mean),
        )
    return Reckoning({"min": least, "max": most, "mean": mean}, [Paragraph(how, rule)])


def _tax(asked: Tax, tables: Tables) -> Reckoning:
    return _spread(tables, tables.income.tax_dice(asked.province, asked.rate), "B-INC-03")


def _dues(asked: Dues, tables: Tables) -> Reckoning:
    if asked.holding > asked.province:
        raise Refusal(say("A guild or temple cannot be above its province's level."), "B-PROV-04")
    return _spread(tables, tables.income.dues_dice(asked.province, asked.holding), "B-INC-04")


def _upkeep(asked: Upkeep, tables: Tables) -> Reckoning:
    gb = upkeep.realm_upkeep(tables, asked.count)
    how = say("{n} provinces and holdings cost {gb} GB a quarter.", n=asked.count, gb=gb)
    return Reckoning({"gb": gb}, [Paragraph(how, "B-UPK-05")])


def _march(asked: March, tables: Tables) -> Reckoning:
    terrain, roads = asked.terrain.replace(" ", "_"), asked.roads
    if terrain in ("road", "roads"):
        terrain, roads = "plains", True
    if terrain not in tables.terrain:
        raise Refusal(unknown(say("terrain"), terrain, tables.terrain))
    each = marching.terrain_mp(tables, terrain, roads=roads, scouts=False)
    if each is None:
        raise Refusal(say("No army can enter such terrain."), "B-WAR-03")
    mp = Sum.of(
        say("MP"),
        plus(each, say("roads") if roads else words.terrain_name(terrain)),
        times(asked.units, say("units")),
        times(tables.war.hostile_factor if asked.hostile else 1, say("as it is hostile")),
    )
    gb = marching.price_of(tables, mp.total)
    how = say("Entering the province takes {mp} MP, or {gb} GB.", mp=mp.total, gb=gb.total)
    working: list[Block] = [Paragraph(how, "B-WAR-03", (mp, gb))]
    return Reckoning({"mp": mp.total, "gb": gb.total}, working)


CALCULATORS: dict[str, Calculator[Tables]] = {
    "tax": Calculator(say("A province's tax, by its level and rate."), Tax, _tax),
    "dues": Calculator(say("A guild's or temple's dues, by the two levels."), Dues, _dues),
    "upkeep": Calculator(say("The upkeep of so many provinces and holdings."), Upkeep, _upkeep),
    "march": Calculator(say("The cost of entering a province in war."), March, _march),
    **battle_odds.CALCULATORS,
    "forecast": FORECASTER,
    **ritual_odds.CALCULATORS,
    "custom": custom_actions.CALCULATOR,
}
