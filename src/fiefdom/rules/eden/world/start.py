"""What a new realm is given (E-REALM-04, E-SUP-06, E-R-13)."""

from itertools import chain, cycle, islice

from msgspec import structs

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import centres, land, realms, troops, worth
from fiefdom.rules.eden.army import designer
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES
from fiefdom.rules.eden.world import sites
from fiefdom.rules.eden.world.names import Namer, place_names


def settle(state: State, tables: Tables, id: str, hex: Hex, name: str) -> Centre:
    """Its capital, the land round it and its designs."""
    realm, court, start = state.realms[id], state.courts[id], tables.world.start
    realm.capital, realm.is_out = hex, False
    court.explored |= dict.fromkeys(sites.within(state, hex, 1), 0)
    court.designs = first_designs(state, tables, id)
    if realm.civilisation == "nomadic":
        return pitch_camp(state, tables, id, hex, name)
    capital = Centre(hex, id, name, start.capital, realm.race)
    capital.garrison = not tables.options.no_free_garrison
    return centres.found(state, capital)


def first_designs(state: State, tables: Tables, id: str) -> dict[str, Design]:
    designs = {kind: _design(state, tables, id, kind) for kind in tables.world.start.army}
    designs.setdefault(*designer.bare(state, tables, id))
    return designs


def pitch_camp(state: State, tables: Tables, id: str, hex: Hex, name: str) -> Centre:
    camp = Centre(hex, id, name, tables.world.start.camp, state.realms[id].race)
    return centres.found(state, camp)


def camp_sites(state: State, capital: Hex) -> list[Hex]:
    """Where nomads can have their second camp."""
    beside = sites.within(state, capital, 1)[1:]
    return [hex for hex in beside if hex not in state.centres and not state.forts.get(hex)]


def best_of(state: State, tables: Tables, race: str, among: list[Hex]) -> list[Hex]:
    return sorted(among, key=lambda hex: -tables.races[race][state.land[hex].terrain])


def _design(state: State, tables: Tables, id: str, kind: str) -> Design:
    return Design(state.realms[id].race, **structs.asdict(tables.world.start.troops[kind]))


def muster(state: State, tables: Tables, id: str, count: int | None = None) -> None:
    """The usual army at the capital, cut to `count` or made up to it in all the realm's centres."""
    start, court = tables.world.start, state.courts[id]
    places = [centre.hex for centre in realms.centres_of(state, id)]
    usual = ((kind, places[0]) for kind in start.army)
    further = zip(cycle(start.reinforcements), cycle([*places[1:], places[0]]), strict=False)
    for kind, hex in islice(chain(usual, further), len(start.army) if count is None else count):
        if kind not in court.designs:
            court.designs[kind] = _design(state, tables, id, kind)
        troops.enlist(state, id, kind, court.designs[kind], hex)


def make_room_for(
    state: State, tables: Tables, id: str, count: int, share: list[Hex], namer: Namer
) -> None:
    """Centres enough for an army of that size: more while there is land, and then larger."""
    realm, start = state.realms[id], tables.world.start
    size = start.camp if realm.civilisation == "nomadic" else start.quarters

    def is_short() -> bool:
        return sum(tables.sizes[centre.size].cap for centre in state.provinces.of(id)) < count

    for hex in best_of(state, tables, realm.race, share):
        if is_short() and hex not in state.centres:
            name = namer.first_of(place_names(realm.race, hex))
            centres.found(state, Centre(hex, id, name, size, realm.race))
            beside = (near for near in land.around(state, hex) if not land.is_ocean(state, near))
            state.courts[id].explored |= dict.fromkeys([hex, *beside], 0)
    for centre in realms.centres_of(state, id) * len(FIXED_SIZES):
        ladder = CAMP_SIZES if centre.is_camp else FIXED_SIZES
        if is_short() and centre.size != ladder[-1]:
            centre.size = ladder[ladder.index(centre.size) + 1]


def war_chest(state: State, tables: Tables, id: str) -> int:
    """Some seasons' upkeep for the units beyond the usual number."""
    start, units = tables.world.start, state.troops.of(id)
    civilisation = state.realms[id].civilisation
    values = sorted(worth.value(unit.design, tables, civilisation) for unit in units)
    return int(sum(values[len(start.army) :]) * tables.units.upkeep * start.seasons_paid)
