"""The calculator for rituals, from the functions that price and check real castings."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.calculators import Calculator, Reckoning, Request
from fiefdom.core.document import Block, Paragraph
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, plural, say
from fiefdom.rules.borgherre.rituals import prices
from fiefdom.rules.borgherre.rituals.lore import RITUALS, Lasting, Ritual
from fiefdom.rules.borgherre.rituals.prices import Target
from fiefdom.rules.borgherre.tables import Tables

Level = Annotated[int, Meta(ge=0, le=10)]
Count = Annotated[int, Meta(ge=1, le=10_000)]

_ON_LAND = ("warding", "demagogue", "death_plague", "drought", "bless_land", "honesty")
_ON_UNITS = ("undead_legion", "mass_destruction", "summon", "transport", "bless_army")


class RitualRequest(Request, frozen=True):
    """The last of `levels` serves for any further province. `source` is at least the ritual's."""

    name: Ritual
    check: Annotated[int, Meta(ge=-1000, le=1000)]
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)] = (1,)
    source: Level = 0
    distance: Count = 1
    castle: Annotated[int, Meta(ge=1, le=100)] = 1
    amount: Count = 1
    units: Annotated[int, Meta(ge=0, le=10_000)] = 0
    unwilling: bool = False
    against: Lasting = "shield"


def _target(asked: RitualRequest, tables: Tables, n: int) -> Target:
    rite = prices.rite_of(tables, asked.name)
    level = asked.levels[min(n, len(asked.levels) - 1)]
    match asked.name:
        case "alchemy":
            return prices.gold(tables, asked.amount)
        case "compel" if asked.units:
            return prices.compelled(tables, asked.units)
        case "compel":
            return prices.by_level(rite, say("a holding or province"), level)
        case "far_sight":
            return prices.sight(tables, asked.distance)
        case "conjure_castle":
            return prices.castle(tables, level, asked.castle)
        case "raze":
            return prices.ruin(tables, asked.castle, asked.castle)
        case "dispel":
            return Target(say("the shield, or the ritual removed"), asked.amount)
        case "transport":
            return prices.passenger(tables, prices.ANY_UNIT, willing=not asked.unwilling)
        case ritual if ritual in _ON_LAND:
            source = max(asked.source, rite.source)
            return prices.land(tables, ritual, say("a province"), level, source)
    return prices.flat(rite, prices.ANY_UNIT)


def _assumed(asked: RitualRequest, tables: Tables) -> Text | None:
    """The further keys on which this ritual's figures depend, as they could be typed."""
    values = {
        "levels": ",".join(map(str, asked.levels)),
        "source": max(asked.source, tables.rituals.rites[asked.name].source),
        "unwilling": "yes" if asked.unwilling else "no",
    }
    keys = {
        "alchemy": ["amount"],
        "compel": ["levels", "units"],
        "death_plague": ["levels"],
        "far_sight": ["distance"],
        "conjure_castle": ["castle", "levels"],
        "dispel": ["amount", "against"],
        "raze": ["castle"],
        "transport": ["distance", "unwilling"],
        "drought": ["levels", "source"],
        "bless_land": ["levels", "source"],
        "honesty": ["levels"],
    }.get(asked.name)
    if not keys:
        return None
    typed = " ".join(f"{key}={values.get(key, getattr(asked, key))}" for key in keys)
    return say("This assumes {keys}. Give other values to change it.", keys=typed)


def _ritual(asked: RitualRequest, tables: Tables) -> Reckoning:
    rite, name = prices.rite_of(tables, asked.name), RITUALS[asked.name]
    if 0 < asked.source < rite.source:
        reason = say("{ritual} needs a source of level {n}.", ritual=name, n=rite.source)
        raise Refusal(reason, "B-RIT-02")
    if asked.name == "dispel":
        rite = prices.rite_against(tables, asked.against)
    if rite.dc is None:
        count = len(asked.levels) if asked.name in _ON_LAND else 1
        how = say("{ritual} needs no check.", ritual=name)
    else:
        margin = asked.check - rite.dc
        most = 1 + prices.steps_above(rite, margin) if asked.name in _ON_LAND + _ON_UNITS else 1
        needed = prices.margins(rite, most)
        if asked.name == "transport":
            needed = prices.transport_margins(tables, most, asked.distance)
        count = prices.reached(needed, margin)
        how = plural(
            "{ritual} has DC {dc}, and a check of {check} reaches {n} target.",
            "{ritual} has DC {dc}, and a check of {check} reaches {n} targets.",
            count,
            ritual=name,
            dc=rite.dc,
            check=asked.check,
        )
    gb_terms, rp_terms = prices.bill(rite, [_target(asked, tables, n) for n in range(count)])
    gb, rp = Sum.of(say("GB"), *gb_terms), Sum.of(say("RP"), *rp_terms)
    price = say("For that many it costs {rp} RP and {gb} GB.", rp=rp.total, gb=gb.total)
    working: list[Block] = [Paragraph(how, "B-R-79"), Paragraph(price, "B-ACT-26", [rp, gb])]
    if assumed := _assumed(asked, tables):
        working.append(Paragraph(assumed))
    return Reckoning({"targets": count, "rp": rp.total, "gb": gb.total}, working)


CALCULATORS: dict[str, Calculator[Tables]] = {
    "ritual": Calculator(
        say("The targets that a ritual's check reaches, and their price."), RitualRequest, _ritual
    ),
}
