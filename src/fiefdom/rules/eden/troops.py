"""Raising, moving, wounding and losing units, and questions about them."""

from collections.abc import Iterable

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import slug
from fiefdom.core.sums import Number
from fiefdom.core.text import Words
from fiefdom.rules.eden import realms, worth
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.navy.records import PASSAGE, Ship
from fiefdom.rules.eden.state import Formation, State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD


def enlist(state: State, owner: str, kind: str, design: Design, hex: Hex) -> Unit:
    """Units are numbered by `kind`, so a number tells nothing of what else a realm has raised."""
    key = slug(kind)
    stem = f"{owner}-{hex if owner == WILD else ''}{key}"
    number = 1 if owner == WILD else state.courts[owner].numbered.get(key, 0) + 1
    while f"{stem}-{number}" in state.units:
        number += 1
    if owner != WILD:
        state.courts[owner].numbered[key] = number
    unit = Unit(f"{stem}-{number}", owner, f"{kind} {number}", design, hex)
    unit.raised, unit.arrived = state.turn, state.now
    return state.troops.add(unit)


def relocate(state: State, unit: Unit, hex: Hex) -> None:
    unit.came_from, unit.fortified = unit.hex, False
    unit.arrived = unit.exerted = state.now
    state.troops.move(unit, hex)


def remove(state: State, unit: Unit) -> None:
    """A formation that this leaves too weak is dissolved at the end of the week."""
    state.troops.remove(unit)


def ashore(state: State, hex: Hex) -> list[Unit]:
    return [unit for unit in state.troops.at(hex) if not unit.aboard]


def exposed(state: State, hex: Hex) -> list[Unit]:
    """Those that a spell on the province reaches, aboard ship too (E-R-221)."""
    return [unit for unit in state.troops.at(hex) if unit.aboard != PASSAGE]


def in_sight(state: State, hex: Hex) -> list[Unit]:
    return [unit for unit in state.troops.at(hex) if not (unit.aboard or unit.hidden)]


def stationed(state: State, owner: str, hex: Hex) -> list[Unit]:
    return [unit for unit in state.troops.at(hex) if unit.owner == owner and not unit.aboard]


def strangers(state: State, realm: str, hex: Hex) -> list[Unit]:
    """The unhidden units there that are no friends of the realm's, sheltered or not."""
    return [
        unit
        for unit in state.troops.at(hex)
        if unit.owner != realm and not (unit.aboard or unit.hidden)
        if not realms.are_friends(state, realm, unit.owner)
    ]


def formation_of(state: State, unit: Unit) -> Formation | None:
    """Only once it has formed. In a view, a stranger's is unknown."""
    if not unit.formation or not (court := state.courts.get(unit.owner)):
        return None
    formation = court.formations.get(unit.formation)
    return formation if formation and formation.ready < state.now + (not state.week) else None


def members(state: State, realm: str, formation: str) -> list[Unit]:
    return [unit for unit in state.troops.of(realm) if unit.formation == formation]


def is_scout(state: State, unit: Unit) -> bool:
    """E-UNIT-26, E-R-46."""
    design = unit.design
    if design.subtype == "scout" or unit.owner == WILD:
        return design.subtype == "scout"
    is_nomad = state.realms[unit.owner].civilisation == "nomadic"
    return is_nomad and design.training != "irregular" and not design.is_monster


def pace_race(state: State, unit: Unit) -> str:
    """Creatures travel as their realm's race does (E-SUP-01)."""
    return state.realms[unit.owner].race if unit.design.is_monster else unit.design.race


def command(state: State, tables: Tables, unit: Unit) -> int:
    """With its government's bonus, as it counts outside battle too."""
    own = profile(unit.design, tables).command
    if unit.owner == WILD:
        return own
    return own + tables.governments[state.realms[unit.owner].government].command


def wounds_left(unit: Unit, tables: Tables) -> int:
    return profile(unit.design, tables).wounds - unit.wounds


def value(state: State, tables: Tables, units: Iterable[Unit]) -> Number:
    def of(unit: Unit) -> Number:
        realm = state.realms.get(unit.owner)
        return worth.value(unit.design, tables, realm.civilisation if realm else "cultured")

    return sum(map(of, units))


def kind_of(unit: Unit | Ship) -> str:
    """Its name without the number."""
    kind, _, number = unit.name.rpartition(" ")
    return kind if kind and number.isdecimal() else unit.name


def described(units: Iterable[Unit | Ship]) -> list[Words]:
    """For a sentence: "3 Spearmen and Scouts 1"."""
    units = list(units)
    if len(units) < 2:
        return [units[0].name] if units else []
    kinds: dict[str, list[Unit | Ship]] = {}
    for unit in units:
        kinds.setdefault(kind_of(unit), []).append(unit)
    shown = [f"{len(some)} {kind}" if some[1:] else some[0].name for kind, some in kinds.items()]
    return list(dict.fromkeys(shown))
