"""Phase 8: all that the turn did to each province's loyalty, less what the law can undo."""

from collections.abc import Iterator

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, Term, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, only
from fiefdom.rules.borgherre.land import shift_loyalty
from fiefdom.rules.borgherre.state import Cause, State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.war.sieges import spare_units

HALF, ALL = 50, 100
_CAUSES: dict[Cause, Text] = {
    "agitation": say("agitation"),
    "levies": say("levies sent to war"),
    "victory": say("a great victory"),
}


def troops_as_law(state: State, tables: Tables, regent: str, province: str) -> int:
    """B-LOY-11, B-WAR-15 and B-R-27."""
    is_conquered = state.provinces[province].conquest is not None
    if (
        not (is_conquered or tables.options.martial_law)
        or realm.governor(state, province) != regent
    ):
        return 0
    if is_conquered:
        return spare_units(state, regent, province)
    return len(realm.units_of(state, regent, province))


def law_share(state: State, tables: Tables, province: str) -> int:
    """How much of the law its controller holds, in whole per cent (B-R-26)."""
    master = realm.controller(state, province)
    if master is None:
        return 0
    own = realm.holding(state, province, "law", master)
    own = own if own and not realm.is_contested(state, province, own) else None
    law = realm.holding_level(state, province, own) if own else 0
    troops = troops_as_law(state, tables, master, province)
    whole = realm.level(state, province)
    if tables.options.law_share == "of_law_present":
        courts = (held for held in realm.holdings_in(state, province) if held.kind == "law")
        whole = troops + sum(realm.holding_level(state, province, held) for held in courts)
    if not whole:
        return ALL if own or troops else 0
    return min(ALL, ALL * (law + troops) // whole)


def pressures(state: State, tables: Tables, province: str) -> list[Term]:
    """The changes due at phase 8, with what the law cancels (B-R-25)."""
    share = law_share(state, tables, province)
    if not (terms := list(_changes(state, province, share))):
        return []
    allowance = 2 if share == ALL else 1 if share >= HALF else 0
    harm = -sum([term.amount for term in terms if term.amount < 0])
    return [*terms, plus(min(allowance, harm), say("for {percent}% of the law", percent=share))]


def _changes(state: State, province: str, share: int) -> Iterator[Term]:
    land, master = state.provinces[province], realm.controller(state, province)
    if master and (rate := state.realms[master].taxed.get(province)):
        grades, label = {"none": 1, "heavy": -1}.get(rate, 0), words.RATES[rate]
        if share < HALF and rate in ("moderate", "heavy"):
            grades, label = grades - 1, say("{rate} with under half the law", rate=label)
        if grades:
            yield plus(grades, label)
    for shift in state.shifts:
        if shift.province == province and shift.grades:
            yield plus(shift.grades, _CAUSES[shift.cause])
    if land.conquest and land.conquest.grip == "occupy":
        yield plus(-1, say("occupation"))


def adjust(step: Council) -> None:
    state = step.state
    for province in state.provinces:
        if realm.governor(state, province) in step.bystanders:
            continue
        if terms := pressures(state, step.tables, province):
            seen_by = only(step, realm.controller(state, province))
            change = Sum.of(say("Grades"), *terms, to=seen_by)
            shift_loyalty(step, province, change.total, "B-R-25", change)
    state.shifts.clear()


class QuarterClosed(Event):
    regent: Words
    strength: int
    says = say("{regent} ends the quarter with a realm strength of {strength}.")


def reckon_strength(step: Council) -> None:
    for regent in step.in_play(realm.in_order_of_play(step.state)):
        strength = realm.realm_strength(step.state, regent)
        closed = QuarterClosed(name(step, regent), strength.total)
        step.record("B-PROV-08", closed, strength, to=only(step, regent))
