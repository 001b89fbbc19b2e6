"""Keeping an army that the realm can afford: new types, musters, training and formations."""

from collections import Counter

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import troops, worth
from fiefdom.rules.eden.army import designer, limits, prices
from fiefdom.rules.eden.army.formations import meeting_place
from fiefdom.rules.eden.army.forming import CreateFormation, NameFormation, ReformFormation
from fiefdom.rules.eden.army.muster import Disband, Muster
from fiefdom.rules.eden.army.new_types import DesignUnit
from fiefdom.rules.eden.army.training import Train
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.economy import bills
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.steward import columns, defence, strength, voice
from fiefdom.rules.eden.steward.character import CHARACTER, HABITS, Danger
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


def _footing(desk: Desk) -> Danger:
    """A war in which it has the upper hand is no reason to stop growing."""
    return "unease" if desk.danger == "war" and not desk.is_hard_pressed else desk.danger


def _allowance(desk: Desk) -> float:
    """How much more it is willing to pay its troops each season.

    RP that its Realm actions could never spend go to troops too, unless it only defends.
    """
    paid = desk.wages
    hoard = max(0, desk.spare - HABITS.hoard * desk.accounts.income) * desk.temperament.attacks
    means = desk.accounts.net + paid
    share = means * desk.temperament.army[_footing(desk)] + hoard / desk.temperament.patience
    return min(share, means * HABITS.largest_army) - paid


def muster(desk: Desk) -> None:
    """Guards that a Despot must have are bought even beyond its allowance."""
    if not (hex := _barracks(desk)):
        return
    allowance = _allowance(desk)
    purse = desk.spare * HABITS.recruiting[_footing(desk)]
    if allowance > 0:
        purse -= _create_type(desk, hex, purse)
    known = desk.view.courts[desk.id].designs
    line = _line_of_battle(desk, known)
    lacking = defence.guards_needed(desk) - len(desk.army)
    wanted: Counter[str] = Counter()
    scout = next((kind for kind in sorted(known) if known[kind].subtype == "scout"), None)
    if scout and not any(troops.is_scout(desk.state, unit) for unit in desk.army):
        wanted[scout] = 1
    has = Counter([unit.design for unit in desk.army])
    spent = {kind: has[known[kind]] * price for kind, price in line.items()}
    for enlisted in range(wanted.total(), _room(desk) if line else 0):
        kind = min(spent, key=spent.__getitem__)
        allowance -= _upkeep(desk, known[kind])
        purse -= line[kind]
        if (allowance < 0 or purse < 0) and enlisted >= lacking:
            break
        wanted[kind] += 1
        spent[kind] += line[kind]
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
    units = [unit for unit in desk.free(hex) if not unit.formation and desk.is_seasoned(unit)]
    return columns.in_order(columns.fighters(units))


def form_up(desk: Desk) -> None:
    """At the capital it refills its formations, and makes the biggest new one that it can.

    That one stays at home until it can be given orders by name.
    """
    rows, hex = desk.tables.formations, desk.capital
    dearest = max(row.price for row in rows.values())
    if desk.spare < dearest or hex in desk.contested:
        return
    sizes = Counter([unit.formation for unit in columns.fighters(desk.army)])
    loose = _loose(desk, hex)
    surplus = min(len(loose), sizes[None] - defence.guards_needed(desk))
    for id, formation in sorted(desk.court.formations.items()):
        gap = min(surplus, rows[formation.kind].units - sizes[id])
        is_due = gap > 0 and meeting_place(troops.members(desk.state, desk.id, id)) == hex
        if is_due and desk.give(ReformFormation(id, columns.named(desk, loose[:gap]))):
            desk.engage(loose[:gap])  # they will follow the formation's orders
            loose, surplus = loose[gap:], surplus - gap
    has = Counter(formation.kind for formation in desk.court.formations.values())
    largest = max(rows, key=lambda kind: rows[kind].units)
    wanted = (kind for kind in rows if kind == largest or has[kind] < HABITS.small_formations)
    fitting = [kind for kind in wanted if rows[kind].units <= surplus]
    if kind := max(fitting, key=lambda kind: rows[kind].units, default=None):
        members = loose[: rows[kind].units]
        if desk.give(CreateFormation(kind, columns.named(desk, members))):
            desk.keep(members)


def train(desk: Desk) -> None:
    """In quiet times, a realm with RP to spare makes Elites of one formation at home."""
    if desk.realm.wars or _allowance(desk) < 0 or not desk.actions_left("regent"):
        return
    standing = desk.view.courts[desk.id].formations
    formed = [unit for unit in desk.free(desk.capital) if unit.formation in standing]
    for band in reversed(columns.bands(formed)):
        is_green = all(unit.design.training != "elite" for unit in band)
        if is_green and desk.can_indulge(int(troops.value(desk.state, desk.tables, band))):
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
