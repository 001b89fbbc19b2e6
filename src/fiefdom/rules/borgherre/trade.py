"""Trade routes: what they need, and what they pay (B-PROV-10 to 12, B-R-16, B-R-17)."""

from fractions import Fraction

from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.state import Holding, Route, State
from fiefdom.rules.borgherre.tables import Tables

_HONESTY = 2
_HALVED = times(Fraction(1, 2), say("for a route"))


def earning_level(state: State, province: str, holding: Holding) -> int:
    """A holding's level where GB are concerned (B-RIT-20)."""
    level = realm.holding_level(state, province, holding)
    is_curbed = holding.kind == "guild" and realm.under(state, "honesty", province)
    return max(0, level - _HONESTY) if is_curbed else level


def fogs_between(state: State, one: str, other: str | None) -> list[str]:
    """The casters of the wardings whose edge lies between two provinces (B-RIT-04)."""
    return [
        spell.caster
        for spell in state.spells
        if spell.ritual == "warding" and (one in spell.provinces) != (other in spell.provinces)
    ]


def ends_of(route: Route) -> list[tuple[str, str]]:
    """Each end's province, and the owner of the guild there."""
    far = [(route.end, route.partner or route.owner)] if route.end else []
    return [(route.origin, route.owner), *far]


def lack(state: State, tables: Tables, route: Route) -> Text | None:
    """What keeps a route, made or planned, from running."""
    for province, guildmaster in ends_of(route):
        land = state.provinces[province]
        if not land.roads and (route.end or tables.options.sea_needs_roads):
            return say("{province} needs roads.", province=land.name)
        if not realm.holding(state, province, "guild", guildmaster):
            regent = state.regents[guildmaster].name
            return say("{regent} needs a guild in {province}.", regent=regent, province=land.name)
        if _uses_a_slot(tables, route, province) and not _has_a_slot(
            state, tables, route, province
        ):
            return say("{province} needs a higher level for so many routes.", province=land.name)
    land, least = state.provinces[route.origin], tables.income.sea_route_level
    if not route.end and not (land.coastal and realm.level(state, route.origin) >= least):
        return say("Sea trade needs a coastal province of level {n} or more.", n=least)
    return None


def _uses_a_slot(tables: Tables, route: Route, province: str) -> bool:
    at_the_end = province == route.end and tables.options.route_slots == "both_ends"
    return province == route.origin or at_the_end


def _has_a_slot(state: State, tables: Tables, route: Route, province: str) -> bool:
    """The oldest routes keep theirs."""
    older = 0
    for other in state.routes:
        if other is route:
            break
        if province in (other.origin, other.end):
            older += _uses_a_slot(tables, other, province)
    return older < tables.income.route_slots[realm.level(state, province)]


def route_name(state: State, route: Route) -> Text:
    origin = state.provinces[route.origin].name
    if route.end is None:
        return say("Sea trade from {origin}", origin=origin)
    return say("Trade from {origin} to {end}", origin=origin, end=state.provinces[route.end].name)


def takings(state: State, tables: Tables, route: Route) -> Sum:
    label = route_name(state, route)
    guilds = [(p, realm.holding(state, p, "guild", owner)) for p, owner in ends_of(route)]
    stopped = lack(state, tables, route)
    if not stopped and not all(guild and realm.yields(state, p, guild) for p, guild in guilds):
        stopped = say("A guild on it is contested or lost.")
    if not stopped and fogs_between(state, route.origin, route.end):
        stopped = say("A magical fog lies across it.")
    if stopped:
        return Sum(say("{route}: stopped. {why}", route=label, why=stopped), 0)
    if route.end is None:
        return Sum.of(label, plus(realm.level(state, route.origin), say("province level")), _HALVED)
    levels = (
        plus(
            earning_level(state, p, guild),
            say("guild in {province}", province=state.provinces[p].name),
        )
        for p, guild in guilds
        if guild
    )
    return Sum.of(label, *levels, _HALVED)
