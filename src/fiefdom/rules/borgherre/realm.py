"""Questions about a position: what things count as, and who holds and obeys what."""

from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction

from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import say
from fiefdom.rules.borgherre.state import OUTLAWS, Holding, HoldingKind, Rate, State, Unit
from fiefdom.rules.borgherre.tables import TOP_LEVEL, Tables

# Levels


def under(state: State, ritual: str, province: str) -> bool:
    return any(spell.ritual == ritual and province in spell.provinces for spell in state.spells)


def _enchantment(state: State, province: str) -> int:
    if not state.spells:
        return 0
    return under(state, "bless_land", province) - under(state, "drought", province)


def level(state: State, province: str) -> int:
    """P as it counts now, with levies and rituals (B-R-05, B-R-11)."""
    land = state.provinces[province]
    return max(0, min(TOP_LEVEL, land.level - len(land.levies) + _enchantment(state, province)))


def limit_at(level: int, kind: HoldingKind) -> int:
    """B-PROV-04 and B-PROV-05."""
    return TOP_LEVEL - level if kind == "source" else level


def holding_level(state: State, province: str, holding: Holding) -> int:
    limit = limit_at(level(state, province), holding.kind)
    return max(0, min(limit, holding.level + _enchantment(state, province)))


def holdings_in(state: State, province: str) -> list[Holding]:
    return state.holdings.get(province, [])


def holding(state: State, province: str, kind: HoldingKind, owner: str) -> Holding | None:
    return next(
        (h for h in holdings_in(state, province) if (h.kind, h.owner) == (kind, owner)), None
    )


def level_of(state: State, province: str, kind: HoldingKind, owner: str) -> int:
    """0 where there is no such holding."""
    held = holding(state, province, kind, owner)
    return holding_level(state, province, held) if held else 0


def holdings_of(state: State, owner: str) -> Iterator[tuple[str, Holding]]:
    return ((id, h) for id, held in state.holdings.items() for h in held if h.owner == owner)


def room_for(state: State, province: str, kind: HoldingKind) -> int:
    """The levels of that kind still to be had, among all regents (B-R-10)."""
    taken = sum(h.level for h in holdings_in(state, province) if h.kind == kind)
    return limit_at(state.provinces[province].level, kind) - taken


def is_contested(state: State, province: str, holding: Holding) -> bool:
    return bool(holding.contested_by) or state.provinces[province].loyalty == "rebellious"


def yields(state: State, province: str, holding: Holding) -> bool:
    """Not if contested, nor for a ruler who has lost the province (B-ACT-22, B-R-57)."""
    land = state.provinces[province]
    dispossessed = land.conquest is not None and holding.owner == land.ruler
    merely_held = (
        land.conquest and holding.owner == land.conquest.by and not governor(state, province)
    )
    return not (is_contested(state, province, holding) or dispossessed or merely_held)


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
    return [id for id in state.provinces if governor(state, id) == regent]


def tax_rate(state: State, regent: str, province: str) -> Rate:
    return state.realms[regent].tax.get(province, "moderate")


def allies(state: State, regent: str) -> list[str]:
    pairs = (treaty.parties for treaty in state.treaties if treaty.kind == "alliance")
    return [other if one == regent else one for one, other in pairs if regent in (one, other)]


def are_friends(state: State, one: str, other: str | None) -> bool:
    return one == other or other in allies(state, one)


def at_war(state: State, one: str, other: str | None) -> bool:
    return any({war.attacker, war.defender} == {one, other} for war in state.wars)


def is_friendly(state: State, regent: str, province: str) -> bool:
    return are_friends(state, regent, controller(state, province))


def is_hostile(state: State, regent: str, province: str) -> bool:
    return at_war(state, regent, controller(state, province) or OUTLAWS)


def in_order_of_play(state: State) -> list[str]:
    return list(dict.fromkeys([*(id for id in state.order if id in state.regents), *state.regents]))


# Strength


def province_strength(state: State, regent: str, province: str) -> Fraction:
    """B-PROV-07, B-PROV-08 and B-R-12: what one province adds to a realm's strength."""
    land, main = state.provinces[province], state.regents[regent].main
    rules_it = land.ruler == regent and not (land.conquest or land.contested_by)
    strength = Fraction(level(state, province) if rules_it and land.loyalty != "rebellious" else 0)
    if land.conquest and land.conquest.by == regent:
        return strength
    for held in holdings_in(state, province):
        if held.owner == regent and held.kind in main and yields(state, province, held):
            strength += Fraction(holding_level(state, province, held), len(main))
    return strength


def realm_strength(state: State, regent: str) -> Sum:
    ruled = (id for id, land in state.provinces.items() if land.ruler == regent)
    places = dict.fromkeys([*ruled, *(id for id, _ in holdings_of(state, regent))])
    terms = (plus(province_strength(state, regent, id), state.provinces[id].name) for id in places)
    return Sum.of(say("Realm strength"), *terms)


# Troops and distance


def units_of(state: State, owner: str, province: str | None = None) -> dict[str, Unit]:
    return {
        id: unit
        for id, unit in state.units.items()
        if unit.owner == owner and province in (None, unit.province)
    }


def units_in(state: State, province: str) -> dict[str, Unit]:
    return {id: unit for id, unit in state.units.items() if unit.province == province}


def garrison(state: State, province: str) -> list[str]:
    return [id for id, unit in units_in(state, province).items() if unit.garrison]


def in_the_field(state: State, province: str) -> dict[str, Unit]:
    return {id: unit for id, unit in units_in(state, province).items() if not unit.garrison}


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
