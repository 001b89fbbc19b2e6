"""Which of a centre's guilds and utilities work just now, and how well."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.tables import Tables, Utility
from fiefdom.rules.eden.terms import GuildKind


def highest_level(centre: Centre, kind: GuildKind, tables: Tables) -> int:
    """That a centre of this size allows. Circles need no size (E-SUP-07)."""
    needs = tables.guild_stages.needs
    stages = len(needs) if kind == "druids" else sum(land.is_at_least(centre, n) for n in needs)
    return stages * tables.guild_stages.levels


def guild_level(state: State, tables: Tables, hex: Hex, kind: GuildKind) -> int:
    """GL: 0 for a guild that is missing, unpaid or infiltrated."""
    works = state.works.get(hex)
    guild = works and works.guilds.get(kind)
    if not works or not guild or kind in works.idle or guild.subverted_until >= state.turn:
        return 0
    return min(guild.level, highest_level(state.centres[hex], kind, tables))


def stage(level: int, tables: Tables) -> int:
    """1 for a Church, 2 for a Temple, 3 for a Cathedral, and likewise for the others."""
    return min(-(-level // tables.guild_stages.levels), len(tables.guild_stages.needs))


@remembered
def guild_name(kind: GuildKind, level: int, tables: Tables) -> str:
    return tables.guilds[kind].stages[max(1, stage(level, tables)) - 1]


def base_cost(kind: GuildKind, level: int, tables: Tables) -> int:
    return tables.guilds[kind].price * level**2


def best_guild(state: State, tables: Tables, realm: str, kind: GuildKind) -> tuple[int, Hex]:
    """The level and place of a realm's highest working guild; level 0 if it has none."""
    places = (centre.hex for centre in state.provinces.of(realm))
    return max(((guild_level(state, tables, hex, kind), hex) for hex in places), default=(0, ""))


def utilities(state: State, tables: Tables, hex: Hex) -> dict[str, Utility]:
    """Those that were paid for, and for which the centre is still big enough."""
    works = state.works.get(hex)
    if works is None or not works.utilities:
        return {}
    rows = ((key, tables.utilities[key]) for key in works.utilities if key not in works.idle)
    return {key: row for key, row in rows if land.is_at_least(state.centres[hex], row.needs)}
