"""Going over a martial order before it is given: what is sure to fail, and the receipt's notes."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import improvements, land, realms, troops
from fiefdom.rules.eden.council import Season, is_check, name, notes, place
from fiefdom.rules.eden.deeds import Docket
from fiefdom.rules.eden.marching import columns, stacks
from fiefdom.rules.eden.marching.events import way_through
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.marching.routes import Atlas, Journey
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import WEEKS


class _Timetable(Struct):
    free_from: dict[str, int] = {}
    """The week in which each unit should have done what the post has told it so far."""
    atlas: Atlas | None = None
    upheavals: int = 0
    """How many there had been when the atlas was begun."""


def _atlas(season: Season) -> Atlas:
    """One serves line after line, until an order comes that may change the map."""
    kept, upheavals = notes(season, _Timetable), notes(season, Docket).upheavals
    if kept.atlas is None or kept.upheavals != upheavals:
        kept.atlas, kept.upheavals = Atlas(season.state, season.tables), upheavals
    return kept.atlas


def vet(season: Season, units: Sequence[Unit], tasks: Sequence[Task], week: int) -> None:
    parties: dict[Hex, list[Unit]] = defaultdict(list)
    for unit in units:
        parties[stacks.bound_for(season, unit)].append(unit)
    kinds = [task.kind for task in tasks]
    if "raze" in kinds and "plunder" in kinds[kinds.index("raze") :]:
        raise Refusal(say("Nothing is left to plunder after razing. Plunder first."), "E-MAR-11")
    for start, party in parties.items():
        hex = start
        for task in tasks:
            hex = task.hex or hex
            if task.kind in stacks.MARCHES:
                _vet_march(season, party, task, hex)
            else:
                _vet_work(season, party[0].owner, task, hex)
    for start, party in parties.items() if is_check(season) else ():
        _foresee(season, party, start, tasks, week, is_alone=len(parties) == 1)


def _vet_march(season: Season, units: list[Unit], task: Task, goal: Hex) -> None:
    state, realm = season.state, units[0].owner
    has_garrison = any(unit.design.subtype == "garrison" for unit in units)
    for hex in (*task.via, goal):
        if land.is_ocean(state, hex):
            raise Refusal(say("{hex} is Ocean. Name a land hex.", hex=hex), "E-SUP-05")
        if has_garrison and land.is_wild(state, realm, hex):
            wild = say("Garrison units never enter a Wild hex, and {hex} is one.", hex=hex)
            raise Refusal(wild, "E-UNIT-22", sure=False)
    if full := columns.garrison_excess(state, season.tables, units, goal):
        raise Refusal(full, "E-UNIT-22", sure=False)


def _vet_work(season: Season, realm: str, task: Task, hex: Hex) -> None:
    state, where = season.state, place(season, hex)
    ruler, centre = land.ruler(state, hex), state.centres.get(hex)
    is_foreign = ruler is not None and not realms.are_friends(state, realm, ruler)
    forts = state.forts.get(hex, ())
    if task.kind == "fortify" and not forts and not (centre and centre.is_garrisoned):
        bare = say("{place} has no garrisoned centre or fortification to shelter in.", place=where)
        raise Refusal(bare, "E-R-38", sure=False)
    if task.kind not in ("siege", "assault", "plunder", "raze"):
        return
    is_against_walls = task.kind == "assault" or (task.kind == "siege" and not centre)
    if not is_foreign and not (is_against_walls and shelter.foreign_forts(state, realm, hex)):
        none = say("There is no foreign centre in {place}. Name the hex of one.", place=where)
        raise Refusal(
            none, "E-MAR-16" if task.kind == "siege" else "E-R-38", sure=bool(ruler == realm)
        )
    if ruler and is_foreign and task.kind != "siege" and not realms.are_at_war(state, realm, ruler):
        peace = say(
            "You cannot {deed} {place} unless you are at war with {realm}. Declare war first.",
            deed=task.kind,
            place=where,
            realm=name(season, ruler),
        )
        raise Refusal(peace, "E-REG-10", sure=False)


def _foresee(
    season: Season,
    units: list[Unit],
    start: Hex,
    tasks: Sequence[Task],
    week: int,
    *,
    is_alone: bool,
) -> None:
    """Puts the route on the receipt, week by week, as it will go if nothing is met."""
    state, free_from = season.state, notes(season, _Timetable).free_from
    held = (unit.held_until - state.moment(0) + 1 for unit in units)
    week = max(week, *held, *(free_from.get(unit.id, 1) for unit in units))
    for task in tasks:
        if task.kind not in stacks.MARCHES or task.hex is None:
            week += 1
            continue
        is_first = task is tasks[0] and not any(stacks.queued(season, unit) for unit in units)
        if is_first and any(unit.aboard for unit in units):
            season.remark(say("they are at sea, and will wait until they are landed"))
            continue
        trip = _atlas(season).journey(units, task.hex, task.via, None if is_first else start)
        if trip is None:
            raise _no_way(season, units, start, task.hex)
        if trip.legs:
            told = _itinerary(trip, week)
            who = troops.described(units)
            season.remark(told if is_alone else say("{who}: {told}", who=who, told=told))
        if task.kind == "move":
            remark_on_strangers(season, units[0].owner, task.hex)
        week, start = week + trip.weeks, task.hex
    free_from.update((unit.id, week) for unit in units)


def remark_on_strangers(season: Season, realm: str, goal: Hex) -> None:
    """Newcomers take peace for safe passage (E-R-17)."""
    state, ruler = season.state, land.ruler(season.state, goal)
    if ruler and not (
        realms.are_friends(state, realm, ruler) or realms.are_at_war(state, realm, ruler)
    ):
        warning = say(
            "{realm} is no ally, so its units in {hex} will fight yours even at peace",
            realm=name(season, ruler),
            hex=goal,
        )
        season.remark(warning)


def _no_way(season: Season, units: list[Unit], start: Hex, goal: Hex) -> Refusal:
    """It is not sure where a ship, a spell or an annexation may yet open a way."""
    ends = {"start": place(season, start), "goal": place(season, goal)}
    if any(unit.design.subtype == "garrison" for unit in units):
        wild = say(
            "Garrison units keep out of the wild, and no other way leads from {start} to {goal}.",
            **ends,
        )
        return Refusal(wild, "E-UNIT-22", sure=False)
    sea = say("The sea lies between {start} and {goal}. Go by ship, or by passage.", **ends)
    has_wizards = improvements.best_guild(season.state, season.tables, units[0].owner, "wizards")[0]
    will_sail = any(task.kind == "embark" for task in stacks.queued(season, units[0]))
    return Refusal(sea, "E-SUP-05", sure=not (has_wizards or will_sail))


def _itinerary(trip: Journey, first: int) -> Text:
    legs: list[Words] = []
    for week, leg in enumerate(trip.legs, first):
        if leg.hexes:
            way = way_through(leg.hexes)
            legs.append(say("{week} {way} ({rp} RP)", week=_week(week), way=way, rp=leg.rp))
        else:
            legs.append(say("{week} no move", week=_week(week)))
    one = "{n} week and {rp} RP from {start}: {legs}"
    many = "{n} weeks and {rp} RP from {start}: {legs}"
    return plural(one, many, trip.weeks, rp=trip.cost, start=trip.route[0], legs=legs)


def _week(number: int) -> Text:
    seasons, week = divmod(number - 1, WEEKS)
    if not seasons:
        return say("week {week}", week=week + 1)
    return plural("week {week} next season", "week {week} in {n} seasons", seasons, week=week + 1)
