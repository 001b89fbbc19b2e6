"""What a week's verdicts do to the map: wounds, deaths, retreats and honours."""

from collections.abc import Sequence
from typing import NamedTuple

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.battle.verdict import Verdict
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import State, Unit


class FellBack(Event):
    """With no `place`, into a shelter in the hex."""

    realm: str
    units: list[Words]
    place: str = ""

    def tell(self) -> Text:
        if self.place:
            return self.filling(say("The retreat of {realm} takes {units} to {place}."))
        return self.filling(say("The retreat of {realm} takes {units} behind the walls."))


class CutDown(Event):
    realm: str
    units: list[Words]
    says = say("With nowhere to retreat to, {realm} loses {units}.")


def survivors(state: State, verdict: Verdict, realm: str) -> list[Unit]:
    """Looked up afresh, since the referee may have edited the position during a review."""
    found = (state.units.get(unit.id) for unit in verdict.meeting.units_of(realm))
    return [unit for unit in found if unit and unit.owner == realm]


def fallen(state: State, verdict: Verdict, realm: str) -> list[Unit]:
    return [unit for unit in verdict.meeting.units_of(realm) if unit.id not in state.units]


def take_losses(season: Season, verdict: Verdict) -> None:
    state = season.state
    for entrant in verdict.lineup.entrants:
        if unit := state.units.get(entrant.unit.id):
            unit.wounds = entrant.scores.wounds - verdict.left[unit.id]
            unit.exerted, unit.emotion = state.now, None
            if verdict.dies(unit.id, entrant.unit.owner):
                troops.remove(state, unit)


def honour(season: Season, verdict: Verdict, realm: str) -> None:
    """A formation that comes out with half its strength has survived a battle (E-R-29)."""
    state = season.state
    members = {unit.formation: unit for unit in survivors(state, verdict, realm) if unit.formation}
    for id, member in members.items():
        formation = troops.formation_of(state, member)
        if formation and 2 * len(troops.members(state, realm, id)) >= (
            season.tables.formations[formation.kind].units
        ):
            formation.battles += 1


class Ways(NamedTuple):
    """The hexes round a battlefield that a realm can retreat to. In those that are only
    `passable`, enemies sit behind walls."""

    passable: list[Hex]
    free: list[Hex]


def ways_out(season: Season, fields: dict[Hex, Verdict], hex: Hex, realm: str) -> Ways:
    """Judged once the week's losses are taken, and before anybody has retreated."""
    state, ways = season.state, Ways([], [])
    for near in sorted(land.around(state, hex)):
        if land.is_ocean(state, near):
            continue
        strangers = troops.strangers(state, realm, near)
        if near in fields:
            leaving = {u.id for u in fields[near].meeting.units if u.owner in fields[near].losers}
            is_won = any(realms.are_friends(state, realm, each) for each in fields[near].holders)
            if not is_won:
                continue
            strangers = [unit for unit in strangers if unit.id not in leaving]
        if not strangers:
            ways.free.append(near)
        cover = shelter.sheltered(state, season.tables, near) if strangers else {}
        if all(unit.id in cover for unit in strangers):
            ways.passable.append(near)
    return ways


def retreat(season: Season, verdict: Verdict, realm: str, ways: Ways) -> None:
    """E-SUP-30. The enemy sees a force leave, and only its own realm is told where to."""
    state, hex = season.state, verdict.meeting.hex
    fleeing: dict[Hex, list[Unit]] = {}
    stranded = []
    for unit in survivors(state, verdict, realm):
        unit.held_until = max(unit.held_until, state.now + 1)
        if unit.tasks and unit.tasks[0].kind not in ("move", "scout"):
            unit.tasks = []  # a march is left for its realm to give up or resume (E-R-18)
        has_just_come = unit.arrived > state.moment(0) and not unit.fortified
        if has_just_come and unit.came_from in ways.passable:
            fleeing.setdefault(unit.came_from or hex, []).append(unit)
        elif shelter.has_room(state, season.tables, unit):
            unit.fortified = True
            fleeing.setdefault(hex, []).append(unit)
        else:
            stranded.append(unit)
    homeward = _nearest_home(state, realm, ways.free) if stranded else []
    lots = []
    if len(homeward) > 1:
        drawn = season.lots(realm, f"retreat/{hex}/{state.week}", say("The way out"))
        homeward, lots = [drawn.pick(homeward)], [drawn.roll]
    if homeward:
        fleeing.setdefault(homeward[0], []).extend(stranded)
    elif stranded:
        lost = CutDown(name(season, realm), troops.described(stranded))
        season.record("E-SUP-30", lost, to=verdict.witnesses)
        for unit in stranded:
            troops.remove(state, unit)
    for refuge, units in fleeing.items():
        where = "" if refuge == hex else place(season, refuge)
        fled = FellBack(name(season, realm), troops.described(units), where)
        rolls = lots if [refuge] == homeward else []
        season.record("E-SUP-30", fled, *rolls, to=only(season, realm))
        for unit in units if where else ():
            troops.relocate(state, unit, refuge)


def _nearest_home(state: State, realm: str, hexes: Sequence[Hex]) -> list[Hex]:
    capital = state.realms[realm].capital
    away = {hex: land.distance(state, hex, capital) if capital else 0 for hex in hexes}
    return [hex for hex in hexes if away[hex] == min(away.values())]
