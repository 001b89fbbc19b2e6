"""A stack on the road for one week: setting out, and what is left when it stops."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct, structs

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.army import limits
from fiefdom.rules.eden.council import Season, funds, name, notes, only, pay, place
from fiefdom.rules.eden.marching import routes
from fiefdom.rules.eden.marching.events import MarchDelayed, Marched, StrangersSeen, TasksAbandoned
from fiefdom.rules.eden.marching.pace import Pace, Stride
from fiefdom.rules.eden.marching.records import Trail
from fiefdom.rules.eden.marching.stacks import MARCHES
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.week import Stack, Week

_IS_HIDDEN = attrgetter("hidden")


class Column(Struct, eq=False):
    stack: Stack
    units: list[Unit]
    pace: Pace
    route: tuple[Hex, ...]
    ahead: list[Stride]
    behind: list[Stride] = []
    stopped: Text | None = None
    """Why it goes no further this week."""
    seen_in: dict[str, list[Words]] = {}

    @property
    def realm(self) -> str:
        return self.stack.realm

    @property
    def hex(self) -> Hex:
        return self.behind[-1].hex if self.behind else self.stack.hex

    @property
    def is_hidden(self) -> bool:
        return all(map(_IS_HIDDEN, self.units))

    def hides_in(self, hex: Hex) -> bool:
        """E-MAR-14."""
        state = self.pace.state
        if self.stack.task.kind != "scout" or hex not in state.centres or self.pace.is_home(hex):
            return False
        return all(troops.is_scout(state, unit) for unit in self.units)


class _Roadbook(Struct):
    unpaid: set[str] = set()
    """The units whose owner has been told that they wait for RP."""
    trails: dict[str, int] = {}
    """Each unit's place among its court's trails."""


def set_out(season: Season, week: Week) -> Iterator[Column]:
    """A realm's RP go to its stacks in the order told. One that cannot pay stays (E-R-36)."""
    state, book = season.state, notes(season, _Roadbook)
    atlas = routes.Atlas(state, season.tables)
    promised: Counter[str] = Counter()
    stacks = (stack for kind in MARCHES for stack in week.doing(kind))
    for stack in sorted(stacks, key=lambda stack: (stack.realm, stack.task.party)):
        units = stack.at_hand(state)
        if not units or any(unit.held_until >= state.now for unit in units):
            continue
        if (column := _plan(season, atlas, stack, units)) is None:
            continue
        fare, has = column.pace.fare(column.ahead).total, funds(state, stack.realm)
        if fare <= has - promised[stack.realm]:
            promised[stack.realm] += fare
            book.unpaid.discard(units[0].id)
            yield column
        elif units[0].id not in book.unpaid:
            book.unpaid.add(units[0].id)
            short = say("You lack the {rp} RP for a week's travel.", rp=fare)
            delayed = MarchDelayed(troops.described(units), place(season, stack.hex), short)
            season.record("E-R-36", delayed, to=only(season, stack.realm))


def _plan(season: Season, atlas: routes.Atlas, stack: Stack, units: list[Unit]) -> Column | None:
    """The route is sought again only if the stack has been put off it, or it has been cut."""
    task, goal = stack.task, stack.task.hex or stack.hex
    via = routes.passed(task.via, [stack.hex])
    pace = Pace(season.state, season.tables, units, None if via else goal)
    route: tuple[Hex, ...] | None = task.route
    if task.route[:1] != (stack.hex,) or not pace.can_follow(task.route):
        route = atlas.route(units, stack.hex, goal, via)
    if route == (stack.hex,):
        stack.finish()
    elif route and (strides := pace.leg(route)):
        return Column(stack, units, pace, route, strides)
    else:
        lost = say("They know no way to {place}.", place=place(season, goal))
        abandon(season, units, lost, "E-MAR-03")
    return None


def abandon(season: Season, units: Sequence[Unit], reason: Text, rule: str) -> None:
    """What was to follow the march is dropped with it."""
    for unit in units:
        unit.tasks = []
    stopped = TasksAbandoned(troops.described(units), place(season, units[0].hex), reason)
    season.record(rule, stopped, to=only(season, units[0].owner))


def garrison_excess(state: State, tables: Tables, units: Sequence[Unit], hex: Hex) -> Text | None:
    """Why these units cannot all be posted there, if they cannot (E-UNIT-22)."""
    coming = sum(u.design.subtype == "garrison" for u in units if u.aboard or u.hex != hex)
    try:
        if coming:
            limits.require_posting(state, tables, units[0].owner, hex, coming)
    except Refusal as refusal:
        return refusal.reason
    return None


def make_camp(season: Season, column: Column) -> None:
    """Pays for the hexes that were entered, and keeps the rest of the route for next week."""
    stack, entered = column.stack, [stride.hex for stride in column.behind]
    via = routes.passed(stack.task.via, [stack.hex, *entered])
    has_arrived = column.hex == stack.task.hex and not via
    rest = structs.replace(stack.task, via=via, route=column.route[len(entered) :])
    for unit in stack.units:
        if unit.tasks[:1] == [stack.task]:
            unit.tasks = unit.tasks[1:] if has_arrived else [rest, *unit.tasks[1:]]
    if not entered:
        return
    _leave_trail(season, column, entered)
    fare = pay(season, stack.realm, _affordable(season, column), "E-MAR-04")
    effort = column.pace.effort(column.behind)
    outcome = column.stopped or _progress(column, has_arrived=has_arrived)
    who = troops.described(column.units or stack.units)
    marched = Marched(name(season, stack.realm), who, stack.hex, entered, outcome)
    season.record("E-MAR-03", marched, fare, effort, to=only(season, stack.realm))


def _affordable(season: Season, column: Column) -> Sum:
    """A column that was led astray can owe more than it set out with, and there is no debt."""
    fare, has = column.pace.fare(column.behind), funds(season.state, column.realm)
    return fare if fare.total <= has else Sum.of(say("Travel"), plus(has, say("all in hand")))


def _progress(column: Column, *, has_arrived: bool) -> Text:
    if has_arrived:
        return say("arriving unseen") if column.is_hidden else say("where the march ends")
    return say("bound for {goal}", goal=column.stack.task.hex or column.hex)


def _leave_trail(season: Season, column: Column, entered: list[Hex]) -> None:
    kept, trails = notes(season, _Roadbook).trails, season.state.courts[column.realm].trails
    units, start = column.stack.units, column.stack.hex
    number = kept.get(units[0].id, len(trails))
    if number < len(trails) and trails[number].hexes[-1] == start:
        trails[number] = Trail((*trails[number].hexes, *entered))
    else:
        number = len(trails)
        trails.append(Trail((start, *entered)))
    for unit in units:
        kept[unit.id] = number


def tell_witnesses(season: Season, column: Column) -> None:
    """One report to each, of just the hexes in which it saw the column."""
    for witness, places in sorted(column.seen_in.items()):
        who = troops.described(column.stack.units)
        seen = StrangersSeen(name(season, column.realm), who, places)
        season.record("E-R-59", seen, to=(witness,))
