"""A new game."""

from random import Random

from fiefdom.core import hexes
from fiefdom.core.files import shaped
from fiefdom.core.orders.names import slug
from fiefdom.core.ruleset import Opening
from fiefdom.core.text import say
from fiefdom.rules.eden import centres, land, troops
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.state import Centre, Court, Fort, Land, Realm, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD
from fiefdom.rules.eden.world.setup import Setup

# TODO: a first sketch, so that other chapters can be tested. It checks nothing.
_LETTERS = dict(zip("ADFHSMP~", "aquatic desert forest hill marsh mountain plains ocean".split()))


def begin(opening: Opening, tables: Tables, chance: Random) -> State:
    setup = shaped(opening.setup or {}, Setup, say("The set-up file"))
    layout = "odd_columns" if tables.options.odd_columns_lower else "even_columns"
    state = State(layout, {}, turn=setup.turn)
    for y, row in enumerate(setup.map.strip().splitlines(), 1):
        for x, letter in enumerate("".join(row.split()), 1):
            hex = hexes.label(x, y)
            road = 2 if hex in setup.highways else int(hex in setup.roads)
            state.land[hex] = Land(_LETTERS[letter], hex in setup.rivers, road=road)
    for entry in setup.realms:
        id = slug(entry.name)
        traits = entry.race, entry.civilisation, entry.government, entry.alignment
        state.realms[id] = Realm(entry.name, *traits, entry.capital, entry.npc)
        court = state.courts[id] = Court(bank=1000 if entry.bank is None else entry.bank)
        if not entry.capital:
            continue
        near = [h for h in land.around(state, entry.capital) if not land.is_ocean(state, h)]
        court.explored = dict.fromkeys([entry.capital, *near, *entry.explored], 0)
        seat = Centre(entry.capital, id, f"{entry.name} Town", "large_town", entry.race)
        centres.found(state, seat)
        if entry.civilisation == "nomadic":
            seat.size = "large_camp"
            centres.found(state, Centre(near[0], id, f"{entry.name} Camp", seat.size, entry.race))
        else:
            seat.garrison = not tables.options.no_free_garrison
        court.designs = {
            "Infantry": Design(entry.race, armour="light", shield=True),
            "Scouts": Design(entry.race, armour="light", subtype="scout"),
        }
        if entry.army and not any(slug(unit.owner) == id for unit in setup.units):
            for kind in ("Infantry", "Infantry", "Infantry", "Scouts"):
                troops.enlist(state, id, kind, court.designs[kind], entry.capital)
    for entry in setup.realms:
        id = slug(entry.name)
        for one, other in ((a, b) for b in map(slug, entry.allies) for a, b in ((id, b), (b, id))):
            state.realms[one].allies = sorted({*state.realms[one].allies, other})
        for other in map(slug, entry.wars):
            state.realms[id].wars[other] = state.realms[other].wars[id] = 0
        for other in map(slug, entry.treaties):
            state.realms[id].treaties[other] = state.realms[other].treaties[id] = 0
    for given in setup.centres:
        if given.hex not in state.centres:
            owner = slug(given.owner)
            race = state.realms[owner].race
            centres.found(state, Centre(given.hex, owner, f"Place {given.hex}", "thorpe", race))
            state.courts[owner].explored.setdefault(given.hex, 0)
        centre, works = state.centres[given.hex], state.works[given.hex]
        for field in ("name", "size", "race", "garrison", "port", "aquatic"):
            if getattr(given, field) is not None:
                setattr(centre, field, getattr(given, field))
        works.guilds, works.assets, works.utilities = given.guilds, given.assets, given.utilities
        if given.forts:
            state.forts[given.hex] = [Fort(kind, centre.owner) for kind in given.forts]
    for listed in setup.units:
        owner = slug(listed.owner)
        parts = {f: getattr(listed, f) for f in Design.__struct_fields__ if hasattr(listed, f)}
        race = listed.race or ("human" if owner == WILD else state.realms[owner].race)
        for _ in range(listed.count):
            unit = troops.enlist(
                state, owner, listed.name, Design(**parts | {"race": race}), listed.hex
            )
            unit.wounds, unit.fortified, unit.raised = listed.wounds, listed.fortified, 0
    return state
