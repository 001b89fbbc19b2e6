"""The realm sheet, the orders to copy, and the notices. All are drawn from a seat's view."""

from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Heading, Paragraph
from fiefdom.core.text import say
from fiefdom.rules.eden.sheet import court, forces, intelligence, overview, provinces, treasury
from fiefdom.rules.eden.sheet.attention import notices
from fiefdom.rules.eden.sheet.prompts import template
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.tables import Tables

__all__ = ["notices", "sheet", "template"]

_SECTIONS = (
    (say("Expected accounts"), treasury.accounts),
    (say("Provinces"), provinces.lands),
    (say("Work under way"), provinces.projects),
    (say("Army"), forces.army),
    (say("Unit types"), forces.designs),
    (say("Ships"), forces.navy),
    (say("Spells"), court.magic),
    (say("Standing orders"), court.standing_orders),
    (say("Strangers in sight"), intelligence.strangers),
    (say("Spies' last reports"), intelligence.dossiers),
)


def sheet(view: View, tables: Tables) -> Iterator[Block]:
    """A player's own realm comes first, so that it can be printed alone."""
    if view.seat is not None and view.seat in view.realms:
        yield from _own_realm(view, tables, view.seat)
    if view.seat == REFEREE:
        yield from overview.secrets(view, tables)
    yield from overview.realms_of_the_world(view)
    if view.seat != REFEREE and tables.options.open_game:
        yield from overview.secrets(view, tables)


def _own_realm(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    yield Heading(say("The realm of {realm}", realm=view.realms[realm].name))
    if not view.realms[realm].capital:
        yield Paragraph(say("It holds no land."), "E-SUP-06")
        return
    yield from court.standing(view, tables, realm)
    for heading, section in _SECTIONS:
        if blocks := list(section(view, tables, realm)):
            yield Heading(heading, 2)
            yield from blocks
