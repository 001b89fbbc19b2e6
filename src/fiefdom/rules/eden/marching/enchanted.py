"""What spells do to troops that enter their hex. Their cost in MP is in `pace.py`.

A realm rolls once for a hex and week, so it gains nothing by sending its units in one by one.
"""

from collections.abc import Sequence

from msgspec import Struct, structs

from fiefdom.core.dice import Roll
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, Working, plus, rolled
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.battle import edges, hazards
from fiefdom.rules.eden.council import Season, name, notes, only, place
from fiefdom.rules.eden.marching import resting
from fiefdom.rules.eden.marching.columns import Column
from fiefdom.rules.eden.marching.events import Ensnared, WayFound, WayLost
from fiefdom.rules.eden.spells import watch
from fiefdom.rules.eden.state import Unit


class _Rolls(Struct):
    made: dict[tuple[str, str], Roll] = {}


def _roll_once(season: Season, realm: str, dice: str, subject: str, label: Text) -> Roll:
    made, subject = notes(season, _Rolls).made, f"{subject}/week {season.state.week}"
    if (realm, subject) not in made:
        made[realm, subject] = season.roll(dice, realm, subject, label, to=only(season, realm))
    return made[realm, subject]


def _miss(season: Season, units: Sequence[Unit], hex: Hex) -> Sum | None:
    """Their failed save, if Hide Province keeps them from finding the hex (E-SPELL-10)."""
    state, realm = season.state, units[0].owner
    veils = land.spells_on(state, hex, "hide_province")
    if all(realms.are_friends(state, realm, veil.caster) for veil in veils):
        return None
    sought = place(season, hex)
    label = say("{realm}'s search for {place}", realm=name(season, realm), place=sought)
    roll = _roll_once(season, realm, "d20", f"hidden province/{hex}", label)
    best = max(troops.command(state, season.tables, unit) for unit in units)
    check = Sum.of(say("Finding the way"), rolled(roll), plus(best, say("Command")))
    if check.total < (dc := season.tables.spells.hidden_province_dc):
        return check
    found = WayFound(troops.described(units), sought, dc)
    season.record("E-SPELL-10", found, check, to=only(season, realm))
    return None


def _tell_lost(
    season: Season, units: Sequence[Unit], sought: Hex, end: Hex, *workings: Working
) -> None:
    places, dc = (
        (place(season, sought), place(season, end)),
        season.tables.spells.hidden_province_dc,
    )
    lost = WayLost(troops.described(units), *places, dc)
    season.record("E-SPELL-10", lost, *workings, to=only(season, units[0].owner))


def finds_the_shore(season: Season, units: Sequence[Unit], shore: Hex) -> bool:
    """E-R-222."""
    if check := _miss(season, units, shore):
        _tell_lost(season, units, shore, units[0].hex, check)
    return check is None


def lead_astray(season: Season, column: Column) -> None:
    """Hide Province turns the column's next stride aside, and makes it the last."""
    state, stride = season.state, column.ahead[0]
    if stride.hex in state.enchantments and (check := _miss(season, column.units, stride.hex)):
        around = sorted(h for h in land.around(state, stride.hex) if not land.is_ocean(state, h))
        astray, rolls = _neighbour(season, column, around)
        column.route = ()
        column.ahead = [] if astray == column.hex else [structs.replace(stride, hex=astray)]
        _tell_lost(season, column.units, stride.hex, astray, check, *rolls)


def _neighbour(season: Season, column: Column, around: list[Hex]) -> tuple[Hex, list[Roll]]:
    if len(around) < 2:
        return (around[0] if around else column.hex), []
    label = say("where it leads, of {places}", places=[*around])
    subject = f"astray/{column.ahead[0].hex}"
    roll = _roll_once(season, column.realm, f"d{len(around)}", subject, label)
    astray = around[roll.total - 1]
    return (astray if column.pace.can_enter(astray) else column.hex), [roll]


def befall(season: Season, units: Sequence[Unit]) -> Text | None:
    """As units of one realm enter a hex. Why they go no further this week, if they do not."""
    state, hex = season.state, units[0].hex
    if hex not in state.enchantments:
        return None
    watch.look(season, hex)
    resting.bless_travellers(season, hex, units)
    if edges.hostile(state, units[0], "forest_of_thorns"):
        bonus, cause = season.tables.spells.moderate_attack, say("a forest of thorns")
        hazards.strike(season, units, bonus, cause, "E-SPELL-25")
    if not (living := [unit for unit in units if unit.id in state.units]):
        return say("lost in the thorns")
    if any(land.spells_on(state, hex, "impenetrable_woods")):
        _ensnare(season, living)
        return say("caught in the woods")
    return None


def _ensnare(season: Season, units: Sequence[Unit]) -> None:
    """E-SPELL-04, E-SUP-22."""
    realm, hex = units[0].owner, units[0].hex
    where, dice = place(season, hex), season.tables.spells.woods_weeks
    label = say("weeks in the woods of {place}", place=where)
    roll = _roll_once(season, realm, dice, f"woods/{hex}", label)
    for unit in units:
        unit.held_until = max(unit.held_until, season.state.now + roll.total)
    ensnared = Ensnared(troops.described(units), where, roll.total)
    season.record("E-SPELL-04", ensnared, roll, to=only(season, realm))
