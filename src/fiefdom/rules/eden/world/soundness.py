"""What must hold in any position, whether play, a set-up file or the referee brought it about."""

from collections.abc import Container, Iterable, Iterator

from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.navy import soundness as navy
from fiefdom.rules.eden.state import Court, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN, WILD
from fiefdom.rules.eden.world.reading import RESERVED

_Links = Iterator[tuple[str, Iterable[str | None], Container[str]]]
"""A path, what it names, and where all of that must be found."""


def faults(state: State, tables: Tables) -> list[Text]:
    """Each kind of check counts on those before it."""
    links = _on_the_map(state, tables), _in_realms(state, tables), _of_pieces(state, tables)
    dangling = (
        say('{path} names "{id}", which does not exist.', path=path, id=id)
        for group in links
        for path, named, known in group
        for id in named
        if id is not None and id not in known
    )
    return (
        list(_bad_keys(state))
        or list(dangling)
        or [*_bad_holdings(state), *_bad_ties(state), *_bad_pieces(state, tables)]
        or list(navy.faults(state, tables))
    )


def _bad_keys(state: State) -> Iterator[Text]:
    width = len(next(iter(state.land), ""))
    if not state.land:
        yield say("The map has no hexes.")
    for hex in state.land:
        is_label = hex.isascii() and hex.isdecimal() and len(hex) == width >= 4 and width % 2 == 0
        if not is_label:
            yield say('"{hex}" is no label for a hex of this map.', hex=hex)
    for id, realm in state.realms.items():
        if id in RESERVED or not id or slug(id) != id or not name_key(realm.name):
            yield say('A realm cannot be called "{name}" ({id}).', name=realm.name, id=id)
    for path, pieces in (
        ("centres", state.centres),
        ("units", state.units),
        ("ships", state.ships),
    ):
        for key, piece in pieces.items():
            if key != piece.id:
                yield say("{path}.{key} calls itself {id}.", path=path, key=key, id=piece.id)
    for id in sorted(state.realms.keys() ^ state.courts.keys()):
        yield say("{id} needs an entry in both realms and courts, or in neither.", id=id)
    for id in sorted(state.centres.keys() ^ state.works.keys()):
        yield say("{id} needs an entry in both centres and works, or in neither.", id=id)


def _on_the_map(state: State, tables: Tables) -> _Links:
    owners = {WILD, *state.realms}
    grounds = state.land.values()
    yield "land", dict.fromkeys(each.terrain for each in grounds), {OCEAN, *tables.terrains}
    yield "land", (each.flows_to for each in grounds), state.land
    for path in ("centres", "forts", "ruins", "battlefields", "enchantments", "wilds"):
        yield path, getattr(state, path), state.land
    for hex, centre in state.centres.items():
        yield f"centres.{hex}.owner", [centre.owner], state.realms
        yield f"centres.{hex}.occupiers", centre.occupiers, owners
        yield f"centres.{hex}.race", [centre.race], tables.races
        yield f"works.{hex}.assets", state.works[hex].assets, tables.assets
        yield f"works.{hex}.utilities", state.works[hex].utilities, tables.utilities
    for hex, forts in state.forts.items():
        yield f"forts.{hex}", (fort.kind for fort in forts), tables.fortifications
        yield f"forts.{hex}", (fort.owner for fort in forts), owners
    for hex, siege in state.sieges.items():
        yield "sieges", [hex], state.land
        yield f"sieges.{hex}.besiegers", siege.besiegers, owners
    for hex, spells in state.enchantments.items():
        yield f"enchantments.{hex}", (spell.caster for spell in spells), owners
        yield f"enchantments.{hex}", (spell.terrain for spell in spells), tables.terrains
        yield f"enchantments.{hex}", (spell.leads_to for spell in spells), state.land


def _in_realms(state: State, tables: Tables) -> _Links:
    for id, realm in state.realms.items():
        yield f"realms.{id}.race", [realm.race], tables.races
        yield f"realms.{id}.capital", [realm.capital], state.centres
        yield f"realms.{id}", [*realm.allies, *realm.wars, *realm.treaties], state.realms
        yield from _at_court(f"courts.{id}", state.courts[id], state, tables)


def _at_court(path: str, court: Court, state: State, tables: Tables) -> _Links:
    items: dict[str, Container[str]] = {
        "fortification": tables.fortifications,
        "repair": tables.fortifications,
        "asset": tables.assets,
        "utility": tables.utilities,
    }
    yield path, [*court.explored, *court.claims, *court.dossiers], state.land
    yield f"{path}.trails", (hex for trail in court.trails for hex in trail.hexes), state.land
    for project in court.projects:
        yield f"{path}.projects", [project.hex], state.land
        if project.kind in items:
            yield f"{path}.projects", [project.item], items[project.kind]
    for name, design in court.designs.items():
        yield from _parts(f"{path}.designs.{name}", design, tables)
    for third in court.thirds:
        yield from _parts(f"{path}.thirds", third.design, tables)
    for plan in court.standing.upon_alarm:
        yield f"{path}.standing", _stops(plan.tasks), state.land


def _parts(path: str, design: Design, tables: Tables) -> _Links:
    units = tables.units
    yield f"{path}.race", [None if design.is_monster else design.race], tables.races
    yield f"{path}.weapon", [design.weapon], units.weapons
    yield f"{path}.armour", [design.armour], units.armour
    yield f"{path}.subtype", [design.subtype], units.subtypes
    yield f"{path}.feats", design.feats, units.feats
    yield f"{path}.terrain", [design.terrain], tables.terrains
    yield f"{path}.creature", [design.creature], tables.creatures


def _stops(tasks: Iterable[Task]) -> list[str | None]:
    return [hex for task in tasks for hex in (task.hex, *task.via, *task.route)]


def _of_pieces(state: State, tables: Tables) -> _Links:
    owners, berths, seen = {WILD, *state.realms}, {"passage", *state.ships}, set[Design]()
    for id, unit in state.units.items():
        path, court = f"units.{id}", state.courts.get(unit.owner)
        yield path, [unit.owner], owners
        yield path, [unit.hex, unit.came_from, unit.guided_to, *_stops(unit.tasks)], state.land
        if unit.aboard or unit.formation:
            yield f"{path}.aboard", [unit.aboard], berths
            yield f"{path}.formation", [unit.formation], court.formations if court else ()
        for field, design in (("design", unit.design), ("training_as", unit.training_as)):
            if design and design not in seen:
                seen.add(design)
                yield from _parts(f"{path}.{field}", design, tables)
    for id, ship in state.ships.items():
        court = state.courts.get(ship.owner)
        yield f"ships.{id}.owner", [ship.owner], state.realms
        yield f"ships.{id}.hex", [ship.hex], state.land
        yield f"ships.{id}.fleet", [ship.fleet], court.admiralty.fleets if court else ()


def _bad_holdings(state: State) -> Iterator[Text]:
    for id, realm in state.realms.items():
        if realm.capital and state.centres[realm.capital].owner != id:
            yield say("The capital of {realm} belongs to another.", realm=realm.name)
    for hex, centre in state.centres.items():
        place, owner = land.place(state, hex), state.realms[centre.owner]
        if land.is_ocean(state, hex):
            yield say("{place} is in the ocean.", place=place)
        if not owner.capital:
            yield say("{realm} holds {place}, but has no capital.", realm=owner.name, place=place)


def _bad_ties(state: State) -> Iterator[Text]:
    for id, realm in state.realms.items():
        for tie in ("allies", "wars", "treaties"):
            for other in getattr(realm, tie):
                if other == id:
                    yield say("realms.{id}.{tie} lists the realm itself.", id=id, tie=tie)
                elif id not in getattr(state.realms[other], tie):
                    one_sided = "realms.{id}.{tie} lists {other}, whose {tie} must list it too."
                    yield say(one_sided, id=id, tie=tie, other=other)
        for other in realm.allies:
            if other in realm.wars:
                yield say("{id} and {other} are both allied and at war.", id=id, other=other)


def _bad_pieces(state: State, tables: Tables) -> Iterator[Text]:
    for id, unit in state.units.items():
        if unit.wounds >= (most := profile(unit.design, tables).wounds):
            yield say("units.{id}.wounds must be below its {n} Wounds.", id=id, n=most)
    for hex, forts in state.forts.items():
        for fort in forts:
            if fort.wounds >= (most := tables.fortifications[fort.kind].wounds):
                yield say("The wounds in forts.{hex} must be below {n}.", hex=hex, n=most)
