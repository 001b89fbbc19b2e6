"""The rule set, as the one value that the core is handed."""

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Demo, RuleSet, chapters_beside, declared_in
from fiefdom.core.text import say
from fiefdom.rules.eden import checking, season, secrecy
from fiefdom.rules.eden.appendix import APPENDIX
from fiefdom.rules.eden.council import funds
from fiefdom.rules.eden.deeds import Deed
from fiefdom.rules.eden.foresight import FORESIGHT
from fiefdom.rules.eden.herold.page import front_page
from fiefdom.rules.eden.naming import Gazetteer
from fiefdom.rules.eden.reckoner import RECKONER
from fiefdom.rules.eden.sheet import notices, sheet, template
from fiefdom.rules.eden.spreadsheets import BINDER
from fiefdom.rules.eden.state import State, View
from fiefdom.rules.eden.steward import STEWARD
from fiefdom.rules.eden.study import STUDY, score
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import turn_name
from fiefdom.rules.eden.world.chart import chart
from fiefdom.rules.eden.world.opening import begin
from fiefdom.rules.eden.world.plans import plans
from fiefdom.rules.eden.world.soundness import faults

_CHAPTERS = chapters_beside(__name__)
_ORDERS = [order for order in declared_in(_CHAPTERS, Order) if hasattr(order, "phrasings")]

RULES: RuleSet[State, Tables, View] = RuleSet(
    name=RECKONER.name,
    title=say("Eden"),
    folder=RECKONER.folder,
    state=State,
    tables=Tables,
    orders=[order for order in _ORDERS if issubclass(order, Deed)],
    answers=[order for order in _ORDERS if not issubclass(order, Deed)],
    events=declared_in(_CHAPTERS, Event),
    begin=begin,
    resolve=season.resolve,
    rehearse=checking.rehearse,
    turn=lambda state: state.turn,
    turn_name=turn_name,
    seats=lambda state: {id: realm.name for id, realm in state.realms.items() if not realm.is_npc},
    balances=lambda state: {id: funds(state, id) for id in state.courts},
    faults=faults,
    view=secrecy.view,
    assume=secrecy.assume,
    names=Gazetteer,
    sheet=sheet,
    template=template,
    notices=notices,
    appendix=APPENDIX,
    chart=chart,
    terrains=lambda tables: {key: row.look for key, row in tables.terrains.items()},
    area_register="hex",
    plans=plans,
    newspaper=front_page,
    binder=BINDER,
    steward=STEWARD,
    calculators=RECKONER.calculators,
    foresight=FORESIGHT,
    score=score,
    study=STUDY,
    demo=Demo(seed="1", seats=None, turns=12),
)
