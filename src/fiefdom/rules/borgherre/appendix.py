"""The rulebook's tables, from the figures in force."""

from collections.abc import Callable

from fiefdom.core.document import Table
from fiefdom.core.text import Value, say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.state import Rate
from fiefdom.rules.borgherre.tables import TOP_LEVEL, Tables

_NONE = "-"


def _tax(tables: Tables) -> Table:
    rates: tuple[Rate, ...] = ("light", "moderate", "heavy")
    rows: list[list[Value]] = [
        [level, *(tables.income.tax_dice(level, rate) or _NONE for rate in rates)]
        for level in range(TOP_LEVEL + 1)
    ]
    return Table([say("Level"), *(words.RATES[rate] for rate in rates)], rows)


def _dues(tables: Tables) -> Table:
    printed = tables.income.dues.rows
    holdings = range(1, max(map(len, printed)) + 1)
    rows: list[list[Value]] = [
        [level, *(tables.income.dues_dice(level, holding) or _NONE for holding in holdings)]
        for level in range(TOP_LEVEL + 1)
    ]
    columns = [say("Holding {n}", n=f"{n}+" if n == holdings[-1] else n) for n in holdings]
    return Table([say("Level"), *columns], rows)


def _terrain(tables: Tables) -> Table:
    features = {
        "woods": say("woods"),
        "hill": say("hill"),
        "cliff": say("cliff"),
        "bog": say("bog"),
    }
    rows: list[list[Value]] = [
        [
            words.terrain_name(id),
            t.road or _NONE,
            t.mp or _NONE,
            features.get(t.feature or "", _NONE),
        ]
        for id, t in tables.terrain.items()
    ]
    return Table([say("Terrain"), say("Roads"), say("MP"), say("Battlefield")], rows)


def _units(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [
            words.kind_name(id),
            *(kind.move, kind.price, kind.wage, kind.min_level, kind.defence, f"{kind.morale}/3"),
            *(
                "/".join(map(str, track)) or _NONE
                for track in (kind.melee, kind.missile, kind.charge)
            ),
        ]
        for id in tables.units
        for kind in [tables.unit(id)]
    ]
    columns = [say("Unit"), say("Move"), say("Price"), say("Wage"), say("Level"), say("Defence")]
    return Table([*columns, say("Morale"), say("Melee"), say("Missile"), say("Charge")], rows)


def _attacks(tables: Tables) -> Table:
    results = enumerate(tables.battle.results, tables.battle.lowest_difference)
    rows: list[list[Value]] = [[f"{difference:+}", *ninths] for difference, ninths in results]
    columns = [say("Difference"), say("Miss"), say("Attacker falls back"), say("Hit")]
    return Table([*columns, say("Hit and rout"), say("Destroyed")], rows)


APPENDIX: dict[str, Callable[[Tables], Table]] = {
    "tax": _tax,
    "dues": _dues,
    "terrain": _terrain,
    "units": _units,
    "attacks": _attacks,
}
