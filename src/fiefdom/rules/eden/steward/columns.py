"""Picking troops, naming them briefly, and sending them on their way."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden import selection, troops
from fiefdom.rules.eden.marching.orders import FortifyUnits, MoveTroops, StayPut
from fiefdom.rules.eden.marching.records import TaskKind
from fiefdom.rules.eden.marching.sequels import OnArrival
from fiefdom.rules.eden.phrases import AllIn, Force, Some, Troops
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.steward import strength
from fiefdom.rules.eden.steward.desk import Desk

Sequel = tuple[TaskKind, ...]
_LONGEST_LIST = 40
"""Of names in one order, which has a limit on its words."""


def by_hex(units: Iterable[Unit]) -> dict[Hex, list[Unit]]:
    stacks: dict[Hex, list[Unit]] = defaultdict(list)
    for unit in units:
        stacks[unit.hex].append(unit)
    return dict(sorted(stacks.items()))


def in_order(units: Iterable[Unit]) -> list[Unit]:
    """As a count in an order takes them."""
    return sorted(units, key=lambda unit: (len(unit.id), unit.id))


def bands(units: Iterable[Unit]) -> list[list[Unit]]:
    """A stack in the parts that can take orders of their own, the smallest first."""
    parts: dict[str, list[Unit]] = defaultdict(list)
    for unit in in_order(units):
        parts[unit.formation or unit.id].append(unit)
    return sorted(parts.values(), key=len)


def fighters(units: Iterable[Unit]) -> list[Unit]:
    return [u for u in units if u.formation or u.design.subtype not in ("scout", "garrison")]


def strongest(desk: Desk) -> list[Unit]:
    """The best stack of fighting units that is still free."""
    stacks = list(by_hex(fighters(desk.free())).values())
    if len(stacks) == 1:
        return stacks[0]
    return max(stacks, key=lambda stack: strength.of(stack, desk.tables), default=[])


def detach(desk: Desk, stack: Sequence[Unit], wanted: float) -> list[Unit]:
    """A part of the stack with that strength, or nobody if it has too little."""
    party, gathered = list[Unit](), 0.0
    for band in bands(stack):
        might = strength.of(band, desk.tables)
        if might >= wanted and len(band) > 1:
            return band
        party += band
        gathered += might
        if gathered >= wanted:
            return party
    return []


def named(desk: Desk, units: Sequence[Unit]) -> Troops:
    """Units of one hex, in few words. Recruits have no names yet, and may have to be left out."""
    hex = units[0].hex
    if _is_whole_stack(desk, units):
        return (AllIn(hex),)
    clauses: list[Force | Some] = []
    loose: dict[str, list[Unit]] = defaultdict(list)
    standing = desk.view.courts[desk.id].formations
    for band in bands(units):
        id = band[0].formation
        if id and id in standing and len(band) == len(troops.members(desk.state, desk.id, id)):
            clauses.append(Force(id))
            continue
        for unit in band:
            loose[troops.kind_of(unit)].append(unit)
    for kind, alike in loose.items():
        known = [Force(unit.id) for unit in alike if desk.is_seasoned(unit)]
        some = Some(len(alike), slug(kind), hex)
        is_shorter = len(alike) > min(len(known), 2) and kind in desk.kinds
        clauses += [some] if is_shorter and _means(desk, some, alike) else known
    return tuple(clauses[:_LONGEST_LIST])


def _is_whole_stack(desk: Desk, units: Sequence[Unit]) -> bool:
    here = desk.state.troops.at(units[0].hex)
    return 1 < len(units) == len([unit for unit in here if unit.owner == desk.id])


def _means(desk: Desk, some: Some, units: Sequence[Unit]) -> bool:
    with suppress(Refusal):
        taken = selection.select(desk.state, desk.id, (some,), "")
        return {unit.id for unit in taken} == {unit.id for unit in units}
    return False


def on_arrival(tasks: Sequel) -> tuple[OnArrival, ...]:
    return tuple(map(OnArrival, tasks))


def march(desk: Desk, units: Sequence[Unit], goal: Hex, then: Sequel = ()) -> bool:
    """If there is a way, and the RP for it, which are then set aside."""
    trip = desk.journey(units, goal)
    if not trip or trip.cost > desk.funds:
        return False
    if not desk.give(MoveTroops(troops=named(desk, units), hex=goal, then=on_arrival(then))):
        return False
    desk.earmarked += trip.cost
    desk.engage(units)
    return True


def hold(desk: Desk, units: Sequence[Unit]) -> None:
    """Keeps a stack where it is, behind walls if there are any. It says no more than it must."""
    state, standing = desk.state, desk.view.courts[desk.id].formations
    desk.engage(units)
    is_walled = any(unit.fortified for unit in units) or shelter.has_room(
        state, desk.tables, units[0]
    )
    astray = [unit for unit in units if unit.tasks or (is_walled and not unit.fortified)]
    if not astray:
        return
    formations = {unit.formation for unit in astray if unit.formation in standing}
    ids = {unit.id for unit in astray}
    if not _is_whole_stack(desk, units):
        units = [unit for unit in units if unit.id in ids or unit.formation in formations]
    desk.give((FortifyUnits if is_walled else StayPut)(troops=named(desk, units)))
