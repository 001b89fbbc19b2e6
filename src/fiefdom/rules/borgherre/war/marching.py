"""Troops on the road: what it costs, how far they get in a week, and what stops them."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from heapq import heappop, heappush

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, Working, minus, plus, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, onlookers, only, pay, place
from fiefdom.rules.borgherre.state import OUTLAWS, Shift, State, Unit
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.trade import fogs_between
from fiefdom.rules.borgherre.troops import has, unit_names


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


def route(state: State, tables: Tables, unit: Unit, goal: str) -> list[str] | None:
    """The cheapest way through own, allied and hostile land, around castles where it can be."""
    owner, best, frontier = unit.owner, set[str](), [(0, 0, unit.province, list[str]())]
    while frontier:
        castles, cost, here, way = heappop(frontier)
        if here == goal:
            return way
        if here in best:
            continue
        best.add(here)
        for there in state.provinces[here].neighbours:
            hostile = realm.is_hostile(state, owner, there)
            may_enter = hostile or realm.is_friendly(state, owner, there)
            if there not in best and may_enter and realm.is_passable(state, tables, there):
                mp = mp_to_enter(state, tables, unit, there) * (
                    tables.war.hostile_factor if hostile else 1
                )
                delay = is_river_crossing(state, here, there)
                barred = hostile and castle_bars(state, owner, here)
                heappush(frontier, (castles + barred, cost + mp + delay, there, [*way, there]))
    return None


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
        enemies = (
            realm.at_war(state, owner, u.owner) for u in realm.in_the_field(state, there).values()
        )
        if fords or castle_bars(state, owner, there) or any(enemies):
            break
    return entered


class MarchHalted(Event):
    units: list[Words]
    province: str
    why: Text
    says = say("{units} get no further than {province}: {why}")


def _halt(
    step: Council, column: Sequence[str], province: str, why: Text, rule: str, *rolls: Working
) -> None:
    owner = step.state.units[column[0]].owner
    halted = MarchHalted(unit_names(step.state, column), place(step, province), why)
    step.record(rule, halted, *rolls, to=only(step, owner))


class FogBraved(Event):
    regent: Words
    province: str
    says = say("{regent} guides the troops through the fog to {province}.")


def clear_of_fog(step: Council, column: Sequence[str], way: Sequence[str]) -> list[str]:
    """As much of the way as wardings allow (B-RIT-04, B-R-84)."""
    state, first = step.state, step.state.units[column[0]]
    owner, here, clear = first.owner, first.province, list[str]()
    for there in way:
        if any(caster != owner for caster in fogs_between(state, here, there)):
            fog = say("a magical fog turns them back.")
            if "warding" not in state.realms[owner].rituals:
                _halt(step, column, here, fog, "B-RIT-04")
                break
            label = say("the saving throw of {regent} against the fog", regent=name(step, owner))
            save = step.roll("d20", owner, f"fog/{there}", label)
            if save.total < step.tables.war.saving_throw:
                _halt(step, column, here, fog, "B-R-84", save)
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
    says = say("{regent} brings {units} from {origin} to {province}.")


def lead(step: Council, column: Sequence[str], way: Sequence[str], rule: str) -> None:
    """Moves units that stand together. A regent who is with his undead goes along (B-R-104)."""
    if not way:
        return
    state = step.state
    units, goal = [state.units[id] for id in column], way[-1]
    owner, origin = units[0].owner, units[0].province
    secrets = state.realms.get(owner)
    if secrets and secrets.location == origin and any(has(step.tables, u, "undead") for u in units):
        secrets.location = goal
    arrivals: dict[str, int] = step.memo.setdefault("arrivals", {})
    arrival = max(arrivals.values(), default=0) + 1
    for id, unit in zip(column, units, strict=True):
        unit.came_from, unit.province, unit.garrison = [origin, *way][-2], goal, False
        unit.goal = None if unit.goal == goal else unit.goal
        arrivals[id] = arrival
    state.provinces[goal].standoff = False
    moved = TroopsMoved(
        name(step, owner), unit_names(state, column), place(step, origin), place(step, goal)
    )
    step.record(rule, moved, to=onlookers(step, goal))


class MarchPaid(Event):
    regent: Words
    mp: int
    left: int
    says = say("{regent} spends {mp} MP on the march, and has {left} left this month.")


def march(step: Council, regent: str) -> None:
    """One war move for all of a regent's units that have somewhere to go."""
    state, tables = step.state, step.tables
    columns: dict[tuple[str, str, tuple[str, ...] | None], list[str]] = defaultdict(list)
    for id, unit in realm.units_of(state, regent).items():
        if unit.goal and unit.goal != unit.province and not shut_in(step, unit):
            way = route(state, tables, unit, unit.goal)
            week = None if way is None else tuple(one_weeks_way(state, tables, unit, way))
            columns[unit.compelled_by or regent, unit.province, week].append(id)
    for (payer, origin, week), column in columns.items():
        if week is None:
            _stop(
                step,
                column,
                origin,
                say("no way is open without a declaration of war."),
                "B-ACT-25",
            )
        elif not week:
            why = say("past an enemy castle they can go only to land that is not hostile.")
            _stop(step, column, origin, why, "B-WAR-05")
        elif (way := clear_of_fog(step, column, week)) and _pay_mp(step, payer, column, way):
            _mark_levies(step, column, way)
            lead(step, column, way, "B-WAR-02")


def _stop(step: Council, column: list[str], province: str, why: Text, rule: str) -> None:
    _halt(step, column, province, why, rule)
    for id in column:
        step.state.units[id].goal = None


def _pay_mp(step: Council, payer: str, column: list[str], way: list[str]) -> bool:
    state, tables, purse = step.state, step.tables, f"mp of {payer}"
    units, terms = [state.units[id] for id in column], []
    for province in way:
        mp = sum(mp_to_enter(state, tables, unit, province) for unit in units)
        terms.append(
            plus(
                mp,
                say(
                    "for {army} into {province}",
                    army=words.units(len(units)),
                    province=place(step, province),
                ),
            )
        )
        if realm.is_hostile(state, units[0].owner, province):
            terms.append(plus(mp * (tables.war.hostile_factor - 1), say("as it is hostile")))
    needed, in_hand = Sum.of(say("MP"), *terms), step.memo.get(purse, 0)
    price = price_of(tables, needed.total, in_hand)
    if price.total > state.realms[payer].gb:
        why = say("the treasury cannot buy {mp} MP.", mp=needed.total)
        _stop(step, column, units[0].province, why, "B-WAR-03")
        return False
    step.memo[purse] = in_hand + price.total * tables.war.mp_per_gb - needed.total
    paid = MarchPaid(name(step, payer), needed.total, step.memo[purse])
    step.record("B-WAR-03", paid, needed, *pay(step, payer, price, None), to=only(step, payer))
    return True


def _mark_levies(step: Council, column: list[str], way: list[str]) -> None:
    """B-LOY-05: once for each order of levies that invades a regent whom its own attacked."""
    state, owner = step.state, step.state.units[column[0]].owner
    victims = {war.defender for war in state.wars if war.attacker == owner}
    if not any((realm.controller(state, province) or OUTLAWS) in victims for province in way):
        return
    for home, land in state.provinces.items():
        for levy in land.levies:
            if not levy.sent_to_war and any(id in levy.units for id in column):
                levy.sent_to_war = True
                state.shifts.append(Shift(home, -1, "levies", owner))
