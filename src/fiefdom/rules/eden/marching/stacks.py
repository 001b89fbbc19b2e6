"""Giving units their tasks, and gathering them into stacks."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct, field, structs

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import realms
from fiefdom.rules.eden.council import Season, notes
from fiefdom.rules.eden.marching.records import Task, TaskKind
from fiefdom.rules.eden.phrases import Troops
from fiefdom.rules.eden.selection import Suits, select
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.troops import formation_of
from fiefdom.rules.eden.week import Stack

MARCHES: tuple[TaskKind, ...] = ("move", "scout")
_JOURNEYS: tuple[TaskKind, ...] = (*MARCHES, "embark", "land", "passage")
_OPEN_ENDED: tuple[TaskKind, ...] = ("siege", "raid")


class _Roster(Struct):
    units: set[str] = set()
    parties: Counter[str] = field(default_factory=Counter)


def call_up(
    season: Season,
    realm: str,
    named: Troops,
    tasks: Sequence[Task],
    rule: str,
    suits: Suits = lambda _: True,
) -> list[Unit]:
    """The units that an order means, if they can all take it. It changes nothing."""
    state = season.state
    travels = any(task.kind in _JOURNEYS for task in tasks)
    is_landing = any(task.kind == "land" for task in tasks[:1])
    kept_back = _kept_back(state, state.troops.of(realm)) if travels else ()

    def is_free(unit: Unit) -> bool:
        return (is_landing or not unit.aboard) and suits(unit) and unit.id not in kept_back

    units = select(state, realm, named, rule, is_free)
    chosen, seen_whole = {unit.id for unit in units}, set[str]()
    for unit in units:
        if travels and unit.training_as:
            reason = say("{unit} is training, and cannot move this season.", unit=unit.name)
            raise Refusal(reason, "E-REG-30")
        if unit.id in seen_whole or not (formation := formation_of(state, unit)):
            continue
        seen_whole = {fellow.id for fellow in _fellows(state, unit)}
        if not seen_whole <= chosen:
            whole = "{unit} belongs to {formation}, which acts as one. Give it the order instead."
            reason = say(whole, unit=unit.name, formation=formation.name)
            raise Refusal(reason, "E-MAR-03")
    return units


def assign(
    season: Season, realm: str, units: Sequence[Unit], tasks: Sequence[Task], week: int
) -> None:
    """The first order of a season, or of an answer, replaces what they had left to do."""
    told = notes(season, _Roster)
    told.parties[realm] += 1
    starts, party = season.state.moment(week), told.parties[realm]
    given = [structs.replace(task, starts=starts, party=party) for task in tasks]
    for unit in units:
        unit.tasks = [*queued(season, unit), *given]
        told.units.add(unit.id)


def queued(season: Season, unit: Unit) -> list[Task]:
    """The tasks that a further order would wait for."""
    return unit.tasks if unit.tasks and unit.id in notes(season, _Roster).units else []


def bound_for(season: Season, unit: Unit) -> Hex:
    """Where those tasks will leave it."""
    for task in reversed(queued(season, unit)):
        if task.kind in _JOURNEYS and task.hex:
            return task.hex
    return unit.hex


def listen_afresh(season: Season) -> None:
    """From here on, the next order for a unit replaces its tasks."""
    notes(season, _Roster).units.clear()


def _fellows(state: State, unit: Unit) -> list[Unit]:
    """The members of its formation that are with it, itself included."""
    if not formation_of(state, unit):
        return []
    here = [u for u in state.troops.at(unit.hex) if u.formation == unit.formation]
    return [u for u in here if u.owner == unit.owner and bool(u.aboard) == bool(unit.aboard)]


def _kept_back(state: State, army: list[Unit]) -> set[str]:
    """Those in training, and their fellows, who wait for them."""
    kept: set[str] = set()
    for unit in army:
        if unit.training_as and unit.id not in kept:
            kept.update(each.id for each in (unit, *_fellows(state, unit)))
    return kept


def gather(season: Season) -> dict[TaskKind, list[Stack]]:
    """The stacks whose first task is due this week: realm by realm, in the order told."""
    state, now = season.state, season.state.now
    stacks: dict[TaskKind, list[Stack]] = defaultdict(list)
    busy = {unit.owner for unit in state.units.values() if unit.tasks}
    for realm in season.in_play(filter(busy.__contains__, realms.playing(state))):
        units = state.troops.of(realm)
        _close_ranks(state, units)
        parties: dict[tuple[Hex, Task], list[Unit]] = defaultdict(list)
        kept_back = _kept_back(state, units)
        for unit in units:
            if unit.tasks and (task := _task_due(unit, now, kept_back)):
                parties[unit.hex, task].append(unit)
        for (hex, task), party in sorted(parties.items(), key=lambda entry: entry[0][1].party):
            stacks[task.kind].append(Stack(realm, hex, task, party))
    return dict(stacks)


def _close_ranks(state: State, units: list[Unit]) -> None:
    """Units that joined a formation with other tasks, or none, follow its first member with any."""
    members = [unit for unit in units if unit.formation and not unit.aboard]
    lead = {(unit.formation, unit.hex): unit.tasks for unit in reversed(members) if unit.tasks}
    for unit in members:
        tasks = lead.get((unit.formation, unit.hex), [])
        if unit.tasks != tasks and formation_of(state, unit):
            unit.tasks = list(tasks)


def _task_due(unit: Unit, now: int, kept_back: set[str]) -> Task | None:
    while unit.tasks and unit.tasks[0].starts <= now and _is_over(unit, now):
        unit.tasks = unit.tasks[1:]
    if not unit.tasks or (task := unit.tasks[0]).starts > now:
        return None
    if unit.aboard and task.kind not in ("embark", "land", "passage"):
        return None
    return None if unit.id in kept_back and task.kind in _JOURNEYS else task


def _is_over(unit: Unit, now: int) -> bool:
    """A march to where it stands takes no week. A siege lasts until a later order's week comes."""
    task = unit.tasks[0]
    if task.kind in MARCHES:
        return task.hex == unit.hex and not task.via and not unit.aboard
    if task.kind in _OPEN_ENDED:
        return any(task.starts < later.starts <= now for later in unit.tasks[1:2])
    return False
