"""Troops on the road: what it costs, how far they get in a week, and what stops them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from typing import Literal

from fiefdom.core.dice import Roll
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, Working, minus, plus, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, onlookers, only, place
from fiefdom.rules.borgherre.state import OUTLAWS, Shift, State, Unit
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.trade import fogs_between
from fiefdom.rules.borgherre.troops import has, unit_names
from fiefdom.rules.borgherre.war import month, sides

Pathfinder = Callable[[Unit], list[str] | None]


def terrain_mp(tables: Tables, terrain: str, *, roads: bool, scouts: bool) -> int | None:
    """Table G, B-R-49 and B-R-53. None where nobody can enter."""
    mp = tables.terrain[terrain].mp
    if mp is not None and (roads or scouts):
        return min(mp, tables.war.road_mp if roads else tables.terrain["plains"].mp or mp)
    return mp


def mp_to_enter(state: State, tables: Tables, unit: Unit, province: str) -> int:
    """Before any doubling for hostile land."""
    land = state.provinces[province]
    return (
        terrain_mp(tables, land.terrain, roads=land.roads, scouts=has(tables, unit, "scouts")) or 0
    )


def mp_for(state: State, tables: Tables, unit: Unit, way: Sequence[str]) -> int:
    """B-WAR-03 and B-WAR-04."""
    mp = 0
    for province in way:
        factor = tables.war.hostile_factor if realm.is_hostile(state, unit.owner, province) else 1
        mp += mp_to_enter(state, tables, unit, province) * factor
    return mp


def price_of(tables: Tables, mp: int, in_hand: int = 0) -> Sum:
    return Sum.of(
        say("GB"),
        plus(mp, say("MP")),
        minus(min(mp, in_hand), say("bought earlier")),
        times(Fraction(1, tables.war.mp_per_gb), say("GB for each")),
        rounding="up",
    )


def is_river_crossing(state: State, here: str, there: str) -> bool:
    land = state.provinces[here]
    return there in land.rivers and there not in land.bridges


def castle_bars(state: State, regent: str, province: str) -> bool:
    """B-WAR-05."""
    land = state.provinces[province]
    if not (land.castle and land.castle.level and realm.is_hostile(state, regent, province)):
        return False
    return realm.at_war(state, regent, land.ruler or OUTLAWS)


def shut_in(step: Council, unit: Unit) -> Refusal | None:
    castle = step.state.provinces[unit.province].castle
    if unit.garrison and castle and castle.besieger:
        reason = say("{unit} are besieged, and must sally first.", unit=words.unit_name(unit))
        return Refusal(reason, "B-R-54", sure=False)
    return None


def route(
    state: State, tables: Tables, unit: Unit, goal: str, *, this_month: bool = False
) -> list[str] | None:
    """The cheapest way through own, allied and hostile land, around castles where it can be.

    With `this_month`, the land of an enemy who has no war moves is closed (B-R-110).
    """
    owner, reached, frontier = unit.owner, set[str](), [(0, 0, unit.province, list[str]())]
    friends, enemies = {owner, *realm.allies(state, owner)}, set(realm.enemies(state, owner))
    if this_month:
        enemies &= sides.belligerents(state, tables)
    scouts = has(tables, unit, "scouts")
    while frontier:
        castles, cost, here, way = heappop(frontier)
        if here == goal:
            return way
        if here in reached:
            continue
        reached.add(here)
        past_castle = castles + castle_bars(state, owner, here)
        for there in state.provinces[here].neighbours:
            master, land = realm.controller(state, there), state.provinces[there]
            if there in reached or not (master in friends or (master or OUTLAWS) in enemies):
                continue
            if mp := terrain_mp(tables, land.terrain, roads=land.roads, scouts=scouts):
                so_far = cost + (not scouts and is_river_crossing(state, here, there))
                if master in friends:
                    heappush(frontier, (castles, so_far + mp, there, [*way, there]))
                else:
                    mp *= tables.war.hostile_factor
                    heappush(frontier, (past_castle, so_far + mp, there, [*way, there]))
    return None


def shared(tables: Tables, find: Pathfinder) -> Pathfinder:
    """Finds a way just once for units that stand together. Only scouts may have a better one."""
    known: dict[tuple[str, bool], list[str] | None] = {}

    def way(unit: Unit) -> list[str] | None:
        if (key := (unit.province, has(tables, unit, "scouts"))) not in known:
            known[key] = find(unit)
        return known[key]

    return way


def one_weeks_way(state: State, tables: Tables, unit: Unit, way: Sequence[str]) -> list[str]:
    """B-WAR-05, B-R-52 and B-R-53."""
    owner, here, spent, entered = unit.owner, unit.province, 0, list[str]()
    pace = min(filter(None, (unit.pace, tables.unit(unit.kind).move)))
    for there in way:
        spent += mp_to_enter(state, tables, unit, there)
        fords = is_river_crossing(state, here, there) and not has(tables, unit, "scouts")
        too_far = spent > pace and tables.options.war_range == "move"
        barred = castle_bars(state, owner, here) and realm.is_hostile(state, owner, there)
        if barred or (entered and (too_far or fords)):
            break
        entered.append(here := there)
        if fords or castle_bars(state, owner, there) or sides.foes_of(state, owner, there):
            break
    return entered


class MarchHalted(Event):
    units: list[Words]
    province: str
    why: Text
    says = say("{units} get no further than {province}: {why}")


def report_halt(
    step: Council, column: Sequence[str], province: str, why: Text, rule: str, *rolls: Working
) -> None:
    owner = step.state.units[column[0]].owner
    halted = MarchHalted(unit_names(step.state, column), place(step, province), why)
    step.record(rule, halted, *rolls, to=only(step, owner))


class FogBraved(Event):
    regent: Words
    province: str
    says = say("{regent} guides the troops through the fog to {province}.")


def is_fogbound(state: State, regent: str, here: str, there: str) -> bool:
    return any(caster != regent for caster in fogs_between(state, here, there))


def save_against_fog(step: Council, regent: str, province: str) -> Roll | None:
    """Only one who knows the ritual can try (B-RIT-04)."""
    if "warding" not in step.state.realms[regent].rituals:
        return None
    label = say("the saving throw of {regent} against the fog", regent=name(step, regent))
    return step.roll("d20", regent, f"fog/{province}", label)


def clear_of_fog(step: Council, column: Sequence[str], way: Sequence[str]) -> list[str]:
    """As much of the way as wardings allow (B-RIT-04, B-R-84)."""
    state, first = step.state, step.state.units[column[0]]
    owner, here, clear = first.owner, first.province, list[str]()
    for there in way:
        if is_fogbound(state, owner, here, there):
            fog = say("a magical fog turns them back.")
            if not (save := save_against_fog(step, owner, there)):
                report_halt(step, column, here, fog, "B-RIT-04")
                break
            if save.total < step.tables.war.saving_throw:
                report_halt(step, column, here, fog, "B-R-84", save)
                break
            braved = FogBraved(name(step, owner), place(step, there))
            step.record("B-R-84", braved, save, to=only(step, owner))
        clear.append(here := there)
    return clear


class TroopsMoved(Event):
    regent: Words
    units: list[Words]
    origin: str
    province: str
    beaten: bool = False

    def tell(self) -> Text:
        if self.beaten:
            return self.filling(say("{regent} retreats from {origin} to {province} with {units}."))
        return self.filling(say("{regent} brings {units} from {origin} to {province}."))


Glimpse = Literal["arrive", "pass", "leave"]


class TroopsSighted(Event):
    """The part of a move that a regent sees who cannot see all of it (B-R-100)."""

    regent: Words
    units: list[Words]
    province: str
    glimpse: Glimpse

    def tell(self) -> Text:
        sentences: dict[Glimpse, Text] = {
            "arrive": say("Troops of {regent} enter {province}: {units}."),
            "pass": say("Troops of {regent} pass through {province}: {units}."),
            "leave": say("Troops of {regent} leave {province}: {units}."),
        }
        return self.filling(sentences[self.glimpse])


def lead(
    step: Council, column: Sequence[str], way: Sequence[str], rule: str, *, beaten: bool = False
) -> None:
    """Moves units that stand together. A regent who is with his undead goes along (B-R-104)."""
    if not (column and way):
        return
    state = step.state
    units, goal = [state.units[id] for id in column], way[-1]
    owner, origin = units[0].owner, units[0].province
    _report_move(step, column, [origin, *way], rule, beaten=beaten)
    mark_levies(state, column, way)
    secrets = state.realms.get(owner)
    if secrets and secrets.location == origin and any(has(step.tables, u, "undead") for u in units):
        secrets.location = goal
    for unit in units:
        unit.came_from, unit.province, unit.garrison = [origin, *way][-2], goal, False
        unit.goal = None if unit.goal == goal else unit.goal
    month.this_month(step).note_arrival(column)


def _report_move(
    step: Council, column: Sequence[str], path: list[str], rule: str, *, beaten: bool
) -> None:
    owner = step.state.units[column[0]].owner
    regent, units = name(step, owner), unit_names(step.state, column)
    watching = [onlookers(step, province, owner) or () for province in path]
    both_ends = [id for id in watching[0] if id in watching[-1]]
    moved = TroopsMoved(regent, units, place(step, path[0]), place(step, path[-1]), beaten)
    step.record(rule, moved, to=only(step, *both_ends))
    for province, watchers in zip(path, watching, strict=True):
        glimpse: Glimpse = "leave" if province == path[0] else "pass"
        if others := tuple(id for id in watchers if id not in both_ends):
            glimpse = "arrive" if province == path[-1] else glimpse
            step.record(
                rule, TroopsSighted(regent, units, place(step, province), glimpse), to=others
            )


def mark_levies(state: State, column: Sequence[str], way: Sequence[str]) -> None:
    """B-LOY-05: once for each order of levies that enters the land of one whom its own attacked."""
    owner = state.units[column[0]].owner
    victims = {war.defender for war in state.wars if war.attacker == owner}
    hosts = ((state.provinces[id].ruler or OUTLAWS, realm.controller(state, id)) for id in way)
    if all(map(victims.isdisjoint, hosts)):
        return
    for home, land in state.provinces.items():
        for levy in land.levies:
            if not levy.sent_to_war and any(id in levy.units for id in column):
                levy.sent_to_war = True
                state.shifts.append(Shift(home, -1, "levies", owner))
