"""Where a new realm would do well. All of this reads only what everybody knows."""

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from itertools import islice

from msgspec import structs

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables

_CRAMPED = 0.7
"""The share of land round a capital, below which a site is a last resort."""
_ELBOW_ROOM = 5
"""A newcomer gains nothing by being further than this from the others."""


def within(state: State, hex: Hex, reach: int) -> list[Hex]:
    """The land hexes, nearest first and `hex` itself before all."""
    found = {hex: None}
    for _ in range(reach):
        found |= dict.fromkeys([near for each in found for near in land.around(state, each)])
    return [each for each in found if not land.is_ocean(state, each)]


def value(state: State, tables: Tables, race: str, hex: Hex) -> int:
    """V, on a shore the better of the two (E-REALM-24)."""
    values = tables.races[race]
    own = values[state.land[hex].terrain]
    by_the_sea = values.get("aquatic", 0)
    return by_the_sea if by_the_sea > own and land.is_shore(state, hex) else own


def favourite(tables: Tables, race: str) -> str:
    """Dry land on a tie."""
    values = tables.races[race]
    return max(values, key=lambda terrain: (values[terrain], not tables.terrains[terrain].wet))


def is_homely(state: State, tables: Tables, race: str, hex: Hex) -> bool:
    """Whether the ground is as good for this race as any that every race can find."""
    good = min(max(values.values()) for values in tables.races.values())
    return tables.races[race][state.land[hex].terrain] >= good


class Distances:
    """How far each hex lies from the nearest of some others."""

    def __init__(self, state: State, sources: Iterable[Hex]) -> None:
        self._state = state
        self._steps: dict[Hex, int] = {}
        self.add(*sources)

    def __getitem__(self, hex: Hex) -> int:
        return self._steps.get(hex, len(self._state.land))

    def add(self, *sources: Hex) -> None:
        self._steps |= dict.fromkeys(sources, 0)
        frontier = list(sources)
        for hex in frontier:
            steps = self._steps[hex] + 1
            for near in land.around(self._state, hex):
                if steps < self[near]:
                    self._steps[near] = steps
                    frontier.append(near)


def spread(state: State, tables: Tables, taken: Iterable[Hex]) -> Iterator[Hex]:
    """Sites that lie as far as they can from one another, best those with room and a shore."""
    reach, apart = tables.world.generator.reach, Distances(state, taken)
    whole = 1 + 3 * reach * (reach + 1)

    def charm(hex: Hex) -> float:
        room = len(within(state, hex, reach)) / whole
        return (1.3 if land.is_shore(state, hex) else 1) * min(1, room / _CRAMPED) ** 2

    charms = {hex: charm(hex) for hex in state.land if not land.is_ocean(state, hex)}
    best = [(-apart[hex] * charms[hex], hex) for hex in charms]
    heapify(best)
    while best:
        was, hex = heappop(best)
        if (now := -apart[hex] * charms[hex]) > was:
            heappush(best, (now, hex))
        elif apart[hex]:
            apart.add(hex)
            yield hex


def worth(state: State, tables: Tables, race: str, hex: Hex) -> int:
    """The capital's own V, which is most of a young realm's income, and the best land in reach."""
    generator = tables.world.generator
    free = (near for near in within(state, hex, generator.reach) if near not in state.centres)
    values = sorted((value(state, tables, race, near) for near in free), reverse=True)
    own = tables.races[race][state.land[hex].terrain]
    return generator.homeland * own + sum(values[: generator.homeland])


def is_free(state: State, tables: Tables, hex: Hex) -> bool:
    """Whether a capital may be founded there."""
    if land.is_ocean(state, hex) or state.forts.get(hex):
        return False
    near = within(state, hex, tables.world.start.clearance - 1)
    return not any(each in state.centres for each in near)


def propose(
    state: State, tables: Tables, race: str, count: int = 5, terrain: str | None = None
) -> list[Hex]:
    """Good free sites for a capital, the best first, and not all in one corner."""
    apart = Distances(state, sorted(state.centres))

    def merit(hex: Hex) -> tuple[int, bool]:
        room = min(apart[hex], _ELBOW_ROOM) + _ELBOW_ROOM
        return worth(state, tables, race, hex) * room, land.is_shore(state, hex)

    fitting = (hex for hex in sorted(state.land) if terrain in (None, state.land[hex].terrain))
    free = sorted((hex for hex in fitting if is_free(state, tables, hex)), key=merit, reverse=True)
    return list(islice(_scattered(state, free, tables.world.generator.reach), count))


def _scattered(state: State, sites: list[Hex], reach: int) -> Iterator[Hex]:
    covered: set[Hex] = set()
    for hex in sites:
        if hex not in covered:
            covered.update(within(state, hex, reach))
            yield hex


def share_out(state: State, tables: Tables, capitals: Iterable[Hex]) -> dict[Hex, list[Hex]]:
    """The land in reach of each capital that is no nearer to another, nearest first."""
    reach = tables.world.generator.reach
    shares: dict[Hex, list[Hex]] = {capital: [] for capital in capitals}
    claims = [
        (land.distance(state, capital, hex), hex, capital)
        for capital in shares
        for hex in within(state, capital, reach)
    ]
    given = set()
    for _, hex, capital in sorted(claims):
        if hex not in given:
            given.add(hex)
            shares[capital].append(hex)
    return shares


def make_homely(state: State, tables: Tables, race: str, share: list[Hex]) -> None:
    """Gives a realm as much good land as any other has, by letting what it has grow outward."""

    def is_good(hex: Hex) -> bool:
        return is_homely(state, tables, race, hex)

    def readiness(hex: Hex) -> tuple[bool, int]:
        is_rough = tables.terrains[state.land[hex].terrain].rough
        beside = (near for near in land.around(state, hex) if not land.is_ocean(state, near))
        return not is_rough, sum(map(is_good, beside))

    reshape(state, share[0], favourite(tables, race))
    poor = [hex for hex in share if not is_good(hex)]
    while poor and len(share) - len(poor) < tables.world.generator.homeland:
        poor.remove(hex := max(poor, key=readiness))
        reshape(state, hex, favourite(tables, race))


def reshape(state: State, hex: Hex, terrain: str) -> None:
    state.land[hex] = structs.replace(state.land[hex], terrain=terrain)
