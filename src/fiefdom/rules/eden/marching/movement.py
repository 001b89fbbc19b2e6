"""The week's moves: all at once, hex by hex, in order of time."""

from collections import defaultdict
from collections.abc import Collection
from heapq import heappop, heappush
from itertools import combinations

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.hexes import Hex
from fiefdom.core.text import say
from fiefdom.rules.eden import land, realms, secrecy, troops
from fiefdom.rules.eden.council import Season, place
from fiefdom.rules.eden.marching import columns, enchanted, posts, resting
from fiefdom.rules.eden.marching.columns import Column
from fiefdom.rules.eden.marching.events import PathsCrossed
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.terms import WILD
from fiefdom.rules.eden.week import Week

_MET = say("halted by strangers")


def march(season: Season, week: Week) -> None:
    """E-R-16."""
    resting.bless_all(season)  # for those who have just landed or been teleported
    posts.take_up(season, week)
    marching = list(columns.set_out(season, week))
    clock = _Clock()
    clock.expect(marching)
    halts: set[Hex] = set()
    while clock.times:
        due = [column for column in clock.advance() if not _is_halted(column, halts)]
        for column in due:
            enchanted.lead_astray(season, column)
        _settle_swaps(season, [column for column in due if column.ahead])
        moved = [column for column in due if _enter(season, week, column)]
        for column in moved:
            column.stopped = enchanted.befall(season, column.units)
            column.units = [unit for unit in column.units if unit.id in season.state.units]
        entered = dict.fromkeys(column.hex for column in moved if not column.is_hidden)
        halts.update(hex for hex in entered if _is_contested(season, hex))
        clock.expect(moved)
    for column in marching:
        _is_halted(column, halts)
        columns.make_camp(season, column)
    for column in marching:
        columns.tell_witnesses(season, column)


class _Clock:
    """The columns, by the time at which each enters its next hex."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self._due: dict[float, list[Column]] = {}

    def expect(self, marching: list[Column]) -> None:
        for column in marching:
            if column.ahead and not column.stopped:
                time = column.ahead[0].time
                due = self._due.setdefault(time, [])
                if not due:
                    heappush(self.times, time)
                due.append(column)

    def advance(self) -> list[Column]:
        return self._due.pop(heappop(self.times))


def _is_halted(column: Column, halts: set[Hex]) -> bool:
    """Stops a column that stands where strangers have met (E-MAR-08)."""
    if column.hex in halts and not column.is_hidden:
        column.stopped = column.stopped or _MET
    return column.stopped is not None


def _would_fight(season: Season, owners: Collection[str]) -> bool:
    """E-R-17."""
    state = season.state
    if all(realms.are_friends(state, one, other) for one, other in combinations(owners, 2)):
        return False
    return not (
        season.tables.options.avoid_battles
        and all(owner != WILD and state.courts[owner].standing.avoids_battle for owner in owners)
    )


def _is_contested(season: Season, hex: Hex) -> bool:
    state = season.state
    seen = troops.in_sight(state, hex)
    owners = {unit.owner for unit in seen}
    if len(owners) < 2 or land.is_ocean(state, hex) or not _would_fight(season, owners):
        return False
    sheltered = shelter.sheltered(state, season.tables, hex)
    return _would_fight(season, {unit.owner for unit in seen if unit.id not in sheltered})


def _settle_swaps(season: Season, due: list[Column]) -> None:
    """Strangers who would pass each other meet in one of their two hexes, by lot."""
    crossing: dict[tuple[Hex, Hex], list[Column]] = defaultdict(list)
    for column in due:
        if not column.is_hidden and not column.hides_in(column.ahead[0].hex):
            crossing[column.hex, column.ahead[0].hex].append(column)
    for one, other in sorted(edge for edge in crossing if edge[::-1] in crossing):
        pairs = ((a.realm, b.realm) for a in crossing[one, other] for b in crossing[other, one])
        fields = [hex for hex in (one, other) if not land.is_ocean(season.state, hex)]
        if one < other and fields and any(_would_fight(season, pair) for pair in pairs):
            label = say("1 for {one}, 2 for {other}", one=one, other=other)
            subject = f"swap/{one}/{other}/week {season.state.week}"
            lots = [season.roll("d2", "lot", subject, label, to=REFEREE_ONLY) for _ in fields[1:]]
            field = fields[lots[0].total - 1 if lots else 0]
            for column in crossing[field, other if field == one else one]:
                column.stopped = _MET
            crossed = PathsCrossed(one, other, place(season, field))
            season.record("E-R-16", crossed, *lots, to=REFEREE_ONLY)


def _enter(season: Season, week: Week, column: Column) -> bool:
    """Whether the column took its next stride."""
    if column.stopped or not column.ahead:
        return False
    state, stride = season.state, column.ahead.pop(0)
    hex = stride.hex
    is_posting = hex == column.stack.task.hex and column.pace.shuns_the_wild
    if is_posting and (full := columns.garrison_excess(state, season.tables, column.units, hex)):
        column.stopped = say("turned away")
        columns.abandon(season, column.units, full, "E-UNIT-22")
        return False
    column.behind.append(stride)
    is_hidden = column.hides_in(hex)
    for unit in column.units:
        troops.relocate(state, unit, hex)
        unit.hidden, week.arrivals[unit.id] = is_hidden, stride.time
        if unit.guided_to == hex:
            unit.guided_to = None
    for witness in () if is_hidden else secrecy.witnesses(state, season.tables, hex) or ():
        if not realms.are_friends(state, column.realm, witness):
            column.seen_in.setdefault(witness, []).append(place(season, hex))
    return True
