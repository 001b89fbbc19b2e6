"""What each seat may know (E-R-59)."""

from msgspec import structs

from fiefdom.core import codec, hexes
from fiefdom.core.audience import EVERYONE, REFEREE, Audience, Viewer
from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import improvements, land
from fiefdom.rules.eden.state import Court, Fort, State, Unit, View, Works
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD


def view(state: State, tables: Tables, seat: Viewer) -> View:
    """Its cost goes by what the seat owns and sees, since the public parts are shared."""
    seen = _known_to(state, tables, seat)
    seen.provinces = state.provinces
    return seen


def _known_to(state: State, tables: Tables, seat: Viewer) -> View:
    whole = View(**structs.asdict(state), seat=seat, vocabulary=tables.vocabulary)
    if seat == REFEREE:
        return whole
    if tables.options.open_game:
        return structs.replace(whole, reviews=[], wilds={})
    own = [seat] if seat else []
    watched = sorted(_watched_by(state, tables, seat)) if seat else []
    return structs.replace(
        whole,
        forts=_forts_known_to(state, seat),
        courts={id: state.courts[id] for id in own},
        works={c.hex: state.works[c.hex] for id in own for c in state.provinces.of(id)},
        units={
            unit.id: unit if unit.owner == seat else _from_afar(unit)
            for hex in watched
            for unit in state.troops.at(hex)
            if unit.owner == seat or not (unit.hidden or unit.aboard)
        },
        ships={
            ship.id: ship if ship.owner == seat else ship.from_afar()
            for hex in watched
            for ship in state.shipping.at(hex)
        },
        enchantments={
            hex: known
            for hex in sorted(state.enchantments)
            if (known := [seen for e in state.enchantments[hex] if (seen := e.seen_by(seat))])
        },
        wilds={},
        reviews=[],
    )


def _forts_known_to(state: State, seat: Viewer) -> dict[Hex, list[Fort]]:
    def known(fort: Fort) -> Fort:
        return fort if fort.owner == seat else structs.replace(fort, is_idle=False)

    unpaid = [hex for hex, forts in state.forts.items() for fort in forts if fort.is_idle]
    return state.forts | {hex: list(map(known, state.forts[hex])) for hex in unpaid}


def _watched_by(state: State, tables: Tables, realm: str) -> set[Hex]:
    friends = (realm, *state.realms[realm].allies)
    watched = {centre.hex for friend in friends for centre in state.provinces.of(friend)}
    watched |= {unit.hex for unit in state.troops.of(realm)}
    watched |= {ship.hex for ship in state.shipping.of(realm)}
    for centre in state.provinces.of(realm):
        if _has_watchtower(state, tables, centre.hex):
            watched.update(land.around(state, centre.hex))
    return watched


def _has_watchtower(state: State, tables: Tables, hex: Hex) -> bool:
    working = improvements.utilities(state, tables, hex)
    return bool(working) and any(utility.watches for utility in working.values())


def _from_afar(unit: Unit) -> Unit:
    seen = Unit(unit.id, unit.owner, unit.name, unit.design, unit.hex, unit.wounds)
    seen.fortified = unit.fortified
    return seen


def witnesses(state: State, tables: Tables, hex: Hex, *also: str) -> Audience:
    """Those who can see the unhidden units in a hex."""
    if tables.options.open_game:
        return EVERYONE
    seeing = {*also}
    for unit in state.troops.at(hex):
        seeing.add(unit.owner)
    for ship in state.shipping.at(hex):
        seeing.add(ship.owner)
    if centre := state.centres.get(hex):
        seeing.update([centre.owner], state.realms[centre.owner].allies)
    for near in state.centres.keys() & hexes.neighbours(hex, state.layout):
        ruler = state.centres[near].owner
        if ruler not in seeing and _has_watchtower(state, tables, near):
            seeing.add(ruler)
    seeing.discard(WILD)
    return tuple(sorted(seeing))


def assume(seen: View) -> State:
    """A state in which others have no RP, no improvements, and no units but those in sight."""
    known = State(*(getattr(seen, field) for field in State.__struct_fields__))
    state = codec.copy(structs.replace(known, land={}, units={}))
    # Land, designs and tasks are frozen, so the copy can share them.
    state.land = dict(seen.land)
    state.units = {id: structs.replace(u, tasks=u.tasks.copy()) for id, u in seen.units.items()}
    state.courts = {id: Court() for id in state.realms} | state.courts
    state.works = {hex: Works() for hex in state.centres} | state.works
    return state
