"""`crown`: a forum game for one king, his court and a referee."""

from pathlib import Path

from fiefdom.core.events import Event
from fiefdom.core.ruleset import Demo, RuleSet, declared_in
from fiefdom.core.text import say
from fiefdom.rules.crown import (
    alliances,
    armies,
    battles,
    casualties,
    clock,
    conquest,
    coups,
    customs,
    effects,
    gifts,
    kingdoms,
    policies,
    secrecy,
    sheet,
    standing,
    taxes,
    ventures,
    world,
    year,
)
from fiefdom.rules.crown.calculators import CALCULATORS
from fiefdom.rules.crown.calls import NoEffects, Uphold
from fiefdom.rules.crown.court import Deed
from fiefdom.rules.crown.foresight import FORESIGHT
from fiefdom.rules.crown.naming import names
from fiefdom.rules.crown.opening import begin
from fiefdom.rules.crown.sides import Defend
from fiefdom.rules.crown.soundness import faults
from fiefdom.rules.crown.spreadsheets import BINDER
from fiefdom.rules.crown.state import State, View
from fiefdom.rules.crown.steward import STEWARD
from fiefdom.rules.crown.study import STUDY, score
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.template import template

_CHAPTERS = (
    *(ventures, customs, gifts, armies, taxes, standing, conquest, battles, casualties),
    *(coups, kingdoms, alliances, policies, year, world, effects),
)

RULES: RuleSet[State, Tables, View] = RuleSet(
    name="crown",
    title=say("Crown"),
    folder=Path(__file__).parent,
    state=State,
    tables=Tables,
    orders=declared_in(_CHAPTERS, Deed),  # type: ignore[type-abstract]
    answers=(Defend, casualties.Lose, NoEffects, Uphold),
    events=declared_in(_CHAPTERS, Event),
    begin=begin,
    resolve=clock.resolve,
    rehearse=clock.obey,
    turn=lambda state: state.year,
    closing_order=year.PassYear(),
    turn_name=lambda year: say("Year {year}", year=str(year)),
    seats=lambda state: {id: p.name for id, p in state.players.items() if not p.is_power},
    balances=lambda state: {id: treasury.ducats for id, treasury in state.treasuries.items()},
    faults=faults,
    view=secrecy.view,
    assume=secrecy.assume,
    names=names,
    sheet=sheet.sheet,
    template=template,
    notices=sheet.notices,
    terrains=lambda tables: {"land": "plain"},
    binder=BINDER,
    steward=STEWARD,
    calculators=CALCULATORS,
    foresight=FORESIGHT,
    score=score,
    study=STUDY,
    demo=Demo(seed="37", seats=6, turns=12),
)
