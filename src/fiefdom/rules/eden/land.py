"""Questions about the map. They read only what everybody knows, or the realm that is named."""

from collections.abc import Iterator
from fractions import Fraction

from fiefdom.core import hexes
from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.spells.records import Enchantment, Spell
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import FIXED_SIZES, OCEAN, Size


def around(state: State, hex: Hex) -> list[Hex]:
    return [near for near in hexes.neighbours(hex, state.layout) if near in state.land]


def distance(state: State, one: Hex, other: Hex) -> int:
    return hexes.distance(one, other, state.layout)


def is_ocean(state: State, hex: Hex) -> bool:
    return state.land[hex].terrain == OCEAN


def is_coast(state: State, hex: Hex) -> bool:
    """An Ocean hex that touches land (E-SUP-05)."""
    return is_ocean(state, hex) and bool(_terrains_around(state, hex) - {OCEAN})


def is_shore(state: State, hex: Hex) -> bool:
    """A land hex beside the ocean."""
    return not is_ocean(state, hex) and OCEAN in _terrains_around(state, hex)


def _terrains_around(state: State, hex: Hex) -> set[str]:
    land = state.land
    return {land[near].terrain for near in hexes.neighbours(hex, state.layout) if near in land}


def spells_on(state: State, hex: Hex, spell: Spell) -> Iterator[Enchantment]:
    """The one query here that can read a secret. Those that have run out are already gone."""
    cast = state.enchantments.get(hex)
    return (each for each in cast if each.spell == spell) if cast else iter(())


def terrain(state: State, hex: Hex) -> str:
    """As it is now, for movement, roads and battle. The latest spell to change it prevails."""
    for enchantment in reversed(state.enchantments.get(hex, ())):
        if enchantment.terrain:
            return enchantment.terrain
    return state.land[hex].terrain


def terrain_in_use(state: State, centre: Centre) -> str:
    """For income, assets and the price of a port (E-R-24). A spell outranks the regent's choice."""
    now = terrain(state, centre.hex)
    is_changed = now != state.land[centre.hex].terrain
    return "aquatic" if centre.aquatic and not is_changed else now


def ruler(state: State, hex: Hex) -> str | None:
    centre = state.centres.get(hex)
    return centre.owner if centre else None


def is_explored(state: State, realm: str, hex: Hex) -> bool:
    """By this realm, and still without a centre (E-REALM-27)."""
    return hex in state.courts[realm].explored and hex not in state.centres


def is_wild(state: State, realm: str, hex: Hex) -> bool:
    """To this realm, whoever else has explored it (E-R-25)."""
    is_known = hex in state.centres or hex in state.courts[realm].explored
    return not is_known and state.land[hex].terrain != OCEAN


def multiplier(size: Size, tables: Tables) -> Fraction:
    """M."""
    row = tables.sizes[size]
    return row.lean if tables.options.lean_centres else row.multiplier


def is_at_least(centre: Centre, size: Size) -> bool:
    """A camp is never big enough for what needs a fixed centre."""
    return not centre.is_camp and FIXED_SIZES.index(centre.size) >= FIXED_SIZES.index(size)


def place(state: State, hex: Hex) -> str:
    """As the game writes a province: `0506 Solarus` (E-REALM-29)."""
    centre = state.centres.get(hex)
    ground = state.land.get(hex)
    name = centre.name if centre else ground and ground.name
    return f"{hex} {name}" if name else hex
