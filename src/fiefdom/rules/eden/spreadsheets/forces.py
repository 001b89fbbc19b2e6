"""The sheets of ships and of units."""

from fractions import Fraction
from typing import get_args

from msgspec import structs

from fiefdom.core.files import shaped
from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sheets import Access, Column, Figure, Kind, Several, Sheet, Switch, Tally
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.records import PASSAGE, Hull, ShipKind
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
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Creature, Tables
from fiefdom.rules.eden.terms import TRAININGS, WILD, UnitType

_Sheet = Sheet[State, Tables]

_SCORES = Tally(fixed(say("score"), Creature.__struct_fields__), Figure(-1000, is_whole=False))


def _add_ship(state: State, tables: Tables, name: str | None, owner: str, hex: Hex) -> str:
    return ships.launch(state, owner, hex, Hull("transport", 2, 1, 2), name or "").id


def _sink(state: State, id: str) -> None:
    if ships.aboard(state, state.ships[id]):
        raise Refusal(say("There are units aboard. Remove them too, or put them ashore."))
    state.shipping.remove(state.ships[id])


def _roll_call(state: State) -> list[str]:
    units = sorted(
        state.units.values(), key=lambda u: (u.owner, troops.kind_of(u), len(u.id), u.id)
    )
    return [unit.id for unit in units]


def _add_unit(state: State, tables: Tables, name: str | None, owner: str, hex: Hex) -> str:
    """A name that ends in a number, as "Archers 3" does, keeps it, and later ones count on."""
    race = next(iter(tables.races)) if owner == WILD else state.realms[owner].race
    kind, _, number = (name or "").rpartition(" ")
    if not (slug(kind) and number.isascii() and number.isdecimal() and 0 < int(number) < 10**6):
        kind, number = name or "Infantry", ""
    numbered = {} if owner == WILD else state.courts[owner].numbered
    last = numbered.get(slug(kind), 0)
    numbered[slug(kind)] = int(number) - 1 if number else last
    unit = troops.enlist(state, owner, kind, Design(race), hex)
    numbered[slug(kind)] = max(last, numbered[slug(kind)])
    unit.name, unit.raised = name or unit.name, 0
    return unit.id


def _disband(state: State, id: str) -> None:
    _set_passage(state, id, None)
    troops.remove(state, state.units[id])


def _part(title: Text, field: str, kind: Kind, *, optional: bool = False) -> Column:
    return Column(title, kind, f"units.*.design.{field}", optional=optional)


def _redesign(state: State, id: str, **parts: object) -> None:
    state.units[id].design = structs.replace(state.units[id].design, **parts)


def _scores(state: State, id: str) -> dict[str, Fraction]:
    special = state.units[id].design.special
    scores = structs.asdict(special) if special else {}
    return {score: Fraction(n) for score, n in scores.items() if n is not None and n is not False}


def _set_scores(state: State, id: str, scores: dict[str, Fraction]) -> None:
    plain: dict[str, object] = {
        score: bool(n) if score in ("fear", "flies") else int(n) if n.denominator == 1 else str(n)
        for score, n in scores.items()
    }
    _redesign(state, id, special=shaped(plain, Creature, say("Its scores")) if plain else None)


def _ship(state: State, id: str) -> str | None:
    ship = state.ships.get(state.units[id].aboard or "")
    return ship.name if ship else None


def _board(state: State, id: str, name: str | None) -> None:
    unit = state.units[id]
    own = state.shipping.of(unit.owner)
    found = [ship for ship in own if name and name_key(ship.name) == name_key(name)]
    if name and not found:
        raise Refusal(unknown(say("ship"), name, (ship.name for ship in own)))
    if found or unit.aboard != PASSAGE:
        unit.aboard = max(found, key=lambda ship: ship.hex == unit.hex).id if found else None


def _passage(state: State, id: str) -> Hex | None:
    unit = state.units[id]
    return state.courts[unit.owner].admiralty.passages[id] if unit.aboard == PASSAGE else None


def _set_passage(state: State, id: str, port: Hex | None) -> None:
    unit = state.units[id]
    if port and unit.owner == WILD:
        raise Refusal(say("Only a realm's units take passage."))
    if port:
        unit.aboard, state.courts[unit.owner].admiralty.passages[id] = PASSAGE, port
    elif unit.aboard == PASSAGE:
        unit.aboard = None
        del state.courts[unit.owner].admiralty.passages[id]


def _afloat(state: State, tables: Tables, id: str) -> None:
    """A new unit that names no ship must have ground to stand on."""
    unit = state.units[id]
    if land.is_ocean(state, unit.hex) and not (unit.aboard or profile(unit.design, tables).flies):
        raise Refusal(say("{hex} is in the ocean, so it needs a ship.", hex=unit.hex))


SHIPS = _Sheet(
    say("Ships"),
    lambda state: sorted(state.ships),
    [
        Column(say("Ship"), LONG_NAME, "ships.*.name", also=("Name", "Navn"), identifies=True),
        Column(say("Owner"), REALM, "ships.*.owner", identifies=True, needed=True),
        Column(
            say("Hex"),
            HEX,
            Access(lambda s, id: s.ships[id].hex, lambda s, id, to: ships.move(s, s.ships[id], to)),
            needed=True,
        ),
        Column(say("Kind"), fixed(say("kind of ship"), get_args(ShipKind)), "ships.*.kind"),
        Column(say("MAB"), Figure(), "ships.*.mab"),
        Column(say("RAB"), Figure(), "ships.*.rab"),
        Column(say("Capacity"), Figure(), "ships.*.capacity"),
        Column(say("Wounds"), Figure(), "ships.*.wounds"),
        Column(say("Hired"), Switch(), "ships.*.is_hired"),
    ],
    add=_add_ship,
    remove=_sink,
    has_twins=True,
)
UNITS = _Sheet(
    say("Units"),
    _roll_call,
    [
        Column(say("Unit"), LONG_NAME, "units.*.name", also=("Name", "Navn"), identifies=True),
        Column(say("Owner"), SIDE, "units.*.owner", identifies=True, needed=True),
        Column(
            say("Hex"),
            HEX,
            Access(lambda s, id: s.units[id].hex, lambda s, id, to: s.troops.move(s.units[id], to)),
            needed=True,
        ),
        Column(say("Wounds"), Figure(), "units.*.wounds"),
        Column(say("Fortified"), Switch(), "units.*.fortified"),
        Column(say("Hidden"), Switch(), "units.*.hidden"),
        _part(say("Race"), "race", RACE),
        _part(say("Training"), "training", fixed(say("training"), TRAININGS)),
        _part(say("Type"), "type", fixed(say("type of unit"), get_args(UnitType))),
        _part(say("Weapon"), "weapon", listed(say("weapon"), lambda t: t.units.weapons)),
        Column(
            say("Armour"),
            listed(say("armour"), lambda tables: tables.units.armour),
            "units.*.design.armour",
            also=("Armor", "Rustning"),
        ),
        _part(say("Shield"), "shield", Switch()),
        _part(say("Bows"), "bows", Switch()),
        _part(
            say("Subtype"),
            "subtype",
            listed(say("subtype"), lambda t: t.units.subtypes),
            optional=True,
        ),
        Column(
            say("Feats"),
            Several(listed(say("feat"), lambda tables: tables.units.feats)),
            Access(
                lambda state, id: state.units[id].design.feats,
                lambda state, id, feats: _redesign(state, id, feats=tuple(feats)),
            ),
        ),
        _part(say("At home in"), "terrain", TERRAIN, optional=True),
        _part(
            say("Slayer of"),
            "prey",
            listed(say("prey"), lambda t: [*t.races, "creatures"]),
            optional=True,
        ),
        _part(say("Undead"), "undead", Switch()),
        _part(
            say("Creature"),
            "creature",
            listed(say("creature"), lambda t: t.creatures),
            optional=True,
        ),
        Column(say("Special scores"), _SCORES, Access(_scores, _set_scores)),
        Column(say("Conjured"), Switch(), "units.*.conjured"),
        Column(say("Aboard"), LONG_NAME, Access(_ship, _board), optional=True, usual=_afloat),
        Column(say("Passage to"), HEX, Access(_passage, _set_passage), optional=True),
    ],
    add=_add_unit,
    remove=_disband,
    has_twins=True,
)
