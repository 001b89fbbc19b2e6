"""Who is behind walls (E-R-38, E-SUP-11)."""

from collections.abc import Iterable

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import Fort, State, Unit
from fiefdom.rules.eden.tables import Tables


def sheltered(state: State, tables: Tables, hex: Hex) -> dict[str, Fort | None]:
    """The sheltered units by id, each with its fortification, or None in a garrisoned centre."""
    if hex not in state.centres and hex not in state.forts:
        return {}
    return _quarter(state, tables, hex, _fortified(state, hex))


def has_room(state: State, tables: Tables, unit: Unit) -> bool:
    """Whether the unit could fortify where it is, without turning another out."""
    if occupiers(state, unit.hex):
        return False
    if _is_garrison_for(state, unit.owner, unit.hex):
        return True
    others = [other for other in _fortified(state, unit.hex) if other is not unit]
    before = _quarter(state, tables, unit.hex, others)
    return len(_quarter(state, tables, unit.hex, [*others, unit])) > len(before)


def occupiers(state: State, hex: Hex) -> list[str]:
    """The foreign realms that have entered the centre and still have units in it."""
    centre = state.centres.get(hex)
    if not centre or not centre.occupiers:
        return []
    present = {unit.owner for unit in troops.strangers(state, centre.owner, hex)}
    return [realm for realm in centre.occupiers if realm in present]


def turn_out(state: State) -> None:
    """Units with no friendly centre or fortification left to man are not Fortified (E-MAR-02)."""
    for unit in [unit for unit in state.units.values() if unit.fortified]:
        centre = state.centres.get(unit.hex)
        if centre is None or centre.owner != unit.owner:
            holders = owners(state, unit.hex)
            unit.fortified = any(realms.are_friends(state, unit.owner, each) for each in holders)


def owners(state: State, hex: Hex) -> list[str]:
    """Of the centre, if there is one, and then of each fortification."""
    ruler = land.ruler(state, hex)
    return [*filter(None, [ruler]), *(fort.owner for fort in state.forts.get(hex, ()))]


def is_open_to(state: State, realm: str, hex: Hex) -> bool:
    """Whether a friend has a garrisoned centre or a fortification there, full or not."""
    forts = (fort.owner for fort in state.forts.get(hex, ()))
    return _is_garrison_for(state, realm, hex) or any(
        realms.are_friends(state, realm, owner) for owner in forts
    )


def foreign_forts(state: State, realm: str, hex: Hex) -> list[Fort]:
    return [f for f in state.forts.get(hex, ()) if not realms.are_friends(state, realm, f.owner)]


def _fortified(state: State, hex: Hex) -> list[Unit]:
    return [unit for unit in troops.in_sight(state, hex) if unit.fortified]


def _quarter(state: State, tables: Tables, hex: Hex, units: list[Unit]) -> dict[str, Fort | None]:
    """Each fortification, from the best down, takes its owner's units and then its allies'."""
    if not units or occupiers(state, hex):
        return {}
    quarters: dict[str, Fort | None] = {}
    for fort in best_first(state.forts.get(hex, ()), tables):
        waiting = [
            (unit.owner != fort.owner, -troops.value(state, tables, [unit]), unit.arrived, unit.id)
            for unit in units
            if unit.id not in quarters and realms.are_friends(state, unit.owner, fort.owner)
        ]
        quarters |= {id: fort for *_, id in sorted(waiting)[: room_in(state, tables, hex, fort)]}
    return {u.id: None for u in units if _is_garrison_for(state, u.owner, hex)} | quarters


def _is_garrison_for(state: State, realm: str, hex: Hex) -> bool:
    centre = state.centres.get(hex)
    return bool(centre and centre.is_garrisoned and realms.are_friends(state, realm, centre.owner))


def room_in(state: State, tables: Tables, hex: Hex, fort: Fort) -> int:
    """None while its upkeep is unpaid (E-R-09), or in a town wall that has lost its town."""
    if fort.is_idle:
        return 0
    centre, shelters = state.centres.get(hex), tables.fortifications[fort.kind].shelters
    if shelters is None:
        return tables.sizes[centre.size].cap if centre else 0
    return shelters


def best_first(forts: Iterable[Fort], tables: Tables) -> list[Fort]:
    def strength(fort: Fort) -> tuple[int, int, str]:
        wounds_left = tables.fortifications[fort.kind].wounds - fort.wounds
        return defense_of(fort, tables), wounds_left, fort.kind

    return sorted(forts, key=strength, reverse=True)


def defense_of(fort: Fort, tables: Tables) -> int:
    """Less its breaches."""
    whole = tables.fortifications[fort.kind].defense
    return max(0, whole - fort.breaches * tables.sieges.breach_defense)


def wounds_of(state: State, tables: Tables, hex: Hex, fort: Fort) -> int:
    """How many destroy it, which is more under a friend's Shield Province (E-SPELL-19)."""
    wounds = tables.fortifications[fort.kind].wounds
    shields = land.spells_on(state, hex, "shield_province")
    if any(realms.are_friends(state, shield.caster, fort.owner) for shield in shields):
        return wounds + int(wounds * tables.spells.shielded_walls)
    return wounds


def batter(season: Season, hex: Hex, fort: Fort, wounds: int, breaches: int) -> bool:
    """Applies damage and removes a ruin, recording nothing. Whether it still stands."""
    state = season.state
    fort.wounds += wounds
    fort.breaches += breaches
    if fort.wounds < wounds_of(state, season.tables, hex, fort):
        return True
    if standing := [other for other in state.forts.pop(hex, ()) if other is not fort]:
        state.forts[hex] = standing
    return False


def shore_up(state: State, tables: Tables) -> None:
    """A fortification that only Shield Province kept standing outlasts it with one wound left."""
    for forts in state.forts.values():
        for fort in forts:
            fort.wounds = min(fort.wounds, tables.fortifications[fort.kind].wounds - 1)
