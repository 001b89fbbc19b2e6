"""Phrases that several parts of the sheet share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import improvements, land, troops
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.state import Fort, Realm, Unit, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WEEKS, GuildKind, title, turn_name

T = TypeVar("T")


def alike(things: Iterable[T], likeness: Callable[[T], Hashable]) -> list[list[T]]:
    """In groups, in the order in which each first appears."""
    groups: defaultdict[Hashable, list[T]] = defaultdict(list)
    for thing in things:
        groups[likeness(thing)].append(thing)
    return list(groups.values())


def joined(parts: Sequence[Words], template: str = "{first}, {rest}") -> Words:
    """As a list of notes, which reads better without "and"."""
    if len(parts) < 2:
        return parts[0] if parts else ""
    half = len(parts) // 2
    return say(template, first=joined(parts[:half], template), rest=joined(parts[half:], template))


def people(realm: Realm) -> Text:
    government = "No government" if realm.government == "none" else title(realm.government)
    return say(
        "{civilisation} {race}, {government}, aligned {alignment}",
        civilisation=title(realm.civilisation),
        race=title(realm.race),
        government=government,
        alignment=title(realm.alignment),
    )


def ties(world: Mapping[str, Realm], realm: Realm) -> Iterator[Text]:
    for tie, others in (
        ("at war with {realms}", realm.wars),
        ("allied with {realms}", realm.allies),
        ("trading with {realms}", realm.treaties),
    ):
        if others:
            yield say(tie, realms=[world[id].name for id in sorted(others)])


def when(view: View, moment: int) -> Text:
    turn, week = divmod(moment - 1, WEEKS)
    if turn + 1 == view.turn:
        return say("week {n}", n=week + 1)
    return say("week {n} of {turn}", n=week + 1, turn=turn_name(turn + 1))


def guild(kind: GuildKind, level: int, tables: Tables) -> Words:
    """By its stage: "Temple", "wizards' Tower"."""
    stage = improvements.guild_name(kind, level, tables)
    return stage if kind == "church" else say("{kind}' {stage}", kind=kind, stage=stage)


def guild_with_level(kind: GuildKind, level: int, tables: Tables) -> Words:
    return noted(guild(kind, level, tables), [say("level {n}", n=level)])


def fort(standing: Fort) -> Words:
    harm: list[Words] = [wounds(standing.wounds)] if standing.wounds else []
    harm += [plural("{n} breach", "{n} breaches", standing.breaches)] if standing.breaches else []
    return noted(title(standing.kind), harm)


def wounds(suffered: int) -> Text:
    return plural("{n} wound", "{n} wounds", suffered)


def noted(thing: Words, notes: Sequence[Words]) -> Words:
    return say("{thing} ({notes})", thing=thing, notes=joined(notes)) if notes else thing


def roll_call(units: Sequence[Unit]) -> Words:
    """Units of one kind by their numbers, which is how orders name them: "Spears 1 to 3, 7"."""
    kind = troops.kind_of(units[0])
    if len(units) == 1 or any(unit.name == kind for unit in units):
        return joined([unit.name for unit in units])
    numbers = sorted(int(unit.name.removeprefix(kind)) for unit in units)
    runs: list[Words] = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        span = [str(number) for _, number in run]
        runs += [say("{first} to {last}", first=span[0], last=span[-1])] if span[2:] else span
    return say("{kind} {numbers}", kind=kind, numbers=joined(runs))


def errands(view: View, tasks: Sequence[Task]) -> Words:
    steps: list[Words] = []
    waited = view.now + 1
    for task in tasks:
        step = _task(view, task)
        if task.starts > waited:
            step = say("{step} from {week}", step=step, week=when(view, task.starts))
            waited = task.starts
        steps.append(step)
    return joined(steps, "{first}, then {rest}")


def _task(view: View, task: Task) -> Text:
    if task.kind == "embark" and (ship := view.ships.get(task.target or "")):
        return say("embark on {ship}", ship=ship.name)
    if task.kind == "raid" and task.target in view.realms:
        return say("raid the trade of {realm}", realm=view.realms[task.target].name)
    if task.hex is None:
        return say("{task}", task=task.kind)
    told = "{task} to {place}" if task.kind in ("move", "scout", "passage") else "{task} at {place}"
    step = say(told, task=task.kind, place=land.place(view, task.hex))
    return say("{step} via {hexes}", step=step, hexes=[*task.via]) if task.via else step
