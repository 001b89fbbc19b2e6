"""The ties, centres, units and ships that a set-up file lists."""

from fiefdom.core.orders.names import proper_name, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import centres, troops
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.state import Centre, Fort, Guild, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD, title
from fiefdom.rules.eden.world.reading import dry_hex, hex_of, realm_of, word
from fiefdom.rules.eden.world.setup import CentreEntry, RealmEntry, ShipEntry, UnitEntry


def add_ties(state: State, given: RealmEntry) -> None:
    """Listed on either side, a tie binds both."""
    id = slug(given.name)

    def both_ways(names: list[str]) -> list[tuple[str, str]]:
        others = [realm_of(state, name) for name in names]
        if id in others:
            raise Refusal(say("A realm cannot be its own ally, enemy or partner."))
        return [pair for other in others for pair in ((id, other), (other, id))]

    for one, other in both_ways(given.allies):
        state.realms[one].allies = sorted({*state.realms[one].allies, other})
    for one, other in both_ways(given.wars):
        state.realms[one].wars[other] = 0
    for one, other in both_ways(given.treaties):
        state.realms[one].treaties[other] = 0


def add_centre(state: State, tables: Tables, given: CentreEntry) -> None:
    hex = dry_hex(state, given.hex)
    centre = state.centres.get(hex) or _new_centre(state, hex, given.owner)
    if given.owner and realm_of(state, given.owner) != centre.owner:
        owner = state.realms[centre.owner].name
        raise Refusal(say("{hex} already belongs to {owner}.", hex=hex, owner=owner), "E-REALM-02")
    centre.name = centre.name if given.name is None else proper_name(given.name)
    centre.size = given.size or centre.size
    centre.race = word("race", given.race or centre.race, tables.races)
    centre.garrison = centre.garrison if given.garrison is None else given.garrison
    centre.port, centre.aquatic = given.port, given.aquatic
    works = state.works[hex]
    works.guilds = {
        kind: Guild(guild) if isinstance(guild, int) else guild
        for kind, guild in given.guilds.items()
    }
    works.assets = {word("asset", kind, tables.assets): n for kind, n in given.assets.items()}
    works.utilities = [word("utility", kind, tables.utilities) for kind in given.utilities]
    for kind in given.forts:
        fort = Fort(word("fortification", kind, tables.fortifications), centre.owner)
        state.forts.setdefault(hex, []).append(fort)


def _new_centre(state: State, hex: str, named: str | None) -> Centre:
    if named is None:
        raise Refusal(say("It is nobody's capital, so it needs an `owner`."))
    owner = _founded(state, named)
    state.courts[owner].explored.setdefault(hex, 0)
    thorpe = Centre(hex, owner, f"Place {hex}", "thorpe", state.realms[owner].race)
    return centres.found(state, thorpe)


def _founded(state: State, name: str) -> str:
    id = realm_of(state, name)
    if not state.realms[id].capital:
        raise Refusal(say("{realm} can own nothing until it has a `capital`.", realm=name))
    return id


def add_units(state: State, tables: Tables, given: UnitEntry) -> None:
    owner = WILD if slug(given.owner) == WILD else _founded(state, given.owner)
    usual_race = next(iter(tables.races)) if owner == WILD else state.realms[owner].race
    design, hex = _design(tables, given, given.race or usual_race), hex_of(state, given.hex)
    if not (given.aboard or profile(design, tables).flies):
        dry_hex(state, hex)
    if given.wounds >= (most := profile(design, tables).wounds):
        raise Refusal(say("It has {n} Wounds, so that many would kill it.", n=most))
    for _ in range(given.count):
        unit = troops.enlist(state, owner, proper_name(given.name), design, hex)
        unit.wounds, unit.fortified, unit.raised = given.wounds, given.fortified, 0
        unit.aboard = _berth(state, owner, hex) if given.aboard else None


def _berth(state: State, owner: str, hex: str) -> str:
    for ship in state.shipping.at(hex):
        load = sum(unit.aboard == ship.id for unit in state.troops.at(hex))
        if ship.owner == owner and load < ship.capacity:
            return ship.id
    raise Refusal(say("No ship of theirs in {hex} has room for it.", hex=hex))


def _design(tables: Tables, given: UnitEntry, race: str) -> Design:
    """Any mix of known parts, even one that no regent could muster."""
    parts = tables.units
    return Design(
        word("race", race, tables.races),
        given.training,
        given.type,
        word("weapon", given.weapon, parts.weapons),
        word("armour", given.armour, parts.armour),
        given.shield,
        given.bows,
        word("subtype", given.subtype, parts.subtypes) if given.subtype else None,
        tuple(word("feat", feat, parts.feats) for feat in given.feats),
        word("terrain", given.terrain, tables.terrains) if given.terrain else None,
        word("prey", given.prey, [*tables.races, "creatures"]) if given.prey else None,
        given.undead,
        word("creature", given.creature, tables.creatures) if given.creature else None,
    )


def add_ships(state: State, given: ShipEntry) -> None:
    owner, hex = _founded(state, given.owner), hex_of(state, given.hex)
    kind, numbered = proper_name(given.name or title(given.kind)), state.courts[owner].numbered
    for _ in range(given.count):
        number = numbered[slug(kind)] = numbered.get(slug(kind), 0) + 1
        figures = given.kind, given.mab, given.rab, given.capacity, given.wounds, given.hired
        id = f"{owner}-{slug(kind)}-{number}"
        state.shipping.add(Ship(id, owner, f"{kind} {number}", hex, *figures))
