"""Questions about a position: who owns, earns, commands and obeys what."""

from collections import deque
from collections.abc import Iterable

from fiefdom.core.sums import Sum, at_least, minus, plus
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.crown.state import Kingdom, State, Unit
from fiefdom.rules.crown.tables import Tables


def ducats(n: int) -> Text:
    return plural("{n} ducat", "{n} ducats", n)


def parcels(n: int) -> Text:
    return plural("{n} parcel", "{n} parcels", n)


def regiments(n: int) -> Text:
    return plural("{n} regiment", "{n} regiments", n)


def names_of(state: State, players: Iterable[str]) -> list[Words]:
    return [state.players[player].name for player in players]


# Standing


def realm_of(state: State, player: str) -> str | None:
    """The kingdom that a player rules or obeys."""
    who = state.players[player]
    return None if who.rank == "independent" else who.kingdom


def king_over(state: State, player: str) -> str | None:
    """A king is over himself."""
    realm = realm_of(state, player)
    return state.kingdoms[realm].king if realm else None


def is_king(state: State, player: str) -> bool:
    return king_over(state, player) == player


def kingdom_of(state: State, player: str) -> Kingdom:
    realm = state.players[player].kingdom
    assert realm is not None
    return state.kingdoms[realm]


def subjects(state: State, king: str) -> list[str]:
    return [id for id in state.players if id != king and king_over(state, id) == king]


def allies(state: State, player: str) -> list[str]:
    return [
        a.invited if a.proposer == player else a.proposer
        for a in state.alliances
        if a.sealed and player in (a.proposer, a.invited)
    ]


# Land and money


def parcels_in(state: State, player: str, province: str) -> int:
    built_on = (s for s in state.sites.values() if s.province == province and s.landlord == player)
    return state.provinces[province].parcels.get(player, 0) + sum(s.parcels for s in built_on)


def parcels_of(state: State, player: str) -> int:
    open_land = sum(province.parcels.get(player, 0) for province in state.provinces.values())
    return open_land + sum(s.parcels for s in state.sites.values() if s.landlord == player)


def revenue(state: State, tables: Tables, player: str, *, less_debt: bool = False) -> Sum:
    land = parcels_of(state, player)
    debt = state.treasuries[player].debt if less_debt else 0
    return Sum.of(
        say("Taxes"),
        plus(land * tables.taxes.per_parcel, say("from {land}", land=parcels(land))),
        *(plus(site.revenue, site.name) for site in state.sites.values() if site.owner == player),
        minus(debt, say("already taken by raiders")),
        at_least(0, say("as no debt outlasts the year")),
    )


def recruits_left(state: State, tables: Tables, player: str) -> int:
    fresh = max(0, parcels_of(state, player) - state.players[player].levied)
    return fresh // tables.armies.parcels_per_regiment


# Troops


def troops_of(state: State, player: str, province: str | None = None) -> list[str]:
    return [
        id
        for id, unit in state.units.items()
        if unit.owner == player and province in (None, unit.province)
    ]


def strength(state: State, units: Iterable[str]) -> int:
    return sum(state.units[id].strength for id in units)


def unit_upkeep(tables: Tables, unit: Unit) -> int:
    return unit.strength * tables.armies.upkeep_per_strength if unit.upkeep is None else unit.upkeep


def upkeep(state: State, tables: Tables, player: str) -> Sum:
    units = [state.units[id] for id in troops_of(state, player)]
    ordinary = [unit for unit in units if unit.upkeep is None]
    points = sum(unit.strength for unit in ordinary)
    return Sum.of(
        say("Upkeep"),
        plus(points * tables.armies.upkeep_per_strength, say("for strength {n}", n=points)),
        *(plus(unit.upkeep, unit.name) for unit in units if unit.upkeep is not None),
    )


def counts_in_coup(state: State, tables: Tables, unit: Unit, kingdom: Kingdom) -> bool:
    """C-R-15. Troops in the capital count even if the capital itself lies far off."""
    if unit.province == kingdom.capital:
        return True
    return tables.coups.troops == "not_distant" and not state.provinces[unit.province].distant


def coup_troops(state: State, tables: Tables, player: str, kingdom: Kingdom) -> list[str]:
    units = troops_of(state, player)
    return [id for id in units if counts_in_coup(state, tables, state.units[id], kingdom)]


def route(state: State, start: str, goal: str) -> list[str]:
    """The provinces to enter on a shortest way, none of them distant but the last; or []."""
    came_from, frontier = {start: start}, deque([start])
    while frontier and goal not in came_from:
        here = frontier.popleft()
        if here == start or not state.provinces[here].distant:
            for neighbour in state.provinces[here].neighbours:
                if neighbour not in came_from:
                    came_from[neighbour] = here
                    frontier.append(neighbour)
    way = []
    while goal in came_from and goal != start:
        way.append(goal)
        goal = came_from[goal]
    return way[::-1]
