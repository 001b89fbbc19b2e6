"""Units that hold still: fortifying, staying, and coming out into the open."""

from collections import defaultdict

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.hexes import Hex
from fiefdom.core.text import say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.marching.events import (
    NoRoomToFortify,
    ShelterLeft,
    ShelterShared,
    UnitsFortified,
)
from fiefdom.rules.eden.marching.stacks import MARCHES
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.week import Stack, Week


def take_up(season: Season, week: Week) -> None:
    """Before anybody moves. Those who leave a shelter make room for those who enter it."""
    shelter.turn_out(season.state)
    for kind, stacks in week.stacks.items():
        for stack in stacks if kind != "scout" else ():
            for unit in stack.units:
                unit.hidden = False
    for kind in (*MARCHES, "stay", "siege", "raid", "embark", "passage"):
        for stack in week.doing(kind):
            _leave_shelter(season, stack)
    for stack in week.doing("stay"):
        stack.finish()
    by_hex: dict[Hex, list[Stack]] = defaultdict(list)
    for stack in week.doing("fortify"):
        by_hex[stack.hex].append(stack)
    for hex, rivals in sorted(by_hex.items()):
        turns = _turns(season, hex, {stack.realm for stack in rivals})
        for stack in sorted(rivals, key=lambda stack: turns.index(stack.realm)):
            _fortify(season, stack)


def _turns(season: Season, hex: Hex, seeking: set[str]) -> list[str]:
    """Who takes shelter first: the province's owner, then the others by lot."""
    ruler = land.ruler(season.state, hex)
    guests = sorted(seeking - {ruler})
    if len(guests) > 1:
        subject, label = f"shelter/{hex}/week {season.state.week}", say("Turns at the shelter")
        lots = season.lots("lot", subject, label, to=REFEREE_ONLY)
        guests = lots.shuffled(guests)
        drawn = ShelterShared([name(season, guest) for guest in guests], place(season, hex))
        season.record("E-R-14", drawn, lots.roll, to=REFEREE_ONLY)
    return [ruler, *guests] if ruler else guests


def _leave_shelter(season: Season, stack: Stack) -> None:
    """E-MAR-02."""
    leaving = [unit for unit in stack.at_hand(season.state) if unit.fortified]
    for unit in leaving:
        unit.fortified, unit.held_until = False, max(unit.held_until, season.state.now)
    if leaving:
        left = ShelterLeft(troops.described(leaving), place(season, stack.hex))
        season.record("E-MAR-02", left, to=only(season, stack.realm))


def _fortify(season: Season, stack: Stack) -> None:
    outside = [unit for unit in stack.at_hand(season.state) if not unit.fortified]
    for unit in outside:
        unit.fortified = shelter.has_room(season.state, season.tables, unit)
    where, to = place(season, stack.hex), only(season, stack.realm)
    if inside := [unit for unit in outside if unit.fortified]:
        season.record("E-MAR-02", UnitsFortified(troops.described(inside), where), to=to)
    if left := [unit for unit in outside if not unit.fortified]:
        season.record("E-R-38", NoRoomToFortify(troops.described(left), where), to=to)
    stack.finish()
