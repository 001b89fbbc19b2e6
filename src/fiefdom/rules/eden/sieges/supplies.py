"""Food in a besieged centre, which is its owner's secret (E-SUP-33)."""

from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import say
from fiefdom.rules.eden import improvements, land
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import title


def stores(state: State, tables: Tables, hex: Hex) -> Sum:
    """How many weeks they last when full. Thieves smuggle food in (E-IMP-14)."""
    thieves = improvements.guild_level(state, tables, hex, "criminals")
    utilities = sorted(improvements.utilities(state, tables, hex).items())
    return Sum.of(
        say("Weeks of supplies"),
        plus(tables.sieges.supplies, say("stores")),
        plus(thieves * tables.sieges.smuggled, say("smuggled by thieves")),
        *(plus(utility.supplies, title(key)) for key, utility in utilities),
    )


def weeks_left(state: State, tables: Tables, hex: Hex) -> int:
    """Below 0 once a week has gone by without them."""
    eaten = state.works[hex].eaten if hex in state.sieges else 0
    return stores(state, tables, hex).total - eaten


def lives_on_bounty(state: State, tables: Tables, hex: Hex) -> bool:
    """Bounty of Heaven is all that is left to eat, which lowers Morale (E-SPELL-14)."""
    if hex not in state.sieges or not any(land.spells_on(state, hex, "bounty_of_heaven")):
        return False
    # A week's battles come before its siege, so the week in hand is not yet counted.
    return weeks_left(state, tables, hex) <= 0
