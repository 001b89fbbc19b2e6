"""From the troops that an order names to the units that it means."""

from collections.abc import Callable

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.phrases import AllIn, EveryOfKind, Force, Numbered, Some, Troops
from fiefdom.rules.eden.state import State, Unit

Suits = Callable[[Unit], bool]


def select(
    state: State, realm: str, named: Troops, rule: str, suits: Suits = lambda _: True
) -> list[Unit]:
    """Each unit once. "All" and counts pass over units that do not suit; a name never does."""
    chosen: dict[str, Unit] = {}
    for clause in named:
        match clause:
            case Force(id, hex):
                found = _force(state, realm, id, rule)
                _require_in(state, found[0], hex, rule)
            case AllIn(hex):
                found = _any(state, [*filter(suits, _units_in(state, realm, hex))], hex, rule)
            case EveryOfKind(kind, hex):
                found = _any(state, [*filter(suits, _of_kind(state, realm, kind, hex))], hex, rule)
            case Numbered():
                found = _numbered(state, realm, clause, rule)
            case Some():
                found = _some(state, realm, clause, rule, lambda u: suits(u) and u.id not in chosen)
        chosen.update({unit.id: unit for unit in found})
    return list(chosen.values())


def _force(state: State, realm: str, id: str, rule: str) -> list[Unit]:
    unit = state.units.get(id)
    found = [unit] if unit and unit.owner == realm else troops.members(state, realm, id)
    if not found:
        raise Refusal(say("{id} is no longer among your troops.", id=id), rule)
    return found


def _require_in(state: State, unit: Unit, hex: Hex | None, rule: str) -> None:
    """Or that it has been ordered there."""
    if hex and hex not in (unit.hex, *(task.hex for task in unit.tasks)):
        elsewhere = say(
            "{unit} is in {place}, and has no orders to go to {hex}.",
            unit=unit.name,
            place=land.place(state, unit.hex),
            hex=hex,
        )
        raise Refusal(elsewhere, rule)


def _units_in(state: State, realm: str, hex: Hex | None) -> list[Unit]:
    return [u for u in state.troops.at(hex) if u.owner == realm] if hex else state.troops.of(realm)


def _of_kind(state: State, realm: str, kind: str, hex: Hex | None) -> list[Unit]:
    """A formation's members answer only to its name."""
    loose = [(troops.kind_of(u), u) for u in _units_in(state, realm, hex) if not u.formation]
    meant = {called for called in dict(loose) if slug(called) == kind}
    return [unit for called, unit in loose if called in meant]


def _any(state: State, found: list[Unit], hex: Hex | None, rule: str) -> list[Unit]:
    if found:
        return found
    if hex:
        raise Refusal(say("You have no units for that in {hex}.", hex=land.place(state, hex)), rule)
    raise Refusal(say("You have no units free for that."), rule)


def _numbered(state: State, realm: str, run: Numbered, rule: str) -> list[Unit]:
    """Both ends must be there, so that a hex is never taken for a number."""
    named = ((slug(unit.name).rpartition("-"), unit) for unit in state.troops.of(realm))
    units = {int(n): unit for (kind, _, n), unit in named if kind == run.kind and n.isdecimal()}
    first, last = sorted((run.first, run.last))
    for end in (first, last):
        if end not in units:
            raise Refusal(say("No such unit of yours has the number {n}.", n=str(end)), rule)
    return [units[n] for n in sorted(units) if first <= n <= last]


def _some(state: State, realm: str, some: Some, rule: str, suits: Suits) -> list[Unit]:
    """Those with no orders come first, so that a second such order takes others."""
    found = [*filter(suits, _of_kind(state, realm, some.kind, some.hex))]
    if len(found) < some.count:
        few = say("You have only {n} such units free for that, outside formations.", n=len(found))
        raise Refusal(few, rule)
    places = sorted({unit.hex for unit in found})
    if len(found) > some.count and len(places) > 1:
        doubt = say("You have such units in {places}. Say in which.", places=[*places])
        raise Refusal(doubt, rule)
    return sorted(found, key=lambda unit: (bool(unit.tasks), len(unit.id), unit.id))[: some.count]
