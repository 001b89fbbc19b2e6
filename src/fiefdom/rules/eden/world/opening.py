"""A new game: what the set-up file gives, with the rest generated."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from msgspec import structs

from fiefdom.core import limits
from fiefdom.core.files import read_toml, shaped
from fiefdom.core.hexes import Hex, Layout
from fiefdom.core.orders.names import proper_name, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import Opening
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import Court, Land, Realm, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.world import (
    furnishing,
    geography,
    placing,
    reading,
    rivers,
    roster,
    sites,
    start,
)
from fiefdom.rules.eden.world.mapped import OwnMap
from fiefdom.rules.eden.world.names import Namer, place_names
from fiefdom.rules.eden.world.reading import dry_hex, entry, hex_of
from fiefdom.rules.eden.world.setup import RealmEntry, Setup

SAMPLE = Path(__file__).with_name("sample.toml")


def begin(opening: Opening, tables: Tables, chance: Random) -> State:
    given, what = opening.setup, say("The set-up file")
    if opening._replace(units=None) == Opening():
        given = read_toml(SAMPLE.read_bytes(), what)
    setup = shaped(given or {}, Setup, what)
    layout: Layout = "odd_columns" if tables.options.odd_columns_lower else "even_columns"
    drawn = reading.drawn_map(setup.map, tables) if setup.map.strip() else {}
    seats, own = opening.seats, OwnMap(opening.map, setup) if opening.map else None
    if own:
        drawn, layout, (setup, seats) = (
            own.ground,
            own.layout,
            own.with_realms(setup, seats, tables),
        )
    if drawn and opening.size not in (None, len(drawn)):
        raise Refusal(say("The set-up file's map has {n} hexes. Give no size.", n=len(drawn)))
    listed = roster.all_realms(setup, seats, len(drawn) or opening.size, tables, chance)
    ground = drawn or _generated_map(opening.size, len(listed), layout, tables, chance)
    state = State(layout, ground, turn=setup.turn)

    for each in listed:
        with entry("realms", each.name):
            _enrol(state, tables, each)
    chosen = placing.given_capitals(state, tables, listed, may_reshape=not drawn)
    waiting = [
        slug(each.name) for each in listed if placing.needs_a_site(each, is_drawn=bool(drawn))
    ]
    taken = [*chosen.values(), *(own.avoided(len(waiting)) if own else ())]
    found = placing.fair_capitals(state, tables, waiting, taken, is_drawn=bool(drawn))
    capitals = chosen | found
    shares = sites.share_out(state, tables, capitals.values())
    for id, hex in () if drawn else capitals.items():
        sites.make_homely(state, tables, state.realms[id].race, shares[hex])
    _lay_rivers_and_roads(state, setup)
    _water(state, tables, (found if drawn else capitals).values(), None if drawn else chance)

    names = [*(each.capital_name for each in listed), *(each.name for each in setup.centres)]
    namer = Namer(filter(None, [*names, *(each.name for each in listed)]))
    _settle(state, tables, listed, capitals, found, namer)
    if own:
        own.found_centres(state, tables, namer)
    _furnish(state, tables, setup)
    for each in listed:
        if (id := slug(each.name)) in capitals and each.army and not state.troops.count_of(id):
            start.make_room_for(state, tables, id, opening.units or 0, shares[capitals[id]], namer)
            start.muster(state, tables, id, opening.units)
            state.courts[id].bank += start.war_chest(state, tables, id) * (each.bank is None)
    return state


def _generated_map(
    size: int | None, realms: int, layout: Layout, tables: Tables, chance: Random
) -> dict[Hex, Land]:
    generator = tables.world.generator
    if size is not None and size < (least := realms * generator.fewest_hexes_a_seat):
        cramped = say("{n} realms need a map of at least {least} hexes.", n=realms, least=least)
        raise Refusal(cramped)
    usual = min(max(realms, 2) * generator.hexes_a_seat, limits.PROVINCES.most)
    return geography.generate(size or usual, layout, tables, chance)


def _enrol(state: State, tables: Tables, given: RealmEntry) -> None:
    id, race = (
        reading.new_realm_id(state, given.name),
        reading.word("race", given.race, tables.races),
    )
    traits = race, given.civilisation, given.government, given.alignment
    state.realms[id] = Realm(proper_name(given.name), *traits, is_npc=given.npc)
    state.courts[id] = Court(bank=tables.world.start.bank if given.bank is None else given.bank)


def _lay_rivers_and_roads(state: State, setup: Setup) -> None:
    with entry("rivers"):
        rivers.draw(state, [hex_of(state, label) for label in setup.rivers])
    for section, labels, road in (("roads", setup.roads, 1), ("highways", setup.highways, 2)):
        with entry(section):
            for hex in (dry_hex(state, label) for label in labels):
                state.land[hex] = structs.replace(state.land[hex], road=road)


def _water(state: State, tables: Tables, capitals: Iterable[Hex], chance: Random | None) -> None:
    """With `chance`, the rest of the land gets its rivers too."""
    watershed = rivers.Watershed(state, tables)
    for hex in capitals:
        watershed.water(hex)
    if chance:
        dry = sum(not land.is_ocean(state, hex) for hex in state.land)
        watershed.scatter(dry // tables.world.generator.hexes_a_river, chance)


def _settle(
    state: State,
    tables: Tables,
    listed: list[RealmEntry],
    capitals: dict[str, Hex],
    found: dict[str, Hex],
    namer: Namer,
) -> None:
    """All capitals first, so that no second camp takes the place of one."""

    def named(id: str, hex: Hex, plainly: str) -> str:
        realm = state.realms[id]
        coined = place_names(realm.race, hex)
        return namer.first_of(coined) if id in found else f"{realm.name} {plainly}"

    founded = {id: each for each in listed if (id := slug(each.name)) in capitals}
    for id, each in founded.items():
        with entry("realms", each.name):
            name = each.capital_name and proper_name(each.capital_name)
            start.settle(state, tables, id, capitals[id], name or named(id, capitals[id], "Town"))
            state.courts[id].explored |= {dry_hex(state, label): 0 for label in each.explored}
    for id, each in founded.items():
        if each.civilisation != "nomadic":
            continue
        free = start.camp_sites(state, capitals[id])
        with entry("realms", each.name):
            if each.camp is not None and hex_of(state, each.camp) not in free:
                raise Refusal(say("Its `camp` needs free land beside the capital."), "E-SUP-06")
        if each.camp is not None:
            free = [hex_of(state, each.camp)]
        elif id in found:
            free = start.best_of(state, tables, state.realms[id].race, free)
        for hex in free[:1]:
            start.pitch_camp(state, tables, id, hex, named(id, hex, "Camp"))


def _furnish(state: State, tables: Tables, setup: Setup) -> None:
    for realm in setup.realms:
        with entry("realms", realm.name):
            furnishing.add_ties(state, realm)
    for centre in setup.centres:
        with entry("centres", centre.name or centre.hex):
            furnishing.add_centre(state, tables, centre)
    for ship in setup.ships:
        with entry("ships", f"{ship.name or ship.kind} of {ship.owner}"):
            furnishing.add_ships(state, ship)
    for unit in setup.units:
        with entry("units", f"{unit.name} of {unit.owner}"):
            furnishing.add_units(state, tables, unit)
