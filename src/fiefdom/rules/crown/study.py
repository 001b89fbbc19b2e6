"""How a simulation measures a player. Every regiment costs the same, so there is no armoury."""

from fiefdom.core.study import Study, Trait
from fiefdom.core.text import say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.tables import Tables


def score(state: State, tables: Tables, player: str) -> int:
    troops = realm.troops_of(state, player)
    return realm.revenue(state, tables, player).total + realm.strength(state, troops)


def _rank(state: State, player: str) -> str:
    return "king" if realm.is_king(state, player) else state.players[player].rank


def _home(state: State, player: str) -> str:
    return state.provinces[state.players[player].home].name


STUDY: Study[State, Tables] = Study(
    scored_by=say("a year's revenue in ducats, plus the strength of a player's troops"),
    traits={"rank": Trait(say("Rank"), _rank), "start": Trait(say("Starting place"), _home)},
)
