"""Questions about a position: what things count as, and who holds and obeys what.

The rules and the steward ask these all the time, so the commonest are plain loops.
"""

from collections import deque
from collections.abc import Callable
from fractions import Fraction

from fiefdom.core.sums import Number, Sum, plus
from fiefdom.core.text import say
from fiefdom.rules.borgherre.state import OUTLAWS, Holding, HoldingKind, Rate, State, Unit
from fiefdom.rules.borgherre.tables import TOP_LEVEL, Tables

# Levels


def under(state: State, ritual: str, province: str) -> bool:
    return ritual in [spell.ritual for spell in state.spells if province in spell.provinces]


def _enchantment(state: State, province: str) -> int:
    for spell in state.spells:
        if province in spell.provinces:
            return under(state, "bless_land", province) - under(state, "drought", province)
    return 0


def level(state: State, province: str) -> int:
    """P as it counts now, with levies and rituals (B-R-05, B-R-11)."""
    land = state.provinces[province]
    change = (_enchantment(state, province) if state.spells else 0) - len(land.levies)
    return max(0, min(TOP_LEVEL, land.level + change)) if change else land.level


def limit_at(level: int, kind: HoldingKind) -> int:
    """B-PROV-04 and B-PROV-05."""
    return TOP_LEVEL - level if kind == "source" else level


def holding_level(state: State, province: str, holding: Holding) -> int:
    limit = limit_at(level(state, province), holding.kind)
    counted = holding.level + (_enchantment(state, province) if state.spells else 0)
    return counted if 0 <= counted <= limit else max(0, min(limit, counted))


def holdings_in(state: State, province: str) -> list[Holding]:
    return state.holdings.get(province, [])


def holding(state: State, province: str, kind: HoldingKind, owner: str) -> Holding | None:
    for held in state.holdings.get(province, ()):
        if held.kind == kind and held.owner == owner:
            return held
    return None


def level_of(state: State, province: str, kind: HoldingKind, owner: str) -> int:
    """0 where there is no such holding."""
    held = holding(state, province, kind, owner)
    return holding_level(state, province, held) if held else 0


def holdings_of(state: State, owner: str) -> list[tuple[str, Holding]]:
    return [(id, h) for id, held in state.holdings.items() for h in held if h.owner == owner]


def joined_to(state: State, regent: str, province: str) -> list[str]:
    """The far ends of his ley lines there."""
    lines = (line for line in state.ley_lines if line.owner == regent and province in line.ends)
    return [id for line in lines for id in line.ends if id != province]


def room_for(state: State, province: str, kind: HoldingKind) -> int:
    """The levels of that kind still to be had, among all regents (B-R-10)."""
    room = limit_at(state.provinces[province].level, kind)
    for held in state.holdings.get(province, ()):
        if held.kind == kind:
            room -= held.level
    return room


def is_contested(state: State, province: str, holding: Holding) -> bool:
    return bool(holding.contested_by) or state.provinces[province].loyalty == "rebellious"


def yields(state: State, province: str, holding: Holding) -> bool:
    """Not if contested, nor for a ruler who has lost the province (B-ACT-22, B-R-57)."""
    land = state.provinces[province]
    if land.conquest:
        merely_held = holding.owner == land.conquest.by and not governor(state, province)
        if holding.owner == land.ruler or merely_held:
            return False
    return not is_contested(state, province, holding)


# Control


def controller(state: State, province: str) -> str | None:
    land = state.provinces[province]
    return land.conquest.by if land.conquest else land.ruler


def governor(state: State, province: str) -> str | None:
    """Who acts as its owner: its ruler, or an occupier, but not a mere conqueror (B-WAR-15)."""
    land = state.provinces[province]
    if land.conquest:
        return land.conquest.by if land.conquest.grip == "occupy" else None
    return land.ruler


def governed_by(state: State, regent: str) -> list[str]:
    return [
        id
        for id, land in state.provinces.items()
        if (governor(state, id) if land.conquest else land.ruler) == regent
    ]


def tax_rate(state: State, regent: str, province: str) -> Rate:
    return state.realms[regent].tax.get(province, "moderate")


def allies(state: State, regent: str) -> list[str]:
    found = []
    for treaty in state.treaties:
        if treaty.kind == "alliance" and regent in treaty.parties:
            one, other = treaty.parties
            found.append(other if one == regent else one)
    return found


def enemies(state: State, regent: str) -> list[str]:
    found = []
    for war in state.wars:
        if war.attacker == regent:
            found.append(war.defender)
        elif war.defender == regent:
            found.append(war.attacker)
    return found


def are_friends(state: State, one: str, other: str | None) -> bool:
    return one == other or other in allies(state, one)


def at_war(state: State, one: str, other: str | None) -> bool:
    return other in enemies(state, one)


def is_friendly(state: State, regent: str, province: str) -> bool:
    return are_friends(state, regent, controller(state, province))


def is_hostile(state: State, regent: str, province: str) -> bool:
    return at_war(state, regent, controller(state, province) or OUTLAWS)


def in_order_of_play(state: State) -> list[str]:
    return list(dict.fromkeys([*filter(state.regents.__contains__, state.order), *state.regents]))


# Strength


def province_strength(state: State, regent: str, province: str) -> Number:
    """B-PROV-07, B-PROV-08 and B-R-12: what one province adds to a realm's strength."""
    land, main = state.provinces[province], state.regents[regent].main
    rules_it = land.ruler == regent and not (land.conquest or land.contested_by)
    strength, levels = level(state, province) if rules_it and land.loyalty != "rebellious" else 0, 0
    if land.conquest and land.conquest.by == regent:
        return strength
    for held in holdings_in(state, province):
        if held.owner == regent and held.kind in main and yields(state, province, held):
            levels += holding_level(state, province, held)
    whole, part = divmod(levels, len(main))
    return strength + (Fraction(levels, len(main)) if part else whole)


def realm_strength(state: State, regent: str) -> Sum:
    ruled = {id: None for id, land in state.provinces.items() if land.ruler == regent}
    places = ruled | dict(holdings_of(state, regent))
    terms = [plus(province_strength(state, regent, id), state.provinces[id].name) for id in places]
    return Sum.of(say("Realm strength"), *terms)


# Troops and distance


def units_of(state: State, owner: str, province: str | None = None) -> dict[str, Unit]:
    return {
        id: unit
        for id, unit in state.units.items()
        if unit.owner == owner and (province is None or unit.province == province)
    }


def units_in(state: State, province: str) -> dict[str, Unit]:
    return {id: unit for id, unit in state.units.items() if unit.province == province}


def garrison(state: State, province: str) -> list[str]:
    return [id for id, unit in state.units.items() if unit.garrison and unit.province == province]


def in_the_field(state: State, province: str) -> dict[str, Unit]:
    units = state.units.items()
    return {id: unit for id, unit in units if unit.province == province and not unit.garrison}


def is_passable(state: State, tables: Tables, province: str) -> bool:
    return tables.terrain[state.provinces[province].terrain].mp is not None


def way(state: State, start: str, goal: str, is_open: Callable[[str], bool]) -> list[str] | None:
    """The provinces to enter on a way with the fewest borders, or None."""
    came_from, frontier = {start: start}, deque([start])
    while frontier and goal not in came_from:
        here = frontier.popleft()
        for neighbour in state.provinces[here].neighbours:
            if neighbour not in came_from and is_open(neighbour):
                came_from[neighbour] = here
                frontier.append(neighbour)
    if goal not in came_from:
        return None
    steps = []
    while goal != start:
        steps.append(goal)
        goal = came_from[goal]
    return steps[::-1]
