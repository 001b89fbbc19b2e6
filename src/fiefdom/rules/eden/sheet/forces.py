"""A realm's units, the types that it knows, and its ships."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import partial

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.sums import Sum
from fiefdom.core.text import Value, Words, plural, say
from fiefdom.rules.eden import land, troops, worth
from fiefdom.rules.eden.army import designer, limits, prices
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.sheet import words
from fiefdom.rules.eden.state import Unit, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import title


def army(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    units = sorted(view.troops.of(realm), key=lambda u: (u.hex, u.formation or "", len(u.id), u.id))
    one = "You have {n} unit, and use {counted} of your unit cap of {cap}."
    many = "You have {n} units, and use {counted} of your unit cap of {cap}."
    cap, counted = limits.unit_cap(view, tables, realm), limits.counted(units)
    yield Paragraph(plural(one, many, len(units), counted=counted, cap=cap), "E-REALM-05")
    if units:
        heads = "Where", "Count", "Units", "Wounds left", "State", "Still to do"
        groups = words.alike(units, partial(_likeness, view.now))
        rows = [_row(view, tables, same) for same in groups]
        yield Table([say(head) for head in heads], rows)
    yield from _formations(view, tables, realm, units)
    if thirds := Counter(third.kind for third in view.courts[realm].thirds):
        kept: list[Words] = [say("{n} of {kind}", n=n, kind=kind) for kind, n in thirds.items()]
        yield Paragraph(say("Thirds of units in reserve: {kept}.", kept=kept), "E-MAR-13")


def _likeness(now: int, unit: Unit) -> Hashable:
    """All that a row shows."""
    orders = [(t.kind, t.hex, t.target, t.via, max(t.starts, now + 1)) for t in unit.tasks]
    footing = unit.hex, unit.formation, unit.fortified, unit.hidden, unit.aboard
    prospects = unit.training_as, unit.emotion, unit.guided_to, max(unit.held_until, now)
    return troops.kind_of(unit), unit.design, unit.wounds, footing, prospects, *orders


def _row(view: View, tables: Tables, units: list[Unit]) -> list[Value]:
    unit = units[0]
    left, full = troops.wounds_left(unit, tables), profile(unit.design, tables).wounds
    return [
        land.place(view, unit.hex),
        len(units),
        words.roll_call(units),
        say("{left} of {full}", left=left, full=full),
        list(_state(view, unit)),
        words.errands(view, unit.tasks),
    ]


def _state(view: View, unit: Unit) -> Iterator[Words]:
    court = view.courts[unit.owner]
    if formation := court.formations.get(unit.formation or ""):
        yield formation.name
    if unit.fortified:
        yield say("Fortified")
    if unit.hidden:
        yield say("hidden")
    if ship := view.ships.get(unit.aboard or ""):
        yield say("aboard {ship}", ship=ship.name)
    elif unit.aboard:
        yield say("on passage")
    if unit.training_as:
        yield say("training")
    if unit.emotion:
        yield title(unit.emotion)
    if unit.guided_to:
        yield say("guided to {place}", place=land.place(view, unit.guided_to))
    if unit.held_until > view.now:
        yield say("held through {week}", week=words.when(view, unit.held_until))


def _formations(view: View, tables: Tables, realm: str, units: list[Unit]) -> Iterator[Block]:
    strength = Counter(unit.formation for unit in units)
    rows: list[list[Value]] = []
    for id, formation in sorted(view.courts[realm].formations.items()):
        notes: list[Words] = [say("named")] if formation.is_named else []
        if formation.ready > view.now:
            notes.append(say("forms in {week}", week=words.when(view, formation.ready)))
        size = say("{n} of {full}", n=strength[id], full=tables.formations[formation.kind].units)
        rows.append([formation.name, words.noted(formation.kind, notes), size, formation.battles])
    if rows:
        yield Table([say("Formation"), say("Kind"), say("Units"), say("Battles")], rows)


def designs(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    """Scores for all in service, though some were trained or summoned; prices for those known."""
    known = sorted(view.courts[realm].designs.items())
    serving = ((troops.kind_of(unit), unit.design) for unit in view.troops.of(realm))
    kinds = sorted(dict.fromkeys([*known, *serving]), key=lambda kind: kind[0])
    heads = "Type", "Design", "Melee", "Missile", "Defense", "Wounds", "Morale", "Command", "MP"
    if kinds:
        rows = [[name, *_scores(view, tables, realm, design)] for name, design in kinds]
        yield Table([say(head) for head in heads], rows)
    if known:
        yield Table(
            [say("To muster"), say("Price"), say("Working"), say("Upkeep"), say("Working")],
            [_prices(view, tables, realm, name, design) for name, design in known],
        )


def _scores(view: View, tables: Tables, realm: str, design: Design) -> list[Value]:
    own = profile(design, tables)
    command = own.command + tables.governments[view.realms[realm].government].command
    missile = f"{own.missile:+}" if own.shoots else "-"
    fighting: list[Value] = [f"{own.melee:+}", missile, own.defense, own.wounds]
    return [designer.described(design), *fighting, f"{own.morale:+}", f"{command:+}", own.mp]


def _prices(view: View, tables: Tables, realm: str, name: str, design: Design) -> list[Value | Sum]:
    price = prices.price_for(view, tables, realm, design)
    upkeep = worth.upkeep(design, tables, view.realms[realm].civilisation)
    is_seasonal = design.training == "irregular" and not design.undead
    called = words.noted(name, [say("Summer only")] if is_seasonal else [])
    return [called, price.total, price, upkeep.total, upkeep]


def navy(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    owned = sorted(view.shipping.of(realm), key=lambda ship: (ship.hex, ship.fleet or ""))
    if owned:
        heads = "Where", "Ship", "MAB", "RAB", "Aboard", "Wounds left", "State", "Still to do"
        yield Table([say(head) for head in heads], [_ship(view, ship) for ship in owned])


def _ship(view: View, ship: Ship) -> list[Value]:
    state: list[Words] = [] if ship.name.lower().startswith(ship.kind) else [title(ship.kind)]
    state += [ships.called(view, ship)] if ship.fleet else []
    state += [say("hired")] if ship.is_hired else []
    state += [say("boards")] if ship.boards else []
    state += [] if ship.rams is None else [say("rams") if ship.rams else say("never rams")]
    state += [say("seeks no battle")] if ship.is_warship and not ship.engages else []
    return [
        land.place(view, ship.hex),
        ship.name,
        ship.mab,
        ship.rab,
        say("{n} of {full}", n=len(ships.aboard(view, ship)), full=ship.capacity),
        say("{left} of {full}", left=ship.wounds_left, full=ship.hull.wounds),
        state,
        ships.orders_in_words(view, ship),
    ]
