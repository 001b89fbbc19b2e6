"""A campaign on the referee's own map."""

from itertools import islice
from random import Random
from typing import Any

from msgspec import structs

from fiefdom.core.geography import Geography, Region, deal, find_region, nearest, states
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.world import generator
from fiefdom.rules.borgherre.world.outline import written
from fiefdom.rules.borgherre.world.setup import Province, Regent, Setup

_SEATS = 4
_LEVELS = {"village": 2, "town": 3, "city": 4}
"""The least level of a province with such a settlement."""


def on_the_map(
    setup: Setup, geography: Geography, seats: int | None, tables: Tables, chance: Random
) -> Setup:
    """A province that the set-up lists is as it says, and its ruler is given no other land."""
    land = geography.land()
    listed = {find_region(land, given.name).id: given for given in setup.provinces}
    free = {
        id: region
        for id, region in land.items()
        if id not in listed and region.terrain and tables.terrain[region.terrain].mp
    }
    countries = {name: [r.id for r in own] for name, own in states(free.values()).items()}
    usual = len(countries) or max(1, min(_SEATS, len(free) // 2))
    regents = _regents(setup.regents, seats or usual, list(countries), chance)
    landed = {name_key(given.ruler or "") for given in setup.provinces}
    landless = [regent.name for regent in regents if name_key(regent.name) not in landed]
    dealt = deal(landless, countries)
    others = [name for name in countries if name not in dealt.values()]
    others = [name for name in others if name_key(name) not in landed]
    regents += [structs.replace(regent, npc=True) for regent in _called(others, chance)]
    realms = {name: countries[its] for name, its in (dealt | {n: n for n in others}).items()}
    _find_room([name for name in landless if name not in dealt], realms, free, chance)

    holds: dict[str, dict[str, Any]] = {}
    for regent in regents:
        for rank, id in enumerate(_outward(realms.get(regent.name, []), land, tables)):
            holds[id] = generator.estate(regent, rank, tables)
    outlaws = []
    for at, region in enumerate(region for id, region in land.items() if id not in holds):
        holds[region.id] = {"level": generator.wild_level(region.terrain or "", tables, chance)}
        if at % 4 == 0 and region.id in free and not region.settlement:
            outlaws.append(generator.outlaws_in(region.title, chance))
    drawn = {id: _province(land[id], land, hold, tables) for id, hold in holds.items()}
    provinces = [_amended(drawn.pop(id), given) for id, given in listed.items()]
    units = [*setup.units, *outlaws]
    provinces += _bridged(list(drawn.values()))
    return structs.replace(setup, regents=regents, provinces=provinces, units=units)


def _regents(
    listed: list[Regent], seats: int, countries: list[str], chance: Random
) -> list[Regent]:
    """Where the set-up names none, a regent goes by the name of his country."""
    if listed:
        return list(listed)
    taken = set(map(name_key, countries))
    invented = generator.invent_regents(seats + len(countries), chance)
    spare = (regent.name for regent in invented if name_key(regent.name) not in taken)
    return _called([*countries, *islice(spare, seats)][:seats], chance)


def _called(names: list[str], chance: Random) -> list[Regent]:
    invented = generator.invent_regents(len(names), chance)
    return [
        structs.replace(regent, name=name) for regent, name in zip(invented, names, strict=False)
    ]


def _find_room(
    waiting: list[str], realms: dict[str, list[str]], land: dict[str, Region], chance: Random
) -> None:
    """Equal shares of the land that no state has or, failing that, half of the largest realm."""
    held = {id for realm in realms.values() for id in realm}
    free = {id: region for id, region in land.items() if id not in held}
    if waiting and len(free) >= len(waiting):
        islands = _islands(free, chance)
        roomy = islands[:1] if len(islands[0]) >= 2 * len(waiting) else islands
        order = [id for island in roomy for id in island]
        shares = generator.share_out({id: free[id].neighbours for id in order}, order, len(waiting))
        for name, share in zip(waiting, shares, strict=True):
            realms[name] = share
        return
    for name in waiting:
        largest = max(realms.values(), key=len, default=[])
        if len(largest) < 2:
            crowded = say(
                "Each regent begins with land of his own, and this map has room for {n}.",
                n=max(len(realms), len(free)),
            )
            raise Refusal(crowded, "B-PROV-02")
        outward = {id: at for at, id in enumerate(nearest(largest[:1], land))}
        largest.sort(key=lambda id: outward.get(id, len(outward)))
        realms[name] = [largest.pop() for _ in range(len(largest) // 2)]


def _outward(realm: list[str], land: dict[str, Region], tables: Tables) -> list[str]:
    """From its seat, which is its chief town or else lies on its easiest ground."""

    def merit(id: str) -> tuple[tuple[bool, int], int]:
        return land[id].standing, -(tables.terrain[land[id].terrain or ""].mp or 0)

    seat = sorted(realm, key=merit, reverse=True)[:1]
    return list(dict.fromkeys([*nearest(seat, {id: land[id] for id in realm}), *realm]))


def _islands(land: dict[str, Region], chance: Random) -> list[list[str]]:
    """The largest first, each in order from a place chosen by lot."""
    islands, seen = [], set[str]()
    for id in chance.sample(list(land), len(land)):
        if id not in seen:
            islands.append(list(nearest([id], land)))
            seen.update(islands[-1])
    return sorted(islands, key=len, reverse=True)


def _province(
    region: Region, land: dict[str, Region], hold: dict[str, Any], tables: Tables
) -> Province:
    hold["roads"] = region.has_road or hold.get("roads", False)
    if town := region.settlement:
        level = min(max(hold["level"], _LEVELS[town.size]), tables.options.max_province_level)
        hold |= {"level": level, "castle": hold.get("castle") or int(town.has_castle)}
        if "ruler" in hold:
            hold["law"] = max(hold["law"], -(-level // 2))
    return Province(
        region.title,
        terrain=region.terrain or "",
        borders=[land[id].title for id in region.neighbours if id in land],
        rivers=[land[id].title for id in region.across_river if id in land],
        coastal=region.is_coastal,
        outline=written(region.outline),
        **hold,
    )


def _amended(drawn: Province, given: Province) -> Province:
    """Where the set-up says nothing of the ground, the map holds."""
    blank = Province(given.name, given.level)
    ground = ("terrain", "coastal", "roads", "castle", "outline")
    kept = {
        key: getattr(drawn, key) for key in ground if getattr(given, key) == getattr(blank, key)
    }
    borders, rivers = [*drawn.borders, *given.borders], [*drawn.rivers, *given.rivers]
    return structs.replace(given, name=drawn.name, borders=borders, rivers=rivers, **kept)


def _bridged(provinces: list[Province]) -> list[Province]:
    """A road that meets a river crosses it."""
    paved = {province.name for province in provinces if province.roads}
    for province in provinces:
        for other in province.rivers:
            if province.roads and other in paved:
                province.bridges[other] = "wooden_bridge"
    return provinces
