"""Picking troops, naming them briefly, and sending them on their way."""

from collections import Counter, defaultdict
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
    stacks = by_hex(fighters(desk.free())).values()
    return max(stacks, key=lambda stack: strength.of(stack, desk.tables), default=[])


def detach(desk: Desk, stack: Sequence[Unit], wanted: float) -> list[Unit]:
    """A part of the stack with that strength, or nobody if it has too little."""
    party: list[Unit] = []
    for band in bands(stack):
        if strength.of(band, desk.tables) >= wanted and len(band) > 1:
            return band
        party += band
        if strength.of(party, desk.tables) >= wanted:
            return party
    return []


def named(desk: Desk, units: Sequence[Unit]) -> Troops:
    """Units of one hex, in few words. Recruits have no names yet, and may have to be left out."""
    hex, ids = units[0].hex, {unit.id for unit in units}
    if len(ids) > 1 and ids == {u.id for u in desk.state.troops.at(hex) if u.owner == desk.id}:
        return (AllIn(hex),)
    clauses: list[Force | Some] = []
    loose: dict[str, list[Unit]] = defaultdict(list)
    sizes = Counter(unit.formation for unit in desk.army)
    for band in bands(units):
        id = band[0].formation
        if id and id in desk.view.courts[desk.id].formations and len(band) == sizes[id]:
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


def _means(desk: Desk, some: Some, units: Sequence[Unit]) -> bool:
    with suppress(Refusal):
        taken = selection.select(desk.state, desk.id, (some,), "")
        return {unit.id for unit in taken} == {unit.id for unit in units}
    return False


def weeks_to(desk: Desk, units: Sequence[Unit], goal: Hex) -> int | None:
    """None if they cannot walk there."""
    trip = desk.atlas.journey(units, goal)
    return trip.weeks if trip else None


def on_arrival(tasks: Sequel) -> tuple[OnArrival, ...]:
    return tuple(map(OnArrival, tasks))


def march(desk: Desk, units: Sequence[Unit], goal: Hex, then: Sequel = ()) -> bool:
    """If there is a way, and the RP for it, which are then set aside."""
    trip = desk.atlas.journey(units, goal)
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
    who = named(desk, units)
    if not who or not isinstance(who[0], AllIn):
        who = named(desk, [u for u in units if u.id in ids or u.formation in formations])
    desk.give((FortifyUnits if is_walled else StayPut)(troops=who))
