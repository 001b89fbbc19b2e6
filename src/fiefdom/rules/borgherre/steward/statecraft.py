"""Dealing with people: agitation, contests, spies and diplomacy."""

from collections.abc import Iterator
from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre import loyalty, realm
from fiefdom.rules.borgherre.actions.agitation import Agitate, levels_above_the_law
from fiefdom.rules.borgherre.actions.contests import Contest, Relent, footing
from fiefdom.rules.borgherre.actions.diplomacy import (
    DemandTribute,
    ProposeAlliance,
    ProposeCession,
    ProposePeace,
    Renounce,
)
from fiefdom.rules.borgherre.actions.espionage import Spy
from fiefdom.rules.borgherre.state import GRADES
from fiefdom.rules.borgherre.steward import warfare
from fiefdom.rules.borgherre.steward.prospects import Prospect, costing
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.steward.warfare import Objective

# How many times a neighbour's might makes tribute worth asking, or paying.
OVERAWED = 2.5
_SUING = 0.5


def suits(survey: Survey, aim: Objective | None, chance: Random) -> Iterator[Prospect]:
    for foe in survey.foes:
        yield from _terms_of_peace(survey, foe, aim, chance)


def prospects(
    survey: Survey, aim: Objective | None, months: int, chance: Random
) -> Iterator[Prospect]:
    yield from _agitation(survey)
    if survey.is_caretaker:
        return
    # Intrigue and embassies are considered only now and then, or a refusal would be sought again
    # every month.
    if chance.random() < 0.25 * months:
        yield from _contests(survey)
    if aim and chance.random() < 0.15 * months:
        yield from _spying(survey, aim)
    if chance.random() < 0.15 * months:
        yield from _treaties(survey, aim)


def calming(survey: Survey, province: str) -> int:
    """What a grade of loyalty is worth there, given what phase 8 has in store."""
    now = GRADES.index(survey.view.provinces[province].loyalty)
    due = loyalty.pressures(survey.view, survey.tables, province)
    grade, level = now + sum(term.amount for term in due), survey.level(province)
    if grade >= GRADES.index("average"):
        return 0
    return 4 + 2 * level if grade > 0 else 8 + 5 * level


def _agitation(survey: Survey) -> Iterator[Prospect]:
    view = survey.view
    hostile = (id for id in survey.abroad if survey.master(id) in survey.foes)
    for id in (*survey.governed, *(() if survey.is_caretaker else hostile)):
        is_own = id in survey.governed
        unrest = survey.level(id) * (2 if view.provinces[id].loyalty == "weak" else 0.8)
        worth = calming(survey, id) if is_own else unrest
        if (is_own and not worth) or realm.under(view, "honesty", id):
            continue
        gap = levels_above_the_law(view, survey.tables, survey.me, id)
        terms = costing(survey.tables.actions.agitate, dc=gap)
        if is_own:
            yield Prospect(Agitate(id, "up"), worth, terms, id, id, is_urgent=True)
        else:
            yield Prospect(Agitate(id, "down"), worth, terms, id)


def _contests(survey: Survey) -> Iterator[Prospect]:
    view, me = survey.view, survey.me
    for id in dict.fromkeys([*survey.home, *dict(survey.holdings)]):
        for held in realm.holdings_in(view, id):
            if held.owner in (me, *survey.allies) or held.contested_by or held.kind == "source":
                continue
            if held.level and (standing := footing(view, me, id, held.owner)) is not None:
                worth = held.level * (3 if held.owner in survey.foes else 1.5)
                terms = costing(survey.tables.actions.contest, dc=held.level - standing)
                yield Prospect(Contest(id, held.kind, held.owner), worth, terms, id, id)


def amends(survey: Survey) -> Iterator[Order]:
    """It does not go on contesting the holdings of one who has become an ally."""
    for id, holdings in survey.view.holdings.items() if survey.allies else ():
        if any(h.contested_by == survey.me and h.owner in survey.allies for h in holdings):
            yield Relent(id)


def _spying(survey: Survey, aim: Objective) -> Iterator[Prospect]:
    id = aim.province
    if not (survey.afield(id) or id in survey.governed or realm.under(survey.view, "honesty", id)):
        ease = survey.level(id) + realm.level_of(survey.view, id, "guild", survey.me)
        yield Prospect(Spy("troops", id), 9, costing(survey.tables.actions.espionage, dc=-ease), id)


def gains_from(survey: Survey, foe: str) -> list[str]:
    """The conquests whose title may yet be won. No regent signs away his last province."""
    domain = survey.domain(foe)
    return [id for id in survey.conquests if id in domain and len(domain) > 1]


def _terms_of_peace(
    survey: Survey, foe: str, aim: Objective | None, chance: Random
) -> Iterator[Prospect]:
    view, terms = survey.view, survey.tables.actions.diplomacy
    # Not every month, or a foe who always refuses would keep it from ever ruling its land.
    for id in gains_from(survey, foe) if chance.random() < _SUING else ():
        if not ((castle := view.provinces[id].castle) and castle.level):
            demand = ProposeCession(regent=foe, province=id)
            yield Prospect(demand, 20 + 2 * survey.level(id), terms, foe, is_urgent=True)
    is_besieging = any(
        (castle := view.provinces[id].castle) and castle.besieger == survey.me
        for id in survey.domain(foe)
    )
    is_able = aim and aim.enemy == foe and aim.is_within(survey, warfare.host(survey))
    can_go_on = is_able and not survey.is_caretaker
    # The two take turns to ask, or the slower would find the peace already made.
    is_its_turn = (survey.me < foe) == ((view.turn + view.phase) % 2 == 0)
    if is_its_turn and not (is_besieging or can_go_on or gains_from(survey, foe)):
        is_losing = any(survey.master(id) == foe for id in survey.domain(survey.me))
        yield Prospect(ProposePeace(regent=foe), 7 if is_losing else 16, terms, foe, is_urgent=True)


def _treaties(survey: Survey, aim: Objective | None) -> Iterator[Prospect]:
    terms, might = survey.tables.actions.diplomacy, survey.army_of(survey.me)
    treaties = [treaty for treaty in survey.view.treaties if survey.me in treaty.parties]
    for treaty in treaties:
        lord, vassal = treaty.parties
        if treaty.kind == "tribute" and vassal == survey.me and might > survey.army_of(lord):
            yield Prospect(Renounce("tribute", lord), 10 * treaty.gb, terms, lord)
    bound = {id for treaty in treaties for id in treaty.parties}
    for id in survey.neighbours:
        if id in bound or id in survey.foes:
            continue
        if might >= OVERAWED * max(1, survey.army_of(id)):
            yield Prospect(DemandTribute(regent=id, gb=1), 9, terms, id)
        elif not survey.allies and len(survey.view.regents) > 2 and not (aim and aim.enemy == id):
            yield Prospect(ProposeAlliance(regent=id), 14 if survey.foes else 9, terms, id)
