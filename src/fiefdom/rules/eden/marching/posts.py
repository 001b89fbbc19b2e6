"""Units that hold still: fortifying, staying, and coming out into the open."""

from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, only, place
from fiefdom.rules.eden.marching.events import NoRoomToFortify, ShelterLeft, UnitsFortified
from fiefdom.rules.eden.marching.stacks import MARCHES
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.week import Stack, Week


def present(state: State, stack: Stack) -> list[Unit]:
    """Those of its units that are alive, ashore and still where the week found them."""
    return [u for u in stack.units if u.id in state.units and u.hex == stack.hex and not u.aboard]


def take_up(season: Season, week: Week) -> None:
    """Before anybody moves. Those who leave a shelter make room for those who enter it."""
    state = season.state
    for kind, stacks in week.stacks.items():
        for unit in (unit for stack in stacks if kind != "scout" for unit in stack.units):
            unit.hidden = False
    for kind in (*MARCHES, "stay", "embark", "passage"):
        for stack in week.doing(kind):
            _leave_shelter(season, stack)
    for stack in week.doing("stay"):
        stack.finish()
    for stack in sorted(week.doing("fortify"), key=lambda s: land.ruler(state, s.hex) != s.realm):
        _fortify(season, stack)


def _leave_shelter(season: Season, stack: Stack) -> None:
    """E-MAR-02."""
    leaving = [unit for unit in present(season.state, stack) if unit.fortified]
    for unit in leaving:
        unit.fortified, unit.held_until = False, max(unit.held_until, season.state.now)
    if leaving:
        left = ShelterLeft(troops.described(leaving), place(season, stack.hex))
        season.record("E-MAR-02", left, to=only(season, stack.realm))


def _fortify(season: Season, stack: Stack) -> None:
    outside = [unit for unit in present(season.state, stack) if not unit.fortified]
    for unit in outside:
        unit.fortified = shelter.has_room(season.state, season.tables, unit)
    where, to = place(season, stack.hex), only(season, stack.realm)
    if inside := [unit for unit in outside if unit.fortified]:
        season.record("E-MAR-02", UnitsFortified(troops.described(inside), where), to=to)
    if left := [unit for unit in outside if not unit.fortified]:
        season.record("E-R-38", NoRoomToFortify(troops.described(left), where), to=to)
    stack.finish()
