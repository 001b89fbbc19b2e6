"""This chapter's calculators."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.calculators import Calculator, Reckoning, Request
from fiefdom.core.document import Block, Paragraph
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.eden.spells import guilds
from fiefdom.rules.eden.spells.records import spell_name
from fiefdom.rules.eden.tables import Tables


class SpellLevel(Request, frozen=True):
    level: Annotated[int, Meta(ge=1)]


def _spell(asked: SpellLevel, tables: Tables) -> Reckoning:
    book = tables.spells.book
    spells: list[Words] = [spell_name(key) for key, row in book.items() if row.level == asked.level]
    if not spells:
        raise Refusal(say("No realm spell is of level {n}.", n=asked.level), "E-R-51")
    price = guilds.price_at(asked.level, tables)
    how = say("{spells} cost {rp} RP each.", spells=spells, rp=price.total)
    working: list[Block] = [Paragraph(how, "E-SPELL-01", (price,))]
    return Reckoning({"price": price.total}, working)


CALCULATORS: dict[str, Calculator[Tables]] = {
    "spell": Calculator(say("The price of a realm spell of some level."), SpellLevel, _spell),
}
