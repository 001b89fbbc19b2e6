"""Keeping an army that the realm can afford: new types, musters, training and formations."""

from collections import Counter

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import troops, worth
from fiefdom.rules.eden.army import designer, limits, prices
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


def _room(desk: Desk) -> int:
    """Less one for volunteers, who may come first (E-SUP-14)."""
    return limits.room(desk.state, desk.tables, desk.id, Design(desk.realm.race)) - 1


def _price(desk: Desk, design: Design) -> int:
    return max(1, prices.price_for(desk.state, desk.tables, desk.id, design).total)


def _upkeep(desk: Desk, design: Design) -> int:
    return max(1, worth.upkeep(design, desk.tables, desk.realm.civilisation).total)


def _allowance(desk: Desk) -> float:
    """How much more it is willing to pay its troops each season.

    RP that its Realm actions could never spend go to troops too, unless it only defends.
    """
    paid = sum(bill.price.total for bill in desk.accounts.bills if bill.kind == "units")
    hoard = max(0, desk.spare - HABITS.hoard * desk.accounts.income) * desk.temperament.attacks
    means = desk.accounts.net + paid
    share = means * desk.temperament.army[desk.danger] + hoard / desk.temperament.patience
    return min(share, means * HABITS.largest_army) - paid


def muster(desk: Desk) -> None:
    """Guards that a Despot must have are bought even beyond its allowance."""
    if not (hex := _barracks(desk)):
        return
    allowance = _allowance(desk)
    purse = desk.spare * HABITS.recruiting[desk.danger]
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
    room = _room(desk)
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
        kind: _price(desk, design)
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
    """One a season at most. It returns about what it paid."""
    race = desk.realm.race
    for pattern in CHARACTER.patterns:
        name = pattern.names.get(race)
        if not name or name in desk.court.designs or desk.accounts.income < pattern.income:
            continue
        bare = Design(race, pattern.training, pattern.troop_type or "infantry")
        price = _price(desk, designer.equipped(bare, pattern.equipment, desk.tables))
        order = DesignUnit(
            name,
            pattern.training,
            troop_type=pattern.troop_type,
            subtype=pattern.subtype,
            equipment=pattern.equipment,
            centre=None if hex == desk.capital else hex,
        )
        if price <= purse and _room(desk) > 0 and desk.give(order):
            return price
    return 0


def _loose(desk: Desk, hex: Hex) -> list[Unit]:
    """Last season's fighting units there that are in no formation."""
    units = columns.in_order(columns.fighters(desk.free(hex)))
    return [unit for unit in units if not unit.formation and desk.is_seasoned(unit)]


def form_up(desk: Desk) -> None:
    """At the capital it refills its formations, and makes the biggest new one that it can.

    That one stays at home until it can be given orders by name.
    """
    rows, hex = desk.tables.formations, desk.capital
    dearest = max(row.price for row in rows.values())
    if desk.spare < dearest or troops.strangers(desk.state, desk.id, hex):
        return
    unattached = sum(not unit.formation for unit in columns.fighters(desk.army))
    surplus = min(len(_loose(desk, hex)), unattached - defence.guards_needed(desk))
    for id, formation in sorted(desk.court.formations.items()):
        members = troops.members(desk.state, desk.id, id)
        gap = min(surplus, rows[formation.kind].units - len(members))
        if gap > 0 and all(unit.hex == hex and not unit.aboard for unit in members):
            recruits = _loose(desk, hex)[:gap]
            if desk.give(ReformFormation(id, columns.named(desk, recruits))):
                desk.engage(recruits)  # they will follow the formation's orders
                surplus -= gap
    has = Counter(formation.kind for formation in desk.court.formations.values())
    largest = max(rows, key=lambda kind: rows[kind].units)
    wanted = (kind for kind in rows if kind == largest or has[kind] < HABITS.small_formations)
    fitting = [kind for kind in wanted if rows[kind].units <= surplus]
    if kind := max(fitting, key=lambda kind: rows[kind].units, default=None):
        members = _loose(desk, hex)[: rows[kind].units]
        if desk.give(CreateFormation(kind, columns.named(desk, members))):
            desk.keep(members)


def train(desk: Desk) -> None:
    """In quiet times, a realm with RP to spare makes Elites of one formation at home."""
    if desk.realm.wars or _allowance(desk) < 0 or not desk.actions_left("regent"):
        return
    standing = desk.view.courts[desk.id].formations
    for band in reversed(columns.bands(desk.free(desk.capital))):
        is_green = all(unit.design.training != "elite" for unit in band)
        price = int(troops.value(desk.state, desk.tables, band))
        if band[0].formation in standing and is_green and desk.can_indulge(price):
            desk.give(Train(columns.named(desk, band)))
            return


def honour(desk: Desk) -> None:
    for id, formation in sorted(desk.court.formations.items()):
        is_due = formation.battles >= desk.tables.army.battles_for_a_name and not formation.is_named
        if is_due and desk.can_indulge(desk.tables.formations[formation.kind].naming):
            desk.give_one(NameFormation(id, name) for name in voice.honours(desk.realm))


def retrench(desk: Desk) -> None:
    """Sends units home, if the treasury cannot bear its losses for long."""
    loss = -desk.accounts.net
    if loss <= 0 or desk.funds > loss * HABITS.seasons_in_hand:
        return
    spared = len(desk.army) - defence.guards_needed(desk)
    for stack in sorted(columns.by_hex(desk.free()).values(), key=len, reverse=True):
        leaving: list[Unit] = []
        for unit in filter(desk.is_seasoned, columns.in_order(stack)):
            if loss > 0 and spared > 0:
                loss, spared = loss - bills.of_unit(desk.state, desk.tables, unit).total, spared - 1
                leaving.append(unit)
        if leaving:
            desk.give(Disband(columns.named(desk, leaving)))
