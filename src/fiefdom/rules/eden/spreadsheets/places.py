"""The sheets of the map, of provinces and of fortifications."""

from collections.abc import Collection
from itertools import product

from fiefdom.core import hexes, limits
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import (
    Access,
    Column,
    Figure,
    HexLabel,
    Name,
    Several,
    Sheet,
    Switch,
    Tally,
    one_of,
)
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import centres, land
from fiefdom.rules.eden.spreadsheets.terms import (
    HEX,
    LONG_NAME,
    RACE,
    REALM,
    SIDE,
    TERRAIN,
    fixed,
    listed,
)
from fiefdom.rules.eden.state import Centre, Fort, Guild, Land, State, Wilderness
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES, WILD, GuildKind
from fiefdom.rules.eden.world import sites, start

_Sheet = Sheet[State, Tables]

_ITS_HEX = Access(lambda _, hex: hex)
_SIZE = fixed(say("size"), (*FIXED_SIZES, *CAMP_SIZES))
_ROAD = one_of(say("road"), {0: say("no"), 1: say("road"), 2: say("highway")})
_THREAT = one_of(say("state of a threat"), {"lurks": say("lurks"), "cleared": say("cleared")})
_MARGIN = 2


def _add_hex(state: State, tables: Tables, hex: Hex) -> Hex:
    limits.PROVINCES.check(len(state.land) + 1)
    state.land[hex] = Land("plains")
    return hex


def _plains(state: State, tables: Tables, named: Collection[Hex]) -> Text:
    if not named:
        raise Refusal(say("The sheets name no hex. Add a sheet of provinces, or of the map."))
    digits = len(min(named)) // 2
    places = zip(*map(hexes.position, named), strict=True)
    width, height = (min(max(line) + _MARGIN, 10**digits - 1) for line in places)
    limits.PROVINCES.check(width * height)
    for column, row in product(range(1, width + 1), range(1, height + 1)):
        _add_hex(state, tables, hexes.label(column, row, digits))
    return say("No map is listed, so it is plains as far as {hex}.", hex=max(state.land))


def _explorers(state: State, hex: Hex) -> list[str]:
    return [id for id, court in state.courts.items() if hex in court.explored]


def _set_explorers(state: State, hex: Hex, explorers: list[str]) -> None:
    for id in _explorers(state, hex):
        if id not in explorers:
            del state.courts[id].explored[hex]
    for id in explorers:
        state.courts[id].explored.setdefault(hex, 0)


def _threat(state: State, hex: Hex) -> str | None:
    wild = state.wilds.get(hex)
    return None if wild is None else "cleared" if wild.is_cleared else "lurks"


def _set_threat(state: State, hex: Hex, threat: str | None) -> None:
    state.wilds.setdefault(hex, Wilderness()).is_cleared = threat == "cleared"
    if threat is None:
        del state.wilds[hex]


def _bounty(state: State, hex: Hex) -> int | None:
    return state.wilds[hex].bounty if hex in state.wilds else None


def _set_bounty(state: State, hex: Hex, bounty: int) -> None:
    if bounty or hex in state.wilds:
        state.wilds.setdefault(hex, Wilderness()).bounty = bounty


def _add_centre(state: State, tables: Tables, hex: Hex, owner: str) -> Hex:
    """A realm's first is its capital, unless the sheet of realms names another."""
    realm, court = state.realms[owner], state.courts[owner]
    size = CAMP_SIZES[0] if realm.civilisation == "nomadic" else FIXED_SIZES[0]
    centres.found(state, Centre(hex, owner, f"Place {hex}", size, realm.race))
    if not realm.capital:
        realm.capital, realm.is_out = hex, False
        court.explored = court.explored or dict.fromkeys(sites.within(state, hex, 1), 0)
        court.designs = court.designs or start.first_designs(state, tables, owner)
    return hex


def _hand_over(state: State, hex: Hex, owner: str) -> None:
    centre = state.centres[hex]
    if centre.owner != owner:
        state.provinces.hand_over(centre, owner)
        state.realms[owner].capital = state.realms[owner].capital or hex
        for fort in state.forts.get(hex, ()):
            fort.owner = owner


def _remove_centre(state: State, hex: Hex) -> None:
    state.provinces.remove(state.centres[hex])
    del state.works[hex]
    state.sieges.pop(hex, None)


def _guild(title: Text, kind: GuildKind) -> Column:
    def put(state: State, hex: Hex, level: int | None) -> None:
        guilds = state.works[hex].guilds
        if level:
            guilds.setdefault(kind, Guild()).level = level
        else:
            guilds.pop(kind, None)

    level = Access(lambda s, hex: getattr(s.works[hex].guilds.get(kind), "level", None), put)
    return Column(title, Figure(0, 100), level, optional=True)


def _domains(state: State, hex: Hex) -> list[str]:
    return state.works[hex].guilds.get("church", Guild()).domains


def _set_domains(state: State, hex: Hex, domains: list[str]) -> None:
    if domains and "church" not in state.works[hex].guilds:
        raise Refusal(say("Only a church has domains."))
    _domains(state, hex)[:] = domains


def _add_fort(state: State, tables: Tables, hex: Hex, kind: str) -> tuple[Hex, int]:
    forts = state.forts.setdefault(hex, [])
    forts.append(Fort(kind, land.ruler(state, hex) or WILD))
    return hex, len(forts) - 1


def _remove_fort(state: State, place: tuple[Hex, int]) -> None:
    hex, at = place
    del state.forts[hex][at]
    if not state.forts[hex]:
        del state.forts[hex]


MAP = _Sheet(
    say("Map"),
    lambda state: state.land,
    [
        Column(say("Hex"), HexLabel(HEX.on, extends=True), _ITS_HEX, identifies=True, needed=True),
        Column(say("Terrain"), TERRAIN, "land.*.terrain"),
        Column(say("River"), Switch(), "land.*.river", also=("Elv",)),
        Column(say("Flows to"), HEX, "land.*.flows_to", optional=True),
        Column(say("Road"), _ROAD, "land.*.road", also=("Vei",)),
        Column(say("Explored by"), Several(REALM), Access(_explorers, _set_explorers)),
        Column(say("Threat"), _THREAT, Access(_threat, _set_threat), optional=True),
        Column(say("Bounty"), Figure(), Access(_bounty, _set_bounty)),
    ],
    add=_add_hex,
    stand_in=_plains,
)
PROVINCES = _Sheet(
    say("Provinces"),
    lambda state: sorted(state.centres, key=lambda hex: (state.centres[hex].owner, hex)),
    [
        Column(say("Hex"), HEX, _ITS_HEX, identifies=True, needed=True),
        Column(say("Name"), LONG_NAME, "centres.*.name", also=("Province", "Centre", "Provins")),
        Column(
            say("Owner"),
            REALM,
            Access(lambda s, hex: s.centres[hex].owner, _hand_over),
            needed=True,
        ),
        Column(say("Size"), _SIZE, "centres.*.size"),
        Column(say("Race"), RACE, "centres.*.race"),
        Column(say("Garrison"), Switch(), "centres.*.garrison"),
        Column(say("Port"), Switch(), "centres.*.port", also=("Havn",)),
        Column(say("Aquatic"), Switch(), "centres.*.aquatic"),
        _guild(say("Church"), "church"),
        Column(
            say("Domains"),
            Several(Name()),
            Access(_domains, _set_domains),
        ),
        _guild(say("Wizards"), "wizards"),
        _guild(say("Druids"), "druids"),
        _guild(say("Criminals"), "criminals"),
        Column(
            say("Assets"),
            Tally(listed(say("asset"), lambda tables: tables.assets), Figure(1)),
            "works.*.assets",
        ),
        Column(
            say("Utilities"),
            Several(listed(say("utility"), lambda tables: tables.utilities)),
            "works.*.utilities",
        ),
        Column(say("Terrain"), TERRAIN, "land.*.terrain", exported=False),
    ],
    also=("Centres", "Centers", "Settlements"),
    add=_add_centre,
    remove=_remove_centre,
    limit=limits.PROVINCES,
)
FORTIFICATIONS = _Sheet(
    say("Fortifications"),
    lambda state: [(hex, at) for hex, forts in state.forts.items() for at in range(len(forts))],
    [
        Column(say("Hex"), HEX, Access(lambda _, place: place[0]), identifies=True, needed=True),
        Column(
            say("Fortification"),
            listed(say("fortification"), lambda tables: tables.fortifications),
            "forts.*.*.kind",
            also=("Kind", "Fort"),
            identifies=True,
            needed=True,
        ),
        Column(say("Owner"), SIDE, "forts.*.*.owner"),
        Column(say("Wounds"), Figure(), "forts.*.*.wounds"),
        Column(say("Breaches"), Figure(), "forts.*.*.breaches"),
    ],
    also=("Forts", "Festningsverk"),
    add=_add_fort,
    remove=_remove_fort,
    has_twins=True,
)
