"""An invented campaign, in which every regent starts with as much as any other (B-PROV-02)."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import cycle, islice
from random import Random
from typing import Any, TypeVar

from msgspec import structs

from fiefdom.core.orders.names import name_key
from fiefdom.rules.borgherre.state import HoldingKind
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.world.geography import IMPASSABLE, Geography, spread
from fiefdom.rules.borgherre.world.lattice import Cell
from fiefdom.rules.borgherre.world.names import province_name, regent_names
from fiefdom.rules.borgherre.world.setup import Holding, Province, Regent, Setup, Unit

Place = TypeVar("Place", Cell, str)

_LEVELS = (5, 4, 3, 2, 3, 2, 2, 1)
"""Of a realm's provinces, from its seat outward. No realm starts with more."""
_SETTLED = 0.72
_CASTLE = 2
_FERTILITY = {"plains": 4, "hills": 3, "forest": 3, "low_mountains": 2, "swamp": 1, "tundra": 1}
_MILDER = {"high_mountains": "low_mountains", "glacier": "tundra"}
_OUTLAWS = ("militia", "merc_warriors", "archers", "scouts")
_CALLINGS: tuple[dict[str, Any], ...] = (
    {"main": ("law",)},
    {"main": ("guild",)},
    {"main": ("source",), "arcana": 10, "rituals": ("alchemy", "far_sight", "summon", "warding")},
    {"main": ("temple",), "religion": 10, "rituals": ("bless_land", "bless_army", "honesty")},
    {"main": ("law", "guild")},
    {"main": ("temple", "source"), "arcana": 8, "religion": 8, "rituals": ("dispel", "demagogue")},
)


def invent_regents(seats: int, chance: Random) -> list[Regent]:
    """Their callings are dealt by lot, as law is the strongest start."""
    callings = chance.sample(list(islice(cycle(_CALLINGS), seats)), seats)
    called = zip(regent_names(chance), callings, strict=False)
    return [Regent(name, level=8, gb=12, rp=12, gp=4000, **calling) for name, calling in called]


def with_a_map(setup: Setup, size: int, tables: Tables, chance: Random) -> Setup:
    """The set-up's regents get land and holdings by lot, and the wilds get outlaws."""
    regents = chance.sample(setup.regents, len(setup.regents))
    land = Geography(size, len(regents), chance)
    realms = share_out(land.neighbours, _inward(land, chance), len(regents))
    for realm in realms:
        _settle(land, realm)
    used = {name_key(regent.name) for regent in regents}
    names = {c: province_name(land.terrain[c], c in land.coast, used, chance) for c in land.cells}
    holds: dict[Cell, dict[str, Any]] = {}
    for regent, realm in zip(regents, realms, strict=True):
        for rank, cell in enumerate(realm):
            holds[cell] = estate(regent, rank, tables)
        seat, town = realm[0], realm[:2][-1]
        if town in land.rivers[seat]:
            holds[seat]["bridges"] = {names[town]: "wooden_bridge"}
    outlaws = []
    for at, cell in enumerate(cell for cell in land.cells if cell not in holds):
        holds[cell] = {"level": wild_level(land.terrain[cell], tables, chance)}
        if at % 4 == 0 and land.terrain[cell] != IMPASSABLE:
            outlaws.append(outlaws_in(names[cell], chance))
    provinces = [
        Province(
            names[cell],
            terrain=land.terrain[cell],
            borders=[names[other] for other in land.neighbours[cell]],
            rivers=[names[other] for other in land.rivers[cell]],
            coastal=cell in land.coast,
            outline=land.outline(cell),
            **hold,
        )
        for cell, hold in holds.items()
    ]
    footholds = [
        Holding(names[realm[0]], kind, guest.name, min(1, _room(holds[realm[0]], kind)))
        for guest, realm in zip([*regents[1:], regents[0]], realms, strict=True)
        for kind in [_foothold(guest)]
        if len(regents) > 1
    ]
    return structs.replace(
        setup,
        provinces=provinces,
        holdings=[*footholds, *setup.holdings],
        units=[*setup.units, *outlaws],
    )


def wild_level(terrain: str, tables: Tables, chance: Random) -> int:
    level = max(0, _FERTILITY.get(terrain, 0) - chance.randint(0, 2))
    return min(level, tables.options.max_province_level)


def outlaws_in(province: str, chance: Random) -> Unit:
    return Unit(chance.choice(_OUTLAWS), province, count=chance.randint(1, 2))


def _inward(land: Geography, chance: Random) -> list[Cell]:
    """The passable land, in order from a stretch of coast."""

    def passable(cell: Cell) -> list[Cell]:
        return [other for other in land.neighbours[cell] if land.terrain[other] != IMPASSABLE]

    return list(spread([chance.choice(sorted(land.coast))], passable))


def share_out(
    neighbours: Mapping[Place, Sequence[Place]], order: list[Place], seats: int
) -> list[list[Place]]:
    """Realms of one size, side by side."""
    for each in range(min(len(_LEVELS), round(len(order) * _SETTLED / seats)), 1, -1):
        for gap in (min(2, (len(order) - each * seats) // seats), 0):
            if len(realms := _carve(neighbours, order, seats, each, gap)) == seats:
                return realms
    return [[cell] for cell in order[:seats]]


def _carve(
    neighbours: Mapping[Place, Sequence[Place]], order: list[Place], seats: int, each: int, gap: int
) -> list[list[Place]]:
    """Leaves `gap` provinces wild after each realm, and any pocket too small for one."""
    free, realms, owed = {cell: at for at, cell in enumerate(order)}, list[list[Place]](), 0
    for start in order:
        if len(realms) == seats:
            break
        if start not in free:
            continue
        realm, frontier = list[Place](), [(0, free[start], start)]
        while frontier and len(realm) < (1 if owed > 0 else each):
            steps, _, cell = heappop(frontier)
            if free.pop(cell, None) is not None:
                realm.append(cell)
                for other in filter(free.__contains__, neighbours[cell]):
                    heappush(frontier, (steps + 1, free[other], other))
        if len(realm) == each:
            realms.append(realm)
        owed += gap if len(realm) == each else -len(realm)
    return realms


def _settle(land: Geography, realm: list[Cell]) -> None:
    """Orders a realm from its seat outward, and spares it the harshest land."""

    def within(cell: Cell) -> list[Cell]:
        return [other for other in land.neighbours[cell] if other in realm]

    def fertility(cell: Cell) -> int:
        return _FERTILITY.get(land.terrain[cell], 0)

    steps = spread([max(realm, key=lambda cell: len(within(cell)) + fertility(cell))], within)
    realm[:] = sorted(steps, key=lambda cell: (steps[cell], -fertility(cell)))
    for rank, cell in enumerate(realm):
        is_too_poor = rank < 2 and fertility(cell) < _FERTILITY["hills"]
        terrain = land.terrain[cell]
        land.terrain[cell] = "hills" if is_too_poor else _MILDER.get(terrain, terrain)


def estate(regent: Regent, rank: int, tables: Tables) -> dict[str, Any]:
    """Half the law everywhere keeps a moderate tax safe. Two towns have guilds and a road."""
    level = min(_LEVELS[min(rank, len(_LEVELS) - 1)], tables.options.max_province_level)
    held: dict[str, int] = {"law": -(-level // 2)}
    if rank < 2:
        held |= {"guild": 2, "temple": 1} if rank == 0 else {"guild": 1}
        for kind in regent.main:
            held[kind] = held.get(kind, 0) + 2 // len(regent.main)
    held = {kind: min(level, levels) for kind, levels in held.items()}
    if rank == 0 and (regent.rituals or "source" in regent.main):
        held["source"] = 5 if regent.main == ("source",) else 3
    castle = _CASTLE if rank == 0 else 0
    return {"level": level, "ruler": regent.name, "roads": rank < 2, "castle": castle, **held}


def _foothold(guest: Regent) -> HoldingKind:
    return "temple" if "temple" in guest.main else "guild"


def _room(estate: dict[str, Any], kind: HoldingKind) -> int:
    return int(estate["level"] - estate[kind])
