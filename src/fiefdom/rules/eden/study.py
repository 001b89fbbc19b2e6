"""How a simulation measures a realm and a unit."""

import math
from collections.abc import Iterator
from contextlib import suppress

from fiefdom.core.foresight import Result
from fiefdom.core.refusal import Refusal
from fiefdom.core.study import Armoury, Study, Trait, Troop
from fiefdom.core.text import say
from fiefdom.rules.eden import worth
from fiefdom.rules.eden.battle.forecaster import Battle, design_of, rematch
from fiefdom.rules.eden.economy import production
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables

_WELL_ARMED = (
    "irregular infantry with medium armour and shield",
    "regular infantry with medium armour and shield",
    "regular archers with light armour",
    "elite infantry with heavy armour and shield",
    "elite cavalry with heavy armour and shield",
)


def score(state: State, tables: Tables, realm: str) -> int:
    return sum(production.of_centre(state, tables, c).total for c in state.provinces.of(realm))


def _home_terrain(state: State, realm: str) -> str:
    capital = state.realms[realm].capital
    return state.land[capital].terrain if capital else "unfounded"


def _kinds(tables: Tables) -> Iterator[str]:
    """Each type at each training, infantry with each one thing more, and some with several."""
    units = tables.units
    yield from (f"{training} {type}" for type in units.types for training in units.training)
    for subtype, part in units.subtypes.items():
        is_open = not part.training or "regular" in part.training
        yield f"{'regular' if is_open else part.training[0]} {subtype}"
    weapons = (weapon for weapon in units.weapons if weapon != "regular")
    armour = (f"{kind} armour" for kind in units.armour if kind != "none")
    yield from (f"regular infantry with {gear}" for gear in (*weapons, *armour, "shield", "bows"))
    yield from _WELL_ARMED


def _prices(tables: Tables) -> dict[str, int]:
    """A Cultured realm's."""
    prices = {}
    for kind in _kinds(tables):
        with suppress(Refusal):  # house rules can forbid a design
            value = worth.value(design_of(kind, tables), tables, "cultured")
            prices[kind.replace("_", " ")] = math.ceil(value)
    return prices


def _battle(tables: Tables, attacker: Troop, defender: Troop, seed: str) -> Result:
    return rematch(Battle((str(attacker),), (str(defender),)), tables, seed)(0).result


STUDY: Study[State, Tables] = Study(
    scored_by=say("the RP that a realm's provinces produce in a season"),
    seats=5,
    traits={
        "race": Trait(say("Race"), lambda state, id: state.realms[id].race),
        "government": Trait(say("Government"), lambda state, id: state.realms[id].government),
        "civilisation": Trait(say("Civilisation"), lambda state, id: state.realms[id].civilisation),
        "start": Trait(say("Starting place"), _home_terrain),
    },
    survives=lambda state, id: state.realms[id].capital is not None,
    armoury=Armoury(3600, say("RP"), _prices, _battle),
)
