"""Who is behind walls (E-R-38, E-SUP-11)."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import Fort, State, Unit
from fiefdom.rules.eden.tables import Tables


def sheltered(state: State, tables: Tables, hex: Hex) -> dict[str, Fort | None]:
    """The sheltered units by id, each with its fortification, or None in a garrisoned centre."""
    return {unit.id: None for unit in state.troops.at(hex) if unit.fortified}  # TODO


def has_room(state: State, tables: Tables, unit: Unit) -> bool:
    """Whether the unit could fortify where it is."""
    return True  # TODO


def defense_of(fort: Fort, tables: Tables) -> int:
    """Less its breaches."""
    return tables.fortifications[fort.kind].defense  # TODO


def batter(season: Season, hex: Hex, fort: Fort, wounds: int, breaches: int) -> bool:
    """Applies damage and removes a ruin, recording nothing. Whether it still stands."""
    return True  # TODO
