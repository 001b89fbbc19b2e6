"""What a realm pays for a unit (E-R-43)."""

from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import worth
from fiefdom.rules.eden.council import price_of, surcharges
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import YEAR, Civilisation, Government, title


@remembered
def price(
    design: Design,
    tables: Tables,
    civilisation: Civilisation,
    government: Government,
    *,
    foreign: bool = False,
    wartime: bool = False,
) -> Sum:
    terms = worth.value_terms(design, tables, civilisation)
    if design.training == "irregular":
        rule, people = tables.governments[government], tables.civilisations[civilisation]
        changes: list[tuple[int, Words]] = [(rule.irregulars, title(government))]
        if wartime:
            changes += [
                (rule.wartime_irregulars, say("{kind} at war", kind=title(government))),
                (people.wartime_irregulars, say("{kind} at war", kind=title(civilisation))),
            ]
        terms += surcharges(tables, changes)
    if foreign and design.subtype != "mercenary":
        terms.append(times(tables.units.foreign, say("foreign race")))
    return price_of(say("Price"), *terms)


def price_for(state: State, tables: Tables, realm: str, design: Design) -> Sum:
    """Of one unit, mustered this season."""
    own = state.realms[realm]
    foreign, wartime = is_foreign(state, realm, design), is_wartime(state, realm)
    return price(design, tables, own.civilisation, own.government, foreign=foreign, wartime=wartime)


def is_foreign(state: State, realm: str, design: Design) -> bool:
    """Of a race that is neither the realm's nor an ally's (E-REG-20)."""
    own = state.realms[realm]
    if design.race == own.race or design.is_monster:
        return False
    return all(state.realms[id].race != design.race for id in own.allies)


def require_open_to_foreigners(design: Design, government: Government) -> None:
    if government == "none" and design.subtype != "mercenary":
        reason = say("With no government, you raise only your own race, allies' and Mercenaries.")
        raise Refusal(reason, "E-REALM-22", sure=False)


def is_wartime(state: State, realm: str) -> bool:
    """From the Spring after a declaration until peace (E-SUP-17)."""
    year = (state.turn - 1) // YEAR
    return any((began - 1) // YEAR < year for began in state.realms[realm].wars.values())
