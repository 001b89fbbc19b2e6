"""From the troops that an order names to the units that it means."""

from collections.abc import Callable

from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.phrases import AllIn, Force, Some, Troops
from fiefdom.rules.eden.state import State, Unit

Suits = Callable[[Unit], bool]


def select(
    state: State, realm: str, named: Troops, rule: str, suits: Suits = lambda _: True
) -> list[Unit]:
    """Each unit once. "All" and counts pass over units that do not suit; a name never does."""
    chosen: dict[str, Unit] = {}
    for clause in named:
        match clause:
            case Force(id):
                found = _force(state, realm, id, rule)
            case AllIn(hex):
                found = [u for u in state.troops.at(hex) if u.owner == realm and suits(u)]
                if not found:
                    none = say("You have no units for that in {hex}.", hex=land.place(state, hex))
                    raise Refusal(none, rule)
            case Some():
                found = _some(state, realm, clause, rule, lambda u: suits(u) and u.id not in chosen)
        chosen |= {unit.id: unit for unit in found}
    return list(chosen.values())


def _force(state: State, realm: str, id: str, rule: str) -> list[Unit]:
    unit = state.units.get(id)
    found = [unit] if unit and unit.owner == realm else troops.members(state, realm, id)
    if not found:
        raise Refusal(say("{id} is no longer among your troops.", id=id), rule)
    return found


def _some(state: State, realm: str, some: Some, rule: str, suits: Suits) -> list[Unit]:
    """Those with no orders come first, so that a second such order takes others."""
    found = [
        unit
        for unit in (state.troops.at(some.hex) if some.hex else state.troops.of(realm))
        if unit.owner == realm and not unit.formation and suits(unit)
        if slug(troops.kind_of(unit)) == some.kind
    ]
    if len(found) < some.count:
        few = say("You have only {n} such units free for that, outside formations.", n=len(found))
        raise Refusal(few, rule)
    places = sorted({unit.hex for unit in found})
    if len(found) > some.count and len(places) > 1:
        doubt = say("You have such units in {places}. Say in which.", places=[*places])
        raise Refusal(doubt, rule)
    return sorted(found, key=lambda unit: (bool(unit.tasks), len(unit.id), unit.id))[: some.count]
