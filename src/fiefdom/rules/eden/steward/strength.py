"""How strong troops are, in the RP that plain infantry of that strength would cost."""

from collections.abc import Iterable
from math import sqrt

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.espionage.records import Dossier
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import Centre, State, Unit
from fiefdom.rules.eden.steward.character import CHARACTER, HABITS, nature_of
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Size

_FACES = 20
_TELLING_BLOW = 8


def _wounds_a_round(attack: int, defense: int) -> float:
    """E-SUP-25."""
    hits = _FACES + 1 + attack - defense
    return (min(max(hits, 1), _FACES - 1) + min(max(hits - _TELLING_BLOW, 0), _FACES - 1)) / _FACES


@remembered
def of_design(design: Design, tables: Tables, wounds: int = 0) -> float:
    """The mean of what it deals and what it can take, so that strengths add up."""
    own, foe = profile(design, tables), CHARACTER.yardstick
    dealt = _wounds_a_round(max(own.melee, own.missile * own.shoots), foe.defense)
    rounds = max(0, own.wounds - wounds) / _wounds_a_round(foe.melee, own.defense)
    return foe.rp * sqrt(dealt * rounds)


def of(units: Iterable[Unit], tables: Tables) -> float:
    return sum([of_design(unit.design, tables, unit.wounds) for unit in units])


def against(state: State, tables: Tables, realm: str, hex: Hex) -> float:
    """Of the strangers that the realm can see there."""
    return of(troops.strangers(state, realm, hex), tables)


def fertility(state: State, tables: Tables, centre: Centre) -> float:
    """Its production before any percentage."""
    return yield_of(tables, centre.size, centre.race, land.terrain_in_use(state, centre))


@remembered
def yield_of(tables: Tables, size: Size, race: str, terrain: str) -> float:
    value = tables.races[race][terrain]
    return float(tables.economy.base_income * land.multiplier(size, tables) * value)


def wealth(state: State, tables: Tables, realm: str) -> float:
    return sum(fertility(state, tables, centre) for centre in state.provinces.of(realm))


def report_on(state: State, realm: str, hex: Hex) -> Dossier | None:
    """A spy's count of the troops there, if it is fresh."""
    dossier = state.courts[realm].dossiers.get(hex)
    is_fresh = dossier and state.turn - dossier.turn <= HABITS.stale_after
    return dossier if dossier and is_fresh and dossier.units is not None else None


def of_defenders(state: State, tables: Tables, realm: str, centre: Centre) -> float:
    """As seen, or as spied, or else on the guess that a realm keeps its army at its capital."""
    if troops.stationed(state, realm, centre.hex):
        return against(state, tables, realm, centre.hex)
    if dossier := report_on(state, realm, centre.hex):
        return dossier.unit_value
    owner = state.realms[centre.owner]
    if centre.hex != owner.capital:
        return tables.sizes[centre.size].guard * CHARACTER.yardstick.rp
    upkeep = wealth(state, tables, centre.owner) * nature_of(owner).army["calm"]
    return upkeep / float(tables.units.upkeep or 1)


def of_army(state: State, tables: Tables, realm: str, other: str) -> float:
    """Another realm's, as far as this one can tell."""
    seat = state.centres.get(state.realms[other].capital or "")
    afield = (unit for unit in state.troops.of(other) if not seat or unit.hex != seat.hex)
    return of(afield, tables) + (of_defenders(state, tables, realm, seat) if seat else 0)
