"""Keeping an army that the realm can afford: new types, musters, training and formations."""

from collections import Counter

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.army import limits, prices
from fiefdom.rules.eden.army.forming import CreateFormation, NameFormation, ReformFormation
from fiefdom.rules.eden.army.muster import Disband, Muster
from fiefdom.rules.eden.army.new_types import DesignUnit
from fiefdom.rules.eden.army.training import Train
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.economy import bills
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.steward import columns, defence, strength, voice
from fiefdom.rules.eden.steward.character import CHARACTER, HABITS
from fiefdom.rules.eden.steward.desk import Desk


def _barracks(desk: Desk) -> Hex | None:
    fit = (c.hex for c in desk.centres if c.is_garrisoned and c.hex not in desk.state.sieges)
    return next(fit, None)


def _upkeep(desk: Desk, design: Design) -> int:
    return max(1, prices.upkeep(design, desk.tables, desk.realm.civilisation).total)


def _allowance(desk: Desk) -> float:
    """How much more it is willing to pay its troops each season."""
    paid = sum(bill.price.total for bill in desk.accounts.bills if bill.kind == "units")
    is_pressed = desk.realm.wars or defence.is_invaded(desk)
    share = desk.temperament.war_army if is_pressed else desk.temperament.army
    return (desk.accounts.net + paid) * share - paid


def muster(desk: Desk) -> None:
    """Guards that a Despot must have are bought even beyond its allowance."""
    if not (hex := _barracks(desk)):
        return
    allowance = _allowance(desk)
    purse = desk.spare * (HABITS.recruiting if not desk.realm.wars else HABITS.war_recruiting)
    if allowance > 0:
        purse -= _create_type(desk, hex, purse)
    known = desk.view.courts[desk.id].designs
    line = _line_of_battle(desk, known)
    lacking = defence.guards_needed(desk) - len(desk.army)
    wanted: Counter[str] = Counter()
    has = Counter(unit.design for unit in desk.army)
    scout = next((kind for kind in sorted(known) if known[kind].subtype == "scout"), None)
    if scout and not any(troops.is_scout(desk.state, unit) for unit in desk.army):
        wanted[scout] = 1
    room = limits.room(desk.state, desk.tables, desk.id, Design(desk.realm.race))
    while line and wanted.total() < room:
        kind = min(line, key=lambda kind: (has[known[kind]] + wanted[kind]) * line[kind])
        allowance -= _upkeep(desk, known[kind])
        purse -= line[kind]
        if (allowance < 0 or purse < 0) and wanted.total() >= lacking:
            break
        wanted[kind] += 1
    for kind, count in wanted.items():
        desk.give(Muster(kind, count, None if hex == desk.capital else hex))


def _line_of_battle(desk: Desk, known: dict[str, Design]) -> dict[str, int]:
    """The types worth having, with their prices. It spends about as much on each."""
    priced = {
        kind: max(1, prices.price_for(desk.state, desk.tables, desk.id, design).total)
        for kind, design in sorted(known.items())
        if design.subtype in (None, "archers") and design.training != "irregular"
        if not design.is_monster
    }
    worth = {kind: strength.of_design(known[kind], desk.tables) / priced[kind] for kind in priced}
    best = max(worth.values(), default=0)
    is_armed = {kind: known[kind].armour != "none" for kind in priced}
    return {
        kind: price
        for kind, price in priced.items()
        if worth[kind] * 2 >= best and (is_armed[kind] or not any(is_armed.values()))
    }


def _create_type(desk: Desk, hex: Hex, purse: float) -> int:
    """One a season at most. It returns what it paid."""
    before = desk.funds
    for pattern in CHARACTER.patterns:
        name = pattern.names.get(desk.realm.race)
        parts = {*pattern.equipment} <= {*desk.tables.vocabulary["equipment"]}
        if not name or name in desk.court.designs or not parts:
            continue
        order = DesignUnit(
            name,
            pattern.training,
            troop_type=pattern.troop_type,
            subtype=pattern.subtype,
            equipment=pattern.equipment,
            centre=None if hex == desk.capital else hex,
        )
        if desk.accounts.income >= pattern.income and purse >= HABITS.escort and desk.give(order):
            break
    return before - desk.funds


def _loose(desk: Desk, hex: Hex) -> list[Unit]:
    """Last season's fighting units there that are in no formation."""
    units = columns.in_order(columns.fighters(desk.free(hex)))
    return [unit for unit in units if not unit.formation and unit.id in desk.view.units]


def form_up(desk: Desk) -> None:
    """At the capital it refills its formations, and makes the biggest new one that it can."""
    rows, hex = desk.tables.formations, desk.capital
    if troops.strangers(desk.state, desk.id, hex) or desk.spare < max(
        r.price for r in rows.values()
    ):
        return
    guards = defence.guards_needed(desk) - sum(not u.formation for u in desk.army)
    surplus = min(len(_loose(desk, hex)), -guards)
    for id, formation in sorted(desk.court.formations.items()):
        members = troops.members(desk.state, desk.id, id)
        gap = min(surplus, rows[formation.kind].units - len(members))
        if gap > 0 and all(unit.hex == hex and not unit.aboard for unit in members):
            who = columns.named(desk, _loose(desk, hex)[:gap])
            surplus -= gap * desk.give(ReformFormation(id, who))
    fitting = [kind for kind, row in rows.items() if row.units <= surplus]
    if kind := max(fitting, key=lambda kind: rows[kind].units, default=None):
        desk.give(CreateFormation(kind, columns.named(desk, _loose(desk, hex)[: rows[kind].units])))


def train(desk: Desk) -> None:
    """In quiet times, a realm with RP to spare makes Elites of one band at home."""
    if desk.realm.wars or _allowance(desk) < 0 or not desk.has_action("regent"):
        return
    for band in reversed(columns.bands(columns.fighters(desk.free(desk.capital)))):
        green = [u for u in band if u.design.training != "elite" and u.id in desk.view.units]
        price = int(troops.value(desk.state, desk.tables, green))
        if len(green) > 1 and desk.can_indulge(price):
            if desk.give(Train(columns.named(desk, green))):
                columns.hold(desk, band)
            return


def honour(desk: Desk) -> None:
    for id, formation in sorted(desk.court.formations.items()):
        is_due = formation.battles >= desk.tables.army.battles_for_a_name and not formation.is_named
        if is_due and desk.can_indulge(desk.tables.formations[formation.kind].naming):
            any(desk.give(NameFormation(id, name)) for name in voice.honours(desk.realm))


def retrench(desk: Desk) -> list[Unit]:
    """Picks the units to send home, if the treasury cannot bear its losses for long."""
    loss = -desk.accounts.net
    if loss <= 0 or desk.funds > loss * HABITS.seasons_in_hand:
        return []
    leaving: list[Unit] = []
    stack = max(columns.by_hex(desk.free()).values(), key=len, default=[])
    for unit in columns.in_order(stack)[: max(0, len(desk.army) - defence.guards_needed(desk))]:
        if loss > 0 and unit.id in desk.view.units:
            loss -= bills.of_unit(desk.state, desk.tables, unit).total
            leaving.append(unit)
    if leaving:
        desk.give(Disband(columns.named(desk, leaving)))
    return leaving
