"""The rule set, as the one value that the core is handed."""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Demo, RuleSet, declared_in
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import budget, quarter, secrecy, sheet
from fiefdom.rules.borgherre.appendix import APPENDIX
from fiefdom.rules.borgherre.calculators import CALCULATORS
from fiefdom.rules.borgherre.council import Deed
from fiefdom.rules.borgherre.foresight import FORESIGHT
from fiefdom.rules.borgherre.naming import names
from fiefdom.rules.borgherre.rituals import soundness as sound_spells
from fiefdom.rules.borgherre.spreadsheets import BINDER
from fiefdom.rules.borgherre.state import LOYALTY, State, View
from fiefdom.rules.borgherre.steward import STEWARD
from fiefdom.rules.borgherre.study import STUDY, score
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.template import template
from fiefdom.rules.borgherre.world import soundness as sound_world
from fiefdom.rules.borgherre.world.chart import chart, terrains
from fiefdom.rules.borgherre.world.opening import begin
from fiefdom.rules.borgherre.world.plans import plans

_FOLDER = Path(__file__).parent
_FOUND = walk_packages([str(_FOLDER)], f"{__package__}.")
_CHAPTERS = [import_module(found.name) for found in _FOUND if found.name != __name__]
_ORDERS = [order for order in declared_in(_CHAPTERS, Order) if hasattr(order, "phrasings")]


def _faults(state: State, tables: Tables) -> list[Text]:
    return sound_world.faults(state, tables) or sound_spells.faults(state, tables)


def _balances(state: State) -> dict[str, int]:
    return {
        f"{id}.{coin}": amount
        for id, secrets in state.realms.items()
        for coin, amount in (("gb", secrets.gb), ("rp", secrets.rp))
    }


RULES: RuleSet[State, Tables, View] = RuleSet(
    name="borgherre",
    title=say("Borgherre"),
    folder=_FOLDER,
    state=State,
    tables=Tables,
    orders=[order for order in _ORDERS if issubclass(order, Deed)],
    answers=[order for order in _ORDERS if not issubclass(order, Deed)],
    events=declared_in(_CHAPTERS, Event),
    begin=begin,
    resolve=quarter.resolve,
    rehearse=budget.rehearse,
    turn=lambda state: state.turn,
    steps_in_a_turn=LOYALTY,
    turn_name=lambda turn: say("Quarter {n}", n=str(turn)),
    seats=lambda state: {id: r.name for id, r in state.regents.items() if not r.is_npc},
    balances=_balances,
    faults=_faults,
    view=secrecy.view,
    assume=secrecy.assume,
    names=names,
    sheet=sheet.sheet,
    template=template,
    notices=sheet.notices,
    appendix=APPENDIX,
    chart=chart,
    terrains=terrains,
    area_register="province",
    plans=plans,
    binder=BINDER,
    steward=STEWARD,
    calculators=CALCULATORS,
    foresight=FORESIGHT,
    score=score,
    study=STUDY,
    demo=Demo(seed="1", seats=None, turns=8),
)
