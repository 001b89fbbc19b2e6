"""How a simulation measures a regent and a unit."""

from fiefdom.core.foresight import Result
from fiefdom.core.study import Armoury, Study, Trait, Troop
from fiefdom.core.text import say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.battle.forecaster import Battle, rematch
from fiefdom.rules.borgherre.state import State
from fiefdom.rules.borgherre.tables import Tables


def score(state: State, tables: Tables, regent: str) -> int:
    return realm.realm_strength(state, regent).total


def _survives(state: State, regent: str) -> bool:
    return bool(realm.governed_by(state, regent)) or bool(realm.holdings_of(state, regent))


def _main_holding(state: State, regent: str) -> str:
    return " and ".join(sorted(state.regents[regent].main))


def _home_terrain(state: State, regent: str) -> str:
    return state.provinces[state.realms[regent].location].terrain


def _prices(tables: Tables) -> dict[str, int]:
    return {kind: unit.price for kind, unit in tables.units.items() if unit.price}


def _battle(tables: Tables, attacker: Troop, defender: Troop, seed: str) -> Result:
    return rematch(Battle((str(attacker),), (str(defender),)), tables, seed)(0).result


STUDY: Study[State, Tables] = Study(
    scored_by=say("realm strength: the levels of a regent's provinces and main holdings"),
    seats=4,
    traits={
        "main_holding": Trait(say("Main holding"), _main_holding),
        "start": Trait(say("Starting place"), _home_terrain),
    },
    survives=_survives,
    armoury=Armoury(12, say("GB"), _prices, _battle),
)
