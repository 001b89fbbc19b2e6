"""What a realm can see of others, and what its spies last said."""

from collections.abc import Iterator

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.text import Value, Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.army import designer
from fiefdom.rules.eden.espionage.records import Dossier
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.sheet import words
from fiefdom.rules.eden.state import Unit, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WEEKS, title


def strangers(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    units = sorted((u for u in view.units.values() if u.owner != realm), key=_station)
    ships = sorted((s for s in view.ships.values() if s.owner != realm), key=_station)
    stacks = words.alike(
        units, lambda u: (u.hex, u.owner, troops.kind_of(u), u.design, u.fortified)
    )
    squadrons = words.alike(ships, lambda ship: (ship.hex, ship.owner, ship.hull))
    rows = [_sighting(view, same[0], len(same), _troops(same)) for same in stacks]
    rows += [_sighting(view, same[0], len(same), _ships(same[0])) for same in squadrons]
    if rows:
        yield Table([say("Where"), say("Realm"), say("Count"), say("What")], rows)


def _sighting(view: View, piece: Unit | Ship, count: int, what: Words) -> list[Value]:
    return [land.place(view, piece.hex), realms.name(view, piece.owner), count, what]


def _station(piece: Unit | Ship) -> tuple[str, str, str]:
    return piece.hex, piece.owner, piece.id


def _troops(units: list[Unit]) -> Words:
    unit, wounds = units[0], sum(unit.wounds for unit in units)
    notes = [] if unit.design.creature else [designer.described(unit.design)]
    notes += [say("Fortified")] if unit.fortified else []
    notes += [words.wounds(wounds)] if wounds else []
    return words.noted(troops.kind_of(unit), notes)


def _ships(ship: Ship) -> Words:
    figures = {"mab": ship.mab, "rab": ship.rab, "capacity": ship.capacity}
    return words.noted(
        title(ship.kind), [say("MAB {mab}, RAB {rab}, capacity {capacity}", **figures)]
    )


def dossiers(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    rows: list[list[Value]] = [
        [
            land.place(view, hex),
            words.when(view, (dossier.turn - 1) * WEEKS + dossier.week),
            _buildings(dossier, tables),
            _garrison(dossier),
        ]
        for hex, dossier in sorted(view.courts[realm].dossiers.items())
    ]
    if rows:
        yield Paragraph(say("A report may be out of date, or false."), "E-SUP-12")
        yield Table([say("Province"), say("As of"), say("Has"), say("Units")], rows)


def _buildings(dossier: Dossier, tables: Tables) -> Value:
    guilds = (dossier.guilds or {}).items()
    has = [words.guild_with_level(kind, level, tables) for kind, level in guilds]
    return [*has, *(dossier.works or ()), *filter(None, [dossier.words])]


def _garrison(dossier: Dossier) -> Value:
    if dossier.units is None:
        return say("unknown")
    counted: list[Words] = [
        say("{n} {kind} of {realm}", n=sum(s.count for s in same), kind=kind, realm=owner)
        for same in words.alike(dossier.units, lambda seen: (seen.owner, seen.kind))
        for owner, kind in [(same[0].owner, same[0].kind)]
    ]
    return counted or say("none")
